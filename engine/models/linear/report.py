"""A linear model's part of a report."""

import textwrap

import numpy as np

from ...base.sentence import number
from ...base.text_table import WIDTH, Lines, table
from ...data.dataset import default_columns
from ...data.points import Set
from ..family import Json
from .equation import Equation
from .frame import DescentFrame
from .settings import LinearSpec
from .terms import own_names


def as_json(frame: DescentFrame, spec: LinearSpec) -> Json:
    model, data = frame.model, spec.data
    names = own_names(data.features)
    equation = Equation.in_data_units(model, data.subset(Set.TRAINING).x, 6, names)
    return {
        "terms": model.term_names(names),
        "output_names": data.output_names[-model.rows :],
        "weights": model.data_weights,
        "equation": {
            "terms": [name.replace("\u00a0", " ") for name in equation.names],
            "weights": equation.weights,
            "digits": equation.digits,
        },
        **({"nonzero": int(np.count_nonzero(model.slopes))} if spec.settings.l1 else {}),
    }


def sections(model: Json, data: Json) -> dict[str, Lines]:
    lines = _weights(model, data)
    if "nonzero" in model:
        lines.append(f"Trained weights that are not zero, the constant aside: {model['nonzero']}")
    return {"Weights, in the data's units": lines}


def _weights(model: Json, data: Json) -> Lines:
    features = [] if any(data["levels"]) else data["features"]
    equation = model["equation"]
    by_term = zip(equation["terms"], *equation["weights"], strict=True)
    rows = [[term, *(number(w, equation["digits"]) for w in weights)] for term, *weights in by_term]
    symbols = zip(default_columns(len(features)), features, strict=True)
    legend = [f"{symbol} is {name}" for symbol, name in symbols if symbol != name]
    if any(data["dates"]):
        legend.append("dates count as days since 1970-01-01")
    return table([["", *model["output_names"]], *rows]) + textwrap.wrap(", ".join(legend), WIDTH)
