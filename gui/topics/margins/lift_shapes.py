"""A lift as shapes within the unit box: all that does not change when the picture turns."""

from dataclasses import dataclass

import numpy as np
from contourpy import FillType, LineType, contour_generator

from engine.base.arrays import Floats, Ints, Mask
from engine.studies.lift import Lift
from engine.training.run import RunState
from engine.training.snapshot import Bounds
from gui.state.picture import padded

NODES = 73  # along each side of the grid, for lines
TILE, WIRE = 2, 6  # nodes along a side of a coloured tile, and between two wires
_SHARES = np.linspace(0, 1, NODES)
FLOOR = np.stack(np.meshgrid(_SHARES, _SHARES), axis=-1)  # (rows, columns, 2)
_CLEARANCE = 0.25  # of the box, between the floor and the lowest height


def grid_places(bounds: Bounds) -> Floats:
    left, right, bottom, top = bounds
    return np.asarray(FLOOR.reshape(-1, 2) * (right - left, top - bottom) + (left, bottom))


@dataclass(frozen=True, eq=False)
class LiftShapes:
    """Each place is three shares of the box: across, up the canvas, and the height.

    values   the heights at the bottom and the top of the surface's part of the box
    surface  (rows, columns, 3); where it leaves the box it is not `within`
    over     (rows, columns) how far the surface is above the plane
    side     (rows, columns) from −1 to 1: above zero in the class's region
    plane    (k, 3) its outline, if there is one
    cut      (n, 2, 3) segments on the surface, along the boundary
    points   (n, 3) of `which`, and their `feet` on the surface; `points_over` the plane or not
    """

    run_state: RunState
    which: Ints
    values: tuple[float, float]
    surface: Floats
    within: Mask
    over: Floats
    side: Floats | None
    plane: Floats
    cut: Floats
    points: Floats
    feet: Floats
    points_over: Mask

    @classmethod
    def of(cls, lift: Lift, run_state: RunState, which: Ints, bounds: Bounds) -> "LiftShapes":
        low, high = values = _range(lift)

        def share(heights: Floats) -> Floats:
            with np.errstate(over="ignore"):
                return height_share(heights, values).clip(-1e6, 1e6)

        heights = share(lift.surface).reshape(NODES, NODES)
        plane = heights * 0 if lift.plane is None else share(lift.plane).reshape(NODES, NODES)
        surface = _trimmed(heights)
        within = ((lift.surface >= low) & (lift.surface <= high)).reshape(NODES, NODES)
        left, right, bottom, top = bounds
        x = (run_state.scene.data.points.x[which] - (left, bottom)) / (right - left, top - bottom)
        points, feet = (
            np.column_stack([x, share(each).clip(_CLEARANCE, 1)])
            for each in (lift.points, lift.feet)
        )
        side, cut = None, np.empty((0, 2, 3))
        if lift.side is not None:
            side = lift.side.reshape(NODES, NODES)
            cut = _cut(side, heights if lift.plane is None else plane)
            side = np.tanh(side / (np.quantile(np.abs(side), 0.3) or 1))
        outline = np.empty((0, 3)) if lift.plane is None else _outline(plane)
        above = points[:, 2] >= _between(plane, x)
        shapes = surface, within, heights - plane, side, outline, cut, points, feet, above
        return cls(run_state, which, values, *shapes)


def height_share(heights: Floats, values: tuple[float, float]) -> Floats:
    low, high = values
    return np.asarray(_CLEARANCE + (1 - _CLEARANCE) * (heights - low) / (high - low))


def _range(lift: Lift) -> tuple[float, float]:
    """All the points, and as much of the surface as does not dwarf them."""
    level = lift.plane[:1] if lift.plane is not None and not np.ptp(lift.plane) else np.empty(0)
    needed = np.concatenate([lift.points if len(lift.points) else lift.surface, level])
    room = 0.25 * np.ptp(needed)
    more = lift.surface.clip(needed.min() - room, needed.max() + room)
    return padded(np.concatenate([needed, more]), 0)


def _trimmed(heights: Floats) -> Floats:
    """Nodes just outside the box slide down their slope to its edge, so that the rim is smooth."""
    kept, slope = heights.clip(_CLEARANCE, 1), np.dstack([*np.gradient(heights, _SHARES[1])][::-1])
    steepness = np.linalg.norm(slope, axis=-1) + 1e-9
    reach = 2 * TILE * _SHARES[1]
    slide = ((kept - heights) / steepness).clip(-reach, reach) / steepness
    return np.dstack([(FLOOR + slide[..., np.newaxis] * slope).clip(0, 1), kept])


def _between(heights: Floats, places: Floats) -> Floats:
    """(…,) a grid's heights at (…, 2) places between its nodes."""
    at = places * (NODES - 1)
    first = at.astype(np.intp).clip(0, NODES - 2)
    (column, row), (across, up) = np.moveaxis(first, -1, 0), np.moveaxis(at - first, -1, 0)
    lower = heights[row, column] * (1 - across) + heights[row, column + 1] * across
    upper = heights[row + 1, column] * (1 - across) + heights[row + 1, column + 1] * across
    return np.asarray(lower * (1 - up) + upper * up)


def _cut(side: Floats, heights: Floats) -> Floats:
    found = contour_generator(_SHARES, _SHARES, side, line_type=LineType.Separate).lines(0)
    pairs = [np.stack([line[:-1], line[1:]], axis=1) for line in map(np.asarray, found)]
    ends = np.concatenate([np.empty((0, 2, 2)), *pairs])
    return np.dstack([ends, _between(heights, ends)])


def _outline(plane: Floats) -> Floats:
    """The part of a plane that is within the box."""
    corners = plane[:: NODES - 1, :: NODES - 1]
    parts = contour_generator([0, 1], [0, 1], corners, fill_type=FillType.OuterCode).filled(0, 1.01)
    places = np.asarray(parts[0][0]) if parts[0] else np.empty((0, 2))
    return np.column_stack([places, _between(plane, places)])
