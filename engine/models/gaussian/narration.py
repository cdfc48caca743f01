"""What each step of a Gaussian classifier did, in a sentence."""

import numpy as np

from ...base.sentence import Sentence, Strong, amount, counted, percent
from ...data.dataset import Dataset
from ...data.points import Set
from .model import GaussianModel, Stage
from .settings import GaussianSettings

_COVARIANCES = {
    "lda": "the classes share one, so every ellipse has the same shape and tilt",
    "qda": "each class has its own, so each ellipse has its own shape and tilt",
    "naive-bayes": "each class keeps only its variances, so no ellipse is tilted",
}
_VARIANCES = {
    "lda": "the classes share one, so every bell has the same width",
    "qda": "each class has its own, so each bell has its own width",
}


def describe(model: GaussianModel, settings: GaussianSettings, data: Dataset) -> Sentence:
    if model.stage == Stage.START:
        return ("Each class is assumed to be a Gaussian. Nothing is estimated yet.",)
    if model.stage == Stage.PRIORS:
        return (Strong("Priors"), *_priors(model, settings, data), *_absent(model, data))
    if model.stage == Stage.MEANS:
        middle = ": a large marker shows the average of each class's training points."
        return Strong("Means"), middle, *(_absent(model, data))
    singular = floored(model, data)
    if model.stage == Stage.COVARIANCES:
        title = Strong("Variances" if model.features == 1 else "Covariances")
        return (title, ": ", *(singular or (_shapes(model, settings),)))
    if singular:
        return Strong("Bayes' rule"), ": ", *singular
    return Strong("Bayes' rule"), ": the largest prior × density wins.", *_absent(model, data)


def note_on_estimates(model: GaussianModel, settings: GaussianSettings, data: Dataset) -> Sentence:
    """What a reader of the estimates should know about them, or why some are missing."""
    if not len(model.estimates.labels):
        return ("There are no training points to estimate from.",)
    if model.stage < Stage.COVARIANCES:
        steps = ("priors", "means", "variances" if model.features == 1 else "covariances")
        return (f"The next step estimates the {steps[model.stage]}.",)
    title = "Variances: " if model.features == 1 else "Covariances: "
    if singular := floored(model, data):
        return title, *singular
    return _absent(model, data)[1:] or (title, _shapes(model, settings))


def floored(model: GaussianModel, data: Dataset) -> Sentence:
    """Which covariance was singular, and why; nothing if none was."""
    own = model.estimates
    rows = np.flatnonzero(own.ranks < model.features)
    if not len(rows):
        return ()
    rank, label = own.ranks[rows[0]], own.labels[rows[0]]
    lie = "in one place" if rank == 0 else "on a line" if rank == 1 else "in a plane"
    cure = ", so a tiny variance is added"
    if model.kind == "lda":
        return (f"each class lies {lie}{cure}.",)
    alone = np.count_nonzero(data.subset(Set.TRAINING).targets[label]) == 1
    cause = " has only one point" if alone else f" lies {lie}"
    others = f" and to {counted(len(rows) - 1, 'other')}" if len(rows) > 1 else ""
    return Strong(data.classes[label]), f"{cause}{cure} to it{others}."


def _priors(model: GaussianModel, settings: GaussianSettings, data: Dataset) -> Sentence:
    points, label = data.subset(Set.TRAINING), int(model.priors.argmax())
    name, prior = Strong(data.classes[label]), percent(model.priors[label])
    if settings.class_priors is not None:
        if np.array(settings.class_priors)[model.estimates.labels].any():
            return ", as typed: ", name, f" is taken to be {prior} of all cases."
        return (": those typed are 0 for every class with points, so the data's are used.",)
    count = amount(points.class_counts[label])
    return ": ", name, f" has {count} of the {len(points):,} training points, so {prior}."


def _shapes(model: GaussianModel, settings: GaussianSettings) -> str:
    if model.features == 1:
        return _VARIANCES.get(model.kind, _VARIANCES["qda"]) + "."
    if settings.shrinkage > 0 and model.kind != "naive-bayes":
        whose = "the classes share one" if model.kind == "lda" else "each class has its own"
        return f"{whose}, moved {percent(settings.shrinkage, 0)} of the way to its diagonal."
    return _COVARIANCES[model.kind] + "."


def _absent(model: GaussianModel, data: Dataset) -> Sentence:
    absent = sorted(set(range(model.classes)) - set(model.estimates.labels.tolist()))
    if not absent:
        return ()
    more = len(absent) - 1
    verb = f" and {more} more have" if more else " has"
    return " ", Strong(data.classes[absent[0]]), f"{verb} no training points, so no region."
