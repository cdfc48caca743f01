"""One cut worked out from the node's points. It is the cut that Splits and the canvas show."""

from functools import partial

from PySide6.QtWidgets import QMenu

from engine.base.sentence import Sentence, feature_labels
from engine.base.worksheet import Worksheet
from engine.models.tree import Stop
from engine.models.tree.split_sheet import split_sheet
from engine.training.run import RunState
from gui.models.tree.inspector import InspectedSplit, TreeInspector
from gui.models.tree.node_texts import why
from gui.panels.worksheet_panel import WorksheetPanel
from gui.state.app_state import AppState
from gui.widgets.menus import MenuButton, add_item

_HELP = "The feature that the cut tests. Click a row to cut below it."


class SplitTablePanel(WorksheetPanel):
    def __init__(self, app: AppState) -> None:
        super().__init__(app, "The node's points, in order")
        self._inspector = TreeInspector.of(app)
        self._inspected: InspectedSplit | None = None
        self._chosen = app.selection.node
        self.header = self.feature = MenuButton(app.theme, _HELP, self._fill, role="quiet")
        self.table.row_clicked.connect(self._cut_below)
        self._inspector.changed.connect(self.refresh_again)
        app.selection.pointed_changed.connect(self._follow_choice)

    def worksheet(self, run_state: RunState) -> Worksheet | Sentence:
        scene = run_state.scene
        self._inspected = inspected = self._inspector.inspected(run_state)
        self._inspector.watch(self, True)
        search, trial = inspected.search, inspected.trial
        if trial is None:
            return (f"Nothing to search: {why(search.stop or Stop.EMPTY, scene)}.",)
        self.feature.show_text(feature_labels(scene.data.features)[trial.feature])
        return split_sheet(search, trial, scene.data)

    def retire(self) -> None:
        super().retire()
        self._inspector.watch(self, False)

    def _follow_choice(self) -> None:
        if self._chosen != self.app.selection.node:
            self._chosen = self.app.selection.node
            self.refresh_again()

    def _cut_below(self, row: int) -> None:
        inspected, sheet = self._inspected, self.table.sheet
        if inspected and inspected.trial and sheet:
            curve = inspected.search.curves[inspected.trial.feature]
            at = curve.values.searchsorted(sheet.columns[0].values[row])
            if at < len(curve.thresholds):
                self._cut(curve.feature, float(curve.thresholds[at]))

    def _cut(self, feature: int, threshold: float) -> None:
        assert self._inspected is not None
        self.app.player.pause()
        self._inspector.put_line(self._inspected.node.id, feature, threshold)

    def _fill(self, menu: QMenu) -> None:
        """Each feature starts with its cut of least J."""
        if (inspected := self._inspected) is None or inspected.trial is None:
            return
        names = feature_labels(self.app.document.scene.data.features)
        for curve in inspected.search.curves:
            if len(curve.costs):
                least = float(curve.thresholds[curve.costs.argmin()])
                cut = partial(self._cut, curve.feature, least)
                add_item(
                    menu, names[curve.feature], cut, "", curve.feature == inspected.trial.feature
                )
