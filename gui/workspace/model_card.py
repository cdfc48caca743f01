"""The card of the model: the usual models and the present one, and its settings."""

from functools import partial

from PySide6.QtWidgets import QFrame, QPushButton, QWidget

from engine.base.sentence import counted
from engine.models.families import kinds_for
from engine.models.family import Kind
from gui.panels.setting_rows import SettingRow, scene_row
from gui.state.app_state import AppState
from gui.style.painting import RIGHT, tooltip
from gui.widgets.basics import ShortLabel, button, column, frame, label, row
from gui.widgets.collapsible import CollapsibleSection
from gui.workspace.examples import pick_model


class ModelCard(QFrame):
    def __init__(self, app: AppState) -> None:
        super().__init__()
        self._app = app
        self.setProperty("role", "card")
        px = app.theme.px
        self.parameters = ShortLabel(role="note", align=RIGHT)
        help = "How many numbers the model has learned. A tree's count grows with its data."
        self.parameters.setToolTip(tooltip(help))
        heading = row(label("Model", "title"), self.parameters)
        heading.setStretch(1, 1)
        help = "Every model, each with a picture and a line about it."
        self.others = button("Other models…", help, "quiet", self._offer_all)
        self._column = column(heading, row(self.others, None), spacing=px(6))
        self._column.setContentsMargins(px(11), px(11), px(11), px(7))
        self.setLayout(self._column)
        self.models: dict[str, QPushButton] = {}
        self.rows: dict[str, SettingRow] = {}
        self.more: CollapsibleSection | None = None
        self._parts: list[QWidget] = []
        self._built_for: tuple[object, ...] = ()
        app.document.scene_changed.connect(self._refresh)
        app.document.changed.connect(self._count)
        self._refresh()
        self._count()

    def _refresh(self) -> None:
        scene = self._app.document.scene
        if (scene.kind, len(scene.data.axes)) != self._built_for:
            self._built_for = scene.kind, len(scene.data.axes)
            self._build(scene.kind)
        for name, choice in self.models.items():
            choice.setChecked(name == scene.model)
        for name, each in self.rows.items():
            each.setVisible(scene.uses(name))

    def _count(self) -> None:
        count = self._app.document.run_state.frame.model.parameters
        self.parameters.setText(counted(count, "parameter"))

    def _build(self, kind: Kind) -> None:
        app = self._app
        was_open = bool(self.more and self.more.content and not self.more.content.isHidden())
        had_focus = any(choice.hasFocus() for choice in self.models.values())
        for part in self._parts:
            part.hide()
            part.deleteLater()
        self.models, self.rows = {}, {}
        listed = [each for each in kinds_for(kind.task).values() if each is kind or each.prominent]
        choices = frame("", column(*map(self._choice, listed), spacing=app.theme.px(1)))
        self.more = CollapsibleSection(
            app.theme, "The other settings of this model.", partial(self._make_more, kind)
        )
        self._parts = [choices, frame("rule"), *map(self._row, kind.main), self.more]
        self._column.insertWidget(1, choices)
        for part in self._parts[1:]:
            self._column.addWidget(part)
        self.more.setVisible(bool(kind.more))
        if was_open:
            self.more.toggle()
        if had_focus:
            self.models[kind.name].setFocus()

    def _make_more(self, kind: Kind) -> QWidget:
        made = frame("", column(*map(self._row, kind.more), spacing=self._app.theme.px(6)))
        self._refresh()
        return made

    def _row(self, name: str) -> SettingRow:
        self.rows[name] = scene_row(self._app, name)
        return self.rows[name]

    def _choice(self, kind: Kind) -> QPushButton:
        made = button(kind.label, kind.help, "row", partial(self._choose, kind.name))
        made.setCheckable(True)
        self.models[kind.name] = made
        return made

    def _offer_all(self) -> None:
        from gui.workspace.model_chooser import ModelChooser

        ModelChooser(self._app, self.others)

    def _choose(self, name: str) -> None:
        pick_model(self._app, name)
        self._refresh()
