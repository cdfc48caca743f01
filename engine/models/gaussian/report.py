"""A Gaussian classifier's part of a report."""

from ...base.text_table import Lines, cell_number, table
from ..family import Json
from .model import GaussianModel


def as_json(model: GaussianModel) -> Json:
    found: Json = {"priors": model.priors, "means": model.means, "covariances": model.covariances}
    if (model.kind, model.classes) == ("lda", 2):
        found["weights"] = None if model.logistic_weights is None else [model.logistic_weights]
    return found


def sections(model: Json, data: Json) -> dict[str, Lines]:
    classes, features = list(data["classes"]), data["features"]
    rows = [
        [name, *map(cell_number, (prior, *mean))]
        for name, prior, mean in zip(classes, model["priors"], model["means"], strict=True)
    ]
    found = {"Priors and means": table([["", "Prior", *features], *rows])}
    known = [
        (name, matrix)
        for name, matrix in zip(classes, model["covariances"], strict=True)
        if matrix[0][0] is not None
    ]
    if model["kind"] == "lda":
        known = [("Shared by all classes", matrix) for _, matrix in known[:1]]
    rows = []
    for name, matrix in known:
        rows.append([name, *features])
        for feature, line in zip(features, matrix, strict=True):
            rows.append([f"  {feature}", *map(cell_number, line)])
    if rows:
        found["Covariances"] = table(rows)
    if model.get("weights"):
        weights = zip(("1", *features), model["weights"][0], strict=True)
        rows = [[term, cell_number(weight, 6)] for term, weight in weights]
        found["The logistic model that it equals"] = table([["", classes[1]], *rows])
    return found
