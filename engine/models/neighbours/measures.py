"""The live numbers of nearest neighbours, for lessons."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ...base.errors import InputError
from ...base.measures import Facts, Subject, index_among, undefined
from ...base.sentence import counted
from ...data.dataset import Dataset
from .model import NeighboursModel


def measures(model: NeighboursModel | None, data: Dataset) -> Facts:
    if model is None or not model.k:
        return undefined(("neighbours", "spread"))
    return {
        "neighbours": lambda *x: Subject(_neighbourhood_facts(model, data, x)),
        "spread": lambda which: model.deviations[index_among(data.features, which, "feature")],
    }


def _neighbourhood_facts(model: NeighboursModel, data: Dataset, place: tuple[float, ...]) -> Facts:
    if len(place) != len(data.features):
        raise InputError(
            f"A place needs {counted(len(data.features), 'number')}, not {len(place)}."
        )
    found = model.neighbourhood(np.array(place, dtype=np.float64))
    targets = [data.classes[int(y)] if data.classes else y for y in model.points.y[found.rows]]

    def by_rank(values: Any) -> Callable[[float], Any]:
        return lambda rank: values[int(rank) - 1] if rank in range(1, model.k + 1) else None

    return {
        "votes": lambda which: (
            model.k * found.prediction.outputs[index_among(data.classes, which), 0]
        ),
        "distance": by_rank(found.distances),
        "share": by_rank(found.shares),
        "target": by_rank(targets),
    }
