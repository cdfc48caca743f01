"""The base of the panels that lay a calculation out row by row, linked to the points."""

import numpy as np
from PySide6.QtGui import QResizeEvent

from engine.base.arrays import Ints
from engine.base.sentence import Sentence
from engine.base.worksheet import Worksheet
from engine.data.points import Set
from engine.training.run import RunState
from gui.panels.panel import Panel
from gui.panels.worksheet_table import WorksheetTable
from gui.state.app_state import AppState
from gui.state.selection import PointerTarget
from gui.widgets.basics import column
from gui.widgets.sentence_label import WrappedSentences

_NO_POINTS = "With no training points there is nothing to add up. Place some."


class WorksheetPanel(Panel):
    def __init__(self, app: AppState, name: str) -> None:
        super().__init__(app)
        self._run_state: RunState | None = None
        self.rule, self.working = WrappedSentences(app.theme), WrappedSentences(app.theme)
        self.table = WorksheetTable(app.theme, name)
        self.parts = column(self.rule, self.table, self.working, None, spacing=app.theme.px(3))
        self.parts.setStretch(1, 1000)
        self.setLayout(self.parts)
        self._pointing: PointerTarget | None = None
        self.table.pointed.connect(self._point)
        app.selection.pointed_changed.connect(self._follow_pointer)

    def worksheet(self, run_state: RunState) -> Worksheet | Sentence:
        """Or why there is none. It is called only when there are training points."""
        raise NotImplementedError

    def refresh(self, run_state: RunState) -> None:
        self._run_state, points = run_state, run_state.scene.spec.training
        refusal = run_state.run.trainer.refusal if len(points) else _NO_POINTS
        made = (refusal,) if refusal else self.worksheet(run_state)
        if isinstance(made, Worksheet):
            made = made.in_notation(self.app.theme.notation)
        sheet = made if isinstance(made, Worksheet) else None
        self.rule.show_sentences([made.rule if isinstance(made, Worksheet) else made])
        self.working.show_sentences(sheet.working if sheet else [])
        self.table.show_sheet(sheet, points.labels if points.classes else None)

    def retire(self) -> None:
        self.table.point(None)
        self._run_state = None

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.refresh_again()

    def refresh_again(self) -> None:
        run_state = self.app.document.run_state
        if self._run_state is not None and self._run_state.scene is run_state.scene:
            self.refresh(self._run_state)

    def _members(self) -> Ints | None:
        """Each row's index into the data's points; None once an edit has outdated the rows."""
        data, sheet = self.app.document.scene.data, self.table.sheet
        if sheet is None or self._run_state is None or self._run_state.scene.data is not data:
            return None
        return data.members(Set.TRAINING)[sheet.points]

    def _point(self) -> None:
        selection, row, members = self.app.selection, self.table.pointed_row, self._members()
        if row is not None and members is not None:
            point = int(members[row])
            self._pointing = PointerTarget(point, self.app.document.scene.data.points.x[point])
            selection.point_at(self._pointing)
        elif selection.pointed is self._pointing:
            selection.point_at(None)

    def _follow_pointer(self) -> None:
        point = self.app.selection.pointed.point
        members = None if point is None else self._members()
        rows = [] if members is None else np.flatnonzero(members == point).tolist()
        self.table.light(rows[0] if rows else None)
