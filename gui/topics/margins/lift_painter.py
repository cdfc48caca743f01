"""Paints a lift from the bottom up: the floor, what is under the plane, the plane, the rest."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from engine.base.arrays import Floats, Ints, Mask
from gui.state.picture import value_range
from gui.style.painting import (
    CENTRE,
    RIGHT,
    draw_segments,
    draw_text,
    line_height,
    polygon_of,
    text_width,
)
from gui.style.theme import Theme, faded, mix
from gui.style.ticks import ticks
from gui.topics.margins.lift_shapes import TILE, WIRE, LiftShapes, height_share
from gui.topics.margins.projection import Projection

_FLOOR = np.array([(0.0, 0, 0), (1, 0, 0), (1, 1, 0), (0, 1, 0)])
_SHADES = 17
_TILE_OPACITY = 0.5
_DROP_LINES = 28
_MOST_STEMS = 400


@dataclass(frozen=True)
class LiftPainter:
    """`rise` is from 0, with everything on the floor, to 1. `label` is the class that is lifted."""

    painter: QPainter
    theme: Theme
    shapes: LiftShapes
    projection: Projection
    rise: float
    label: int

    def pixels(self, places: Floats) -> Floats:
        return self.projection.pixels(places * (1, 1, self.rise))

    def paint(self, draw_points: Callable[[Ints], None], surface: bool) -> None:
        shapes, colours = self.shapes, self.theme.colours
        on_floor = shapes.cut * (1, 1, 0)
        self._polygon(_FLOOR, faded(colours.well, 0.8), colours.faint)
        self._paint_shadows()
        self._lines(on_floor, colours.ink, 2.4)
        inside = (np.abs(shapes.cut[..., 2] - 0.5) <= 0.51).all(axis=1)
        drops = np.stack([shapes.cut[inside, 0], on_floor[inside, 0]], axis=1)
        self._lines(drops[:: 1 + len(drops) // _DROP_LINES], faded(colours.ink, 0.22), 1)
        order = np.argsort(-self.projection.depths(shapes.points * (1, 1, self.rise)))
        for above in (False, True):
            if above and len(shapes.plane):
                glass = faded(mix(colours.card, colours.faint, 0.45), 0.45 * self.rise)
                self._polygon(shapes.plane, glass, colours.muted)
            if surface:
                self._paint_surface(above)
            if above:
                self._lines(shapes.cut[inside], colours.ink, 1.8)
                if surface and shapes.side is None and len(order) <= _MOST_STEMS:
                    self._lines(np.stack([shapes.points, shapes.feet], axis=1), colours.muted, 1)
            draw_points(shapes.which[order[shapes.points_over[order] == above]])

    def paint_axes(self, names: tuple[str, ...], room: QRectF) -> None:
        """The features' names by the two nearest sides, and the heights up the leftmost corner."""
        theme, painter = self.theme, self.painter
        font, line = theme.font("small"), line_height(theme, "small")
        corners = self.pixels(_FLOOR)
        middles, taken = (corners + np.roll(corners, -1, axis=0)) / 2, QRectF()
        for axis, name in enumerate(names):
            x, y = max(middles[axis::2].tolist(), key=lambda middle: middle[1])
            box = QRectF(
                0, y + theme.px(3), min(text_width(font, name) + 2, room.width() / 2.2), line
            )
            leftwards = x < corners[:, 0].mean()
            box.moveLeft(x - box.width() - theme.px(4) if leftwards else x + theme.px(4))
            box.moveLeft(min(max(box.left(), room.left()), room.right() - box.width()))
            if not box.intersects(taken):
                draw_text(painter, box, name, font, theme.colours.muted, CENTRE)
            taken = box
        foot = _FLOOR[corners[:, 0].argmin()]
        pole = np.array([[foot, (*foot[:2], 1)]])
        self._lines(pole, theme.colours.faint, 1)
        (x, bottom), (_, top) = self.pixels(pole[0])
        if bottom - top > 3 * line:
            for value, text in ticks(*self.shapes.values, min((bottom - top) / line / 2.2, 5)):
                y = bottom + (top - bottom) * float(
                    height_share(np.array(value), self.shapes.values)
                )
                box = QRectF(room.left(), y - line / 2, x - room.left() - theme.px(4), line)
                if text_width(font, text) <= box.width() and y > top - 1:
                    draw_text(painter, box, text, font, theme.colours.muted, RIGHT)

    def _paint_shadows(self) -> None:
        """Where the points lie on the canvas."""
        shapes, colours = self.shapes, self.theme.colours
        points = shapes.run_state.scene.data.points
        labels = points.labels[shapes.which] if points.classes else np.zeros_like(shapes.which)
        pixels = self.pixels(shapes.points * (1, 1, 0))
        for label in np.unique(labels).tolist():
            colour = colours.classes[label] if points.classes else colours.muted
            pen = self.theme.pen(faded(colour, 0.45), 3)
            pen.setCapStyle(Qt.PenCapStyle.RoundCap)
            self.painter.setPen(pen)
            own = pixels[labels == label]
            draw_segments(self.painter, np.hstack([own, own + 0.1]))

    def _paint_surface(self, above: bool) -> None:
        shapes, painter = self.shapes, self.painter
        part: Mask = (shapes.over >= 0) == above
        nodes, middle = np.s_[::TILE, ::TILE], np.s_[TILE // 2 :: TILE, TILE // 2 :: TILE]
        inside = shapes.within[nodes]
        touching = inside[:-1, :-1] | inside[:-1, 1:] | inside[1:, :-1] | inside[1:, 1:]
        rows, columns = np.nonzero(part[middle] & (touching | shapes.within[middle]))
        order = np.argsort(-self.projection.depths(shapes.surface[middle][rows, columns]))
        rows, columns = rows[order], columns[order]
        pixels = self.pixels(shapes.surface)
        at = [[QPointF(*pixel) for pixel in row] for row in pixels[nodes].tolist()]
        colours, shades = self._shades()
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)  # or the seams would show
        painter.setPen(Qt.PenStyle.NoPen)
        for r, c, shade in np.column_stack([rows, columns, shades[middle][rows, columns]]).tolist():
            painter.setBrush(colours[shade])
            painter.drawConvexPolygon([at[r][c], at[r][c + 1], at[r + 1][c + 1], at[r + 1][c]])
        painter.restore()
        painter.setPen(self.theme.pen(faded(self.theme.colours.ink, 0.2), 1 / self.theme.scale))
        kept = part & shapes.within
        for lines, drawn in ((pixels, kept), (pixels.swapaxes(0, 1), kept.T)):
            segments = np.dstack([lines[::WIRE, :-1], lines[::WIRE, 1:]])
            draw_segments(painter, segments[drawn[::WIRE, :-1]])

    def _shades(self) -> tuple[list[QColor], Ints]:
        """Some colours, and which of them each node has: by its class, or else by its height."""
        theme, side, steps = self.theme, self.shapes.side, np.linspace(0, 1, _SHADES).tolist()
        scene = self.shapes.run_state.scene
        classes = len(scene.data.classes)
        if side is None:
            low, high = height_share(np.array(value_range(scene)), self.shapes.values)
            shares = ((self.shapes.surface[..., 2] - low) / (high - low or 1)).clip(0, 1)
            colours = [
                theme.tint(theme.colours.faint, 0.5) if classes else theme.ramp(s) for s in steps
            ]
        else:
            shares, own = (1 + side) / 2, theme.colours.classes[self.label]
            rest = theme.colours.classes[0] if classes == 2 else theme.colours.faint
            colours = [theme.tint(own if s > 0.5 else rest, 1.3 * abs(s - 0.5)) for s in steps]
        colours = [faded(colour, _TILE_OPACITY) for colour in colours]
        return colours, np.rint(shares * (_SHADES - 1)).astype(np.intp)

    def _polygon(self, places: Floats, fill: QColor, edge: str) -> None:
        self.painter.setPen(self.theme.pen(edge, 1))
        self.painter.setBrush(fill)
        self.painter.drawPolygon(polygon_of(self.pixels(places)))

    def _lines(self, segments: Floats, colour: str | QColor, width: float) -> None:
        pen = self.theme.pen(colour, width)
        pen.setCapStyle(Qt.PenCapStyle.RoundCap if width > 1 else Qt.PenCapStyle.FlatCap)
        self.painter.setPen(pen)
        draw_segments(self.painter, self.pixels(segments).reshape(-1, 4))
