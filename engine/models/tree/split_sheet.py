"""The cost of a cut from the raw points: sort them, find each side's impurity, weigh the two."""

import numpy as np

from ...base.arrays import Floats
from ...base.sentence import Sentence, Strong, amount, decimals, number, one_line
from ...base.worksheet import Column, Worksheet
from ...data.dataset import Dataset
from .search import NodeSearch, Trial, TrialSide
from .wording import answers, trial_formula, trial_question


@np.errstate(all="ignore")
def split_sheet(search: NodeSearch, trial: Trial, dataset: Dataset) -> Worksheet:
    """The rows are the node's points, sorted by the feature that the cut tests."""
    data, leaf = search.data, search.leaf
    order = leaf.x[trial.feature].argsort(kind="stable")
    points, x, weights = leaf.members[order], leaf.x[trial.feature, order], leaf.weights[order]
    cut, targets = trial.left.samples, data.targets[:, points].astype(np.float64)

    left, right = answers(dataset.features[trial.feature])

    def sums(values: Floats) -> dict[str, float]:
        weighted = weights * values
        return {
            f"{left}: sum": float(weighted[:cut].sum()),
            f"{right}: sum": float(weighted[cut:].sum()),
        }

    columns = [Column(("value",), x, given=True)]
    if data.weights is not None:
        columns.append(Column(("weight",), weights, sums(np.ones(len(x)))))
    sides = {left: trial.left, right: trial.right}
    if data.criterion == "mse":
        d = targets[0]
        means = np.where(np.arange(len(d)) < cut, trial.left.value[0], trial.right.value[0])
        squares = (d - means) ** 2
        columns += [
            Column(("d",), d, sums(d), given=True),
            Column(("side’s", "mean"), means),
            Column(("(d −", "mean)²"), squares, sums(squares)),
        ]
        working = [*map(_mse, sides, sides.values(), sums(d).values(), sums(squares).values())]
    else:
        for name, d in zip(dataset.classes, targets, strict=True):
            if d.any():
                columns.append(Column((one_line(name),), d, sums(d), given=True, named=True))
        working = [_impurity(search, k, side) for k, side in sides.items()]
    columns.append(Column(("J if cut", "below"), _costs_below(search, trial.feature, x)))
    working.append(("J = ", *trial_formula(search, trial)))
    question = trial_question(search, trial, dataset.features)
    rule = (Strong(f"{question}?"), f" {left.title()} above the line, {right} below it.")
    return Worksheet(rule, points, columns, [*sums(x)], working, cut)


def _costs_below(search: NodeSearch, feature: int, x: Floats) -> Floats:
    """J of the cut between each row and the next; NaN where the two have the same value."""
    costs = np.full(len(x), np.nan)
    costs[:-1][x[:-1] < x[1:]] = search.curves[feature].costs
    return costs


def _mse(name: str, side: TrialSide, total: float, squares: float) -> Sentence:
    m = amount(side.weight)
    mean = f"mean = {number(total)}/{m} = {number(side.value[0])}"
    return f"{name}: {mean}, MSE = {number(squares)}/{m} = ", Strong(decimals(side.impurity))


def _impurity(search: NodeSearch, name: str, side: TrialSide) -> Sentence:
    shares = [f"{amount(p * side.weight)}/{amount(side.weight)}" for p in side.value if p > 0]
    if search.data.criterion == "gini":
        formula = "1" + "".join(f" − ({p})²" for p in shares)
    else:
        formula = "".join(f"− {p} log₂({p}) " for p in shares).strip()
    return f"{name}: {search.impurity_name} = {formula} = ", Strong(decimals(side.impurity))
