"""The points with their sets and a model's predictions, as CSV that imports back unchanged."""

from collections.abc import Sequence

import numpy as np

from ..base.arrays import Floats
from ..data.points import Set
from ..scoring import NO_DECISION
from ..training.run import RunState
from .tables import points_csv


def predictions_csv(run_state: RunState) -> str:
    """Adds `predicted` and, for each class, p(name), or output(name) where that is no probability.

    While the test set is sealed, its points get no prediction.
    """
    data, evaluation = run_state.scene.data, run_state.evaluation
    hidden = (data.point_sets == Set.TEST) & (run_state.scene.seal == "sealed")
    outputs = np.where(hidden, np.nan, evaluation.prediction.outputs)
    if data.also:
        pairs = zip(data.targets, outputs, strict=True)
        return points_csv(data, {f"predicted({name})": row for name, row in pairs})
    if not data.classes:
        return points_csv(data, {"predicted": outputs[0]})
    names = {**dict(enumerate(data.classes)), NO_DECISION: "no decision"}
    decisions = zip(evaluation.decisions.tolist(), hidden.tolist(), strict=True)
    extra: dict[str, Sequence[str] | Floats] = {
        "predicted": ["" if sealed else names[decision] for decision, sealed in decisions]
    }
    symbol = "p" if evaluation.prediction.probable else "output"
    extra |= {f"{symbol}({name})": row for name, row in zip(data.classes, outputs, strict=True)}
    return points_csv(data, extra)
