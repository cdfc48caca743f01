"""What can be said of a step of descent, whatever the model."""

from typing import Any

from ...base.sentence import Sentence, Strong, counted, number
from ..optimizers import TRIALS
from .frame import GradientFrame, StepEvent
from .settings import GradientSettings


def cost_change(before: float, after: float) -> Sentence:
    """… fell from 0.1472 to 0.1471, with as many digits as it takes to differ."""
    for digits in range(4, 13):
        old, new = number(before, digits), number(after, digits)
        if old != new:
            return (
                f"{'fell' if after < before else 'rose'} from ",
                Strong(old),
                " to ",
                Strong(new),
            )
    return ("stayed at ", Strong(number(after)))


def divergence(rate: float) -> Sentence:
    ending = " is too high: descent diverged, and stopped at its last finite step. Lower it."
    return ("The rate ", Strong(number(rate)), ending)


def notable_step(
    frame: GradientFrame[Any], before: float, settings: GradientSettings, batch: int | None
) -> Sentence | None:
    """What the optimizer did; None if it only lowered the cost. `batch` is a batch's size."""
    change, rate = cost_change(before, frame.cost), Strong(number(frame.rate, 3))
    optimizer = settings.optimizer
    if optimizer == "search":
        lead = (
            "None of {} random moves helped"
            if frame.event is StepEvent.STUCK
            else "The best of {} random moves"
        )
        return (lead.format(TRIALS) + ": the cost ", *change, ".")
    if optimizer == "newton" and frame.event is StepEvent.HALVED:
        return ("Newton's step overshot and was cut to ", rate, " of it; the cost ", *change, ".")
    if frame.event is StepEvent.HALVED:
        return ("The step overshot, so the rate was halved to ", rate, "; the cost ", *change, ".")
    if frame.event is StepEvent.SLID:
        return ("Descent had stalled in a crease and slid along it; the cost ", *change, ".")
    if batch is not None:
        points = counted(batch, "point")
        return (f"After a step on a batch of {points}, the cost ", *change, ".")
    if change[0].startswith("stayed"):  # a difference in the last digits explains nothing
        return ("The cost ", *change, ".")
    if frame.cost > before and optimizer in ("momentum", "adam") and frame.swings < 3:
        return ("Momentum carried the weights uphill: the cost ", *change, ".")
    if settings.rate is not None and optimizer != "newton":
        if frame.cost > before:
            return ("The cost ", *change, ": the rate is too high, so the weights oscillate.")
        if frame.swings >= 3:
            return ("The cost ", *change, ", but the weights oscillate: the rate is high.")
    return None
