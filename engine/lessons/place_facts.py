"""The live numbers that every model has: its answers at a place."""

from functools import partial

import numpy as np

from ..base.errors import InputError
from ..base.measures import Facts, index_among
from ..models.learning import Prediction
from ..scoring import Evaluation
from .set_facts import decision_name

_SAMPLES = 400


def place_facts(evaluation: Evaluation) -> Facts:
    model, data, rule = evaluation.model, evaluation.data, evaluation.rule
    label = partial(index_among, data.classes)

    def at(*x: float) -> Prediction:
        if len(x) != len(data.axes):
            raise InputError(f"A place needs {len(data.axes)} coordinates here, not {len(x)}.")
        return model.predict(data.encoding.encode(np.array([x], dtype=np.float64)))

    def prediction(*x: float) -> object:
        if not data.classes:
            return at(*x).outputs[data.output, 0]
        return decision_name(data.classes, rule.decide(at(*x))[0])

    def leftmost_change(low: float, high: float) -> float | None:
        for _ in range(5):
            places = np.linspace(low, high, _SAMPLES)
            changes = np.flatnonzero(np.diff(rule.choose(model.predict(places[:, np.newaxis]))))
            if not len(changes):
                return None
            low, high = places[changes[0]], places[changes[0] + 1]
        return round(float(high), 10)

    def boundary() -> float | None:
        """The leftmost change of class among the points, or else within a span of them."""
        if len(data.features) != 1 or not data.classes or not len(data.points):
            return None
        x = data.points.x[:, 0]
        among = leftmost_change(x.min(), x.max())
        return leftmost_change(x.min() - np.ptp(x), x.max() + np.ptp(x)) if among is None else among

    return {
        "output": lambda *x: at(*x).outputs[-1, 0],
        "probability": lambda which, *x: at(*x).outputs[label(which), 0],
        "score": lambda which, *x: at(*x).scores[label(which), 0],
        "prediction": prediction,
        "boundary": boundary,
        "parameters": partial(getattr, model, "parameters"),
    }
