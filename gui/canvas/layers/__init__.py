"""The layers that every picture is made of. Topics add more."""

from gui.canvas.layers.bands import BandsLayer
from gui.canvas.layers.boundary import BoundaryLayer, TrailLayer
from gui.canvas.layers.field import FieldLayer
from gui.canvas.layers.highlight import HighlightLayer
from gui.canvas.layers.ink import InkLayer
from gui.canvas.layers.layer import Layer
from gui.canvas.layers.points import PointsLayer
from gui.canvas.layers.probe import ProbeLayer

BASE_LAYERS: tuple[type[Layer], ...] = (
    FieldLayer,
    BandsLayer,
    TrailLayer,
    BoundaryLayer,
    PointsLayer,
    HighlightLayer,
    ProbeLayer,
    InkLayer,
)
