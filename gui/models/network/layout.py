"""Where the neurons and the edges of a diagram go."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, product

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QPainterPath

from engine.base.arrays import Floats
from engine.models.network.settings import Neuron

# A weight: the neuron that it leads to, and its column in that neuron's row (0 is the bias).
Edge = tuple[Neuron, int]

_ALONG = np.linspace(0.05, 0.95, 19)[:, np.newaxis]
_MOST_SHOWN = 24


@dataclass(frozen=True, eq=False)
class NetworkLayout:
    """A column of boxes for each layer. A column that is too long shows only its first neurons."""

    boxes: list[list[QRectF]]
    curved: bool

    @classmethod
    def of(
        cls, sizes: tuple[int, ...], room: QRectF, largest: QSizeF, least: float, square: bool
    ) -> "NetworkLayout":
        """Boxes are at most `largest`, and at least `least` high."""
        columns, widest = [], min(largest.width(), room.width() / (1.7 * len(sizes) - 0.7))
        fitting = min(max(int(room.height() / (1.2 * least)), 1), _MOST_SHOWN)
        for layer, count in enumerate(min(size, fitting) for size in sizes):
            pitch = room.height() / count
            height = min(largest.height(), pitch / 1.2, widest if square else pitch)
            width, pitch = height if square else widest, min(pitch, (2 if square else 4) * height)
            x = room.left() + widest / 2 + (room.width() - widest) * layer / (len(sizes) - 1)
            ys = room.center().y() + pitch * (np.arange(count) - (count - 1) / 2)
            columns.append([QRectF(x - width / 2, y - height / 2, width, height) for y in ys])
        return cls(columns, square)

    @cached_property
    def neurons(self) -> dict[Neuron, QRectF]:
        return {
            (layer, index): box
            for layer, boxes in enumerate(self.boxes)
            for index, box in enumerate(boxes)
        }

    @cached_property
    def ends(self) -> dict[Edge, tuple[QPointF, QPointF]]:
        found = {}
        for layer, (sources, targets) in enumerate(pairwise(self.boxes), 1):
            for (j, target), (i, source) in product(enumerate(targets), enumerate(sources)):
                fan = 0.6 * target.height() * ((i + 0.5) / len(sources) - 0.5)
                found[(layer, j), 1 + i] = (
                    QPointF(source.right(), source.center().y()),
                    QPointF(target.left(), target.center().y() + fan),
                )
        return found

    @cached_property
    def lines(self) -> Floats:
        """(edges, 4) the ends, as x₁, y₁, x₂, y₂."""
        return np.array([(a.x(), a.y(), b.x(), b.y()) for a, b in self.ends.values()])

    @cached_property
    def paths(self) -> dict[Edge, QPainterPath]:
        found = {}
        for edge, (start, end) in self.ends.items():
            found[edge] = path = QPainterPath(start)
            middle = (start.x() + end.x()) / 2
            if self.curved:
                path.cubicTo(QPointF(middle, start.y()), QPointF(middle, end.y()), end)
            else:
                path.lineTo(end)
        return found

    def neuron_at(self, pixel: QPointF) -> Neuron | None:
        return next((each for each, box in self.neurons.items() if box.contains(pixel)), None)

    def edge_at(self, pixel: QPointF, reach: float) -> Edge | None:
        xs, ys = self._samples
        distances = np.hypot(xs - pixel.x(), ys - pixel.y()).min(axis=0)
        spacing = np.hypot(np.diff(xs, axis=0), np.diff(ys, axis=0)).max(axis=0) / 2
        nearest = int(distances.argmin())
        return list(self.ends)[nearest] if distances[nearest] <= reach + spacing[nearest] else None

    @cached_property
    def _samples(self) -> tuple[Floats, Floats]:
        """(samples, edges) each: the pixels along every curve."""
        (x0, y0, x1, y1), t = self.lines.T, _ALONG
        return x0 + (x1 - x0) * (1.5 * t * (1 - t) + t**3), y0 + (y1 - y0) * t * t * (3 - 2 * t)
