"""The street, the perceptron's swing, and the panels Margins and Lift."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel

from engine.data.dataset import Dataset
from engine.data.points import Set
from engine.studies.walls import every_family
from engine.training.design import Design
from engine.training.scene import Scene
from gui.canvas.paint_context import MODEL_HIDDEN
from gui.export.figure import encode_still
from gui.export.offscreen import build_figure
from gui.models.margins.street import nearest_on
from gui.models.margins.swing import SwingingBoundaryLayer
from gui.topics.margins.projection import Projection
from tests.engine.test_families import AWKWARD
from tests.gui.driver import on_one_feature, pixels_of
from tests.gui.export.test_figures import SIZE, at_step, check_against
from tests.gui.legibility import faults

STREET = Scene(
    Dataset.of(np.array([[0.0, 0], [-2, -2], [2, 2], [4, 3]]), np.array([0, 0, 1, 1]), ("u", "v")),
    Design("svm"),
).changed(kernel="linear", c=100.0, scale=False)


def test_only_a_support_vector_moves_the_street(drive):
    driver = drive(STREET)
    driver.finish()
    assert driver.sentence.startswith("2 support vectors, 0 with slack. The margin is 1.41.")
    driver.selection.take_tool("move")
    driver.drag((4, 3), (3.5, 2.8), (3, 2.5))
    driver.settle()
    assert driver.scene.data.points.x[3] == pytest.approx((3, 2.5), abs=0.05)
    assert driver.frame.model.data_weights[0] == pytest.approx([-1, 0.5, 0.5])
    driver.drag((2, 2), (1.5, 1.5), (1, 1))
    driver.settle()
    assert driver.frame.margins[0] == pytest.approx(0.71, abs=0.03)


def test_a_slack_line_ends_at_the_nearest_place_on_the_edge():
    edge = np.array([[0.0, 0, 4, 0], [4, 0, 4, 4]])
    feet = nearest_on(edge, np.array([[1.0, 2], [3, 3], [6, -1]]))
    assert feet == pytest.approx(np.array([[1, 0], [4, 3], [4, 0]]), abs=1e-6)


def test_a_correction_swings_the_line(drive):
    driver = drive("blobs", model="perceptron")
    driver.player.go_to(2)
    driver.settle()
    before = driver.frame.model.weights
    driver.player.forward()
    swing = driver.canvas.findChild(SwingingBoundaryLayer).swing
    swing.setCurrentTime(swing.duration() // 2)
    shown = swing.applied_to(driver.canvas.context()).run_state.frame.model.weights
    assert shown == pytest.approx((before + driver.frame.model.weights) / 2, abs=0.01)
    driver.settle()
    assert swing.applied_to(driver.canvas.context()).run_state is driver.run_state


def test_too_many_points_are_offered_a_sample(drive):
    x = np.random.default_rng(0).normal(size=(10_050, 2))
    driver = drive(Scene(Dataset.of(x, x[:, 0] > 0, ("a", "b")), Design("svm")))
    assert "at most 10,000" in driver.sentence
    driver.press("Sample 10,000")
    driver.settle()
    assert len(driver.scene.data.subset(Set.TRAINING)) == 10_000
    assert driver.sentence.startswith("Every multiplier")


def test_margins_puts_the_points_on_the_chosen_loss_and_links_them(drive):
    driver = drive(STREET)
    driver.finish()
    panel = driver.workspace.panels.hosts[-1].panel
    assert panel.margins == pytest.approx([1, 3, 1, 2.5])
    assert panel.note.text() == "Mean 0.000 over 4 training points"
    driver.press("Exponential")
    driver.settle()
    assert f"{np.exp([-1, -3, -1, -2.5]).mean():.3f}" in panel.note.text()
    driver.hover(panel.chart.pixel(3, np.exp(-3)), on=panel.chart)
    assert driver.selection.pointed.point == 1 and "tz = 3.000" in panel.note.text()


def test_the_legend_gives_a_moved_thresholds_score(drive):
    driver = drive("blobs", model="svm", threshold=0.73)
    assert "threshold 0.73 (z = 0.995)" in [entry.text for entry in driver.canvas.legend_entries()]
    driver.document.set(model="logistic")
    assert "threshold 0.73" in [entry.text for entry in driver.canvas.legend_entries()]


def test_explain_sums_the_score(drive):
    driver = drive(STREET)
    driver.finish()
    panel = driver.panel("explain")
    driver.selection.take_tool("explain")
    driver.click((4, 3))
    assert [line[-1] for line in panel.table.lines] == ["−1.000", "2.000", "1.500"]
    assert panel.answer.text() == "The sum is z = 2.500, so: v."


def test_from_above_the_lift_looks_as_the_canvas_does(drive):
    rect = drive("blobs").canvas.context().viewport.rect
    places = np.array([(0.0, 0, 0), (1, 0, 0), (0, 1, 0), (0, 0, 1)])
    origin, *ends = Projection((1, 1), 0, 90, rect).pixels(places)
    side = min(rect.width(), rect.height())
    assert ends - origin == pytest.approx(np.array([(side, 0), (0, -side), (0, 0)]), abs=1e-6)


def test_the_lift_turns_and_rises_and_its_cut_is_the_boundary(drive):
    driver = drive("circles", model="svm")
    driver.finish()
    panel = driver.panel("lift")
    picture, (left, right, bottom, top) = panel.picture, driver.document.bounds
    cut = picture.shapes.cut[:, 0, :2] * (right - left, top - bottom) + (left, bottom)
    assert len(cut) > 50 and abs(driver.frame.model.predict(cut).outputs[1]).max() < 0.01
    assert np.array_equal(picture.shapes.points_over, driver.run_state.evaluation.decisions)

    before = pixels_of(picture)
    QTest.mousePress(picture, Qt.MouseButton.LeftButton, pos=QPoint(50, 50))
    QTest.mouseMove(picture, QPoint(90, 70))
    QTest.mouseRelease(picture, Qt.MouseButton.LeftButton, pos=QPoint(90, 70))
    picture.setFocus()
    driver.key("Right")
    options = driver.document.view.options
    assert (options["lift.turn"], options["lift.tilt"]) == (55, 30) and driver.run_state.finished
    assert not np.array_equal(pixels_of(picture), before)

    driver.press("x₁² + x₂²")
    driver.settle()
    assert "circle" in panel.note.text() and faults(driver.window) == []
    driver.document.set_option(MODEL_HIDDEN.name, True)
    driver.settle()
    assert len(picture.shapes.cut) == len(picture.shapes.plane) == 0


@pytest.mark.parametrize("model", ["perceptron", "svm"])
@pytest.mark.parametrize("source", ["three-classes", "one feature"])
def test_other_pictures_are_drawn_legibly(drive, model, source):
    driver = drive(on_one_feature("blobs") if source == "one feature" else source, model=model)
    driver.player.go_to(5)
    driver.settle()
    assert faults(driver.window) == []


@pytest.mark.parametrize("model", ["perceptron", "svm"])
def test_the_marks_are_exported_as_they_are_on_the_screen(drive, model):
    with build_figure(
        at_step(Scene.example("blobs").changed(model=model)), "canvas", SIZE
    ) as figure:
        svg, pdf = encode_still(figure, ".svg"), encode_still(figure, ".pdf")
        check_against(pixels_of(figure.widget), svg, pdf)


def test_presenting_names_the_svm_with_a_capital_c(drive):
    labels = drive(STREET, size=(1920, 1080), presenting=True).window.findChildren(QLabel)
    assert "SVM, C = 100" in [each.text() for each in labels]


def test_every_family_opens_with_six_different_pictures():
    models = [each.snapshot.scene.model for each in every_family(Scene.example("moons"))]
    assert len(models) == 6 and {"logistic", "tree", "knn", "network", "svm"} <= set(models)


@pytest.mark.parametrize("case", [each for each in AWKWARD if each != "one feature"])
def test_the_street_and_every_lift_are_drawn_on_awkward_data(drive, case):
    x, signal = AWKWARD[case]
    driver = drive(Scene(Dataset.of(x, signal > 0, ("a", "b")), Design("svm")))
    driver.finish()
    for model, height in (("svm", "score"), ("svm", "squares"), ("logistic", "probability")):
        driver.document.set(model=model)
        driver.document.set_option("lift.height", height)
        picture = driver.panel("lift").picture
        driver.window.grab()
        assert np.isfinite(picture.shapes.surface).all() and len(picture.shapes.points) == len(x)
