"""Where training begins: the weights, and the automatic learning rate."""

import math
from dataclasses import replace

import numpy as np

from ...base.arrays import Floats
from ...base.work import complete
from ..descent.frame import StepEvent
from ..descent.limits import HUGE, LARGEST, bounded
from ..losses import LOSSES
from .basis import Polynomial
from .frame import DescentFrame
from .problem import LinearProblem
from .solver import minimise_convex
from .whitening import whiten


def begins_with_a_fit(problem: LinearProblem) -> bool:
    """A loss that is flat for large errors may have no gradient at all at zero weights."""
    loss, settings = problem.criterion.loss, problem.settings
    chosen = settings.weights is not None or settings.start == "random"
    return loss is not None and not loss.convex and not chosen and len(problem.points) > 0


def starting_weights(problem: LinearProblem) -> Floats:
    if (given := problem.given_start()) is not None:
        return adapted(problem, given)
    if problem.settings.start == "random":
        return _random_weights(problem)
    return _fitted_weights(problem) if begins_with_a_fit(problem) else np.zeros(problem.shape)


def adapted(problem: LinearProblem, function: Polynomial) -> Floats:
    """A function's weights in the problem's basis, with a row of zeros for each new class."""
    weights = function.weights_in(problem.basis)
    if len(weights) == 1 < problem.rows:  # a binary model has a row only for its second class
        first = -weights
        if problem.kind == "linear" and problem.basis.has_constant:
            first[0, 0] += 1
        weights = np.vstack([first, weights]) / (2 if problem.kind == "softmax" else 1)
    rows = np.zeros(problem.shape)
    rows[: len(weights)] = weights[: problem.rows]
    return rows


def frame_at(problem: LinearProblem, weights: Floats, step: int, event: StepEvent) -> DescentFrame:
    """A frame to start from, with no velocity and a fresh rate."""
    model, rate = problem.model(weights), starting_rate(problem, weights)
    if not len(problem.points):
        return DescentFrame(step, model, math.nan, rate, event, converged=True)
    cost, gradient = problem.objective.cost_and_gradient(weights)
    cost = min(LARGEST, cost)
    return DescentFrame(
        step,
        model,
        cost,
        rate,
        event,
        bool(problem.refusal),
        gradient=bounded(gradient),
        reviewed_cost=cost,
    )


def starting_rate(problem: LinearProblem, weights: Floats) -> float:
    if problem.settings.optimizer in ("newton", "search") or not len(problem.points):
        return problem.settings.rate or 1.0
    return float(problem.settings.rate or automatic_rate(problem, weights))


def automatic_rate(problem: LinearProblem, weights: Floats) -> float:
    """α = 1 / (the cost's greatest curvature), which is c · λmax(mean φφᵀ) + λ/m."""
    if problem.settings.optimizer == "adam":
        return adam_rate(problem)
    curvature = (
        loss_curvature(problem, weights) * problem.top_eigenvalue + problem.objective.decay.max()
    )
    return float(np.clip(1 / curvature, 1 / LARGEST, LARGEST)) if curvature > 0 else 1.0


def adam_rate(problem: LinearProblem) -> float:
    """Adam moves every weight by about α, so α is a tenth of the size that the scores need."""
    if problem.criterion.link != "identity":
        return 0.1
    return 0.1 * (float(np.abs(problem.sample.targets).mean()) or 1.0)


def loss_curvature(problem: LinearProblem, weights: Floats) -> float:
    """c, a typical ∂²loss/∂z².

    A sigmoid or softmax is taken at z = 0, where it is steepest: at a confident start it is
    almost flat, and the rate would be enormous.
    """
    criterion, sample = problem.criterion, problem.sample
    steepness = {"identity": 1.0, "sigmoid": 1 / 4, "softmax": 1 / problem.rows}[criterion.link]
    if (loss := criterion.loss) is None:
        return steepness
    error = 0.5
    if criterion.link == "identity":
        errors = np.abs(bounded(sample.targets - weights @ sample.terms, HUGE))
        error = float(errors.max() if loss is LOSSES["high-order"] else errors.mean())
    if not loss.convex and not loss.jumps:
        error = min(error, criterion.width / 2)  # only the errors within b pull
    curvature = loss.curvature(np.array([error]), criterion.width, criterion.order)[0]
    return float(criterion.alpha.max() * curvature * steepness**2)


def _random_weights(problem: LinearProblem) -> Floats:
    """Scores of about the targets' size, whatever the units and the number of terms."""
    weights = problem.random(1).standard_normal(problem.shape) / math.sqrt(problem.shape[1])
    if not len(problem.points):
        return weights
    sizes = np.sqrt(problem.gram.diagonal())
    linear = problem.kind == "linear"
    reach = (float(np.abs(problem.objective.targets).mean()) or 1.0) if linear else 2.0
    return np.asarray(weights * reach / np.where(sizes > 1e-12, sizes, 1.0))


def _fitted_weights(problem: LinearProblem) -> Floats:
    """A Huber fit for a saturated loss on a line; else least squares, of ±2 for a logit."""
    criterion, sample = problem.criterion, problem.sample
    linear = criterion.link == "identity"
    robust = linear and criterion.loss is not None and not criterion.loss.jumps
    fit = replace(
        sample,
        criterion=replace(
            criterion, link="identity", loss=LOSSES["huber" if robust else "squared"]
        ),
        targets=sample.targets if linear else 4 * sample.targets - 2,
    )
    pieces = [fit.terms[:, part] for part in fit.parts]
    cost = complete(whiten(fit, pieces, np.diag(np.sqrt(fit.decay))))
    zero = np.zeros((1, len(cost.to_weights)))
    rows = [complete(minimise_convex(group, zero)).v for _, group in cost.groups()]
    return bounded(np.vstack(rows) @ cost.to_weights)
