import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from scipy.stats import norm

from gui.export.figure import write_figure
from gui.workspace.catalogue import panels_for
from gui.workspace.points_card import PointsCard
from tests.gui.driver import on_one_feature
from tests.gui.legibility import faults, texts


@pytest.fixture
def driver(drive):
    """Two blobs, with means ±(1.1, 0.7) and spread 0.8, and the tool in hand."""
    made = drive("blobs")
    made.key("Shift+G")
    made.settle()
    return made


def words(widget):
    return " ".join(each.words for each in texts(widget.window()) if each.widget is widget)


def test_the_points_card_starts_a_process_from_any_points(drive):
    driver = drive("moons")
    before, card = driver.scene, driver.window.findChild(PointsCard)
    assert "process" not in panels_for(before)
    driver.press("More…", card)
    driver.press("Build a process")
    driver.settle()
    assert driver.selection.tool == "process" and driver.control("prior-0")
    assert "Bayes: 5.2% error" in words(driver.canvas)
    driver.key("Ctrl+Z")
    assert driver.scene is before and driver.selection.tool == "place"


def test_the_bayes_error_follows_a_dragged_mean_and_the_drag_is_one_undo(driver):
    before, bounds = driver.scene, driver.document.bounds
    driver.drag((1.1, 0.7), (0.8, 0.3), (0.5, -0.7))
    mean = driver.scene.process.gaussians[1].mean
    assert mean == pytest.approx((0.5, -0.7), abs=0.02)
    assert f"Bayes: {norm.cdf(-np.hypot(mean[0] + 1.1, mean[1] + 0.7) / 1.6):.1%}" in words(
        driver.canvas
    )
    moved = driver.scene.data.table - before.data.table
    np.testing.assert_allclose(moved, np.outer(before.data.y, (-0.6, -1.4)), atol=0.02)
    assert driver.document.bounds == bounds
    driver.key("Ctrl+Z")
    assert driver.scene is before


def test_handles_stretch_and_turn_and_a_click_changes_nothing(driver):
    driver.click((1.1, 0.7))
    assert (
        driver.scene.process is None
        and driver.panel("process").chosen.text() == "Gaussian: Class B"
    )
    driver.drag((2.7, 0.7), (2.1, 1.0))
    driver.drag((0.1, 0.7), (0.1, -0.3))
    edited = driver.scene.process.gaussians[1]
    assert edited.spread == pytest.approx((0.5, 0.8), abs=0.02)
    assert edited.tilt == pytest.approx(45, abs=2)
    driver.drag((1.1 + 0.707, 0.7 + 0.707), (1.1, 0.7))
    assert driver.scene.process.gaussians[1].spread[0] == pytest.approx(0.01, abs=0.01)


def test_the_keyboard_drags_a_handle(driver):
    canvas = driver.canvas
    canvas.clearFocus()
    canvas.setFocus(Qt.FocusReason.TabFocusReason)
    way = (driver.pixel(1.1, 0.7) - canvas.context().viewport.rect.center().toPoint()) / 12
    for key in ["Right"] * way.x() + ["Up"] * -way.y():
        driver.key(key)
    for _ in range(3):
        QTest.keyClick(canvas, Qt.Key.Key_Left, Qt.KeyboardModifier.ShiftModifier)
    x, y = driver.scene.process.gaussians[1].mean
    assert x < 1 and y == 0.7


def test_numbers_are_typed_and_a_bad_one_is_refused(driver):
    driver.type_into(driver.control("prior-1").field, "10")
    assert driver.scene.data.points.class_counts.tolist() == [90, 10]
    driver.type_into(driver.control("spread-2").field, "0")
    assert "from 0.01 to 100" in driver.notice
    driver.type_into(driver.control("mean-1").field, "-2.5")
    assert driver.scene.process.gaussians[0].mean == (-2.5, -0.7)
    before = driver.scene
    driver.press("New draw", driver.panel("process"))
    assert driver.scene.process == before.process
    assert not driver.scene.data.points.same_as(before.data.points)
    driver.window.commands.clear.trigger()
    assert driver.scene.process is None


def test_gaussians_and_classes_come_and_go(driver):
    panel = driver.panel("process")

    def counts():
        driver.settle()
        assert faults(driver.window) == []
        return driver.scene.data.points.class_counts.tolist()

    driver.choose(panel.change, "Add a Gaussian to Class A")
    assert counts() == [50, 50] and panel.chosen.text() == "Gaussian: Class A (2)"
    driver.press("+ Add class")
    assert counts() == [34, 33, 33] and driver.scene.model == "one-vs-all"
    driver.choose(panel.chosen, "Class B")
    driver.choose(panel.change, "Remove this Gaussian and its class")
    assert counts() == [50, 50] and driver.scene.data.classes == ("Class A", "Class C")
    driver.choose(panel.chosen, "Class A (1)")
    driver.choose(panel.change, "Remove this Gaussian")
    assert counts() == [50, 50] and len(driver.scene.process.gaussians) == 2


def test_an_example_seen_on_one_feature_becomes_a_process_of_that_feature(drive):
    driver = drive(on_one_feature("xor").changed(noise=0))
    assert "50.0%" in driver.panel("densities").note.text()
    driver.panel("process")
    driver.type_into(driver.control("mean-1").field, "-2")
    driver.settle()
    assert driver.scene.data.columns == ("x",) and driver.control("mean-1").field.text() == "−2"
    assert {each.spread for each in driver.scene.process.gaussians} == {(0.01,)}


def test_a_dragged_threshold_shows_what_it_costs(driver, tmp_path):
    driver.choose(driver.panel("process").change, "One feature")
    panel = driver.panel("densities")
    assert f"{norm.cdf(-1.1 / 0.8):.1%}" in panel.note.text()
    assert "cut is at 0." in panel.note.text()
    chart = panel.joint
    driver.drag(chart.pixel(0, 0.1), chart.pixel(1, 0.1), on=chart)
    assert panel.threshold == pytest.approx(1, abs=0.03)
    tails = (norm.sf(panel.threshold, -1.1, 0.8) + norm.cdf(panel.threshold, 1.1, 0.8)) / 2
    assert f"adds {tails - norm.cdf(-1.1 / 0.8):.1%}" in panel.note.text()
    QTest.keyClick(chart, Qt.Key.Key_Right)
    assert panel.threshold > 1.05
    write_figure(driver.document.snapshot(), tmp_path / "figure.svg", "densities", (800, 500))
    assert "adds" in (tmp_path / "figure.svg").read_text(encoding="utf-8")
    driver.press("Best")
    assert panel.threshold == 0


def test_the_three_paths_fill_in_between_frames_and_name_the_winner(drive):
    driver = drive("gaussian-fails", seed=7)
    driver.app.show_panel("paths")
    panel = driver.workspace.panels.hosts[-1].panel
    assert panel.job.busy and "0 of 20 draws" in panel.note.text()
    driver.choose(panel.pickers[0], "QDA")
    driver.settle()
    assert [curve.scene.model for curve in panel.curves] == ["qda", "logistic"]
    assert panel.note.text().startswith("With 1,000 points, the data-driven model is better")
    driver.hover(panel.chart.pixel(1, 0.1), on=panel.chart)
    assert panel.note.text().startswith("With 10 points, the estimated process is better")
