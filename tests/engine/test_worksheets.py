"""The calculations by hand, against the same sums in plain numpy."""

import numpy as np
import pytest

from engine.base.sentence import plain
from engine.base.work import complete
from engine.data.dataset import Dataset
from engine.data.points import Set
from engine.models.families import FAMILIES
from engine.models.linear.gradient_sheet import GradientSheet
from engine.models.tree.split_sheet import split_sheet
from engine.training.cost_sheet import cost_sheet
from engine.training.run import Run
from engine.training.scene import Scene

FOUR = [[1, 2, 0], [2, 0, 0], [3, 1, 1], [0, 3, 1]]


def scene_of(source, regression=False, **settings):
    """An example's name, or rows of features and a target."""
    if isinstance(source, str):
        return Scene.example(source).changed(**settings)
    rows = np.array(source, dtype=float)
    data = Dataset.of(rows[:, :-1], rows[:, -1], () if regression else ("a", "b"))
    return Scene.of(data).changed(validation=0, degree=1).changed(**settings)


def state_of(scene, step=0):
    return complete(Run(scene).reach(step))


def by_heading(sheet):
    return {" ".join(each.heading): each for each in sheet.columns}


def step_sheet(state, row=0):
    step = GradientSheet(state.run.trainer, state.frame, row)
    return step.worksheet(step.terms)


def test_a_logistic_step():
    state = state_of(scene_of(FOUR, scale=False, rate=0.5), 1)
    x, d = np.array(FOUR)[:, :2], np.array(FOUR)[:, 2]
    terms = np.column_stack([np.ones(4), x])
    w = -0.5 * (0.5 - d) @ terms / 4
    p = 1 / (1 + np.exp(-terms @ w))
    columns = by_heading(step_sheet(state))
    assert [*columns] == ["x₁", "x₂", "d", "z", "p", "p − d", "(p − d) · x₁", "(p − d) · x₂"]
    assert columns["z"].values == pytest.approx(terms @ w)
    assert columns["p"].values == pytest.approx(p)
    for j, column in enumerate([*columns.values()][-3:]):
        parts = (p - d) * terms[:, j]
        assert column.values == pytest.approx(parts)
        expected = [parts.sum(), parts.mean(), w[j], w[j] - 0.5 * parts.mean()]
        assert [*column.totals.values()] == pytest.approx(expected)


@pytest.mark.parametrize(
    ("example", "settings"),
    [
        ("moons", {"degree": 3, "l2": 2.0}),
        ("moons", {"optimizer": "mini-batch", "batch_size": 5, "l2": 1.0}),
        ("moons", {"optimizer": "momentum", "loss": "squared"}),
        ("iris", {"model": "softmax"}),
        ("iris", {"model": "one-vs-all", "optimizer": "adam"}),
        ("iris", {"model": "linear"}),
        ("unbalanced", {"balance_classes": True}),
        ("sine", {"loss": "huber", "degree": 2}),
    ],
)
def test_the_columns_add_up_to_the_step_that_is_taken(example, settings):
    scene = scene_of(example, **settings)
    state, m = state_of(scene, 2), settings.get("batch_size", len(scene.spec.training))
    row = state.frame.model.rows - 1
    sheet, after = step_sheet(state, row), state_of(scene, 3).frame.model.weights[row]
    assert len(sheet.points) == m
    for j, column in enumerate(each for each in sheet.columns if each.totals):
        totals = column.totals
        penalty = settings.get("l2", 0) / len(scene.spec.training) * totals["w"] * (j > 0)
        gradient = next(value for title, value in totals.items() if title.startswith("∇J"))
        assert totals["sum"] == pytest.approx(column.values.sum())
        assert gradient == pytest.approx(column.values.mean() + penalty, abs=1e-9)
        assert totals[sheet.totals[-1]] == pytest.approx(after[j])


def test_the_cost_is_the_mean_loss_plus_the_penalty():
    state = state_of(scene_of(FOUR, scale=False, l2=3.0, rate=0.5), 2)
    w, x, d = state.frame.model.weights[0], np.array(FOUR)[:, :2], np.array(FOUR)[:, 2]
    p = 1 / (1 + np.exp(-(w[0] + x @ w[1:])))
    losses, penalty = -np.log(np.where(d, p, 1 - p)), 3 / 8 * w[1:] @ w[1:]
    column = by_heading(cost_sheet(state))["loss"]
    assert column.values == pytest.approx(losses)
    expected = [losses.sum(), losses.mean(), penalty, losses.mean() + penalty]
    assert [*column.totals.values()] == pytest.approx(expected)


def test_balanced_classes_are_not_taken_for_a_penalty():
    state = state_of(scene_of("unbalanced", balance_classes=True), 3)
    totals = cost_sheet(state).columns[-1].totals
    assert "penalty" not in totals
    assert [*totals.values()][-1] == pytest.approx(state.frame.cost)


@pytest.mark.parametrize("kind", [family.kinds[0] for family in FAMILIES], ids=lambda k: k.name)
def test_every_family_has_its_mean_loss(kind):
    state = state_of(scene_of("blobs" if kind.task == "classify" else "sine", model=kind.name), 2)
    mean = [*cost_sheet(state).columns[-1].totals.values()][1]
    assert mean == pytest.approx(state.evaluation.of(Set.TRAINING).loss)


def test_a_hinge_loss_follows_from_its_columns():
    columns = by_heading(cost_sheet(state_of(scene_of("moons", model="svm"), 20)))
    margins = columns["t"].values * columns["z"].values
    assert columns["loss"].values == pytest.approx(np.maximum(1 - margins, 0), abs=1e-3)


def test_several_targets_have_an_error_each():
    scene = scene_of([[1, 2, 3], [2, 5, 1]], regression=True)
    scene = scene.with_data(scene.data.with_axes((0,)).with_targets((1,)))
    columns = by_heading(cost_sheet(state_of(scene)))
    errors = np.array([columns[name].values for name in ("d₁ − y₁", "d₂ − y₂")])
    assert columns["loss"].values == pytest.approx((errors**2 / 2).mean(axis=0))


def cut_sheet(scene, threshold):
    state = state_of(scene)
    search = state.run.trainer.search(state.frame.model, 0)
    return split_sheet(search, search.trial(0, threshold), scene.data)


@pytest.mark.parametrize(
    ("impurity", "left", "cost"),
    [
        ("gini", "yes: Gini = 1 − (2/3)² − (1/3)² = 0.444", "0.267"),
        ("entropy", "yes: entropy = − 2/3 log₂(2/3) − 1/3 log₂(1/3) = 0.918", "0.551"),
    ],
)
def test_a_split_of_classes(impurity, left, cost):
    points = [[5, 1], [1, 0], [3, 0], [2, 1], [4, 1]]
    sheet = cut_sheet(scene_of(points, model="tree", impurity=impurity), 3.5)
    assert (sheet.points.tolist(), sheet.cut) == ([1, 3, 2, 4, 0], 3)
    assert [[*each.totals.values()] for each in sheet.columns[1:3]] == [[2, 0], [1, 2]]
    assert plain(sheet.working[0]) == left
    assert plain(sheet.working[-1]).endswith(f"2/5 × 0.000 = {cost}")
    assert sheet.columns[-1].values[2] == pytest.approx(float(cost), abs=1e-3)


def test_a_split_of_numbers():
    points = [[1, 1], [2, 3], [2, 2], [4, 7], [5, 9]]
    sheet = cut_sheet(scene_of(points, regression=True, model="tree"), 3)
    columns = by_heading(sheet)
    assert columns["(d − mean)²"].values == pytest.approx([1, 1, 0, 1, 1])
    assert [plain(each) for each in sheet.working] == [
        "yes: mean = 6/3 = 2, MSE = 2/3 = 0.667",
        "no: mean = 16/2 = 8, MSE = 2/2 = 1.000",
        "J = 3/5 × 0.667 + 2/5 × 1.000 = 0.800",
    ]
    costs = [4 / 5 * np.var([3, 2, 7, 9]), np.nan, 0.8, 4 / 5 * np.var([1, 3, 2, 7]), np.nan]
    assert columns["J if cut below"].values == pytest.approx(costs, nan_ok=True)
