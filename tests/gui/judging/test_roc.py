import numpy as np
import pytest
from PySide6.QtGui import QColor
from sklearn import metrics

from tests.gui.driver import pixels_of
from tests.gui.judging.scenes import HELD_OUT, P, Y, known, words

TRUE, SCORES = Y[HELD_OUT], P[HELD_OUT]


def test_both_curves_and_their_areas(drive):
    driver = drive(known())
    panel = driver.panel("roc")
    assert f"{metrics.roc_auc_score(TRUE, SCORES):.3f}" in words(driver, panel)
    chart, ink = panel.charts["roc"], QColor(driver.app.theme.colours.validation).getRgb()[:3]
    picture = pixels_of(chart)
    for x, y in zip(*metrics.roc_curve(TRUE, SCORES)[:2], strict=True):
        at = chart.pixel(x, y).toPoint()
        patch = picture[at.y() - 2 : at.y() + 2, at.x() - 2 : at.x() + 2]
        under_handle = (chart.pixel(*chart.marks[1]) - at).manhattanLength() < 14
        assert under_handle or np.abs(patch - ink).sum(axis=2).min() < 60
    driver.press("PR", panel)
    precision, recall, _ = metrics.precision_recall_curve(TRUE, SCORES)
    assert f"{metrics.auc(recall, precision):.3f}" in words(driver, panel)


@pytest.mark.parametrize("name", ["roc", "pr"])
def test_a_drag_moves_everything_and_is_one_undo(drive, name):
    driver = drive(known())
    matrix, panel = driver.panel("matrix"), driver.panel("roc")
    driver.press(name.upper(), panel)
    driver.settle()
    chart, called = panel.charts[name], SCORES > 0.85
    counts = metrics.confusion_matrix(TRUE, called)
    _, fp, fn, tp = counts.ravel()
    recall = tp / (tp + fn)
    goal = (fp / (TRUE == 0).sum(), recall) if name == "roc" else (recall, tp / (tp + fp))
    red, _, blue = driver.colour_at(0.4, 2.4)
    assert red > blue
    driver.drag(chart.pixel(*chart.marks[1]), chart.pixel(1, 1), chart.pixel(*goal), on=chart)
    driver.settle()
    assert (matrix.confusion.counts == counts).all()
    assert chart.marks[1] == pytest.approx(goal)
    red, _, blue = driver.colour_at(0.4, 2.4)
    assert red < blue
    driver.key("Ctrl+Z")
    assert driver.scene.rule.threshold == 0.5
    assert driver.document.undoable.top is None


def test_a_moved_threshold_stays_in_sight(drive):
    driver = drive(known())
    panel = driver.panel("roc")
    slider, chart = panel.threshold.slider, panel.charts["roc"]
    usual = chart.pixel(*chart.marks[1])
    driver.click(slider.place(0.9), on=slider)
    driver.panel("calculator")
    assert "threshold 0.9" in words(driver, driver.canvas)
    assert "Threshold 0.9, not the usual 0.5." in words(driver, driver.panel("matrix"))
    driver.panel("roc")
    driver.click(usual, on=chart)
    assert not any("threshold" in each for each in words(driver, driver.canvas))


def test_one_curve_a_class_and_no_threshold_beyond_two(drive):
    driver = drive("iris", model="tree", max_depth=1)
    driver.finish()
    panel = driver.panel("roc")
    assert [each.text for each in panel.score_list.items[1:]] == ["1.000", "0.750", "0.750"]
    assert not panel.threshold.isVisible()
    driver.click(panel.charts["roc"].pixel(0.5, 0.5), on=panel.charts["roc"])
    assert driver.document.undoable.top is None


def test_a_narrow_tall_panel_has_one_square_chart(drive):
    driver = drive(known())
    panel = driver.panel("roc")
    for host in driver.workspace.panels.hosts[:2]:
        host.hide()
    driver.settle()
    (chart,) = (each for each in panel.charts.values() if each.isVisible())
    assert chart.width() == panel.width()
    assert chart.height() == pytest.approx(chart.width(), rel=0.1)
    assert {"ROC AUC", "Recall", "FP rate", "Threshold"} <= set(words(driver, panel))
