"""The process panel: the classes' priors, and the numbers of one Gaussian at a time."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QGridLayout, QMenu

from engine.base.sentence import Strong, percent
from engine.base.settings import Setting
from engine.data import mixture_edits as edits
from engine.data.mixture import Mixture
from engine.data.points import MAX_CLASSES
from engine.studies.floor import bayes_rule, true_process
from engine.training.run import RunState
from gui.panels.panel import Panel
from gui.panels.setting_rows import SettingRow, scene_row, setting_row
from gui.state.app_state import AppState
from gui.topics.process import editing
from gui.topics.studies.caption import Caption
from gui.widgets.basics import button, column, frame, row, scroll_area
from gui.widgets.keys import native_keys
from gui.widgets.menus import MenuButton, add_item

_FEATURES = {1: "One feature", 2: "Two features"}


class ProcessPanel(Panel):
    def __init__(self, app: AppState) -> None:
        super().__init__(app)
        theme = app.theme
        self.chosen = MenuButton(theme, editing.CHOSEN.help, self._fill_gaussians, role="quiet")
        help = "Add or remove a Gaussian, or change the number of features."
        self.change = MenuButton(theme, help, self._fill_changes, "Change", "quiet")
        self.redraw = button("New draw", "Draw other points.", "quiet", self._redraw)
        self.rows: dict[str, SettingRow] = {}
        self._built: tuple[object, ...] = ()
        self._mixture, self._error = Mixture(()), 0.0
        self._area = scroll_area()
        self.note = Caption(theme)
        top = row(self.chosen, None, self.change, self.redraw, spacing=0)
        self.setLayout(column(top, self._area, self.note, spacing=theme.px(2)))
        self.change.setVisible(theme.interactive)
        app.selection.hand_changed.connect(self._show_note)

    def refresh(self, run_state: RunState) -> None:
        data, rule = run_state.scene.data, bayes_rule(run_state.scene)
        if rule is None:
            return
        mixture = self._mixture = rule.mixture
        if (data.classes, data.features) != self._built:
            self._built = data.classes, data.features
            self._build(data.classes, data.features)
        self.chosen.show_text(
            editing.gaussian_name(mixture, self._index, data.classes), "Gaussian: "
        )
        self.rows["share"].setVisible(len(self._siblings) > 1)
        for each in self.rows.values():
            each.refresh()
        self._error = rule.error
        self._show_note()

    def _show_note(self) -> None:
        error = ("Bayes error ", Strong(percent(self._error)), ". ")
        in_hand = self.app.selection.tool == editing.TOOL
        hint = (
            "Drag a handle on the canvas." if in_hand else native_keys("Shift+G shows the handles.")
        )
        self.note.show_wordings((*error, self.app.theme.invite(hint)), error)

    @property
    def _index(self) -> int:
        return editing.chosen_index(self.app, self._mixture)

    @property
    def _siblings(self) -> list[int]:
        """The Gaussians of the chosen one's class."""
        return self._mixture.members(self._mixture.gaussians[self._index].label)

    def _build(self, classes: tuple[str, ...], features: tuple[str, ...]) -> None:
        """Two rows a line: the chosen Gaussian's, then the priors and the number of points."""
        self.rows = {}
        for axis, name in enumerate(features):
            self._add_axis_row(edits.MEAN, axis, f"Mean {name}")
        for axis in range(len(features)):
            which = ("Spread along", "Spread across")[axis] if len(features) > 1 else "Spread"
            self._add_axis_row(edits.SPREAD, axis, which)
        if len(features) > 1:
            self._add_row(
                edits.TILT,
                lambda: self._mixture.gaussians[self._index].tilt,
                lambda mixture, tilt: edits.with_values(mixture, self._index, tilt=tilt),
            )
        self._add_row(
            replace(edits.SHARE, label="Share of its class"),
            lambda: self._mixture.shares[self._index] / self._mixture.shares[self._siblings].sum(),
            lambda mixture, share: edits.with_share(mixture, self._index, share),
        )
        own = len(self.rows)
        for label, name in enumerate(classes):
            self._add_prior_row(label, name)
        self.rows["size"] = scene_row(self.app, "size")
        grid, px = QGridLayout(), self.app.theme.px
        grid.setHorizontalSpacing(px(14))
        grid.setVerticalSpacing(px(2))
        for index, each in enumerate(self.rows.values()):
            line, side = divmod(index + (own % 2 if index >= own else 0), 2)
            grid.addWidget(each, line, side)
            grid.setColumnStretch(side, 1)
        if (earlier := self._area.takeWidget()) is not None:
            earlier.deleteLater()  # one of its rows may be making the edit that led here
        self._area.setWidget(frame("", column(grid, None)))

    def _add_axis_row(self, setting: Setting, axis: int, label: str) -> None:
        def values(mixture: Mixture) -> tuple[float, ...]:
            return tuple(getattr(mixture.gaussians[self._index], setting.name))

        def change(mixture: Mixture, value: float) -> Mixture:
            changed = (*values(mixture)[:axis], value, *values(mixture)[axis + 1 :])
            return edits.with_values(mixture, self._index, **{setting.name: changed})

        named = replace(setting, name=f"{setting.name}-{axis + 1}", label=label)
        self._add_row(named, lambda: values(self._mixture)[axis], change)

    def _add_prior_row(self, label: int, name: str) -> None:
        self._add_row(
            replace(edits.PRIOR, name=f"prior-{label}", label=f"Prior {name}"),
            lambda: self._mixture.priors[label],
            lambda mixture, prior: edits.with_prior(mixture, label, prior),
        )

    def _add_row(
        self,
        setting: Setting,
        read: Callable[[], float],
        change: Callable[[Mixture, float], Mixture],
    ) -> None:
        def write(value: float) -> None:
            text = f"change of a {setting.name.partition('-')[0]}"
            editing.edit_process(self.app, lambda mixture: change(mixture, value), text)

        self.rows[setting.name] = setting_row(
            self.app, setting, lambda: round(float(read()), 9), write
        )

    def _fill_gaussians(self, menu: QMenu) -> None:
        classes = self.app.document.scene.data.classes
        if (mixture := true_process(self.app.document.scene)) is None:
            return
        for index in (each for label in range(len(classes)) for each in mixture.members(label)):
            name = editing.gaussian_name(mixture, index, classes)
            run = partial(editing.choose, self.app, index)
            add_item(menu, name, run, checked=index == self._index)

    def _fill_changes(self, menu: QMenu) -> None:
        classes, mixture = self.app.document.scene.data.classes, self._mixture
        for label, name in enumerate((*classes, "a new class")[:MAX_CLASSES]):
            run = partial(editing.add_gaussian, self.app, label)
            item = add_item(menu, f"Add a Gaussian to {name}", run)
            item.setEnabled(len(mixture.gaussians) < edits.MOST_GAUSSIANS)
        last = len(self._siblings) == 1
        item = add_item(
            menu, "Remove this Gaussian" + (" and its class" if last else ""), self._remove
        )
        item.setEnabled(not last or len(classes) > 2)
        menu.addSeparator()
        for count, text in _FEATURES.items():
            change = partial(edits.with_features, count=count)
            run = partial(editing.edit_process, self.app, change, "change of the features")
            add_item(menu, text, run, checked=count == mixture.features)

    def _remove(self) -> None:
        if len(self._siblings) == 1:
            editing.remove_class(self.app, self._mixture.gaussians[self._index].label)
        else:
            change = partial(edits.without_gaussian, index=self._index)
            editing.edit_process(self.app, change, "removing a Gaussian")

    def _redraw(self) -> None:
        document = self.app.document
        document.edit(document.scene.changed(draw=document.scene.value("draw") + 1), "the new draw")
