"""The score at one place, as a sum of products."""

from typing import NamedTuple

import numpy as np

from ...base.arrays import Floats
from ...data.dataset import Dataset
from ..learning import Frame
from .model import FlatModel
from .svm_frame import SvmFrame

_MOST_LISTED = 100


class Term(NamedTuple):
    name: str
    factor: float | None
    value: float | None
    product: float


def score_terms(
    frame: Frame, data: Dataset, place: Floats, label: int
) -> tuple[tuple[str, str], list[Term]]:
    """The names of the two factors, and the terms of a class's score; the second class's, of two.

    Weights are in the data's units. Support vectors are named by their class, the largest first.
    """
    row = label if len(data.classes) > 2 else 0
    with np.errstate(all="ignore"):
        if isinstance(frame.model, FlatModel):
            weights = frame.model.data_weights[row]
            each = zip(("1", *data.features), weights, (1.0, *place), strict=True)
            return ("weight", "value"), [Term(name, w, x, w * x) for name, w, x in each]
        assert isinstance(frame, SvmFrame) and not isinstance(frame.model, FlatModel)
        rows = np.flatnonzero(frame.model.a[row])
        a = frame.model.a[row, rows]
        k = frame.kernel(frame.model.inputs.of(place[np.newaxis]), frame.model.vectors[rows])[0]
        labels, products = frame.problem.points.labels[frame.support[rows]], a * k
        listed, rest = np.split(np.argsort(-np.abs(products), kind="stable"), [_MOST_LISTED])
        terms = [Term("b", None, None, frame.model.b[row])]
        terms += [Term(data.classes[labels[i]], a[i], k[i], products[i]) for i in listed]
        if len(rest):
            terms.append(Term(f"{len(rest):,} more", None, None, products[rest].sum()))
    return ("t α", "kernel"), terms
