import numpy as np
import pytest

from engine.data.points import Set
from tests.gui.driver import pixels_of


def scaled(driver):
    points = driver.scene.data.subset(Set.TRAINING)
    return (points.x - points.x.mean(axis=0)) / points.x.std(axis=0), points.y


def start_at(driver, x, y):
    chart = driver.panel("landscape").chart
    driver.click(chart.pixel(x, y), on=chart)
    driver.settle()
    return chart


def test_the_minimum_path_and_arrow_of_a_line(drive):
    driver = drive("line", degree=1)
    x, y = scaled(driver)
    best = np.polyfit(x[:, 0], y, 1)[::-1]
    chart = driver.panel("landscape").chart
    left, right = chart.mapping.bounds[:2]
    assert chart.surface.minima[0] == pytest.approx(best, abs=(right - left) / 100)
    assert chart.downhill == pytest.approx(best)
    picture, low, high = pixels_of(chart), chart.pixel(*best), chart.mapping.rect.topLeft()
    assert (
        picture[int(low.y()) - 9, int(low.x()), 0]
        < picture[int(high.y()) + 3, int(high.x()) + 3, 0]
    )
    driver.finish()
    assert chart.path[0].tolist() == [0, 0]
    assert chart.path[-1] == pytest.approx(best)


def test_a_click_starts_there_and_holds_the_other_weights(drive):
    driver = drive("moons")
    driver.player.go_to(20)
    panel, before = driver.panel("landscape"), driver.frame.model.weights[0]
    bounds = panel.chart.mapping.bounds
    assert "8 other weights held" in panel.note.text()
    start_at(driver, 4, -3)
    after = driver.frame.model.weights[0]
    assert (driver.frame.step, panel.chart.mapping.bounds) == (0, bounds)
    assert after[1:3] == pytest.approx([4, -3], abs=0.15)
    assert np.delete(after, [1, 2]).tolist() == np.delete(before, [1, 2]).tolist()
    panel.chart.setFocus()
    driver.key("Up")
    assert driver.frame.model.weights[0, 2] > after[2]


def test_any_two_weights_can_be_chosen(drive):
    driver = drive("three-classes", model="softmax")
    panel = driver.panel("landscape")
    driver.choose(panel.axes[1], "Class C", "1")
    start_at(driver, 2, 3)
    assert np.argwhere(driver.frame.model.weights).tolist() == [[0, 1], [2, 0]]
    driver.choose(panel.axes[0], "Class C", "1")
    assert panel.places == ((2, 0), (0, 1))


def test_squared_loss_stalls_where_cross_entropy_does_not(drive):
    driver = drive("tumours", loss="squared")
    driver.document.set_option("landscape.span", "far")
    start_at(driver, 14, -2)
    driver.player.go_to(100)
    driver.settle()
    assert "plateau" in driver.sentence
    assert driver.run_state.evaluation.of(Set.TRAINING).errors == 8
    driver.document.set(loss="standard")
    driver.key("Home")
    driver.player.go_to(100)
    driver.settle()
    assert driver.run_state.evaluation.of(Set.TRAINING).errors == 0


def test_a_saturated_loss_has_a_valley_for_each_line(drive):
    driver = drive("crossing-lines", degree=1, loss="saturated-squared", loss_width=0.5)
    minima = driver.panel("landscape").chart.surface.minima[:2]
    assert sorted(np.sign(minima[:, 1])) == [-1, 1]
    for minimum in minima:
        start_at(driver, *minimum)
        driver.finish()
        assert driver.frame.model.weights[0] == pytest.approx(minimum, abs=0.3)
        assert "local" in driver.sentence


def test_at_a_minimum_there_is_no_arrow_and_the_gradient_reads_zero(drive):
    driver = drive("line", degree=1)
    driver.player.go_to(1)
    driver.settle()
    assert not driver.panel("landscape").chart.downhill.any()
    driver.player.go_to(2)
    driver.settle()
    assert {float(line[2]) for line in driver.panel("update").table.lines} == {0}
