"""The four steps of a Gaussian classifier, and what keeps the estimates usable on any data."""

from functools import cached_property

import numpy as np

from ...base.arrays import Floats
from ...base.errors import InputError
from ...base.sentence import Sentence, counted
from ...data.dataset import Dataset
from ..staged import StagedTrainer, StageFrame
from .bayes_rule import assumed, class_covariances, class_means, class_priors
from .model import FLOOR, Estimates, GaussianModel, Stage
from .narration import describe
from .settings import GaussianSettings, GaussianSpec

GaussianFrame = StageFrame[GaussianModel]

MOST_FEATURES = 200


class GaussianTrainer(StagedTrainer[GaussianSettings, GaussianModel]):
    last_step = int(Stage.BAYES_RULE)

    def __init__(self, spec: GaussianSpec) -> None:
        super().__init__(spec)
        typed = spec.settings.class_priors
        classes = self.points.classes
        features = spec.data.features
        if typed is not None and len(typed) != classes:
            given = counted(len(typed), "number")
            raise InputError(f"There are {classes} classes, so give {classes} priors, not {given}.")
        if typed is not None and not any(typed):
            raise InputError("At least one of the class priors must be above zero.")
        if len(features) > MOST_FEATURES:
            raise InputError(
                f"A Gaussian classifier takes at most {MOST_FEATURES} features, "
                f"and there are {len(features):,}."
            )

    def model_at(self, step: int) -> GaussianModel:
        return GaussianModel(self.spec.model, self.points.classes, Stage(step), self._estimates)

    def describe(self, frame: GaussianFrame, data: Dataset) -> Sentence:
        return describe(frame.model, self.spec.settings, data)

    @cached_property
    def _estimates(self) -> Estimates:
        points, settings = self.points, self.spec.settings
        labels, width = np.flatnonzero(points.class_counts > 0), points.x.shape[1]
        if not len(labels):
            nothing = np.empty(0), np.empty((0, width)), np.empty((0, width, width))
            return Estimates(np.zeros(width), np.ones(width), labels, *nothing, labels)
        centre, spread, x = _standardised(points.x)
        d = points.targets[labels]

        priors = class_priors(d)
        means = class_means(x, d)
        covariances = class_covariances(x, d, means)
        covariances = assumed(self.spec.model, covariances, priors, settings.shrinkage)

        ranks = (np.linalg.eigvalsh(covariances) > FLOOR / 1000).sum(axis=1)
        covariances = covariances + FLOOR * np.eye(width) * (ranks < width)[:, None, None]
        typed = np.array(settings.class_priors or np.zeros(points.classes))[labels]
        if typed.any():
            typed = typed / typed.max()  # or their sum could overflow
            priors = typed / typed.sum()
        return Estimates(centre, spread, labels, priors, means, covariances, ranks)


def _standardised(x: Floats) -> tuple[Floats, Floats, Floats]:
    """The centre, the spread, and (x − centre) / spread. A constant feature has spread 1."""
    columns = np.ascontiguousarray(x.T)
    size = np.abs(columns).max(axis=1, keepdims=True)
    size[size == 0] = 1.0
    columns = columns / size  # or the squares could overflow
    mean, deviation = columns.mean(axis=1, keepdims=True), columns.std(axis=1, keepdims=True)
    varies = deviation * size > 0
    columns = (columns - mean) / np.where(varies, deviation, 1.0)
    return (mean * size)[:, 0], np.where(varies, deviation * size, 1.0)[:, 0], columns.T
