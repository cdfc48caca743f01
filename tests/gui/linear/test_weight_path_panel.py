import numpy as np
import pytest

from tests.gui.legibility import texts


def test_a_drag_sets_the_lasso_and_is_one_undo(drive):
    driver = drive("circles", degree=4)
    driver.finish()
    panel = driver.panel("weight-path")
    driver.drag(panel.chart.pixel(0, 0), panel.chart.pixel(1, 0), on=panel.chart)
    driver.settle()
    assert driver.scene.value("l1") == pytest.approx(10, rel=0.11)
    assert np.flatnonzero(driver.frame.model.slopes).tolist() == [2, 4]  # x₁² and x₂²
    assert "2 of 14" in panel.note.text()
    assert "2 of 14" in driver.sentence
    assert "x₁²" in [text.words for text in texts(driver.window)]
    driver.key("Ctrl+Z")
    assert driver.scene.value("l1") == 0


def test_the_path_is_that_of_the_penalty_in_use(drive):
    driver = drive("circles", degree=2, l2=1.0)
    panel = driver.panel("weight-path")
    assert panel.path.weights[:, 0, 1:].all()
    driver.click(panel.chart.pixel(2, 0), on=panel.chart)
    assert driver.scene.value("l2") == pytest.approx(100, rel=0.11)
    driver.press("Clear")
    driver.settle()
    assert not panel.chart.isVisible()


def test_the_landscape_draws_the_diamond_through_the_present_weights(drive):
    driver = drive("blobs", l1=20.0)
    driver.finish()
    chart = driver.panel("landscape").chart
    assert chart.path[-1, 1] == 0
    assert chart.outline[0] == pytest.approx(chart.path[-1])
    x, labels = driver.scene.spec.training.x, driver.scene.spec.training.labels
    outputs = driver.frame.model.predict(x).outputs
    assert chart.loss == pytest.approx(-np.log(outputs[labels, np.arange(len(x))]).mean())
