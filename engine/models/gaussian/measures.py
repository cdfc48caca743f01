"""The live numbers of a Gaussian classifier, for lessons."""

from functools import partial

import numpy as np

from ...base.measures import Facts, index_among, undefined
from ...data.dataset import Dataset
from .model import GaussianModel

_NAMES = ("class_prior", "class_mean", "covariance", "density", "lda_weight")


def measures(data: Dataset, model: GaussianModel | None) -> Facts:
    """Features are numbered from 1."""
    if model is None:
        return undefined(_NAMES)
    label, weights = partial(index_among, data.classes), model.logistic_weights
    feature = list(range(1, model.features + 1)).index

    def mean(which: object, i: int = 1) -> float:
        return float(model.means[label(which), feature(i)])

    def covariance(which: object, i: int = 1, j: int = 1) -> float:
        return float(model.covariances[label(which), feature(i), feature(j)])

    def density(which: object, *x: float) -> float:
        with np.errstate(over="ignore"):
            return float(np.exp(model.log_densities(np.array([x], np.float64))[label(which), 0]))

    return {
        "class_prior": lambda which: model.priors[label(which)],
        "class_mean": mean,
        "covariance": covariance,
        "density": density,
        "lda_weight": lambda term: (
            weights[int(term)] if weights is not None and term in range(len(weights)) else None
        ),
    }
