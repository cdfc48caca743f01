"""The lift: a height over the plane of two features, and the plane that cuts it."""

from dataclasses import dataclass

import numpy as np

from ..base.arrays import Floats, Ints
from ..base.work import Work
from ..data.dataset import Dataset, default_columns
from ..data.points import Points, Set
from ..models.descent.limits import HUGE, bounded
from ..models.descent.scaling import centre_and_spread
from ..models.families import default_model
from ..models.learning import Prediction, predict_in_slices
from ..models.margin_losses import leads
from ..training.design import Design
from ..training.run import RunState
from ..training.scene import Scene
from .fitting import optimum
from .resampling import nested_order

_MOST_FITTED = 2000  # points, for the plane through the squares
_PENALTY = 0.001  # so that the plane is defined where it separates the classes


@dataclass(frozen=True, eq=False)
class Lift:
    """Heights at g places of a grid, and at n chosen points.

    surface  (g,)
    plane    (g,) or None, where no plane gives the boundary
    side     (g,) above zero in the class's region, which is where the boundary is; None if unknown
    points   (n,) on the surface; in a regression, their targets
    feet     (n,) the surface under or over each point
    """

    surface: Floats
    plane: Floats | None
    side: Floats | None
    points: Floats
    feet: Floats


def to_model(state: RunState, places: Floats, which: Ints, label: int, sigmoid: bool) -> Work[Lift]:
    """To the model's score for a class against its best rival, or to that class's probability."""
    scene, rule, count = state.scene, state.scene.rule, len(places)
    everywhere = np.vstack([places, scene.data.points.x[which]])
    found = yield from predict_in_slices(state.frame.model, everywhere)
    if not scene.data.classes:
        surface, feet = np.split(bounded(found.outputs[0], HUGE), [count])
        return Lift(surface, None, None, bounded(scene.data.points.y[which], HUGE), feet)
    leanings = Prediction(found.outputs, rule.leanings(found), found.best, found.probable)
    side = bounded(leads(leanings, np.full(len(everywhere), label)), HUGE)
    surface, points = np.split(found.outputs[label] if sigmoid else side, [count])
    plane = np.full(count, rule.threshold if sigmoid else 0.0)
    flat = not sigmoid or len(scene.data.classes) == 2
    return Lift(surface, plane if flat else None, side[:count], points, points)


def has_units(data: Dataset) -> bool:
    return data.columns != default_columns(2)


def with_squares(data: Dataset, x: Floats) -> Floats:
    """(n, 3) x₁, x₂ and x₁² + x₂². Features that have units are standardised first."""
    training = data.subset(Set.TRAINING).x
    with np.errstate(all="ignore"):
        if has_units(data) and len(training):
            centre, spread = centre_and_spread(training)
            x = (x - centre) / spread
        x = bounded(x, HUGE**0.5)
    return np.column_stack([x, np.vecdot(x, x)])


def cutting_plane(data: Dataset, label: int) -> Work[Floats | None]:
    """(4,) the weights of logistic regression on `with_squares`, for a class against the rest.

    None unless there are training points on both sides.
    """
    training = data.subset(Set.TRAINING)
    if len(training) > _MOST_FITTED:
        training = training.take(nested_order(training, 0)[:_MOST_FITTED])
    own = training.labels == label
    if own.all() or not own.any():
        return None
    points = Points(with_squares(data, training.x), own.astype(np.float64), 2)
    scene = Scene(Dataset.of(points.x, points.y, ("rest", "own")), Design(default_model(2)))
    model = yield from optimum(scene.changed(l2=_PENALTY), points)
    z = leads(model.predict(np.eye(4, 3, -1)), np.ones(4, dtype=np.intp))
    return np.append(z[0], z[1:] - z[0])


def to_squares(data: Dataset, places: Floats, which: Ints, weights: Floats | None) -> Lift:
    """To x₁² + x₂², cut by the plane of these weights. Its cut falls back as a circle."""
    lifted, points = with_squares(data, places), with_squares(data, data.points.x[which])[:, 2]
    if weights is None:
        return Lift(lifted[:, 2], None, None, points, points)
    with np.errstate(all="ignore"):
        side = bounded(weights[0] + lifted @ weights[1:], HUGE)
        plane = bounded(lifted[:, 2] - side / weights[3], HUGE) if weights[3] else None
    return Lift(lifted[:, 2], plane, side, points, points)
