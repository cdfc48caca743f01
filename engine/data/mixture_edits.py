"""The limits of a process that the user builds, and the edits made to it.

Indexes count the process's Gaussians from 0. An edit leaves the priors alone unless it says so.
"""

from dataclasses import replace
from typing import Any

import numpy as np

from ..base.errors import InputError
from ..base.settings import Number, Setting
from .mixture import GaussianCluster, Mixture
from .points import MAX_CLASSES

MOST_GAUSSIANS = 12
_FARTHEST, _NARROWEST, _WIDEST, _LIGHTEST = 1000, 0.01, 100, 1e-9
_SHARE = Number(0.01, 0.99, (0.01, *(step / 20 for step in range(1, 20)), 0.99), share=True)

MEAN = Setting(
    "mean",
    0.0,
    "Mean",
    Number(-_FARTHEST, _FARTHEST, tuple(step / 4 for step in range(-20, 21))),
    "Where the middle of the Gaussian is.",
)
SPREAD = Setting(
    "spread",
    1.0,
    "Spread",
    Number(_NARROWEST, _WIDEST, tuple(step / 10 for step in range(1, 31))),
    "The standard deviation along one of the Gaussian's own axes.",
)
TILT = Setting(
    "tilt",
    0.0,
    "Tilt",
    Number(-360, 360, tuple(range(-180, 181, 5))),
    "How far the Gaussian is turned anticlockwise, in degrees.",
)
PRIOR = Setting("prior", 0.5, "Prior", _SHARE, "The share of all points that are of this class.")
SHARE = Setting(
    "share", 0.5, "Share", _SHARE, "The share of its class's points that this Gaussian makes."
)
_WEIGHT = Setting("weight", 1.0, "Weight", Number(_LIGHTEST, 1e9, ()), "")


def check(mixture: Mixture) -> None:
    """Raises InputError, naming the Gaussian by its number from 1."""
    if not 2 <= (count := len(mixture.gaussians)) <= MOST_GAUSSIANS:
        raise InputError(f"A process has from 2 to {MOST_GAUSSIANS} Gaussians, not {count}.")
    for number, each in enumerate(mixture.gaussians, 1):
        try:
            _check_gaussian(each, mixture.features)
        except InputError as error:
            raise InputError(f"Gaussian {number}: {error}") from error
    if missing := set(range(max(mixture.classes, 2))) - {each.label for each in mixture.gaussians}:
        raise InputError(f"Every class needs a Gaussian, and none has the label {min(missing)}.")


def _check_gaussian(gaussian: GaussianCluster, features: int) -> None:
    if gaussian.label not in range(MAX_CLASSES):
        raise InputError(f"Its label must be from 0 to {MAX_CLASSES - 1}, not {gaussian.label}.")
    if features not in (1, 2) or {len(gaussian.mean), len(gaussian.spread)} != {features}:
        raise InputError("All means and spreads must have one number, or all must have two.")
    for mean, spread in zip(gaussian.mean, gaussian.spread, strict=True):
        MEAN.check(mean)
        SPREAD.check(spread)
    TILT.check(gaussian.tilt)
    _WEIGHT.check(gaussian.weight)


def within_limits(mixture: Mixture) -> Mixture:
    """With the nearest means, spreads and weights that are allowed."""
    return Mixture(
        tuple(
            replace(
                each,
                mean=tuple(float(min(max(v, -_FARTHEST), _FARTHEST)) for v in each.mean),
                spread=tuple(float(min(max(v, _NARROWEST), _WIDEST)) for v in each.spread),
                tilt=each.tilt if abs(each.tilt) <= 180 else (each.tilt + 180) % 360 - 180,
                weight=max(share, _LIGHTEST),
            )
            for each, share in zip(mixture.gaussians, mixture.shares.tolist(), strict=True)
        )
    )


def with_values(mixture: Mixture, index: int, **values: Any) -> Mixture:
    """With some fields of one Gaussian changed."""
    gaussians = list(mixture.gaussians)
    gaussians[index] = replace(gaussians[index], **values)
    return Mixture(tuple(gaussians))


def with_prior(mixture: Mixture, label: int, prior: float) -> Mixture:
    """The other classes share the rest, in the same proportions as before."""
    return _reweighted(mixture, mixture.members(label), list(range(len(mixture.gaussians))), prior)


def with_share(mixture: Mixture, index: int, share: float) -> Mixture:
    """With one of a class's several Gaussians making this share of the class's points."""
    return _reweighted(mixture, [index], mixture.members(mixture.gaussians[index].label), share)


def with_new_gaussian(mixture: Mixture, label: int) -> Mixture:
    """With one more, last, in a free place. The label after the last class makes a new class."""
    if len(mixture.gaussians) >= MOST_GAUSSIANS:
        raise InputError(f"A process can have at most {MOST_GAUSSIANS} Gaussians.")
    spread = round(float(np.median([each.spread for each in mixture.gaussians])), 2)
    new = GaussianCluster(label, _free_place(mixture, spread), (spread,) * mixture.features)
    larger = Mixture((*mixture.gaussians, new))
    if label == mixture.classes:
        return with_prior(larger, label, 1 / larger.classes)
    larger = with_share(larger, len(mixture.gaussians), 1 / len(larger.members(label)))
    return with_prior(larger, label, float(mixture.priors[label]))


def without_gaussian(mixture: Mixture, index: int) -> Mixture:
    """Without one of a class's several Gaussians."""
    label = mixture.gaussians[index].label
    rest = Mixture(mixture.gaussians[:index] + mixture.gaussians[index + 1 :])
    return with_prior(rest, label, float(mixture.priors[label]))


def without_class(mixture: Mixture, label: int) -> Mixture:
    """The other classes keep the proportions of their priors."""
    rest = (each for each in mixture.gaussians if each.label != label)
    return Mixture(tuple(replace(each, label=each.label - (each.label > label)) for each in rest))


def with_features(mixture: Mixture, count: int) -> Mixture:
    """Seen on its first feature alone, or made round in a second one."""
    if count <= mixture.features:
        return mixture.on_axes(tuple(range(count)))
    return Mixture(
        tuple(
            replace(each, mean=(*each.mean, 0.0), spread=each.spread * 2)
            for each in mixture.gaussians
        )
    )


def _reweighted(mixture: Mixture, part: list[int], whole: list[int], share: float) -> Mixture:
    """With the Gaussians `part` holding this share of the weight of the Gaussians `whole`."""
    weights, rest = mixture.shares, [index for index in whole if index not in part]
    total = weights[whole].sum()
    weights[part] *= share * total / weights[part].sum()
    weights[rest] *= (1 - share) * total / weights[rest].sum()
    pairs = zip(mixture.gaussians, weights.tolist(), strict=True)
    return Mixture(tuple(replace(each, weight=weight) for each, weight in pairs))


def _free_place(mixture: Mixture, spread: float) -> tuple[float, ...]:
    """The place near the present means that is farthest from all of them."""
    means = np.array([each.mean for each in mixture.gaussians])
    sides = np.linspace(means.min(axis=0) - spread, means.max(axis=0) + spread, 9).T
    places = np.column_stack([side.ravel() for side in np.meshgrid(*sides)])
    distances = np.linalg.norm(places[:, np.newaxis] - means, axis=2).min(axis=1)
    return tuple(places[distances.argmax()].round(2).tolist())
