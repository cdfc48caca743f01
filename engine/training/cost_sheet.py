"""The cost as a sum: each training point's loss, their mean, and any penalty."""

import math

import numpy as np

from ..base.sentence import Sentence, Strong, number
from ..base.worksheet import Column, Worksheet
from ..data.points import Set
from ..models.descent.settings import GradientSettings
from .run import RunState

_MOST_FEATURES = 2


@np.errstate(all="ignore")
def cost_sheet(run_state: RunState) -> Worksheet:
    """There must be training points."""
    scene, cost, evaluation = run_state.scene, run_state.frame.cost, run_state.evaluation
    points, settings = scene.spec.training, scene.spec.settings
    m, losses = len(points), evaluation.losses[scene.data.members(Set.TRAINING)]
    columns = _answers(run_state)
    heading: tuple[str, ...] = ("loss",)
    if isinstance(settings, GradientSettings) and settings.balance_classes and points.classes:
        weights = points.balanced_weights()
        columns += [Column(("loss",), losses), Column(("weight",), weights)]
        heading, losses = ("weight", "· loss"), weights * losses
    total = float(losses.sum())
    mean, working = total / m, f"{number(total)} / {m:,}"
    totals = {"sum": total, f"sum / {m:,}": mean}
    lines: list[Sentence]
    if math.isclose(cost, mean, rel_tol=1e-6, abs_tol=1e-12):
        lines = [(f"Cost J = {working} = ", Strong(number(mean)))]
    elif isinstance(settings, GradientSettings):
        totals |= {"penalty": cost - mean, "cost J": cost}
        lines = [(f"Cost J = {working} + {number(cost - mean)} = ", Strong(number(cost)))]
    else:
        lines = [
            (f"Mean loss = {working} = ", Strong(number(mean))),
            (f"This model is trained on another cost, which is {number(cost)}.",),
        ]
    rule = (f"The loss is the {run_state.frame.model.loss_name}.",)
    columns.append(Column(heading, losses, totals))
    return Worksheet(rule, np.arange(m), columns, [*totals], lines)


def _answers(run_state: RunState) -> list[Column]:
    """The features if they are few, the label d, and the model's output."""
    data = run_state.scene.data
    points = data.subset(Set.TRAINING)
    outputs = run_state.evaluation.prediction.outputs[:, data.members(Set.TRAINING)]
    names = ("x",) if len(data.features) == 1 else ("x₁", "x₂")
    columns = [Column((name,), x, given=True) for name, x in zip(names, points.x.T, strict=False)]
    if len(data.features) > _MOST_FEATURES:
        columns = []
    if points.classes > 2:
        own = outputs[points.labels, np.arange(len(points))]
        return [*columns, Column(("y of its", "class"), own)]
    d, y = points.targets[-1], outputs[-1]
    name = "p" if points.classes and run_state.evaluation.prediction.probable else "y"
    columns += [Column(("d",), d, given=True), Column((name,), y)]
    return columns if points.classes else [*columns, Column(("d − y",), d - y)]
