"""A small picture of each model: its own fit to one fixed set of points, made when first needed."""

from functools import cache

import numpy as np
from PySide6.QtCore import QSize
from PySide6.QtGui import QPainter, QPixmap

from engine.base.work import Work
from engine.data.dataset import Dataset
from engine.models.families import family_of
from engine.models.family import Kind
from engine.training.design import Design
from engine.training.run import begin
from engine.training.scene import Scene
from engine.training.snapshot import Position, Snapshot
from gui.canvas.layers.boundary import BoundaryLayer
from gui.canvas.layers.field import FieldLayer
from gui.canvas.layers.layer import POINTS, Layer
from gui.canvas.paint_context import PaintContext
from gui.canvas.stamps import draw_points
from gui.canvas.view import CanvasView
from gui.models.views import view_of
from gui.state.app_state import AppState
from gui.style.theme import Theme

PICTURE = QSize(76, 57)  # in the theme's units
_LINE_SCALE = 0.42  # of lines and markers, relative to the canvas's

_MADE: dict[tuple[Kind, bool, float, float], QPixmap] = {}


class _PlainPointsLayer(Layer):
    z = POINTS

    def paint(self, painter: QPainter, context: PaintContext) -> None:
        draw_points(painter, context, context.placed.visible)


class _PictureView(CanvasView):
    framed = False


@cache
def _points(classes: int) -> Dataset:
    """A wave; or a cloud within an arc, and for a third class a cloud beside them."""
    random = np.random.default_rng(3)
    if not classes:
        x = np.linspace(-3, 3, 22)
        return Dataset.of(x[:, np.newaxis], np.sin(x) + random.normal(0, 0.22, len(x)))
    angles = np.linspace(0.1, 1.15, 16) * np.pi
    centres = [np.column_stack([1.7 * np.cos(angles), 1.5 * np.sin(angles)])]
    centres += [np.tile(centre, (10, 1)) for centre in ((0, 0), (1.9, -0.7))][: classes - 1]
    places = np.vstack([each + random.normal(0, 0.27, each.shape) for each in centres])
    labels = np.repeat(np.arange(classes), [len(each) for each in centres])
    return Dataset.of(places, labels, ("A", "B", "C")[:classes], ("x", "y"))


def picture_of(kind: Kind, theme: Theme, ratio: float) -> Work[QPixmap]:
    """The model has the settings with which its family joins the wall. `ratio` is the screen's."""
    key = kind, theme.dark, theme.scale, ratio
    if key not in _MADE:
        data = _points(0 if kind.task == "regress" else 2 if kind.multiclass else 3)
        settings = {**(family_of(kind.name).representative(data) or {}), "model": kind.name}
        scene = Scene(data, Design(kind.name)).changed(**settings)
        start = yield from begin(scene, scene.trainer())
        end = yield from start.run.finish(start.frame)
        yield
        _MADE[key] = _drawn(Snapshot(scene, Position.of(end), run=end.run), theme, ratio)
    return _MADE[key]


def _drawn(snapshot: Snapshot, theme: Theme, ratio: float) -> QPixmap:
    scene = snapshot.scene
    layers = view_of(scene).layers_with((FieldLayer, BoundaryLayer, _PlainPointsLayer), scene)
    app = AppState(snapshot, Theme(theme.dark, theme.scale * _LINE_SCALE, interactive=False))
    view = _PictureView(app, lambda _: [layer for layer in layers if layer.on_wall])
    app.setParent(view)
    view.resize(PICTURE * theme.scale)
    view.settle()
    pixmap = QPixmap(view.size() * ratio)
    pixmap.setDevicePixelRatio(ratio)
    with QPainter(pixmap) as painter:
        view.draw(painter)
    view.retire()
    view.deleteLater()
    return pixmap
