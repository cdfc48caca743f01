import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPoint, QSize
from PySide6.QtGui import QColor, QHelpEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QToolTip
from scipy.special import expit

from engine.data.dataset import Dataset
from engine.data.points import Set
from engine.models.linear import StartWeights
from engine.training.scene import Scene
from gui.export.offscreen import build_figure
from gui.models.linear.weights import WeightsPanel
from tests.gui.driver import LEFT, pixels_of


def type_weight(driver, panel, line, text, row=0):
    driver.click(panel.bars.value_box(row, line).center(), on=panel.bars)
    driver.type_into(panel.bars.field, text)
    driver.settle()


def switch(driver, panel, line):
    driver.click(panel.bars.switch_box(line).center(), on=panel.bars)
    driver.settle()


def written(panel):
    return panel.equation.text().replace("\u00a0", " ")


def test_typed_weights_draw_a_line_with_no_points(drive):
    driver = drive("empty")
    panel = driver.panel("weights")
    for line, text in enumerate(("-3", "1", "1")):
        type_weight(driver, panel, line, text)
    assert written(panel) == "p = σ(−3 + 1 x₁ + 1 x₂)"
    assert all(driver.colour_at(x, 3 - x).max() < 110 for x in (0, 1.5, 3))
    assert driver.colour_at(1, 1).min() > 150


def test_switched_off_terms_leave_the_unit_circle(drive):
    driver = drive("empty", degree=2)
    panel = driver.panel("weights")
    for line in (1, 2, 4):
        switch(driver, panel, line)
    type_weight(driver, panel, 0, "-1, 1, 1")
    assert written(panel) == "p = σ(−1 + 1 x₁² + 1 x₂²)"
    assert driver.colour_at(0.6, 0.8).max() < 110
    driver.choose(panel.start, "Switch every term on")
    assert driver.frame.model.weights.tolist() == [[-1, 0, 0, 1, 0, 1]]


def test_data_units_mean_the_same_with_points(drive):
    driver = drive("blobs")
    panel = driver.panel("weights")
    driver.choose(panel.units, "Data units")
    type_weight(driver, panel, 0, "-3 0 1")
    type_weight(driver, panel, 2, "1,5")
    assert written(panel) == "p = σ(−3 + 1.5 x₂)"
    x = driver.scene.data.points.x
    assert driver.run_state.evaluation.prediction.outputs[1] == pytest.approx(
        expit(1.5 * x[:, 1] - 3)
    )
    driver.choose(panel.units, "Scaled terms")
    spread = driver.scene.data.subset(Set.TRAINING).x[:, 1].std()
    assert panel.bars.weights[0, 2] == pytest.approx(1.5 * spread)


def test_a_drag_is_one_undo_and_the_start_can_be_left(drive):
    driver = drive("blobs")
    panel = driver.panel("weights")
    bars = panel.bars
    driver.key("Space")
    driver.player.reset()
    driver.drag(*(bars.tip(0, 1, weight) for weight in (0, 1, 3)), on=bars)
    driver.settle()
    assert driver.frame.model.weights[0] == pytest.approx([0, 3, 0], abs=0.06)
    at = bars.tip(0, 1, 1.5).toPoint()
    assert QColor(*pixels_of(bars)[at.y(), at.x()]).name() == driver.app.theme.colours.classes[1]
    assert panel.start.shown == "by hand"
    driver.key("Ctrl+Z")
    assert driver.scene.value("weights") is None
    driver.key("Ctrl+Y")
    driver.choose(panel.start, "Random weights")
    assert driver.frame.model.weights.all()
    assert "random weights" in driver.sentence
    driver.choose(panel.start, "Zero weights")
    assert not driver.frame.model.weights.any()


def test_the_keys_do_all_that_the_mouse_does(drive):
    driver = drive("empty")
    bars = driver.panel("weights").bars
    bars.setFocus()
    for key in ("Down", "Right", "Down", "Return"):
        driver.key(key)
    QTest.keyClicks(bars.field, "-2")
    for key in ("Return", "Return", "7", "Escape", "Down", "Delete"):
        driver.key(key)
    assert driver.scene.value("terms_off") == ((0, 0),)
    assert driver.frame.model.weights[0] == pytest.approx([0.25, -2], abs=0.06)


@pytest.mark.parametrize(
    ("text", "said"), [("1 2", "needs 3 weights"), ("abc", "Type a number"), ("nan", "Type a")]
)
def test_wrong_weights_get_a_sentence(drive, text, said):
    driver = drive("blobs")
    type_weight(driver, driver.panel("weights"), 0, text)
    assert said in driver.notice
    assert driver.scene.value("weights") is None


def test_the_last_term_stays_on(drive):
    driver = drive("line", degree=1)
    panel = driver.panel("weights")
    switch(driver, panel, 0)
    switch(driver, panel, 1)
    assert "At least one term" in driver.notice
    assert "two weights" in driver.panel("landscape").empty.text()


def test_a_listed_start_outlives_switching_a_term_on(drive):
    driver = drive("empty", terms_off=((1, 0),), weights=StartWeights.in_data_units([2, 5]))
    switch(driver, driver.panel("weights"), 1)
    assert driver.frame.model.weights.tolist() == [[2, 0, 5]]


def test_each_class_has_its_own_row(drive):
    driver = drive("five-classes", degree=10)
    panel = driver.panel("weights")
    driver.click(panel.classes.boxes()[3].center(), on=panel.classes)
    type_weight(driver, panel, 65, "2", row=3)
    assert np.argwhere(driver.frame.model.weights).tolist() == [[3, 65]]
    assert written(panel).startswith("y₄ = σ(2 ")
    assert panel.scroller.verticalScrollBar().value() > 0


def test_output_weights_shift_the_loss(drive):
    driver = drive("three-classes", model="softmax")
    panel = driver.panel("weights")
    assert not panel.alpha.isVisible()
    driver.document.set(loss="squared")
    driver.press("Output weights")
    driver.type_into(QApplication.activePopupWidget().rows[0].field, "0.8")
    alpha = np.array([0.8, 0.1, 0.1])
    assert driver.scene.value("output_weights") == pytest.approx(alpha)
    errors = driver.scene.data.points.targets - 1 / 3
    assert driver.run_state.evaluation.losses == pytest.approx(alpha @ errors**2 / 2)
    QApplication.activePopupWidget().close()


def test_a_dragged_bar_follows_every_move_of_the_pointer(drive):
    driver = drive("moons")
    bars, window = driver.panel("weights").bars, driver.window

    def at(weight):
        return bars.mapTo(window, bars.tip(0, 1, weight).toPoint())

    QTest.mouseMove(window.windowHandle(), at(0))
    QTest.mousePress(window.windowHandle(), LEFT, pos=at(0))
    for weight in (1, 2, 3):
        QTest.mouseMove(window.windowHandle(), at(weight))
        assert bars.weights[0, 1] == pytest.approx(weight, abs=0.1)
    QTest.mouseRelease(window.windowHandle(), LEFT, pos=at(3))


def test_the_equation_of_years_is_written_from_their_middle(drive):
    years = np.arange(2000.0, 2021)
    driver = drive("line")
    data = Dataset.of(years[:, None], 50 + 2 * (years - 2010) ** 2, ())
    driver.document.edit(Scene.of(data).changed(degree=2, validation=0.0), "other data")
    driver.finish()
    panel = driver.panel("weights")
    QApplication.sendEvent(panel.equation, QHelpEvent(QEvent.Type.ToolTip, QPoint(), QPoint()))
    assert "50 + 2 (x − 2010)²" in QToolTip.text().replace("\u00a0", " ")
    QToolTip.hideText()
    driver.choose(panel.units, "Data units")
    assert written(panel) == "y = 50 + 2 (x − 2010)²"
    driver.window.resize(1920, 1080)
    data = Dataset.of(years[:, None], np.exp((years - 2010) / 5), ())
    driver.document.edit(Scene.of(data).changed(degree=4, validation=0.0), "other data")
    driver.finish()
    assert written(driver.panel("weights")).endswith("(x − 2010)⁴")


def test_a_figure_gives_the_equation_in_the_datas_units(drive):
    years = np.arange(2000.0, 2021)
    data = Dataset.of(years[:, None], 50 + 2 * (years - 2010) ** 2, ())
    driver = drive(Scene.of(data).changed(degree=2, validation=0.0))
    driver.finish()
    with build_figure(driver.document.snapshot(), "weights", QSize(900, 500)) as figure:
        figure.settle()
        panel = figure.widget.findChild(WeightsPanel)
        assert written(panel) == "In the data's units, y = 50 + 2 (x − 2010)²"


@pytest.mark.parametrize(("example", "line"), [("tumours", 4), ("blobs", 1)])
def test_a_half_typed_weight_is_not_given_to_another_model(drive, example, line):
    driver = drive("moons", degree=2)
    bars = driver.panel("weights").bars
    driver.click(bars.value_box(0, line).center(), on=bars)
    QTest.keyClicks(bars.field, "7")
    driver.window.commands.examples.open(example)
    driver.settle()
    assert not bars.field.isVisible() and driver.scene.value("weights") is None
