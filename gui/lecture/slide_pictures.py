"""The console's two pictures: a slide, and the presented window as the room sees it."""

from time import perf_counter

from PySide6.QtCore import QEvent, QObject, QPointF, QRectF, QSizeF, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QImage, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QSizePolicy, QWidget
from shiboken6 import isValid

from gui.style.painting import CENTRE, draw_text
from gui.style.theme import Theme
from gui.widgets.accessible import Role, expose

_LEAST_PAUSE_MS = 40
_PAUSE_PER_COPY = 5  # so that copying takes about a sixth of the time, at most


class SlidePicture(QWidget):
    """An image at the top of the widget, as large as fits; with none, a few words."""

    def __init__(self, theme: Theme, name: str) -> None:
        super().__init__()
        self._theme = theme
        self.image, self.words = QImage(), ""
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        expose(self, Role.Graphic)

    def in_words(self) -> str:
        return self.words

    def show_image(self, image: QImage, words: str = "") -> None:
        self.image, self.words = image, words
        self.update()

    def box(self) -> QRectF:
        size = QSizeF(self.size() if self.image.isNull() else self.image.size())
        size.scale(QSizeF(self.size()), Qt.AspectRatioMode.KeepAspectRatio)
        return QRectF(QPointF((self.width() - size.width()) // 2, 0), size)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, box = self._theme, self.box()
        with QPainter(self) as painter:
            painter.fillRect(box, QColor(theme.colours.card))
            if self.image.isNull():
                draw_text(painter, box, self.words, theme.font("lead"), theme.colours.muted, CENTRE)
                return
            # The painter's own scaling would drop thin lines.
            size = (box.size() * self.devicePixelRatioF()).toSize()
            smooth = Qt.TransformationMode.SmoothTransformation
            painter.drawImage(box, self.image.scaled(size, mode=smooth))


class LivePicture(SlidePicture):
    """Copies `window` whenever that is painted. The mouse works on it as on the window itself."""

    pointed = Signal(QPointF)  # in the window

    def __init__(self, theme: Theme, window: QWidget) -> None:
        super().__init__(theme, "The slide that the room sees")
        self._window = window
        self._pressed: QWidget | None = None
        self._pause = QTimer(self, interval=_LEAST_PAUSE_MS, singleShot=True)
        self._pause.timeout.connect(self._copy)
        self.setMouseTracking(True)
        self.setCursor(Qt.CursorShape.CrossCursor)
        window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        painted = event.type() in (QEvent.Type.UpdateRequest, QEvent.Type.Resize)
        if painted and self.isVisible() and not self._pause.isActive():
            self._pause.start()
        return False

    def showEvent(self, event: object) -> None:
        self._pause.start()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QMouseEvent) and not self.image.isNull():
            self._pass_on(event)
            return True
        return super().event(event)

    def _pass_on(self, event: QMouseEvent) -> None:
        box, window = self.box(), self._window
        at = (event.position() - box.topLeft()) * (window.width() / box.width())
        self.pointed.emit(at)
        if event.type() in (QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonDblClick):
            self._pressed = window.childAt(at.toPoint())
        # A click may have built a new view, which deletes the widget that was pressed.
        held = self._pressed if self._pressed and isValid(self._pressed) else None
        target = held or window.childAt(at.toPoint())
        if not event.buttons():
            self._pressed = None
        if target is not None:
            places = target.mapFrom(window, at), at, window.mapToGlobal(at)
            keys = event.button(), event.buttons(), event.modifiers()
            QApplication.sendEvent(target, QMouseEvent(event.type(), *places, *keys))

    def _copy(self) -> None:
        began = perf_counter()
        self.show_image(self._window.grab().toImage())
        self.repaint()
        taken_ms = 1000 * (perf_counter() - began)
        self._pause.setInterval(min(max(_LEAST_PAUSE_MS, round(_PAUSE_PER_COPY * taken_ms)), 500))
