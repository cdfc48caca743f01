"""A frame as strict JSON values, and back."""

import math
import sys
from typing import Any

import numpy as np

from ...base.arrays import Floats
from .. import saved_step
from ..optimizers import Moments
from ..saved_step import damaged
from .frame import SOLVED, GradientFrame, StepEvent


def dump(frame: GradientFrame[Any], weights: Floats) -> dict[str, Any]:
    """The scaling and the gradient are left out: they follow from the points and the weights."""
    stored: dict[str, Any] = {
        "step": frame.step,
        "weights": weights.tolist(),
        "cost": None if math.isnan(frame.cost) else frame.cost,
        "rate": frame.rate,
        "event": frame.event.value,
        "at_rest": frame.converged,
        "before": frame.before,
        "velocity": None if frame.velocity is None else frame.velocity.tolist(),
        "calm": frame.idle_steps,
        "swings": frame.swings,
        "mark": frame.reviewed_cost,
        "iterations": frame.iterations,
    }
    if frame.moments is not None:
        mean, square, count = frame.moments
        stored |= {"mean": mean.tolist(), "square": square.tolist(), "moment_steps": count}
    return stored


def load(
    stored: dict[str, Any], shape: tuple[int, ...], trained: bool, refused: bool
) -> tuple[Floats, dict[str, Any]]:
    """The weights, and the frame's fields but its model and gradient. `trained` needs points."""

    def count(name: str) -> int:
        return saved_step.count(stored.get(name), name)

    def amount(name: str) -> float:
        value = stored.get(name)
        if not isinstance(value, int | float) or not -1e-9 <= value <= sys.float_info.max:
            raise damaged(name, "a number from 0 up")
        return float(value)

    def table(name: str) -> Floats:
        return saved_step.table(stored.get(name), name, shape)

    if not isinstance(stored, dict) or stored.get("event") not in list(StepEvent):
        raise damaged("event", "one of " + ", ".join(StepEvent))
    if not isinstance(stored.get("at_rest"), bool):
        raise damaged("at_rest", "true or false")
    event, weights, moments = StepEvent(stored["event"]), table("weights"), None
    if "mean" in stored:
        moments = Moments(table("mean"), np.abs(table("square")), count("moment_steps"))
    stepping = trained and not refused and event not in SOLVED
    return weights, {
        "step": count("step"),
        "cost": amount("cost") if trained else math.nan,
        "rate": amount("rate"),
        "event": event,
        "converged": stored["at_rest"] or not stepping or event is StepEvent.DIVERGED,
        "before": None if stored.get("before") is None else amount("before"),
        "velocity": None if stored.get("velocity") is None else table("velocity"),
        "idle_steps": count("calm"),
        "swings": count("swings"),
        "reviewed_cost": None if stored.get("mark") is None else amount("mark"),
        "iterations": count("iterations"),
        "moments": moments,
    }
