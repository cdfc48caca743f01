import numpy as np
import pytest
from PySide6.QtCore import QRectF

from gui.topics.judging.hatching import hatch
from tests.gui.driver import pixels_of
from tests.gui.judging.scenes import HELD_OUT, P, Y, known, words

TRUE, SCORES = Y[HELD_OUT], P[HELD_OUT]


def hatched(driver, x, y):
    """Whether the canvas around a place changes along its height, as hatching does."""
    driver.settle()
    at = driver.pixel(x, y)
    return np.ptp(pixels_of(driver.canvas)[at.y() - 7 : at.y() + 7, at.x(), 1]) > 20


@pytest.mark.parametrize(
    ("control", "value", "note"),
    [("level", "0.8", "No decision below 0.8"), ("margin", "0.6", "No decision within 0.6")],
)
def test_a_rule_gives_the_band_the_column_and_the_mark(drive, control, value, note):
    driver = drive(known())
    matrix, panel = driver.panel("matrix"), driver.panel("no-decision")
    driver.document.look_at((-4, 4, -4, 4))
    assert not hatched(driver, 0.4, 3.6)
    driver.type_into(getattr(panel, control).field, value)
    # p = 0.8 at x₁ = ln 4 / 2 = 0.69.
    assert [hatched(driver, x, 3.6) for x in (-0.8, -0.6, 0.6, 0.8)] == [False, True, True, False]
    decided = np.abs(SCORES - 0.5) >= 0.3
    assert matrix.confusion.counts[:, 2].tolist() == np.bincount(TRUE[~decided]).tolist()
    error = ((SCORES >= 0.5) != TRUE)[decided].mean()
    assert panel.mark == pytest.approx((decided.mean(), error))
    assert f"{decided.sum()} of 30 validation points are decided" in panel.sentence.text()
    driver.panel("calculator")
    assert "no decision" in words(driver, driver.canvas)
    assert f"{note}; scores count the rest." in words(driver, matrix)
    assert f"{decided.mean():.1%}" in words(driver, matrix)


def test_dragging_chooses_a_coverage_in_one_undo(drive):
    driver = drive(known())
    panel = driver.panel("no-decision")
    goal, chart = (np.abs(SCORES - 0.5) >= 0.3).mean(), panel.chart
    driver.drag(chart.pixel(0.95, 0), chart.pixel(0.2, 0), chart.pixel(goal, 0), on=chart)
    driver.settle()
    assert panel.mark[0] == pytest.approx(goal)
    driver.key("Ctrl+Z")
    assert not driver.scene.rule.abstains


def test_a_trees_doubtful_leaves_are_hatched(drive):
    x = [[-2, 0], [-1, 0], [1, 0], [1, 0], [1, 0]]
    driver = drive(known(x, [0, 0, 1, 1, 0], [0] * 5).changed(model="tree", reject_below=0.7))
    driver.finish()
    driver.document.look_at((-4, 4, -4, 4))
    assert [hatched(driver, x, -2) for x in (-3, 3)] == [False, True]


def test_one_feature_has_a_band_too(drive):
    driver = drive("tumours")
    driver.finish()
    model, (left, right, _, _) = driver.frame.model, driver.document.bounds
    xs = np.linspace(left, right, 400)
    doubtful = xs[np.abs(model.predict(xs[:, np.newaxis]).outputs[1] - 0.7).argmin()]
    driver.document.set(reject_below=0.95)
    assert hatched(driver, doubtful, -0.2)
    assert not hatched(driver, left + 0.95 * (right - left), -0.2)


def test_hatching_ends_where_the_field_changes_sign():
    field = np.tile(np.linspace(-1, 3, 9), (5, 1))
    segments = hatch(field, QRectF(10, 20, 200, 100), 10, 40)
    assert segments[:, [0, 2]].min() == 10
    assert segments[:, [0, 2]].max() == pytest.approx(60)
    assert not len(hatch(field + 2, QRectF(0, 0, 200, 100), 10, 40))
