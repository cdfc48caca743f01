"""What a regression is held against: always answering the mean, and the fits under other losses."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from ..arrays import Floats
from ..data.dataset import Dataset
from ..data.points import Set
from ..descent import LOSSES, Descent, LinearModel, Loss, propose_width
from ..descent.limits import bounded
from ..learning import Work
from ..scene import Scene
from ..scoring import regression
from ..scoring.score import Score

_SAMPLES = 40  # of a loss's graph, on each side of zero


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
    residuals = targets - (mean or 0.0)
    return {
        "mse": regression.mse(residuals),
        "mae": regression.mae(residuals),
        "r2": regression.r2(residuals, targets),
    }


def loss_in_use(scene: Scene) -> str | None:
    """The name of the ψ that trains the scene's model; None for cross-entropy and for a tree."""
    if scene.kind.family != "descent":
        return None
    if scene.descent.loss in LOSSES:
        return scene.descent.loss
    return "squared" if scene.model == "linear" else None


@dataclass(frozen=True)
class Shape:
    """A loss ψ with its width b and order n filled in."""

    loss: Loss
    width: float
    order: int

    @property
    def has_width(self) -> bool:
        return "loss_width" in self.loss.uses

    def at(self, errors: Floats) -> Floats:
        """(2, n) ψ(ε) and ψ′(ε), all finite."""
        with np.errstate(over="ignore"):
            formulas = (self.loss.value, self.loss.slope)
            return bounded(np.array([each(errors, self.width, self.order) for each in formulas]))

    def graph(self, reach: float) -> tuple[Floats, Floats]:
        """Errors (n,) from −reach to reach and `at` of them, with NaN wherever there is a jump."""
        half = np.linspace(0, reach, _SAMPLES + 1)
        half[0] = 1e-9 * min(reach, self.width if self.has_width else reach)
        if self.has_width and self.width < reach:
            below, above = self.width * (1 - 1e-9), self.width * (1 + 1e-9)
            half = np.concatenate([half[half < below], [below, above], half[half > above]])
        errors = np.concatenate([-half[::-1], half])
        values = self.at(errors)
        beside = np.diff(errors) < 3e-9 * np.abs(errors[1:])
        close = np.flatnonzero(beside | (np.diff(np.sign(errors)) > 0))
        steps = np.abs(values[:, close + 1] - values[:, close])
        jumps = steps > 1e-4 * np.abs(values).max(axis=1, keepdims=True)
        joints = np.where(jumps, np.nan, values[:, close])
        return (
            np.insert(errors, close + 1, errors[close]),
            np.insert(values, close + 1, joints, axis=1),
        )


def shared_width(scene: Scene) -> float:
    """The b of a comparison: the scene's own while its loss has one, else the proposed one."""
    if scene.uses("loss_width"):
        return scene.descent.loss_width
    return propose_width(scene.data.subset(Set.TRAINING))


def fit_under(scene: Scene, losses: Sequence[str]) -> Work[dict[str, LinearModel]]:
    """The scene's polynomial, finished under each loss from that loss's usual start.

    With no training points there are no fits.
    """
    points, width = scene.data.subset(Set.TRAINING), shared_width(scene)
    plain = replace(scene.descent, loss_width=width, weights=None, start="zero", optimizer="plain")
    models = {}
    for loss in losses if len(points) else ():
        trainer = Descent(points, "linear", replace(plain, loss=loss), scene.seed)
        if trainer.refusal:
            continue
        yield from trainer.prepare()
        models[loss] = (yield from trainer.finish(trainer.start())).model
        yield
    return models
