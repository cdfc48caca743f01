import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest

from engine.data.points import Set
from engine.studies import complexity
from engine.studies.sweep_parameters import POINTS
from gui.topics.studies.complexity import AGAINST
from gui.workspace.examples import example_scene
from tests.gui.driver import pixels_of
from tests.gui.legibility import faults, texts


@pytest.fixture
def fits(monkeypatch):
    """The sizes of all the training sets that the curve has fitted."""
    sizes, optimum = [], complexity.optimum

    def counting(scene, points):
        sizes.append(len(points))
        return optimum(scene, points)

    monkeypatch.setattr(complexity, "optimum", counting)
    return sizes


def place(panel, value):
    return panel.chart.pixel(panel.sweep.values.index(value), panel.chart.mapping.bounds[3] / 2)


def adopt(driver, panel, value):
    driver.click(place(panel, value), on=panel.chart)
    driver.settle()


def shown_errors(driver):
    judged = [driver.run_state.evaluation.of(each) for each in (Set.TRAINING, Set.VALIDATION)]
    return [each.error if driver.scene.data.classes else each.mse.value for each in judged]


def words(driver, widget):
    return [text.words for text in texts(driver.window) if widget.isAncestorOf(text.widget)]


def unsettled(driver):
    driver.app.show_panel("complexity")
    return driver.workspace.panels.hosts[-1].panel


@pytest.mark.parametrize(("model", "folds"), [("logistic", False), ("tree", True)])
def test_noisy_moons_draw_the_textbook_u(drive, model, folds):
    driver = drive(model=model, noise=0.35)
    panel = driver.panel("complexity")
    driver.document.set_option("complexity.folds", folds)
    driver.settle()
    training, validation = (line.getData()[1] for line in panel.chart.curves)
    least = validation.argmin()
    assert 0 < least == panel.chart.least < 5
    assert min(validation[0], validation[-1]) > validation[least] + 0.04
    assert training[-1] == 0
    assert f" {least + 1}." in panel.note.text()
    assert {"now", "least"} <= set(words(driver, panel.chart))
    at, purple = panel.chart.pixel(8.5, validation[8:10].mean()).toPoint(), panel.chart.colours[1]
    patch = pixels_of(panel.chart)[at.y() - 2 : at.y() + 3, at.x()]
    assert np.abs(patch - QColor(purple).getRgb()[:3]).sum(axis=1).min() < 60


@pytest.mark.parametrize(
    ("name", "model", "against", "setting", "value"),
    [
        ("three-classes", "softmax", "Penalty λ", "l2", 30),
        ("moons", "tree", "Depth", "max_depth", None),
        ("sine", "linear", "Degree", "degree", 12),
        ("hills", "tree", "Leaf size", "min_samples_leaf", 30),
    ],
)
def test_a_click_adopts_a_value_and_shows_its_optimum(
    drive, fits, name, model, against, setting, value
):
    driver = drive(example_scene(name).changed(model=model, size=60))
    panel = driver.panel("complexity")
    driver.choose(panel.against, against)
    driver.settle()
    before, done = driver.scene.value(setting), len(fits)
    driver.player.go_to(3)
    adopt(driver, panel, value)
    assert driver.scene.value(setting) == value
    assert driver.frame.converged
    assert panel.sweep.values[panel.chart.present] == value
    assert shown_errors(driver) == pytest.approx(panel.chart.table[panel.chart.present, :2])
    driver.key("Ctrl+Z")
    driver.settle()
    assert driver.scene.value(setting) == before
    assert len(fits) == done


def test_adopting_fewer_points_and_bringing_them_back(drive, fits):
    driver = drive("blobs")
    panel = driver.panel("complexity")
    driver.choose(panel.against, "Training points")
    driver.settle()
    whole, done, few = driver.scene.data, len(fits), panel.sweep.values[3]
    assert fits[-10:] == panel.sweep.values
    adopt(driver, panel, few)
    assert len(driver.scene.data.subset(Set.TRAINING)) == few
    assert shown_errors(driver) == pytest.approx(panel.chart.table[3, :2])
    assert driver.notice == f"Only {few} of the 80 training points are kept."
    driver.press("Bring the rest back")
    driver.settle()
    assert (driver.scene.data, len(fits)) == (whole, done)
    adopt(driver, panel, few)
    driver.document.set(degree=2)
    adopt(driver, driver.panel("complexity"), 80)
    assert driver.scene.data is whole


def test_the_keyboard_reads_and_adopts(drive):
    driver = drive("sine")
    panel = driver.panel("complexity")
    panel.chart.setFocus()
    for key in (Qt.Key.Key_Left, Qt.Key.Key_Left):
        QTest.keyClick(panel.chart, key)
    points = driver.scene.data.subset(Set.TRAINING)
    mse = np.polyfit(points.x[:, 0], points.y, 1, full=True)[1][0] / len(points)
    assert panel.key.entries[0][1] == f"training {mse:.3g}"
    assert "degree 1" in panel.note.text()
    QTest.keyClick(panel.chart, Qt.Key.Key_Return)
    assert driver.scene.value("degree") == 1


def test_an_edit_measures_again_and_a_typed_value_adds_one_fit(drive, fits):
    driver = drive("blobs", model="tree")
    panel = driver.panel("complexity")
    assert "Bayes 5.2%" in words(driver, panel.chart)
    driver.document.set(max_depth=11)
    driver.settle()
    assert fits == [80] * 15
    driver.document.edit_data(driver.scene.data.removed(driver.scene.data.members(0)[0]), "")
    driver.settle()
    assert fits[15:] == [79] * 15


def test_it_fills_in_the_background_and_can_be_stopped(drive, qtbot):
    driver = drive("sine", size=(1024, 768))
    panel = unsettled(driver)
    assert panel.job.busy
    assert not panel.sweep.errors
    driver.button("Stop", panel).click()
    driver.settle()
    assert panel.note.text() == "Stopped after 0 of 15 values."
    assert faults(driver.window, 12) == []
    driver.button("Resume", panel).click()
    qtbot.waitUntil(lambda: not panel.job.busy, timeout=60_000)
    assert not np.isnan(panel.chart.table[:, :2]).any()
    assert not panel.stop.isVisible()


def test_without_validation_points_folds_still_give_a_curve(drive):
    driver = drive("tumours")
    panel = driver.panel("complexity")
    assert panel.note.text().startswith("No validation points")
    assert panel.key.entries[1][1] == "validation –"
    assert "no points" in panel.key.toolTip()
    assert panel.chart.least is None
    driver.press("5-fold", panel)
    driver.settle()
    assert panel.chart.least is not None


@pytest.mark.parametrize("name", ["empty", "empty-line"])
def test_no_points_and_one_class_are_explained(drive, name):
    driver = drive(name)
    panel = driver.panel("complexity")
    for against in ("Training points", "Degree"):
        driver.choose(panel.against, against)
        driver.press("5-fold", panel)
        assert panel.obstacle.isVisible()
    assert faults(driver.window, 12) == []
    driver.click((1, 1))
    driver.click((2, -1))
    driver.settle()
    assert panel.obstacle.isVisible() == (name == "empty")
    driver.key("2")
    driver.click((-2, 0))
    driver.settle()
    assert panel.chart.isVisible()
    assert not np.isnan(panel.chart.table[:, 0]).any()


def test_closing_in_the_middle_of_100000_points_stops_all_work(drive):
    driver = drive(example_scene("moons").changed(size=100_000, degree=1))
    panel = unsettled(driver)
    driver.document.set_option("canvas.overlay", "refits")
    driver.pump()
    jobs = driver.window.findChildren(type(panel.job))
    assert sum(job.busy for job in jobs) == 2
    assert panel.sweep.missing
    driver.key("Right")
    assert driver.frame.step == 1 or driver.player.seeking
    driver.window.commands.files.may_close = lambda: True
    driver.window.close()
    driver.pump()
    assert not any(job.busy for job in jobs)


def test_the_points_can_be_cleared_while_the_pointer_is_on_the_chart(drive):
    driver = drive()
    driver.document.set_option(AGAINST.name, POINTS.name)
    panel = driver.panel("complexity")
    driver.hover(place(panel, panel.sweep.values[-1]), on=panel.chart)
    assert panel.chart.pointed == len(panel.sweep.values) - 1
    driver.window.commands.clear.trigger()
    driver.settle()
    assert panel.obstacle.isVisible() and panel.chart.pointed is None


def test_errors_of_many_magnitudes_get_a_log_axis_that_shows_them_all(drive):
    driver = drive("sine")
    chart = driver.panel("complexity").chart
    errors = chart.table[:, :2]
    assert errors.max() > 100 * errors[:, 1].min()
    assert any("MSE (log" in each for each in words(driver, driver.window))
    assert faults(driver.window, 12) == []
    drawn = np.column_stack([curve.yData for curve in chart.curves])
    bottom, top = chart.mapping.bounds[2:]
    assert ((bottom < drawn) & (drawn < top)).all()
    heights, labels = zip(*chart.axis.ticks[1:], strict=True)
    powers = np.log10([float(each.replace("−", "-").replace(",", "")) for each in labels])
    read_off = 10 ** np.polyval(np.polyfit(heights, powers, 1), drawn[:, 1])
    assert read_off == pytest.approx(errors[:, 1])


@pytest.mark.parametrize(("name", "model"), [("moons", "logistic"), ("hills", "tree")])
def test_error_rates_and_similar_errors_keep_a_linear_axis(drive, name, model):
    driver = drive(example_scene(name).changed(model=model, size=60))
    chart = driver.panel("complexity").chart
    logarithmic = [each for each in words(driver, driver.window) if "(log" in each]
    assert all(each.endswith("against steps (log)") for each in logarithmic)  # the other panel's
    assert chart.curves[1].yData == pytest.approx(chart.table[:, 1])
