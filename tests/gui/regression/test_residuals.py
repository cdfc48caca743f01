import numpy as np
import pytest
from PySide6.QtGui import QColor

from engine.data.points import Set
from tests.gui.driver import pixels_of


def test_the_plot_shows_what_least_squares_leaves(drive):
    driver = drive("quadratic", degree=1)
    driver.finish()
    panel, data = driver.panel("residuals"), driver.scene.data
    training = data.subset(Set.TRAINING)
    predicted = np.polyval(np.polyfit(training.x[:, 0], training.y, 1), data.points.x[:, 0])
    residuals = data.points.y - predicted
    assert panel.chart.places == pytest.approx(np.column_stack([data.points.x, residuals]))
    worst = max(data.members(Set.TRAINING), key=lambda each: residuals[each])
    at = panel.chart.pixel(*panel.chart.places[worst]).toPoint()
    blue = QColor(driver.app.theme.colours.classes[0]).getRgb()[:3]
    assert tuple(pixels_of(panel.chart)[at.y(), at.x()]) == blue
    host = next(each for each in driver.workspace.panels.hosts if each.panel is panel)
    driver.choose(host.menu_button, "Against the prediction")
    assert panel.chart.places[:, 0] == pytest.approx(predicted)


def test_the_plot_and_the_canvas_point_at_each_other(drive):
    driver = drive("outliers")
    panel, points = driver.panel("residuals"), driver.scene.data.points
    top = int(points.y.argmax())
    canvas, plot = pixels_of(driver.canvas), pixels_of(panel.chart)
    driver.hover(panel.chart.pixel(points.x[top, 0], points.y[top]), on=panel.chart)
    assert driver.selection.pointed.point == top
    assert (pixels_of(driver.canvas) != canvas).any()
    driver.hover((-3, 4))
    assert (pixels_of(panel.chart) == plot).all()
    driver.hover((points.x[top, 0], points.y[top]))
    assert (pixels_of(panel.chart) != plot).any()
    assert panel.note.text().endswith(f"{points.y[top]:.4g} − 0 = {points.y[top]:.4g}")


def test_the_arrows_walk_through_the_points(drive):
    driver = drive("sine")
    driver.panel("residuals").chart.setFocus()
    visited = []
    for key in ("Right", "Right", "Left", "Left"):
        driver.key(key)
        visited.append(driver.selection.pointed.point)
    assert visited == list(driver.scene.data.points.x[:, 0].argsort()[[0, 1, 0, -1]])


@pytest.mark.parametrize("model", ["linear", "tree"])
def test_a_line_joins_a_point_to_the_curve_until_switched_off(drive, model):
    driver = drive("outliers", model=model)
    points = driver.scene.data.points
    top = points.y.argmax()
    at = driver.pixel(points.x[top, 0], points.y[top] / 2)

    def darkest():
        return pixels_of(driver.canvas)[at.y(), at.x() - 1 : at.x() + 2].min()

    assert darkest() < 200
    driver.choose(driver.workspace.panels.hosts[1].menu_button, "Residual lines on the canvas")
    assert darkest() == 255
