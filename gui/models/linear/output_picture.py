"""The picture in the Explain panel: the place on the sigmoid, or a bar for each output."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from engine.base.sentence import decimals, number
from engine.models.linear.explanation import Explanation
from gui.charts.viewport import Viewport
from gui.models.linear.common import brief
from gui.style.markers import draw_marker
from gui.style.painting import (
    CENTRE,
    LEFT,
    RIGHT,
    draw_segments,
    draw_text,
    line_height,
    segments_along,
)
from gui.style.theme import Theme
from gui.widgets.accessible import Role, expose


class OutputPicture(QWidget):
    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme = theme
        self._shown: tuple[Explanation, int, float, tuple[str, ...]] | None = None
        expose(self, Role.Chart)
        self.setAccessibleName("From the sum to the output")

    def show_outputs(
        self, explanation: Explanation, chosen: int, threshold: float, classes: tuple[str, ...]
    ) -> None:
        self._shown = explanation, chosen, threshold, classes
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._shown is None:
            return
        explanation, chosen, threshold, classes = self._shown
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if explanation.model.rows > 1:
                self._paint_bars(painter, explanation, chosen, classes)
            else:
                self._paint_curve(painter, explanation, chosen, threshold)

    def _paint_curve(
        self, painter: QPainter, explanation: Explanation, chosen: int, threshold: float
    ) -> None:
        theme, colours, criterion = self._theme, self._theme.colours, explanation.model.criterion
        font, line, left = theme.font("small"), line_height(theme, "small"), theme.px(26)
        straight = criterion.link == "identity"
        bounds = (-0.5, 1.5, -0.5, 1.5) if straight else (-6.0, 6.0, 0.0, 1.0)
        height = max(round(self.height() - 1.8 * line), 10)
        view = Viewport(bounds, (left, round(line / 2), self.width() - left - theme.px(7), height))
        rect = view.rect
        for level in (0, 1, threshold):
            y = view.pixel(0, level).y()
            dashes = Qt.PenStyle.DotLine if level == threshold else Qt.PenStyle.SolidLine
            painter.setPen(
                theme.pen(colours.faint if level == threshold else colours.line, 1, dashes)
            )
            painter.drawLine(QPointF(rect.left(), y), QPointF(rect.right(), y))
            if level in (0, 1) or (level == 0.5 and view.pixel(0, 0).y() - y > line):
                box = QRectF(0, y - line / 2, left - theme.px(4), line)
                draw_text(painter, box, number(level), font, colours.muted, RIGHT)
        below = QRectF(rect.left(), self.height() - line, rect.width(), line)
        for text, align in (
            (number(bounds[0]), LEFT),
            (theme.notation.text("wᵀx"), CENTRE),
            (number(bounds[1]), RIGHT),
        ):
            draw_text(painter, below, text, font, colours.muted, align)
        scores = np.linspace(*bounds[:2], 61)
        pixels = view.pixels(np.column_stack([scores, criterion.outputs(scores)]))
        painter.setPen(theme.pen(colours.ink, 2))
        draw_segments(painter, segments_along(pixels))
        z = np.clip(explanation.scores, *bounds[:2])
        at = view.pixel(z[0], criterion.outputs(z)[0])
        painter.setPen(theme.pen(colours.focus, 1.2, Qt.PenStyle.DashLine))
        painter.drawPolyline([QPointF(at.x(), rect.bottom()), at, QPointF(rect.left(), at.y())])
        draw_marker(painter, at, theme.px(5.5), chosen, theme)

    def _paint_bars(
        self, painter: QPainter, explanation: Explanation, chosen: int, classes: tuple[str, ...]
    ) -> None:
        """When there is no room for every class, those with the highest scores are shown."""
        theme, colours, font = self._theme, self._theme.colours, self._theme.font("small")
        line, count = line_height(theme, "small"), len(classes)
        head, room = line + theme.px(3), max(int(self.height() / line - 1.2), 1)
        shown = sorted(np.argsort(-explanation.scores, kind="stable")[: room - (room < count)])
        pitch = min((self.height() - head) / (len(shown) + (room < count)), theme.px(24))
        figure = theme.metrics("small", True).horizontalAdvance("−00.00")
        widest = max(map(theme.metrics("small").horizontalAdvance, classes)) + theme.px(6)
        names = theme.px(16) + min(widest, 0.36 * self.width()) * (self.width() > theme.px(300))
        start = names + (figure + theme.px(6)) * (self.width() > theme.px(130))
        length = max(self.width() - start - figure, 1)
        symbol = "p" if explanation.model.criterion.coupled else "y"

        def write(top: float, height: float, z: str, y: str, colour: str, strong: bool) -> None:
            if start > names:
                draw_text(painter, QRectF(names, top, figure, height), z, font, colour, RIGHT)
            box = QRectF(start, top, self.width() - start, height)
            draw_text(painter, box, y, theme.font("small", strong), colour, RIGHT)

        # The tint separates these rows from those of the table beside them.
        painter.fillRect(self.rect(), theme.tint(colours.well, 0.45))
        write(
            0, head, theme.notation.text("wᵀx"), theme.notation.text(symbol), colours.muted, False
        )
        painter.fillRect(QRectF(0, head - 1, self.width(), 1), colours.line)
        for index, label in enumerate(shown):
            top, output = head + index * pitch, float(explanation.outputs[label])
            draw_marker(painter, QPointF(theme.px(7), top + pitch / 2), theme.px(4.4), label, theme)
            if names > theme.px(16):
                box = QRectF(theme.px(16), top, names - theme.px(16), pitch)
                draw_text(painter, box, classes[label], font, colours.ink)
            bar = QRectF(start, top + pitch * 0.22, length, pitch * 0.56)
            painter.fillRect(bar, QColor(colours.line))
            bar.setWidth(length * min(max(output, 0), 1))
            painter.fillRect(bar, QColor(colours.classes[label]))
            text = decimals(round(output, 3)) if 0 <= output <= 1 else brief(output)
            write(top, pitch, brief(explanation.scores[label]), text, colours.ink, label == chosen)
        if len(shown) < count:
            box = QRectF(0, head + len(shown) * pitch, self.width(), pitch)
            draw_text(painter, box, f"and {count - len(shown)} lower", font, colours.muted)
