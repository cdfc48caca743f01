"""The baseline of a regression: always answering the training mean."""

import numpy as np

from ..data.dataset import Dataset
from ..data.points import Set
from . import regression
from .score import Score


def training_mean(data: Dataset) -> float | None:
    """The best constant under squared loss. None with no training points."""
    targets = data.subset(Set.TRAINING).y
    if not len(targets):
        return None
    # Clipped, as the mean of equal numbers can be off by rounding.
    return float(np.clip((targets / len(targets)).sum(), targets.min(), targets.max()))


def scores_of_the_mean(data: Dataset, which: Set) -> dict[str, Score]:
    """MSE, MAE and R², by name, of answering the training mean at every point of one set."""
    mean = training_mean(data)
    targets = np.empty(0) if mean is None else data.subset(which).y
    return regression.scores(targets - (mean or 0.0), targets)
