"""Several steps of a network at once, as frames, and whether training has come to rest."""

from ...base.arrays import Floats
from ..descent import stopping
from ..descent.stopping import REVIEW, Progress
from ..optimizers import Iterate
from .problem import NetworkFrame, NetworkProblem
from .stepping import automatic_rate, optimize

_IDLE_REVIEWS = 3


def take_steps(
    problem: NetworkProblem, frame: NetworkFrame, gradient: Floats, count: int
) -> list[NetworkFrame]:
    """As `MultiStepTrainer.steps`. They end early at any step at which play could stop."""
    at = Iterate(frame.model.weights, frame.cost, gradient, frame.rate)
    at.velocity, at.moments = frame.velocity, frame.moments
    first, end = frame.before is None, frame.step + min(count, REVIEW - frame.step % REVIEW)
    highest = lowest = last = (frame.step, at, at)  # (step, iterate before it, iterate after it)
    for step in range(frame.step, end):
        move = optimize(problem, at, step, first)
        if stopping.overflowed(move):
            break
        last = (step + 1, at, move)
        if move.cost < lowest[2].cost:
            lowest = last
        else:
            if move.cost > highest[2].cost:
                highest = last
            diverged = stopping.ran_away(at.cost, move.cost, lambda: problem.baseline_cost)
            if diverged or move.cost == at.cost:
                break
        at, first = move, False
    chosen = {each[0]: each for each in (highest, lowest, last) if each[0] > frame.step}
    frames = [_frame(problem, frame, *chosen[step]) for step in sorted(chosen)]
    return frames or [stopping.after_overflow(frame)]


def _frame(
    problem: NetworkProblem, start: NetworkFrame, step: int, at: Iterate, move: Iterate
) -> NetworkFrame:
    """A network often crosses a plateau, so rest is judged over many steps, not one."""
    idle, reviewed = start.idle_steps, start.reviewed_cost
    if step % REVIEW == 0:
        least = REVIEW * stopping.least_visible(problem.baseline_cost, step)
        if problem.settings.rate is not None:  # a tiny rate makes every step small
            least *= min(1.0, problem.settings.rate / automatic_rate(problem))
        idle = idle + 1 if abs(move.cost - (reviewed or 0.0)) <= least else 0
        reviewed = move.cost
    optimizer = problem.settings.optimizer
    event = stopping.event_of(at.cost, at.gradient, move, optimizer, lambda: problem.baseline_cost)
    model, progress = problem.model(move.weights), Progress(step, idle, _IDLE_REVIEWS, reviewed)
    return stopping.frame_of(NetworkFrame, model, at.cost, move, event, progress)
