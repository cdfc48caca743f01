"""The bars of the weights panel: a line for each term, and a column for each row of weights."""

import math

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QBrush, QColor, QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QLineEdit, QToolTip, QWidget

from engine.base.arrays import Floats
from engine.base.sentence import number
from engine.models.linear import LinearModel, Term, term_name
from gui.models.linear.common import brief, names_features, sign_colour, term_labels
from gui.style.fitting import shortened
from gui.style.painting import RIGHT, draw_text, line_height, tooltip
from gui.style.theme import Theme
from gui.widgets.accessible import Role, expose
from gui.widgets.arrows import SIDEWAYS
from gui.widgets.summary import listed

_KEYS = (
    "Drag a bar, or click its number and type. The box switches a term off.\n"
    "Keys: ↑ ↓ choose a term, ← → change its weight, Enter types it, Delete switches it."
)
_NARROWEST_COLUMN = 84
_WIDEST_NAME = 150


class WeightBars(QWidget):
    """Lines count every term, on or off. `current` is the (row, line) that the keys act on."""

    grabbed = Signal()
    dropped = Signal()
    moved = Signal(int, int, float)  # row, term among those that are on, weight
    typed = Signal(int, int, str)
    switched = Signal(int)  # line
    visited = Signal(int, int)  # row, line

    def __init__(self, theme: Theme, model: LinearModel) -> None:
        super().__init__()
        self._theme, self._model = theme, model
        self.terms: tuple[Term, ...] = ()
        self.weights: Floats = np.zeros((1, 1))
        self.current = (0, 0)
        self.reach = 1.0  # the weight at the end of a column
        self.precise = False  # small weights matter, as they do on terms that are not scaled
        self._features: tuple[str, ...] = ()
        self._names: list[str] = []
        self._index: dict[Term, int] = {}
        self._name_width = 0.0
        self._dragging = False
        self.field = QLineEdit(self)
        self.field.setAlignment(RIGHT)
        self.field.setAccessibleName("Weight")
        self.field.setToolTip(tooltip("One weight, or all of them: −3, 1, 1."))
        self.field.hide()
        self.field.editingFinished.connect(self._accept)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName("Weights")
        self.setMouseTracking(True)
        expose(self, Role.Chart)

    def in_words(self) -> str:
        def said(row: int, term: Term) -> str:
            index, name = self._index.get(term), term_name(term, self._features)
            weight = "left out" if index is None else number(self.weights[row, index], 3)
            return f"{'constant' if name == '1' else name}: {weight}"

        row, line = self.current
        if self.hasFocus() and self.terms:
            return said(row, self.terms[line])
        return "Weights of " + listed(said(row, each) for each in self.terms)

    def show_weights(
        self,
        model: LinearModel,
        weights: Floats,
        terms: tuple[Term, ...],
        features: tuple[str, ...],
        row: int,
        by_hand: bool,
    ) -> None:
        same_terms = (terms, model.exponents) == (self.terms, self._model.exponents)
        same_terms = same_terms and features == self._features
        if (terms, features) != (self.terms, self._features):
            metrics, self._names = self._theme.metrics("small"), term_labels(terms, features)
            widest = min(
                max(map(metrics.horizontalAdvance, self._names)), self._theme.px(_WIDEST_NAME)
            )
            self._name_width = widest + self._theme.px(28)
            self.setMinimumHeight(round(len(terms) * (line_height(self._theme, "small") + 1)))
        if not same_terms or weights.shape != self.weights.shape:
            self.field.setModified(False)  # or hiding it would enter its text in the new model
            self.field.hide()
        self._model, self.weights, self.terms, self._features = model, weights, terms, features
        self._index = {term: index for index, term in enumerate(model.exponents)}
        self.current = row, min(self.current[1], len(terms) - 1)
        if not self._dragging:
            needed = _round_up(float(np.abs(weights).max()))
            # The range does not shrink between drags, so that a bar can be dragged back.
            self.reach = max(needed, self.reach) if by_hand and same_terms else needed
        self.update(self.rect().adjusted(int(self._name_width) * same_terms, 0, 0, 0))

    @property
    def rows(self) -> list[int]:
        """The rows that have a column: all of them if they fit, else the current one."""
        count, room = len(self.weights), self.width() - self._name_width
        fit = count * self._theme.px(_NARROWEST_COLUMN) <= room
        return list(range(count)) if fit else [self.current[0]]

    @property
    def _brief(self) -> bool:
        return not self.precise and 0.05 <= self.reach <= 1e4

    @property
    def pitch(self) -> float:
        return min(self.height() / max(len(self.terms), 1), self._theme.px(28))

    def cell(self, row: int, line: int) -> QRectF:
        rows = self.rows
        width = (self.width() - self._name_width) / len(rows)
        left = self._name_width + rows.index(row) * width
        return QRectF(left, line * self.pitch, width, self.pitch)

    def value_box(self, row: int, line: int) -> QRectF:
        cell = self.cell(row, line)
        widest = "+00000" if self._brief else "+0.00e-000"
        width = self._theme.metrics("small").horizontalAdvance(widest)
        return QRectF(cell.right() - width - self._theme.px(3), cell.top(), width, cell.height())

    def tip(self, row: int, line: int, weight: float) -> QPointF:
        """Where the bar of such a weight ends."""
        cell = self.cell(row, line)
        half = max((self.value_box(row, line).left() - cell.left()) / 2 - self._theme.px(2), 4)
        share = min(max(weight / self.reach, -1), 1)
        return QPointF(cell.left() + self._theme.px(2) + half * (1 + share), cell.center().y())

    def switch_box(self, line: int) -> QRectF:
        side = self._theme.px(11)
        return QRectF(self._theme.px(2), (line + 0.5) * self.pitch - side / 2, side, side)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.terms:
            return
        theme, pitch = self._theme, self.pitch
        first, last = int(event.rect().top() / pitch), int(event.rect().bottom() / pitch)
        lines = range(max(first, 0), min(last + 1, len(self.terms)))
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self.hasFocus():
                painter.setPen(theme.pen(theme.colours.focus))
                box = self.cell(*self.current).adjusted(0.5, 0.5, -0.5, -0.5)
                painter.drawRoundedRect(box, theme.px(4), theme.px(4))
            for line in lines if event.rect().left() < int(self._name_width) else ():
                self._paint_term(painter, line)
            for row in self.rows:
                self._paint_column(painter, row, lines)

    def _paint_term(self, painter: QPainter, line: int) -> None:
        theme, colours, box = self._theme, self._theme.colours, self.switch_box(line)
        on = self.terms[line] in self._index
        if theme.interactive:
            painter.setPen(theme.pen(colours.faint))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(box, theme.px(2), theme.px(2))
        if on and theme.interactive:
            painter.setPen(theme.pen(colours.muted, 1.4))
            tick = ((0.22, 0.52), (0.43, 0.74), (0.8, 0.28))
            painter.drawPolyline([box.topLeft() + QPointF(*at) * box.width() for at in tick])
        place = QRectF(0, line * self.pitch, self._name_width - theme.px(6), self.pitch)
        name, colour = self._names[line], colours.ink if on else colours.muted
        if names_features(self._features):
            place.setLeft(box.right() + theme.px(6))
            name = shortened(name, self._names, place.width(), theme.font("small"))
        draw_text(painter, place, name, theme.font("small"), colour, RIGHT)

    def _paint_column(self, painter: QPainter, row: int, lines: range) -> None:
        theme, pitch, font = self._theme, self.pitch, self._theme.font("small")
        cell, box, middle = self.cell(row, 0), self.value_box(row, 0), self.tip(row, 0, 0).x()
        half, thick = middle - cell.left() - theme.px(2), min(pitch * 0.62, theme.px(15))
        height, track = pitch * len(self.terms), theme.tint(theme.colours.well, 0.55)
        painter.fillRect(QRectF(round(middle), 0, 1, height), theme.colours.faint)
        if row != self.rows[0]:
            painter.fillRect(QRectF(round(cell.left()), 0, 1, height), theme.colours.line)
        pulls = [QBrush(QColor(sign_colour(self._model, row, sign, theme))) for sign in (-1, 1)]
        weights = self.weights[row].tolist()
        radius = theme.px(2)
        texts = dict.fromkeys(lines, "off")
        painter.setPen(Qt.PenStyle.NoPen)
        for line in lines:
            if (index := self._index.get(self.terms[line])) is None:
                continue
            weight, y = weights[index], (line + 0.5) * pitch
            length = half * min(max(weight / self.reach, -1), 1)
            painter.fillRect(QRectF(middle - half, y - 1, 2 * half, 2).toRect(), track)
            painter.setBrush(pulls[weight >= 0])
            bar = QRectF(middle + min(length, 0) - 1, y - thick / 2, abs(length) + 2, thick)
            painter.drawRoundedRect(bar, radius, radius)
            sign = "+" if weight > 0 else ""
            texts[line] = sign + (brief(weight) if self._brief else number(weight, 3))
        # Straight to the painter: the numbers always fit, and change too often to be worth caching.
        metrics, right = theme.metrics("small"), box.right()
        drop = (pitch + metrics.capHeight()) / 2
        painter.setFont(font)
        painter.setPen(QColor(theme.colours.muted))
        for line, text in texts.items():
            at = QPointF(right - metrics.horizontalAdvance(text), round(line * pitch + drop))
            painter.drawText(at, text)

    def _at(self, pixel: QPointF) -> tuple[int, int, str] | None:
        """The row, the line and the part under a pixel."""
        line = int(pixel.y() // self.pitch)
        if not 0 <= line < len(self.terms):
            return None
        if pixel.x() < self._name_width or self.terms[line] not in self._index:
            return self.current[0], line, "switch"
        row = next((r for r in self.rows if pixel.x() < self.cell(r, line).right()), self.rows[-1])
        return row, line, "value" if pixel.x() >= self.value_box(row, line).left() else "bar"

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton or not (at := self._at(event.position())):
            return
        self._visit(*at[:2])
        if at[2] == "switch":
            self.switched.emit(at[1])
        elif at[2] == "value":
            self._open_field()
        else:
            self._dragging = True
            self.grabbed.emit()
            self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._dragging:
            middle, end = (self.tip(*self.current, weight).x() for weight in (0, self.reach))
            self._move(self.reach * (event.position().x() - middle) / (end - middle))
            return
        shapes = {"bar": Qt.CursorShape.SizeHorCursor, "value": Qt.CursorShape.IBeamCursor}
        at = self._at(event.position())
        self.setCursor(shapes.get(at[2] if at else "", Qt.CursorShape.ArrowCursor))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._drop()

    def hideEvent(self, event: QEvent) -> None:
        self._drop()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, (row, line) = Qt.Key(event.key()), self.current
        across = SIDEWAYS.get(key, 0)
        index = self._index.get(self.terms[line])
        if self.field.isVisible():
            if key == Qt.Key.Key_Escape:
                self.field.setModified(False)
                self._accept()
        elif key in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self._visit(row, (line + (1 if key == Qt.Key.Key_Down else -1)) % len(self.terms))
        elif across and index is not None:
            self.grabbed.emit()
            self._move(self.weights[row, index] + across * self.reach / 20)
            self.dropped.emit()
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and index is not None:
            self._open_field()
        elif key in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self.switched.emit(line)
        else:
            super().keyPressEvent(event)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (at := self._at(QPointF(event.pos()))):
            name = term_name(self.terms[at[1]], self._features)
            text = f"{'The constant term' if name == '1' else name}\n{_KEYS}"
            QToolTip.showText(event.globalPos(), tooltip(text), self)
            return True
        return super().event(event)

    def _visit(self, row: int, line: int) -> None:
        self.current = row, line
        self.visited.emit(row, line)
        self.update()

    def _move(self, weight: float) -> None:
        row, line = self.current
        if (index := self._index.get(self.terms[line])) is not None:
            places = 2 - math.ceil(math.log10(self.reach))
            self.moved.emit(row, index, round(float(weight), places + (self.reach < 3)))

    def _drop(self) -> None:
        if self._dragging:
            self._dragging = False
            self.reach = _round_up(float(np.abs(self.weights).max()))
            self.dropped.emit()
            self.update()

    def _open_field(self) -> None:
        row, line = self.current
        cell, height = self.cell(row, line), self.field.sizeHint().height()
        width = min(self.width(), self._theme.px(130))
        top = min(max(cell.center().y() - height / 2, 0), self.height() - height)
        self.field.setGeometry(QRectF(max(cell.right() - width, 0), top, width, height).toRect())
        self.field.setText(number(self.weights[row, self._index[self.terms[line]]], 6))
        self.field.selectAll()
        self.field.show()
        self.field.setFocus()

    def _accept(self) -> None:
        changed, (row, line) = self.field.isModified(), self.current
        self.field.setModified(False)
        if self.field.hasFocus():
            self.setFocus()
        self.field.hide()
        if changed and (index := self._index.get(self.terms[line])) is not None:
            self.typed.emit(row, index, self.field.text())


def _round_up(size: float) -> float:
    """A round end for the bars, which changes rarely. Zero weights get room to be dragged in."""
    if size < 1e-300:
        return 5.0
    power = 10.0 ** math.floor(math.log10(size))
    return next(power * factor for factor in (2, 5, 10, 20) if power * factor > size * 1.02)
