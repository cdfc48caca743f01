"""A slide's image, as large as it fits."""

from functools import lru_cache

from PySide6.QtCore import QBuffer, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QImage, QImageReader, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from engine.lessons.format import SlideImage
from gui.style.painting import CENTRE, draw_text, is_vector
from gui.style.theme import Theme
from gui.widgets.accessible import Role, expose


@lru_cache(maxsize=4)
def decoded(data: bytes) -> QImage:
    """Turned as the camera was held. A null image if it is damaged."""
    buffer = QBuffer()
    buffer.setData(data)
    reader = QImageReader(buffer)
    reader.setAutoTransform(True)
    return reader.read()


def centred(size: QSizeF, within: QRectF) -> QRectF:
    """The largest box of this shape that fits."""
    box = QRectF(QPointF(), size.scaled(within.size(), Qt.AspectRatioMode.KeepAspectRatio))
    box.moveCenter(within.center())
    return box


class ImageView(QWidget):
    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme = theme
        self._image: SlideImage | None = None
        self._scaled = QImage()
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        expose(self, Role.Graphic)

    def show_image(self, image: SlideImage | None) -> None:
        if image != self._image:
            self._image, self._scaled = image, QImage()
            self.setAccessibleName((image and image.description) or "The slide's image")
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        image = decoded(self._image.data) if self._image else QImage()
        room, theme = QRectF(self.rect()), self._theme
        with QPainter(self) as painter:
            if image.isNull():
                text = "The image is damaged." if self._image else "This slide has no image yet."
                draw_text(painter, room, text, theme.font(), theme.colours.muted, CENTRE)
                return
            box = centred(QSizeF(image.size()), room)
            if not is_vector(painter):  # a painter's own scaling skips pixels
                size = (box.size() * self.devicePixelRatioF()).toSize()
                if self._scaled.size() != size:
                    smooth = Qt.TransformationMode.SmoothTransformation
                    self._scaled = image.scaled(size, mode=smooth)
                image = self._scaled
            painter.fillRect(box, Qt.GlobalColor.white)  # what a transparent image was drawn for
            painter.drawImage(box, image)
