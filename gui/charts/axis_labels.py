"""The tick labels and titles of a pair of axes, for the canvas and for the charts."""

from collections.abc import Sequence
from itertools import pairwise

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from gui.charts.viewport import Viewport
from gui.style.fitting import shortened
from gui.style.painting import CENTRE, RIGHT, draw_text, line_height, text_width
from gui.style.theme import Theme
from gui.style.ticks import Ticks


def paint_axis_labels(
    painter: QPainter,
    area: QRectF,
    viewport: Viewport,
    ticks: tuple[Ticks, Ticks],
    titles: tuple[str, str],
    theme: Theme,
    names: Sequence[str] = (),
) -> None:
    """Below and to the left of the viewport, within `area`. Each pair is for x and then y.

    A title that is shortened stays distinct from the other, or from the other `names` if given.
    """
    font, colour, line = theme.font("small"), theme.colours.muted, line_height(theme, "small")
    rect, (x_title, y_title) = viewport.rect, titles

    def centred(x: float, top: float, width: float) -> QRectF:
        return QRectF(min(max(x - width / 2, 0), area.width() - width), top, width, line)

    def x_box(value: float, text: str) -> QRectF:
        width = text_width(font, text) + theme.px(6)
        box = centred(viewport.pixel(value, 0).x(), rect.bottom() + theme.px(4), width)
        return box.adjusted(0, theme.px(1), 0, -theme.px(1))

    def y_box(value: float) -> QRectF:
        left, y = line + 1 if y_title else 0, viewport.pixel(0, value).y()
        return QRectF(left, y - line / 2, rect.left() - left - theme.px(6), line)

    for box, text in _apart([(x_box(value, text), text) for value, text in ticks[0]]):
        draw_text(painter, box, text, font, colour, CENTRE)
    for box, text in _apart([(y_box(value), text) for value, text in ticks[1]]):
        draw_text(painter, box, text, font, colour, RIGHT)

    # A title that is too long for its axis extends past the other axis's ticks.
    width = min(max(rect.width(), text_width(font, x_title)), area.width())
    box = centred(rect.center().x(), area.bottom() - line, width)
    draw_text(painter, box, shortened(x_title, names or titles, width, font), font, colour, CENTRE)
    half = min(area.bottom() - rect.center().y(), rect.center().y() - area.top())
    y_title = shortened(y_title, names or titles, 2 * half, font)
    painter.save()
    painter.translate(0, rect.center().y() + half)
    painter.rotate(-90)
    draw_text(painter, QRectF(0, 0, 2 * half, line), y_title, font, colour, CENTRE)
    painter.restore()


def _apart(labels: list[tuple[QRectF, str]]) -> list[tuple[QRectF, str]]:
    """Every label, or every second, third, … so that none touches the next."""
    for stride in range(1, len(labels)):
        if not any(a.intersects(b) for (a, _), (b, _) in pairwise(labels[::stride])):
            return labels[::stride]
    return labels[:1]
