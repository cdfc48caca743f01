"""Answering on the canvas: the tool that draws a line or a cut, and the layer that shows it."""

import numpy as np
from PySide6.QtCore import QLineF, QObject, QPointF, Qt
from PySide6.QtGui import QPainter

from engine.practice.parts import Answer, CutPart, LinePart
from gui.canvas.layers.layer import LABELS, Layer
from gui.canvas.legend import LegendEntry, line_entry
from gui.canvas.paint_context import PaintContext
from gui.canvas.tools.tool import Pointer, Tool
from gui.state.app_state import AppState
from gui.study.session import StudySession

_SNAP_REACH, _HANDLE_REACH, _HANDLE = 7, 12, 5

Place = tuple[float, float]


def _session(app: AppState) -> StudySession:
    """The latest, as one that has ended may not be deleted yet."""
    return app.findChildren(StudySession)[-1]


def _place(pointer: Pointer) -> Place:
    """On a crossing of the grid if that is near, else to one decimal place."""
    viewport = pointer.context.viewport
    gap = QLineF(viewport.pixel(*pointer.position), pointer.pixel).length()
    near = pointer.snaps and gap <= pointer.context.theme.px(_SNAP_REACH)
    x, y = pointer.position if near else np.round(viewport.position(pointer.pixel), 1)
    return float(x) + 0.0, float(y) + 0.0


class AnswerTool(Tool):
    """A line takes a drag or two clicks. A cut takes a stroke along it, and a click moves it."""

    name, label, key, help = "answer", "Answer", "", "Draw your answer."
    in_bar = edits_points = False

    def __init__(self, app: AppState, parent: QObject) -> None:
        super().__init__(app, parent)
        self._pressed: Pointer | None = None
        self._anchor: Place | None = None  # the line's other point
        self._clicked = False  # whether the anchor came from a click, and waits for another

    def taken(self) -> None:
        self._clicked = False

    def press(self, pointer: Pointer) -> None:
        self._pressed = pointer
        if self._clicked:
            self._draw(pointer)
            return
        self._anchor = _place(pointer)
        attempt, reach = _session(self.app).attempt, self.app.theme.px(_HANDLE_REACH)
        index = attempt.drawn_part
        if index is not None and isinstance(part := attempt.parts[index], LinePart):
            for line in part.read(attempt.answers[index]):
                for end, other in ((line[:2], line[2:]), (line[2:], line[:2])):
                    if QLineF(pointer.context.viewport.pixel(*end), pointer.pixel).length() < reach:
                        self._anchor = other

    def drag(self, pointer: Pointer) -> None:
        if self._pressed and pointer.strayed_from(self._pressed):
            self._draw(pointer)

    def release(self, pointer: Pointer) -> None:
        self._clicked = not self._draw(pointer)

    def remove(self, pointer: Pointer) -> None:
        session, self._clicked = _session(self.app), False
        if (index := session.attempt.drawn_part) is not None:
            session.answer(index, None)

    def paint(self, painter: QPainter, pointer: Pointer) -> None:
        if self._clicked and self._anchor:
            theme, start = self.app.theme, pointer.context.viewport.pixel(*self._anchor)
            painter.setPen(theme.pen(theme.colours.focus, 2, Qt.PenStyle.DotLine))
            painter.drawLine(start, pointer.pixel)
            painter.drawEllipse(start, theme.px(_HANDLE), theme.px(_HANDLE))

    def _draw(self, pointer: Pointer) -> bool:
        """False if a line still lacks its second point."""
        session, pressed, anchor = _session(self.app), self._pressed, self._anchor
        index, place = session.attempt.drawn_part, _place(pointer)
        if index is None or pressed is None or anchor is None or session.locked(index):
            return True
        part = session.attempt.parts[index]
        if isinstance(part, CutPart):
            feature = next((cut[0] for cut in part.read(session.attempt.answers[index])), 0)
            if pointer.strayed_from(pressed) and len(part.x) > 1:
                moved = pointer.pixel - pressed.pixel
                feature = int(abs(moved.x()) > abs(moved.y()))
            session.answer(index, (feature, anchor[feature]))
        elif place == anchor:
            return False
        else:
            session.answer(index, (*anchor, *place))
        return True


class AnswerLayer(Layer):
    """The student's line or cut, and with the solution the right one."""

    z, shows_model = LABELS, False

    def __init__(self, app: AppState, parent: QObject) -> None:
        super().__init__(app, parent)
        self._session = _session(app)
        self._session.changed.connect(self.changed)

    def legend(self) -> list[LegendEntry]:
        theme = self.app.theme
        entries = [line_entry("Your answer", theme, theme.colours.focus, 2.5)]
        if self._session.solved:
            entries.append(
                line_entry("Solution", theme, theme.colours.test, 3, Qt.PenStyle.DashLine)
            )
        return entries

    def paint(self, painter: QPainter, context: PaintContext) -> None:
        attempt, theme = self._session.attempt, context.theme
        if (index := attempt.drawn_part) is None:
            return
        part = attempt.parts[index]
        assert isinstance(part, LinePart | CutPart)
        painter.setPen(theme.pen(theme.colours.focus, 2.5))
        painter.setBrush(theme.tint(theme.colours.focus, 0.2))
        for end in _draw_answer(painter, context, part, attempt.answers[index]):
            painter.drawEllipse(end, theme.px(_HANDLE), theme.px(_HANDLE))
        if self._session.solved:
            painter.setPen(theme.pen(theme.colours.test, 3, Qt.PenStyle.DashLine))
            _draw_answer(painter, context, part, part.as_answer(part.value))


def _draw_answer(
    painter: QPainter, context: PaintContext, part: LinePart | CutPart, answer: Answer
) -> list[QPointF]:
    """Returns a line's two points, in pixels."""
    viewport = context.viewport
    if isinstance(part, CutPart):
        left, right, bottom, top = viewport.bounds
        for feature, at in part.read(answer):
            ends = ((left, at), (right, at)) if feature else ((at, bottom), (at, top))
            painter.drawLine(viewport.pixel(*ends[0]), viewport.pixel(*ends[1]))
        return []
    for line in part.read(answer):
        start, end = viewport.pixel(*line[:2]), viewport.pixel(*line[2:])
        if length := QLineF(start, end).length():
            reach = (end - start) * ((viewport.rect.width() + viewport.rect.height()) / length)
            painter.drawLine(start - reach, end + reach)
        return [start, end]
    return []
