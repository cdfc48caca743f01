"""A frame as strict JSON values, and back."""

import math
import sys
from typing import Any

import numpy as np

from ...base.arrays import Floats
from ...base.errors import InputError
from .frame import SOLVED, DescentFrame, StepEvent
from .limits import bounded
from .problem import LinearProblem


def dump(frame: DescentFrame) -> dict[str, Any]:
    """The scaling and the gradient are left out: they follow from the points and the weights."""
    return {
        "step": frame.step,
        "weights": frame.model.function.weights.tolist(),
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


def load(problem: LinearProblem, stored: dict[str, Any]) -> DescentFrame:
    def damaged(name: str, expected: str) -> InputError:
        return InputError(f"The saved step is damaged: its {name} must be {expected}.")

    def count(name: str) -> int:
        value = stored.get(name)
        if type(value) is not int or not 0 <= value < 2**62:
            raise damaged(name, "a whole number from 0 up")
        return value

    def amount(name: str) -> float:
        value = stored.get(name)
        if not isinstance(value, int | float) or not -1e-9 <= value <= sys.float_info.max:
            raise damaged(name, "a number from 0 up")
        return float(value)

    def table(name: str) -> Floats:
        error = damaged(name, "{} × {} finite numbers".format(*problem.shape))
        try:
            values = np.array(stored.get(name), dtype=np.float64)
        except (TypeError, ValueError, OverflowError):
            raise error from None
        if values.shape != problem.shape or not np.isfinite(values).all():
            raise error
        return values

    if not isinstance(stored, dict) or stored.get("event") not in list(StepEvent):
        raise damaged("event", "one of " + ", ".join(StepEvent))
    if not isinstance(stored.get("at_rest"), bool):
        raise damaged("at_rest", "true or false")
    event, weights, trained = StepEvent(stored["event"]), table("weights"), len(problem.points) > 0
    stepping = trained and not problem.refusal and event not in SOLVED
    return DescentFrame(
        count("step"),
        problem.model(weights, problem.stable_basis if event in SOLVED else None),
        amount("cost") if trained else math.nan,
        amount("rate"),
        event,
        converged=stored["at_rest"] or not stepping or event is StepEvent.DIVERGED,
        before=None if stored.get("before") is None else amount("before"),
        gradient=bounded(problem.objective.cost_and_gradient(weights)[1]) if stepping else None,
        velocity=None if stored.get("velocity") is None else table("velocity"),
        idle_steps=count("calm"),
        swings=count("swings"),
        reviewed_cost=None if stored.get("mark") is None else amount("mark"),
        iterations=count("iterations"),
    )
