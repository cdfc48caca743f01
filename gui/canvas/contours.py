"""The lines between classes, by one vectorised pass of marching squares over all of them."""

import numpy as np

from engine.arrays import Floats
from engine.learning import Model
from gui.canvas.sight import Grid, Sight

# A cell's corners in turn, as (row, column) offsets. Edge i runs from corner i to corner i + 1.
_CORNERS = np.array([(0, 0), (0, 1), (1, 1), (1, 0)])
_NEXT_CORNERS = np.roll(_CORNERS, -1, axis=0)


def boundary(sight: Sight, model: Model | None = None, margins: Floats | None = None) -> Floats:
    """(n, 4) pixel segments where a model's decision changes.

    By default the present model's, under the scene's rule. `margins` are (K, n) numbers on the
    model's grid whose largest wins, for any other line.
    """
    grid = sight.grid(model)
    if margins is None:
        margins = sight.scene.rule.margins(grid.prediction)
    return sight.viewport.pixels(_positions(grid, margins, sight)).reshape(-1, 4)


def _positions(grid: Grid, margins: Floats, sight: Sight) -> Floats:
    field = margins.reshape(len(margins), *grid.shape)
    if grid.shape[0] == 1:
        field = np.repeat(field, 2, axis=1)
    _, _, bottom, top = sight.viewport.bounds
    rows, columns = np.moveaxis(march(field), -1, 0)
    x = grid.xs[0] + columns / (len(grid.xs) - 1) * (grid.xs[-1] - grid.xs[0])
    return np.stack([x, bottom + rows / (field.shape[1] - 1) * (top - bottom)], axis=-1)


def march(field: Floats) -> Floats:
    """(n, 2, 2) segments, as (row, column), between the winners of a (K, rows, columns) field."""
    winner, best = np.zeros_like(field[0], dtype=np.uint8), field[0]
    for label in range(1, len(field)):  # argmax is slow along this axis
        np.putmask(winner, field[label] > best, label)
        best = np.maximum(best, field[label])
    first = winner[:-1, :-1]
    mixed = (first != winner[:-1, 1:]) | (first != winner[1:, 1:]) | (first != winner[1:, :-1])
    cells = np.column_stack(np.divmod(np.flatnonzero(mixed), mixed.shape[1]))[:, np.newaxis]
    starts, ends = cells + _CORNERS, cells + _NEXT_CORNERS
    here, there = (each[..., 0] * winner.shape[1] + each[..., 1] for each in (starts, ends))
    a, b = (winner.take(each).astype(np.intp) * winner.size for each in (here, there))
    crossed = a != b

    # Along an edge, the lead of the start's class over the end's falls through zero.
    with np.errstate(all="ignore"):
        before = field.take(a + here) - field.take(b + here)
        after = field.take(a + there) - field.take(b + there)
        share = np.fmin(np.fmax(before / (before - after), 0), 1)
    crossings = starts + share[..., np.newaxis] * (_NEXT_CORNERS - _CORNERS)

    simple = crossed.sum(axis=1) == 2
    plain: Floats = crossings[simple][crossed[simple]].reshape(-1, 2, 2)
    if simple.all():
        return plain
    # Where three regions meet, or two cross, each line runs to the middle of the crossings.
    crossings, crossed = crossings[~simple], crossed[~simple]
    counts = crossed.sum(axis=1)
    middles = (crossings * crossed[..., np.newaxis]).sum(axis=1) / counts[:, np.newaxis]
    spokes = np.stack([crossings[crossed], np.repeat(middles, counts, axis=0)], axis=1)
    return np.concatenate([plain, spokes])


def curve(sight: Sight, heights: Floats, model: Model | None = None) -> Floats:
    """(n, 4) pixel segments of a curve over one feature, from its heights on a model's grid."""
    pixels = sight.viewport.pixels(np.column_stack([sight.grid(model).xs, heights]))
    _, top, _, height = sight.viewport.box
    pixels[:, 1] = np.clip(pixels[:, 1], top - 4 * height, top + 5 * height)
    return np.hstack([pixels[:-1], pixels[1:]])


def outline(sight: Sight, model: Model | None = None) -> Floats:
    """(n, 4) the line that stands for a model: its boundary, or its curve in a regression.

    A regression on two features has none.
    """
    if sight.scene.data.classes:
        return boundary(sight, model)
    if sight.picture.plane:
        return np.empty((0, 4))
    return curve(sight, sight.grid(model).prediction.outputs[0], model)
