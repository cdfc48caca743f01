"""Recorded painting as a PDF, a point to a pixel, with its fonts embedded."""

from collections.abc import Iterable, Sequence

from PySide6.QtCore import QBuffer, QMarginsF, QPointF, QSize, QSizeF, Qt
from PySide6.QtGui import QBrush, QFont, QPageSize, QPainter, QPdfWriter

from gui.export.recording import PaintItem, RecordedImage, RecordedText


def encode_pdf(items: Sequence[PaintItem], size: QSize, title: str) -> bytes:
    return encode_pages([items], size, title)


def encode_pages(pages: Iterable[Sequence[PaintItem]], size: QSize, title: str) -> bytes:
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
        for index, items in enumerate(pages):
            if index:
                writer.newPage()
            for item in items:
                painter.save()
                _paint(painter, item)
                painter.restore()
    return bytes(buffer.data().data())


def _paint(painter: QPainter, item: PaintItem) -> None:
    if item.clip is not None:
        painter.setClipPath(item.clip)
    if isinstance(item, RecordedImage):
        painter.drawImage(item.box, item.image)
    elif isinstance(item, RecordedText):
        font = QFont(item.font)
        font.setFeature(QFont.Tag("calt"), 0)  # an alternate glyph cannot be searched or copied
        painter.setTransform(item.place)
        painter.setFont(font)
        painter.setPen(item.colour)
        painter.drawText(QPointF(), item.text)
    else:
        painter.setPen(Qt.PenStyle.NoPen if item.pen is None else item.pen)
        painter.setBrush(QBrush() if item.fill is None else QBrush(item.fill))
        painter.drawPath(item.path)
