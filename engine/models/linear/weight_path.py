"""The finished weights against the strength of a penalty: the regularisation path."""

import math
from dataclasses import dataclass, replace

import numpy as np

from ...base.arrays import Floats
from ...base.work import Work
from ..descent.limits import without_warnings
from .problem import LinearProblem
from .settings import LinearSpec
from .start import loss_curvature
from .trainer import Descent

_FITS = 49
_DECADES = {"l1": 3, "l2": 6}  # below the strongest penalty


@dataclass(frozen=True, eq=False)
class WeightPath:
    """`strengths` (n,) rise; `weights` (n, rows, terms) are those that are trained."""

    strengths: Floats
    weights: Floats


def weight_path(spec: LinearSpec, penalty: str) -> Work[WeightPath]:
    """Finish at each strength of `penalty`, "l1" or "l2", each fit starting from the one before."""
    strongest = yield from without_warnings(_strongest(spec, penalty))
    strengths = np.geomspace(strongest, strongest / 10 ** _DECADES[penalty], _FITS).tolist()
    weights, earlier, frame = [], None, None
    for strength in strengths:
        trainer = _trainer(spec, **{penalty: strength})
        if earlier is not None and frame is not None:
            frame = yield from trainer.carry(earlier, frame)
        if frame is None:
            yield from trainer.prepare()
            frame = yield from trainer.finish(trainer.start())
        weights.append(frame.model.weights)
        earlier = trainer
    return WeightPath(np.array(strengths[::-1]), np.array(weights[::-1]))


def _strongest(spec: LinearSpec, penalty: str) -> Work[float]:
    """A round strength that leaves no weight under the lasso, and only tiny ones under λ."""
    settings = replace(spec.settings, l1=0.0, l2=0.0)
    problem = LinearProblem(spec.training, spec.model, settings, spec.seed)
    yield from problem.prepare(for_steps=True)
    blank = _trainer(spec, l1=1e100)
    weights = (yield from blank.finish(blank.start())).model.weights
    if penalty == "l1":
        size = 1.2 * float(np.abs(problem.objective.cost_and_gradient(weights)[1]).max())
    else:
        size = 30 * loss_curvature(problem, weights) * problem.top_eigenvalue
    size = min(size * len(problem.points), 1e99) if size > 1e-99 else 1.0
    return float(10 ** (math.ceil(4 * math.log10(size)) / 4))


def _trainer(spec: LinearSpec, **penalty: float) -> Descent:
    settings = spec.settings
    chosen = replace(settings, l1=penalty.get("l1", settings.l1), l2=penalty.get("l2", settings.l2))
    return Descent(spec.training, spec.model, chosen, spec.seed)
