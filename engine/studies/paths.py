"""A design's error against the number of training points, averaged over draws from a process."""

from collections import OrderedDict
from functools import cached_property

import numpy as np

from ..base.arrays import Floats
from ..base.work import Work
from ..data.points import Points
from ..models.families import family_of, kinds_for
from ..models.family import Kind
from ..models.learning import predict_in_slices
from ..scoring import BayesRule
from ..training.scene import Scene
from .fitting import fit_key, optimum
from .resampling import nested_order

SIZES = (10, 20, 50, 100, 200, 500, 1000)
DRAWS = 20
_POOL = 5000  # points, from which one draw takes its training sets
_FRESH_POINTS = 2000
_TRAINING, _JUDGING = 111, 112  # so that each has a random stream of its own
_MOST_KEPT = 16


class PathCurve:
    """Every design gets the same draws, and within a draw each set lies inside the larger ones.

    `errors` is (DRAWS, sizes), and NaN where nothing is measured yet.
    """

    def __init__(self, scene: Scene, rule: BayesRule) -> None:
        self.scene, self.rule = scene, rule
        self.errors = np.full((DRAWS, len(SIZES)), np.nan)

    @property
    def draws(self) -> int:
        """How many are measured at every size."""
        return int(np.isfinite(self.errors).all(axis=1).sum())

    @property
    def means(self) -> Floats:
        """(sizes,) over the draws that are whole; NaN while there is none."""
        whole = self.errors[np.isfinite(self.errors).all(axis=1)]
        return np.asarray(whole.mean(axis=0)) if len(whole) else np.full(len(SIZES), np.nan)

    def measure(self, draw: int, sizes: tuple[int, ...] = SIZES) -> Work[None]:
        """Fit the design to one draw, at those of the sizes that are still missing."""
        columns = [index for index in map(SIZES.index, sizes) if np.isnan(self.errors[draw, index])]
        if not columns:
            return
        pool = self._sample(_POOL, _TRAINING, draw)
        order = nested_order(pool, self.scene.seed)
        for index in columns:
            model = yield from optimum(self.scene, pool.take(order[: SIZES[index]]))
            x, regrets = self._fresh
            answers = (yield from predict_in_slices(model, x)).best
            self.errors[draw, index] = self.rule.error + regrets[answers, np.arange(len(x))].mean()

    def mean_at(self, size: int) -> Work[float]:
        for draw in range(DRAWS):
            yield from self.measure(draw, (size,))
        return float(self.errors[:, SIZES.index(size)].mean())

    @cached_property
    def _fresh(self) -> tuple[Floats, Floats]:
        """(n, d) new places, and (K, n) max P(class | x) − P(k | x): the cost of answering k.

        Its mean is the error above the Bayes error, with far less noise than a count of mistakes.
        """
        x = self._sample(_FRESH_POINTS, _JUDGING, 0).x
        posteriors = self.rule.predict(x).outputs
        return x, posteriors.max(axis=0) - posteriors

    def _sample(self, size: int, stream: int, draw: int) -> Points:
        random = np.random.default_rng([self.scene.seed, stream, draw])
        return self.rule.mixture(size, 1.0, random).points


_kept: OrderedDict[tuple[object, ...], PathCurve] = OrderedDict()


def path_curve(scene: Scene, rule: BayesRule) -> PathCurve:
    """The curve of a scene's design. The latest few are kept, with all that is measured of them."""
    key = rule.mixture, *fit_key(scene)
    _kept[key] = _kept.pop(key) if key in _kept else PathCurve(scene, rule)
    if len(_kept) > _MOST_KEPT:
        _kept.popitem(last=False)
    return _kept[key]


def measure_in_turns(curves: list[PathCurve]) -> Work[None]:
    """Draw after draw, so that rough curves can be shown early."""
    for draw in range(DRAWS):
        for curve in curves:
            yield from curve.measure(draw)


def models_on_path(scene: Scene, generative: bool) -> dict[str, Kind]:
    """Those that estimate the process (path 2), or those that do not (path 3)."""
    many = len(scene.data.classes) > 2
    return {
        name: kind
        for name, kind in kinds_for("classify").items()
        if family_of(name).generative == generative and not (many and kind.multiclass)
    }
