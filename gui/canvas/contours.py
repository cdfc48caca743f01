"""The lines between classes, by one vectorised pass of marching squares over all of them."""

import numpy as np
from numpy.typing import NDArray

from engine.base.arrays import Floats, Ints
from engine.models.learning import Model
from gui.canvas.grids import Grid
from gui.canvas.paint_context import PaintContext

# The way round a cell from its first corner, as (row, column) steps.
_EDGES = np.array([(0.0, 1.0), (1.0, 0.0), (0.0, -1.0), (-1.0, 0.0)])


def boundary(
    context: PaintContext, model: Model | None = None, margins: Floats | None = None
) -> Floats:
    """(n, 4) pixel segments where a model's decision changes.

    By default the present model's, under the scene's rule. `margins` are (K, n) numbers on the
    model's grid whose largest wins, for any other line.
    """
    grid = context.grid(model)
    if margins is None:
        rule = context.scene.rule
        return _between(context, grid, rule.leanings(grid.prediction), rule.choose(grid.prediction))
    return _between(context, grid, margins, None)


def contour(
    context: PaintContext, heights: Floats, level: float, model: Model | None = None
) -> Floats:
    """(n, 4) pixel segments where (n,) heights on a model's grid pass a level."""
    return boundary(context, model, np.array([np.full_like(heights, level), heights]))


def _between(context: PaintContext, grid: Grid, margins: Floats, chosen: Ints | None) -> Floats:
    field = margins.reshape(len(margins), *grid.shape)
    winner = None if chosen is None else chosen.astype(np.uint8).reshape(grid.shape)
    if grid.shape[0] == 1:
        field = np.repeat(field, 2, axis=1)
        winner = None if winner is None else np.repeat(winner, 2, axis=0)
    # The grid's outer nodes lie on the picture's edges.
    left, top, width, height = context.viewport.box
    cell = (width / (field.shape[2] - 1), -height / (field.shape[1] - 1))
    return np.asarray(march(field, winner)[..., ::-1] * cell + (left, top + height)).reshape(-1, 4)


def march(field: Floats, winner: NDArray[np.uint8] | None = None) -> Floats:
    """(n, 2, 2) segments, as (row, column), between the winners of a (K, rows, columns) field."""
    if winner is None:
        winner, best = np.zeros_like(field[0], dtype=np.uint8), field[0]
        for label in range(1, len(field)):  # argmax is slow along this axis
            np.putmask(winner, field[label] > best, label)
            best = np.maximum(best, field[label])
    first = winner[:-1, :-1]
    mixed = (first != winner[:-1, 1:]) | (first != winner[1:, 1:]) | (first != winner[1:, :-1])
    cells, columns = np.flatnonzero(mixed), winner.shape[1]
    cells += cells // (columns - 1)  # now the index of each one's first corner
    around = cells[:, np.newaxis] + (0, 1, columns + 1, columns, 0)
    classes = winner.take(around)
    cell, edge = np.nonzero(classes[:, :-1] != classes[:, 1:])
    here, there = around.take(5 * cell + edge), around.take(5 * cell + edge + 1)
    a, b = (winner.take(each).astype(np.intp) * winner.size for each in (here, there))

    # Along an edge, the lead of the start's class over the end's falls through zero.
    with np.errstate(all="ignore"):
        before = field.take(a + here) - field.take(b + here)
        after = field.take(a + there) - field.take(b + there)
        share = np.fmin(np.fmax(before / (before - after), 0), 1)
    crossings: Floats = _EDGES.take(edge, axis=0) * share[:, np.newaxis]
    crossings += np.array(np.divmod(here, columns)).T
    if len(crossings) == 2 * len(cells):
        return crossings.reshape(-1, 2, 2)

    # Where three regions meet, or two cross, each line runs to the middle of the crossings.
    counts = np.bincount(cell)
    middles = np.add.reduceat(crossings, counts.cumsum() - counts) / counts[:, np.newaxis]
    knotted = counts.take(cell) > 2
    spokes = np.stack([crossings[knotted], middles[cell[knotted]]], axis=1)
    return np.concatenate([crossings.compress(~knotted, axis=0).reshape(-1, 2, 2), spokes])


def curve(context: PaintContext, heights: Floats, model: Model | None = None) -> Floats:
    """(n, 4) pixel segments of a curve over one feature, from its heights on a model's grid."""
    pixels = context.viewport.pixels(np.column_stack([context.grid(model).xs, heights]))
    _, top, _, height = context.viewport.box
    pixels[:, 1] = np.clip(pixels[:, 1], top - 4 * height, top + 5 * height)
    return np.hstack([pixels[:-1], pixels[1:]])


def outline(context: PaintContext, model: Model | None = None) -> Floats:
    """(n, 4) the line that stands for a model: its boundary, or its curve in a regression.

    A regression on two features has none.
    """
    if context.scene.data.classes:
        return boundary(context, model)
    if context.picture.plane:
        return np.empty((0, 4))
    return curve(context, context.grid(model).prediction.outputs[0], model)
