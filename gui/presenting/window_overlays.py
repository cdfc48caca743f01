"""Drawn over the whole window: a blank screen, the spotlight, click ripples and the keys."""

import math
from collections.abc import Iterable, Sequence
from time import perf_counter

from PySide6.QtCore import QPointF, QRect, QRectF, Qt, QTimer
from PySide6.QtGui import QAction, QColor, QKeySequence, QPainter, QPainterPath, QPaintEvent
from PySide6.QtWidgets import QWidget

from gui.state.app_state import AppState
from gui.style.painting import RIGHT, draw_text, line_height, text_width
from gui.style.theme import Size, Theme, faded
from gui.widgets.accessible import Role, announce, expose

_Row = tuple[str, str, str]  # a key, what it does, and further keys
_RIPPLE_TIME = 0.45  # seconds
_RIPPLE_RADIUS = 30
_SPOT_RADIUS = 85
_WITHOUT_ACTIONS = (
    ("←, →", "Step through training"),
    ("Esc", "Leave"),
    ("Right-click", "Remove a point"),
    ("Shift-click", "Edit a point"),
    ("Wheel, pinch", "Zoom"),
)


class WindowOverlay(QWidget):
    """Covers the window until it is clicked."""

    def __init__(self, app: AppState, window: QWidget) -> None:
        super().__init__(window)
        self.app = app
        self.hide()

    def mousePressEvent(self, event: object) -> None:
        self.hide()


class BlankScreen(WindowOverlay):
    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), Qt.GlobalColor.black)


class KeyList(WindowOverlay):
    _rows: Sequence[_Row] = ()

    def __init__(self, app: AppState, window: QWidget) -> None:
        super().__init__(app, window)
        expose(self, Role.StaticText)

    def in_words(self) -> str:
        return "\n".join(f"{key}: {text}{also}" for key, text, also in self._rows)

    def showEvent(self, event: object) -> None:
        announce(self, self.in_words())

    def list_keys(self, actions: Iterable[QAction]) -> None:
        """A row for each text. Further keys follow it in brackets, and the digits are a range."""
        keys: dict[str, list[str]] = {}
        for action in actions:
            for key in action.shortcuts():
                name = key.toString(QKeySequence.SequenceFormat.NativeText)
                keys.setdefault(action.text().rstrip("…"), []).append(name)
        rows = []
        for text, (first, *others) in keys.items():
            if first.isdecimal():
                rows.append((f"{first} to {others[-2]}, {others[-1]}", text, ""))
            else:
                rows.append((first, text, f" (or {', '.join(others)})" if others else ""))
        self._rows = (*rows, *((key, text, "") for key, text in _WITHOUT_ACTIONS))

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = self.app.theme
        margin, gap = theme.px(22), theme.px(10)
        room = QRectF(self.rect()).adjusted(margin, margin, -margin, -margin)
        size: Size
        for size in ("body", "small"):
            columns = self._columns(room.height(), size)
            widths = [_widths(rows, theme, size) for rows in columns]
            needed = sum(map(sum, widths)) + gap * (2 * len(columns) - 1)
            if needed <= room.width():
                break
        squeeze = min(1, room.width() / needed)
        between = gap + min(margin, max(0, room.width() - needed) / (len(columns) - 1))
        lines = len(columns[0]) + 1
        line = min(line_height(theme, size) + theme.px(4), room.height() / lines)
        card = QRectF(0, 0, needed * squeeze + (between - gap) * (len(columns) - 1), line * lines)
        card.moveCenter(room.center())
        plain, strong, colours = theme.font(size), theme.font(size, True), theme.colours
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillRect(self.rect(), faded("#000000", 0.45))
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(colours.card))
            edge = margin * 0.8
            painter.drawRoundedRect(card.adjusted(-edge, -edge, edge, edge), margin / 2, margin / 2)
            heading = QRectF(card.left(), card.top(), card.width(), line)
            draw_text(painter, heading, "Keys", theme.font("lead", True), colours.ink)
            left = card.left()
            for rows, (for_keys, for_texts) in zip(columns, widths, strict=True):
                middle = left + (for_keys + gap) * squeeze
                for index, (key, text, also) in enumerate(rows, start=1):
                    top = card.top() + index * line
                    box = QRectF(left, top, for_keys * squeeze, line)
                    draw_text(painter, box, key, strong, colours.ink, RIGHT)
                    box = QRectF(middle, top, for_texts * squeeze, line)
                    box.setLeft(middle + draw_text(painter, box, text, plain, colours.ink))
                    draw_text(painter, box, also, plain, colours.muted)
                left = middle + (for_texts + between) * squeeze

    def _columns(self, height: float, size: Size) -> list[Sequence[_Row]]:
        most = max(1, int(height // line_height(self.app.theme, size)) - 1)
        each = math.ceil(len(self._rows) / max(2, math.ceil(len(self._rows) / most)))
        return [self._rows[start : start + each] for start in range(0, len(self._rows), each)]


def _widths(rows: Sequence[_Row], theme: Theme, size: Size) -> tuple[float, float]:
    """Of a column's widest key, and of its widest text."""
    plain, strong = theme.font(size), theme.font(size, True)
    return (
        max(text_width(strong, key) for key, _, _ in rows),
        max(text_width(plain, text) + text_width(plain, also) for _, text, also in rows),
    )


class PointerHighlight(WindowOverlay):
    """A spotlight at the pointer and a ripple at each click. It takes no mouse events."""

    def __init__(self, app: AppState, window: QWidget) -> None:
        super().__init__(app, window)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.spotlight = False
        self._pointer = QPointF()
        self._ripples: list[tuple[QPointF, float]] = []
        self._timer = QTimer(self, interval=16)
        self._timer.timeout.connect(self._animate)

    def set_spotlight(self, on: bool) -> None:
        self.spotlight = on
        self._show_if_needed()
        self.update()

    def follow(self, pointer: QPointF) -> None:
        earlier, self._pointer = self._pointer, pointer
        if self.spotlight:
            self.update(self._around(earlier, _SPOT_RADIUS) | self._around(pointer, _SPOT_RADIUS))

    def ripple(self, at: QPointF) -> None:
        self._ripples.append((at, perf_counter()))
        self._timer.start()
        self._show_if_needed()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = self.app.theme
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self.spotlight:
                self._paint_shade(painter)
            for at, began in self._ripples:
                share = min((perf_counter() - began) / _RIPPLE_TIME, 1)
                radius = theme.px(_RIPPLE_RADIUS) * (0.25 + 0.75 * share**0.6)
                painter.setPen(theme.pen(faded(theme.colours.focus, 1 - share), 3))
                painter.drawEllipse(at, radius, radius)

    def _paint_shade(self, painter: QPainter) -> None:
        radius, shade = self.app.theme.px(_SPOT_RADIUS), QPainterPath()
        shade.addRect(QRectF(self.rect()))
        shade.addEllipse(self._pointer, radius, radius)
        painter.fillPath(shade, faded("#000000", 0.5))

    def _around(self, at: QPointF, radius: float) -> QRect:
        reach = self.app.theme.px(radius + 4)
        return QRect(round(at.x()) - reach, round(at.y()) - reach, 2 * reach, 2 * reach)

    def _animate(self) -> None:
        for at, _ in self._ripples:
            self.update(self._around(at, _RIPPLE_RADIUS))
        self._ripples = [each for each in self._ripples if perf_counter() - each[1] < _RIPPLE_TIME]
        if not self._ripples:
            self._timer.stop()
            self._show_if_needed()

    def _show_if_needed(self) -> None:
        self.setVisible(self.spotlight or bool(self._ripples))
