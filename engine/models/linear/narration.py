"""One sentence on what a step did."""

import numpy as np

from ...base.sentence import Sentence, Strong, counted, number
from ...data.dataset import Dataset
from ..descent.frame import StepEvent
from ..descent.wording import cost_change, divergence, notable_step
from ..optimizers import PATIENCE
from .frame import DescentFrame
from .problem import LinearProblem
from .start import begins_with_a_fit, loss_curvature

_TRY_THE_SEARCH = "Try the search without gradients."


def describe(problem: LinearProblem, frame: DescentFrame, data: Dataset) -> Sentence:
    said = _describe(problem, frame, data)
    if not problem.settings.l1 or frame.diverged or (frame.before is None and not frame.solved):
        return said
    slopes = frame.model.slopes
    kept = Strong(f"{np.count_nonzero(slopes)} of {slopes.size}")
    return (*said, " Weights not zero: ", kept, ".")


def _describe(problem: LinearProblem, frame: DescentFrame, data: Dataset) -> Sentence:
    if not len(problem.points):
        return ("With no training points, the weights alone draw the picture.",)
    if problem.refusal:
        return (problem.refusal,)
    if frame.solved:
        return _solved(problem, frame, data)
    cost = Strong(number(frame.cost))
    if frame.event is StepEvent.START:
        return (f"At {_origin(problem)} the cost is ", cost, ".")
    if frame.event is StepEvent.SOFTENED:
        return ("Descent goes on from the same boundary with smaller weights, at cost ", cost, ".")
    if frame.event is StepEvent.CARRIED or frame.before is None:
        return ("Descent goes on from where it was; after the edit the cost is ", cost, ".")
    if frame.diverged:
        return divergence(frame.rate)
    if frame.event is StepEvent.FLAT:
        return _flat(problem, frame)
    if frame.converged:
        return _converged(problem, frame)
    return _moving(problem, frame, frame.before)


def _origin(problem: LinearProblem) -> str:
    if problem.settings.weights is not None:
        return "the weights set by hand"
    if not begins_with_a_fit(problem):
        return f"{problem.settings.start} weights"
    loss = problem.criterion.loss
    robust = problem.kind == "linear" and loss is not None and not loss.jumps
    return f"the start, a {'Huber' if robust else 'least-squares'} fit,"


def _moving(problem: LinearProblem, frame: DescentFrame, before: float) -> Sentence:
    batch = problem.settings.batch_size if problem.uses_batches else None
    if said := notable_step(frame, before, problem.settings, batch):
        return said
    change = cost_change(before, frame.cost)
    if before - frame.cost < 1e-3 * frame.cost and _confidently_wrong(problem, frame):
        return ("A plateau: confidently wrong points hardly pull. The cost only ", *change, ".")
    return ("The cost ", *change, ".")


def _flat(problem: LinearProblem, frame: DescentFrame) -> Sentence:
    cost = Strong(number(frame.cost))
    if problem.criterion.convex or frame.cost == 0:
        return ("The gradient is zero: the cost is at its minimum, ", cost, ".")
    return ("The gradient is zero at cost ", cost, f", so descent cannot move. {_TRY_THE_SEARCH}")


def _converged(problem: LinearProblem, frame: DescentFrame) -> Sentence:
    cost, criterion = Strong(number(frame.cost)), problem.criterion
    if problem.settings.optimizer == "search":
        return (
            "The search rests at cost ",
            cost,
            f": {PATIENCE} rounds found nothing visibly better.",
        )
    if _separated(problem, frame):
        return (
            "At rest at cost ",
            cost,
            ". The classes are separable, so more steps only grow the weights.",
        )
    if _confidently_wrong(problem, frame):
        return (
            "Stalled on a plateau at cost ",
            cost,
            ": confidently wrong points hardly pull on this loss.",
        )
    if not criterion.convex:
        return (
            "At rest at cost ",
            cost,
            ". This cost is not convex, so the minimum may be a local one.",
        )
    if _promised_gain(problem, frame) > 1e-3 * problem.baseline_cost:
        return ("Descent has slowed to a crawl at cost ", cost, ". Finish goes on to the minimum.")
    return ("At rest: the cost, ", cost, ", no longer changes visibly.")


def _solved(problem: LinearProblem, frame: DescentFrame, data: Dataset) -> Sentence:
    cost, took = Strong(number(frame.cost)), counted(frame.iterations, "iteration")
    if frame.event is StepEvent.SEPARABLE:
        return (
            "The classes are separable, so there is no minimum; Finish stopped at finite weights.",
        )
    if frame.event is StepEvent.UNBOUNDED:
        absent = np.flatnonzero(problem.points.class_counts == 0)
        why = "some points are separable from the rest"
        if len(absent) and absent[0] < len(data.classes):
            why = f"{data.classes[absent[0]][:30]} has no training points"
        return ("The solver stopped at finite weights and cost ", cost, f": {why}.")
    if frame.event is StepEvent.UNFINISHED:
        advice = (
            ""
            if problem.settings.penalised or problem.criterion.loss
            else " A penalty λ gives it a minimum within reach."
        )
        return (f"The solver stopped after {took} at cost ", cost, f", still falling.{advice}")
    if frame.event is StepEvent.LOCAL and frame.cost > 0:
        return (
            "The solver reached cost ",
            cost,
            ". This cost is not convex, so the minimum may be a local one.",
        )
    return ("The solver reached the minimum, cost ", cost, f", in {took}.")


def _confidently_wrong(problem: LinearProblem, frame: DescentFrame) -> bool:
    """Whether a fifth of the points sit on the flat end of the sigmoid, on the wrong side."""
    criterion, sample = problem.criterion, problem.sample
    if criterion.loss is None or criterion.link == "identity":
        return False
    errors = sample.targets - criterion.outputs(frame.model.weights @ sample.terms)
    return bool((np.abs(errors).max(axis=0) > 0.95).mean() > 0.2)


def _separated(problem: LinearProblem, frame: DescentFrame) -> bool:
    """Whether larger weights would lower every point's loss."""
    points = problem.points
    if problem.kind == "linear" or problem.settings.penalised or points.soft is not None:
        return False
    z, d = frame.model.logits(points.x), problem.objective.targets
    if problem.criterion.coupled:
        return bool(((z >= (z * d).sum(axis=0)).sum(axis=0) == 1).all())
    return bool((z * (d - 0.5) > 0).all())


def _promised_gain(problem: LinearProblem, frame: DescentFrame) -> float:
    """Roughly how far the cost could still fall: ½ ∇Jᵀ H⁻¹ ∇J."""
    curvature = loss_curvature(problem, frame.model.weights)
    if frame.gradient is None or not curvature > 0:
        return 0.0
    return float(((frame.gradient @ problem.unit_moves.T) ** 2).sum()) / (2 * curvature)
