"""One sentence on what a step did to a network, and one on anything that is going wrong."""

from ...base.sentence import Sentence, Strong, counted, number
from ..descent.frame import StepEvent
from ..descent.wording import cost_change, divergence, notable_step
from .diagnosis import Diagnosis
from .model import Architecture
from .problem import NetworkFrame, NetworkProblem


def describe(problem: NetworkProblem, frame: NetworkFrame) -> Sentence:
    if not len(problem.points):
        return ("With no training points, the weights alone draw the picture.",)
    if problem.refusal:
        return (problem.refusal,)
    if frame.diverged:
        return divergence(frame.rate)
    said = _solved(problem, frame) if frame.solved else _stepped(problem, frame)
    if not problem.architecture.depth:
        return (*said, f" With no hidden layer, this is {linear_name(problem.architecture)}.")
    trouble = Diagnosis.of(problem, frame).trouble
    return (*said, " ", *trouble) if trouble else said


def linear_name(architecture: Architecture) -> str:
    """The model that a network with no hidden layer is."""
    names = {"sigmoid": "logistic", "softmax": "softmax", "identity": "linear"}
    return f"{names[architecture.criterion.link]} regression"


def _stepped(problem: NetworkProblem, frame: NetworkFrame) -> Sentence:
    cost, settings = Strong(number(frame.cost)), problem.settings
    if frame.event is StepEvent.START:
        origin = "the weights set by hand" if settings.weights else f"{settings.start} weights"
        return (f"At {origin} the cost is ", cost, ".")
    if frame.before is None:
        return ("Training goes on from where it was; after the edit the cost is ", cost, ".")
    if frame.event is StepEvent.FLAT:
        return ("The gradient is zero at cost ", cost, ", so descent cannot move.")
    if frame.converged:
        local = "" if _convex(problem) else ", perhaps only in a local minimum"
        return ("At rest at cost ", cost, f"{local}.")
    said = notable_step(frame, frame.before, settings, problem.batch_size)
    return said or ("The cost ", *cost_change(frame.before, frame.cost), ".")


def _solved(problem: NetworkProblem, frame: NetworkFrame) -> Sentence:
    cost, took = Strong(number(frame.cost)), counted(frame.iterations, "iteration")
    if frame.event is StepEvent.SEPARABLE:
        return ("The solver stopped at cost ", cost, ": now only larger weights would lower it.")
    if frame.event is StepEvent.UNFINISHED:
        ending = ", still falling" if _convex(problem) else ", on its way to a local minimum"
        return (f"The solver stopped after {took} at cost ", cost, f"{ending}.")
    if _convex(problem):
        return ("The solver reached the minimum, cost ", cost, ".")
    return ("The solver reached cost ", cost, ", which is only a local minimum.")


def _convex(problem: NetworkProblem) -> bool:
    return problem.architecture.criterion.convex and not problem.architecture.depth
