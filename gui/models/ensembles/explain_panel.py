"""Explain, for an ensemble: each tree's part at a place, and what they come to."""

import math

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from engine.base.arrays import Floats, Ints
from engine.base.sentence import number
from engine.models.ensembles.explanation import Tally, tally
from engine.training.run import RunState
from gui.canvas.paint_context import MODEL_HIDDEN
from gui.models.ensembles.common import model_of
from gui.panels.probe_panel import ProbePanel, overruled
from gui.state.app_state import AppState
from gui.style.markers import draw_marker
from gui.style.theme import Theme
from gui.widgets.accessible import Role, expose
from gui.widgets.basics import column
from gui.widgets.number_table import NumberTable
from gui.widgets.sentence_label import SentenceLabel

_LARGEST_CELL = 30


class VoteView(QWidget):
    """A class's marker for each vote, sorted by class; or a bar for each tree's number."""

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme = theme
        self.tally: Tally | None = None
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        expose(self, Role.Chart)
        self.setAccessibleName("What each tree says")

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.tally is None:
            return
        amounts = self.tally.amounts / (np.abs(self.tally.amounts).max() or 1)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self.tally.picks is None:
                self._paint_bars(painter, amounts)
            else:
                self._paint_votes(painter, self.tally.picks, amounts)

    def _paint_votes(self, painter: QPainter, picks: Ints, weights: Floats) -> None:
        columns = max(self.width() // self._theme.px(_LARGEST_CELL), 1)
        while math.ceil(len(picks) / columns) * self.width() / columns > max(self.height(), 1):
            columns += 1
        side = self.width() / columns
        for place, tree in enumerate(np.lexsort((-weights, picks)).tolist()):
            line, across = divmod(place, columns)
            at = QPointF((across + 0.5) * side, (line + 0.5) * side)
            radius = 0.36 * side * math.sqrt(weights[tree])
            draw_marker(painter, at, radius, int(picks[tree]), self._theme)

    def _paint_bars(self, painter: QPainter, amounts: Floats) -> None:
        theme, top, bottom = self._theme, max(amounts.max(), 0), min(amounts.min(), 0)
        unit = (self.height() - 2) / (top - bottom or 1)
        zero, width = 1 + top * unit, min(self.width() / len(amounts), theme.px(_LARGEST_CELL))
        for index, amount in enumerate(amounts.tolist()):
            bar = QRectF(index * width, zero, width * 0.8, -amount * unit).normalized()
            painter.fillRect(bar, QColor(theme.colours.focus))
        painter.setPen(theme.pen(theme.colours.ink))
        painter.drawLine(QPointF(0, zero), QPointF(self.width(), zero))


class VotePanel(ProbePanel):
    prompt = "With the Explain tool, point anywhere on the canvas to see what each tree says there."

    def __init__(self, app: AppState) -> None:
        super().__init__(app)
        self.answer = SentenceLabel(app.theme, 2)
        self.place = SentenceLabel(app.theme, 1, "small", muted=True)
        self.votes, self.table = VoteView(app.theme), NumberTable(app.theme, "Table of votes")
        layout = column(self.answer, self.place, self.votes, self.table, spacing=app.theme.px(2))
        layout.setStretch(2, 1)
        layout.setStretch(3, 1)
        self.set_details(layout)

    def explain(self, run_state: RunState, place: Floats, point: int | None) -> None:
        model, scene = model_of(run_state), run_state.scene
        hidden = self.app.document.option(MODEL_HIDDEN)
        found = None if hidden or not model.count else tally(model, place, scene.data.classes)
        self.votes.tally = found
        self.votes.update()
        self.table.setVisible(bool(found and found.table))
        if found is None:
            self.answer.show_sentence(("The model is hidden." if hidden else "No tree yet.",))
            self.place.show_sentence(())
            return
        where = ", ".join(number(value, 3) for value in place)
        self.answer.show_sentence((*found.sentence, *overruled(found.prediction, scene)))
        self.place.show_sentence(
            (
                found.caption,
                f", at ({where}):" if scene.data.features == scene.data.axis_names[:2] else ":",
            )
        )
        if found.table:
            self.table.show_lines(found.table[0], found.table[1:])
