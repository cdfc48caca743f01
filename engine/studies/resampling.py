"""Other samples of the same points: folds, nested subsets and the bootstrap. All are seeded."""

import numpy as np

from ..base.arrays import Ints
from ..base.work import Work
from ..data.dataset import Dataset
from ..data.points import Points, Set
from ..models.learning import Model
from ..training.scene import Scene
from .fitting import optimum

FOLDS = 5
REFITS = 20
_FOLDING, _NESTING, _BOOTSTRAP = range(101, 104)  # so that each has a random stream of its own


def fold_numbers(points: Points, seed: int) -> Ints:
    """(n,) each point's fold. Each class is spread evenly over the folds."""
    shuffled = np.random.default_rng([seed, _FOLDING]).permutation(len(points))
    dealt = shuffled[np.argsort(_groups(points)[shuffled], kind="stable")]
    numbers = np.empty(len(points), dtype=np.intp)
    numbers[dealt] = np.arange(len(points)) % FOLDS
    return numbers


def nested_order(points: Points, seed: int) -> Ints:
    """(n,) a shuffle that begins with one point of each class, and then keeps their shares."""
    groups = _groups(points)
    shuffled = np.random.default_rng([seed, _NESTING]).permutation(len(points))
    turn = np.empty(len(points))
    for group in np.unique(groups):
        places = np.flatnonzero(groups[shuffled] == group)
        turn[places] = np.arange(len(places)) / len(places)
    return shuffled[np.argsort(turn, kind="stable")]


class Thinning:
    """Some data with ever fewer training points. Each smaller set lies inside the larger ones."""

    def __init__(self, whole: Dataset, seed: int) -> None:
        self.whole, self.seed = whole, seed
        self._made = {len(whole.members(Set.TRAINING)): whole}

    def keeping(self, count: int) -> Dataset:
        if count not in self._made:
            order = nested_order(self.whole.subset(Set.TRAINING), self.seed)
            self._made[count] = self.whole.removed(self.whole.members(Set.TRAINING)[order[count:]])
        return self._made[count]

    def gave(self, scene: Scene) -> bool:
        """Whether a scene's data is the whole, or a result of `keeping`."""
        return scene.seed == self.seed and scene.data in self._made.values()


def bootstrap(points: Points, seed: int, index: int) -> Points:
    """As many points, drawn with replacement within each class, so that no class goes missing."""
    random, groups = np.random.default_rng([seed, _BOOTSTRAP, index]), _groups(points)
    drawn = np.arange(len(points))
    for group in np.unique(groups):
        members = np.flatnonzero(groups == group)
        drawn[members] = random.choice(members, len(members))
    return points.take(drawn)


def refit(scene: Scene, index: int) -> Work[Model]:
    """The scene's design at its optimum, on one of the resamples of its training points."""
    return optimum(scene, bootstrap(scene.data.subset(Set.TRAINING), scene.seed, index))


def _groups(points: Points) -> Ints:
    return points.labels if points.classes else np.zeros(len(points), dtype=np.intp)
