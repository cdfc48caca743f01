"""The cost as a sum: each training point's loss, their mean, and any penalty."""

import math

import numpy as np

from ..base.sentence import Sentence, Strong, number, subscript
from ..base.worksheet import Column, Worksheet
from ..data.points import Set
from ..models.descent.settings import GradientSettings
from ..models.staged import StageFrame
from .run import RunState

_MOST_FEATURES, _MOST_TARGETS = 2, 4


@np.errstate(all="ignore")
def cost_sheet(run_state: RunState) -> Worksheet:
    """There must be training points."""
    scene, frame, evaluation = run_state.scene, run_state.frame, run_state.evaluation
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
    cost = mean if isinstance(frame, StageFrame) else frame.cost  # which would predict again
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
    rule = (f"The loss is the {frame.model.loss_name}.",)
    columns.append(Column(heading, losses, totals))
    return Worksheet(rule, np.arange(m), columns, [*totals], lines)


def _answers(run_state: RunState) -> list[Column]:
    """The features if they are few, the label d, and the model's output."""
    data, prediction = run_state.scene.data, run_state.evaluation.prediction
    points = data.subset(Set.TRAINING)
    outputs = prediction.outputs[:, data.members(Set.TRAINING)]
    names = ("x",) if len(data.features) == 1 else ("x₁", "x₂")
    columns = [Column((name,), x, given=True) for name, x in zip(names, points.x.T, strict=False)]
    if len(data.features) > _MOST_FEATURES:
        columns = []
    if points.classes > 2:
        own = outputs[points.labels, np.arange(len(points))]
        return [*columns, Column(("z of its" if prediction.signed else "y of its", "class"), own)]
    if points.outputs > 1 and not points.classes:
        errors = enumerate(points.targets - outputs, start=1)
        each = [Column((f"d{subscript(i)} − y{subscript(i)}",), error) for i, error in errors]
        return each if len(each) <= _MOST_TARGETS else columns
    d, y = points.targets[-1], outputs[-1]
    if prediction.signed:
        t = 2.0 * points.labels - 1
        return [*columns, Column(("t",), t, given=True), Column(("z",), y), Column(("t·z",), t * y)]
    name = "p" if points.classes and prediction.probable else "y"
    columns += [Column(("d",), d, given=True), Column((name,), y)]
    return columns if points.classes else [*columns, Column(("d − y",), d - y)]
