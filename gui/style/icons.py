"""Small line icons, drawn on a 16 × 16 grid so that they need no file and suit any theme."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

Stroke = tuple[float, ...]  # x, y, x, y, …

_ICONS: dict[str, tuple[Stroke, ...]] = {
    "down": ((4.5, 6.5, 8, 10, 11.5, 6.5),),
    "up": ((4.5, 10, 8, 6.5, 11.5, 10),),
    "back": ((10, 4, 6, 8, 10, 12),),
    "forward": ((6, 4, 10, 8, 6, 12),),
    "enlarge": ((9.5, 3, 13, 3, 13, 6.5), (13, 3, 3, 13), (3, 9.5, 3, 13, 6.5, 13)),
    "shrink": (
        (9.5, 3, 9.5, 6.5, 13, 6.5),
        (9.5, 6.5, 14, 2),
        (3, 9.5, 6.5, 9.5, 6.5, 13),
        (6.5, 9.5, 2, 14),
    ),
    "menu": ((2.5, 4, 13.5, 4), (2.5, 8, 13.5, 8), (2.5, 12, 13.5, 12)),
    "dots": ((3, 8, 3.4, 8), (7.8, 8, 8.2, 8), (12.6, 8, 13, 8)),
    "plus": ((4, 8, 12, 8), (8, 4, 8, 12)),
    "minus": ((4, 8, 12, 8),),
    "close": ((4, 4, 12, 12), (12, 4, 4, 12)),
}


def draw_icon(painter: QPainter, name: str, box: QRectF, colour: str | QColor) -> None:
    pen = QPen(QColor(colour), 2 if name == "dots" else 1.5)
    pen.setCapStyle(Qt.PenCapStyle.RoundCap)
    pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.translate(box.topLeft())
    painter.scale(box.width() / 16, box.height() / 16)
    painter.setPen(pen)
    for stroke in _ICONS[name]:
        painter.drawPolyline([QPointF(*at) for at in zip(stroke[::2], stroke[1::2], strict=True)])
    painter.restore()


def square(centre: QPointF, side: float) -> QRectF:
    return QRectF(centre.x() - side / 2, centre.y() - side / 2, side, side)
