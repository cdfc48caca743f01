"""The graph of a regression loss, and the fits of one polynomial under several losses."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from ...base.arrays import Floats
from ...base.work import Work
from ..descent.limits import bounded
from ..losses import LOSSES, Loss, propose_width
from .model import LinearModel
from .settings import LinearSpec
from .trainer import Descent

_SAMPLES = 40  # of a loss's graph, on each side of zero


def loss_in_use(spec: LinearSpec) -> str | None:
    """The name of the ψ that trains the model; None for cross-entropy."""
    if spec.settings.loss in LOSSES:
        return spec.settings.loss
    return "squared" if spec.model == "linear" else None


@dataclass(frozen=True)
class LossGraph:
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


def shared_width(spec: LinearSpec) -> float:
    """The b of a comparison: the model's own while its loss has one, else the proposed one."""
    if spec.settings.uses("loss_width"):
        return spec.settings.loss_width
    return propose_width(spec.training)


def fit_under(spec: LinearSpec, losses: Sequence[str]) -> Work[dict[str, LinearModel]]:
    """The polynomial, finished under each loss from that loss's usual start.

    With no training points there are no fits.
    """
    points, width = spec.training, shared_width(spec)
    plain = replace(spec.settings, loss_width=width, weights=None, start="zero", optimizer="plain")
    models = {}
    for loss in losses if len(points) else ():
        trainer = Descent(points, "linear", replace(plain, loss=loss), spec.seed)
        if trainer.refusal:
            continue
        yield from trainer.prepare()
        models[loss] = (yield from trainer.finish(trainer.start())).model
        yield
    return models
