"""A slide in miniature: its title, its picture, and bars for its text."""

from dataclasses import replace

from PySide6.QtCore import QObject, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QImage, QPainter

from engine.lessons.format import Slide
from engine.lessons.preparation import PreparedSlide
from engine.lessons.state import LessonState
from engine.training.snapshot import Snapshot, View
from gui.canvas.view import CanvasView
from gui.lessons.image_view import centred, decoded
from gui.state.app_state import AppState
from gui.style.theme import Theme
from gui.workspace.catalogue import layers_for

_SIZE = (260, 190)
_SCALE = 0.55
_LINE = 42  # characters for each bar


class PictureMaker(QObject):
    """Draws scenes on a canvas of its own, which is never shown."""

    def __init__(self, app: AppState, parent: QObject) -> None:
        super().__init__(parent)
        theme = Theme(app.theme.dark, _SCALE, interactive=False)
        self._app = AppState(Snapshot(app.document.scene), theme, self)
        self._canvas = CanvasView(self._app, layers_for)
        self._canvas.resize(*_SIZE)
        self.destroyed.connect(self._canvas.deleteLater)

    def pictures(self, prepared: PreparedSlide) -> list[QImage]:
        """As the slide ends: one picture, one for each model of a wall, or none."""
        slide, state = prepared.slide, prepared.answered
        if (
            slide.layout == "image"
            and slide.image
            and not (full := decoded(slide.image.data)).isNull()
        ):
            keep = Qt.AspectRatioMode.KeepAspectRatio
            smooth = Qt.TransformationMode.SmoothTransformation
            return [full.scaled(*_SIZE, keep, smooth)]
        if slide.layout == "wall":
            view = View(state.view.bounds, state.view.options)
            return [self._drawn(LessonState(member.run_state, view)) for member in state.wall]
        return [self._drawn(replace(state, wall=()))] if slide.shows_scene else []

    def _drawn(self, state: LessonState) -> QImage:
        self._app.document.visit(state.snapshot())
        self._canvas.settle()
        image = self._canvas.grab(self._canvas.context().viewport.rect.toRect()).toImage()
        self._canvas.retire()
        return image


def paint_miniature(
    painter: QPainter, box: QRectF, slide: Slide, pictures: list[QImage], theme: Theme
) -> None:
    room = box.adjusted(theme.px(5), theme.px(5), -theme.px(5), -theme.px(5))
    bar, text = theme.px(3), slide.text_after(len(slide.builds)) + slide.explanation
    if slide.layout == "section":
        title = QRectF(
            room.left() + 4 * bar, room.center().y() - 2 * bar, room.width() / 2, 2 * bar
        )
        painter.fillRect(title, QColor(theme.colours.ink))
        accent = QRectF(title.left(), title.bottom() + bar, 5 * bar, bar / 1.5)
        painter.fillRect(accent, QColor(theme.colours.focus))
        return
    if slide.asks or (text and slide.layout != "picture"):
        width = room.width() * (0.85 if slide.layout == "text" else 0.28)
        for line in range(min(len(text) // _LINE + 2, int(room.height() / bar / 2))):
            length = width * (0.7 if line % 3 == 2 else 1)
            bounds = QRectF(room.left(), room.top() + 2 * bar * line, length, bar * 0.7)
            painter.fillRect(bounds, QColor(theme.colours.faint))
        room.setLeft(room.left() + width + bar)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    columns = min(len(pictures), 2 if len(pictures) == 4 else 3)
    for index, picture in enumerate(pictures):
        size = QSizeF(room.width() / columns, room.height() / -(-len(pictures) // columns))
        cell = QRectF(room.topLeft(), size)
        cell.translate(index % columns * size.width(), index // columns * size.height())
        painter.drawImage(centred(QSizeF(picture.size()), cell.adjusted(0, 0, -1, -1)), picture)
