"""The lines between classes, by one vectorised pass of marching squares over all of them."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.base.arrays import Floats, Ints
from engine.base.work import Work, complete
from engine.models.learning import Model, predict_in_slices
from engine.scoring import DecisionRule
from gui.canvas.grids import Grid
from gui.canvas.paint_context import PaintContext
from gui.style.painting import segments_along

# The way round a cell from its first corner, as (row, column) steps.
_EDGES = np.array([(0.0, 1.0), (1.0, 0.0), (0.0, -1.0), (-1.0, 0.0)])
_HALVINGS = 3  # of an edge, which place a crossing to within a sixteenth of a cell


def boundary(
    context: PaintContext,
    model: Model | None = None,
    margins: Floats | None = None,
    rule: DecisionRule | None = None,
) -> Floats:
    """(n, 4) pixel segments where a model's decision changes.

    By default the present model's, under the scene's rule. `margins` are (K, n) numbers on the
    model's grid whose largest wins, for any other line.
    """
    model, rule = model or context.run_state.frame.model, rule or context.scene.rule
    grid = context.grid(model)
    if margins is not None:
        return _between(context, grid, margins, None)
    if model.jumps and context.picture.plane:
        segments = bisected(context, model, rule)
        if segments is not None:
            return segments
    return _between(context, grid, rule.leanings(grid.prediction), rule.choose(grid.prediction))


def bisected(context: PaintContext, model: Model, rule: DecisionRule) -> Floats | None:
    """The boundary in the plane of a model that `jumps`; None while it is being worked out."""
    grid = context.grid(model)
    winner = rule.choose(grid.prediction).reshape(grid.shape)
    edges = np.count_nonzero(np.diff(winner, axis=0)) + np.count_nonzero(np.diff(winner))
    work, cost = _bisect(model, rule, grid, winner), _HALVINGS * int(edges) * model.cost_per_place
    segments = (
        context.cache.derived(grid, rule.threshold, work, cost) if context.cache else complete(work)
    )
    return None if segments is None else _in_pixels(context, segments, grid.shape)


def _bisect(model: Model, rule: DecisionRule, grid: Grid, winner: Ints) -> Work[Floats]:
    """As `march`, but each crossing is found by asking the model along the edge."""
    cell, _, here, there = _crossed_edges(winner)
    # Two cells share each edge, and it is searched once.
    edges, which = np.unique(
        np.minimum(here, there) * winner.size + np.maximum(here, there), return_inverse=True
    )
    start, end = np.divmod(edges, winner.size)
    inner, outer = (np.column_stack(np.divmod(each, grid.shape[1])) * 1.0 for each in (start, end))
    origin = np.array([grid.xs[0], grid.ys[0]])
    spacing = np.array([grid.xs[1], grid.ys[1]]) - origin
    for _ in range(_HALVINGS):
        middle = (inner + outer) / 2
        prediction = yield from predict_in_slices(
            model, grid.layout.slice.places(origin + middle[:, ::-1] * spacing)
        )
        alike = (rule.choose(prediction) == winner.take(start))[:, np.newaxis]
        inner, outer = np.where(alike, middle, inner), np.where(alike, outer, middle)
    return _joined(cell, ((inner + outer) / 2)[which])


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
    return lines_between(context, field, winner)


def lines_between(
    context: PaintContext, field: Floats, winner: NDArray[np.uint8] | None = None
) -> Floats:
    """(n, 4) pixel segments between the winners of a (K, rows, columns) field over the picture."""
    return _in_pixels(context, march(field, winner), field.shape[1:])


def _in_pixels(context: PaintContext, segments: Floats, shape: tuple[int, ...]) -> Floats:
    # The grid's outer nodes lie on the picture's edges.
    left, top, width, height = context.viewport.box
    cell = (width / (shape[1] - 1), -height / (shape[0] - 1))
    return np.asarray(segments[..., ::-1] * cell + (left, top + height)).reshape(-1, 4)


def march(field: Floats, winner: NDArray[np.uint8] | None = None) -> Floats:
    """(n, 2, 2) segments, as (row, column), between the winners of a (K, rows, columns) field."""
    if winner is None:
        winner, best = np.zeros_like(field[0], dtype=np.uint8), field[0]
        for label in range(1, len(field)):  # argmax is slow along this axis
            np.putmask(winner, field[label] > best, label)
            best = np.maximum(best, field[label])
    cell, edge, here, there = _crossed_edges(winner)
    a, b = (winner.take(each).astype(np.intp) * winner.size for each in (here, there))

    # Along an edge, the lead of the start's class over the end's falls through zero.
    with np.errstate(all="ignore"):
        before = field.take(a + here) - field.take(b + here)
        after = field.take(a + there) - field.take(b + there)
        share = np.fmin(np.fmax(before / (before - after), 0), 1)
    crossings: Floats = _EDGES.take(edge, axis=0) * share[:, np.newaxis]
    crossings += np.array(np.divmod(here, winner.shape[1])).T
    return _joined(cell, crossings)


def _crossed_edges(winner: NDArray[np.integer[Any]]) -> tuple[Ints, Ints, Ints, Ints]:
    """Each edge whose ends differ: its cell (counting only such cells), its side, and its ends."""
    first = winner[:-1, :-1]
    mixed = (first != winner[:-1, 1:]) | (first != winner[1:, 1:]) | (first != winner[1:, :-1])
    cells, columns = np.flatnonzero(mixed), winner.shape[1]
    cells += cells // (columns - 1)  # now the index of each one's first corner
    around = cells[:, np.newaxis] + (0, 1, columns + 1, columns, 0)
    classes = winner.take(around)
    cell, edge = np.nonzero(classes[:, :-1] != classes[:, 1:])
    return cell, edge, around.take(5 * cell + edge), around.take(5 * cell + edge + 1)


def _joined(cell: Ints, crossings: Floats) -> Floats:
    """(n, 2, 2) segments between the crossings of each cell."""
    if not len(cell) or len(cell) == 2 * (cell[-1] + 1):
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
    return segments_along(pixels)


def outline(context: PaintContext, model: Model | None = None) -> Floats:
    """(n, 4) the line that stands for a model: its boundary, or its curve in a regression.

    A regression on two features has none.
    """
    if context.scene.data.classes:
        return boundary(context, model)
    if context.picture.plane:
        return np.empty((0, 4))
    return curve(context, context.grid(model).prediction.outputs[context.scene.data.output], model)
