"""Marks as a PDF of one page, a point to a pixel, with its fonts embedded."""

from collections.abc import Sequence

from PySide6.QtCore import QBuffer, QMarginsF, QPointF, QSize, QSizeF, Qt
from PySide6.QtGui import QBrush, QFont, QPageSize, QPainter, QPdfWriter

from gui.export.marks import Bitmap, Mark, Words


def pdf_of(marks: Sequence[Mark], size: QSize, title: str) -> bytes:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(title)
    writer.setCreator("Boundary Lab")
    writer.setResolution(72)
    exactly = QPageSize.SizeMatchPolicy.ExactMatch
    writer.setPageSize(QPageSize(QSizeF(size), QPageSize.Unit.Point, "", exactly))
    writer.setPageMargins(QMarginsF())
    with QPainter(writer) as painter:
        painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
        for mark in marks:
            painter.save()
            _paint(painter, mark)
            painter.restore()
    return bytes(buffer.data().data())


def _paint(painter: QPainter, mark: Mark) -> None:
    if mark.clip is not None:
        painter.setClipPath(mark.clip)
    if isinstance(mark, Bitmap):
        painter.drawImage(mark.box, mark.image)
    elif isinstance(mark, Words):
        font = QFont(mark.font)
        font.setFeature(QFont.Tag("calt"), 0)  # an alternate glyph cannot be searched or copied
        painter.setTransform(mark.place)
        painter.setFont(font)
        painter.setPen(mark.colour)
        painter.drawText(QPointF(), mark.text)
    else:
        painter.setPen(Qt.PenStyle.NoPen if mark.pen is None else mark.pen)
        painter.setBrush(QBrush() if mark.fill is None else QBrush(mark.fill))
        painter.drawPath(mark.path)
