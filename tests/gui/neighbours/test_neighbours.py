"""Nearest neighbours in the window, and a model with no steps."""

import numpy as np
import pytest
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QAbstractButton, QMenu

from engine.base.errors import InputError
from engine.data.dataset import Dataset
from engine.data.points import Set
from engine.data.slices import Slice
from engine.models.learning import COST_AT_ONCE
from engine.models.neighbours import NeighboursModel
from engine.models.neighbours.voronoi import VoronoiCells
from engine.scoring import DecisionRule
from engine.training.design import Design
from engine.training.scene import Scene
from gui.canvas.contours import bisected, boundary
from gui.export.figure import write_figure
from gui.models.neighbours.neighbourhood import region
from gui.style.theme import LIGHT
from tests.gui.driver import pixels_of
from tests.gui.legibility import faults

X = np.array([[4, 2], [2, 5], [1, 1], [0, 7], [5, 4], [7, 4], [6, 7], [8, 8]], dtype=float)
ANIMALS = Scene(Dataset.of(X, np.arange(8) // 4, ("cat", "dog")), Design("knn"))


def has_colour(driver, place, colour):
    at = driver.pixel(*place)
    patch = pixels_of(driver.canvas)[at.y() - 2 : at.y() + 3, at.x() - 2 : at.x() + 3]
    return np.abs(patch - QColor(colour).getRgb()[:3]).sum(axis=-1).min() < 90


def positions(driver, segments):
    left, right, bottom, top = (viewport := driver.canvas.context().viewport).bounds
    shares = (segments.reshape(-1, 2) - viewport.box[:2]) / viewport.box[2:]
    return (left, top) + shares * (right - left, bottom - top), (right - left) / viewport.box[2]


def test_pointing_with_any_tool_shows_the_neighbours_and_explain_can_hold_them(drive):
    driver = drive(ANIMALS, n_neighbors=3, scale=False)
    panel, on_circle = driver.panel("explain"), (4, 4 + 5**0.5)
    assert not has_colour(driver, on_circle, LIGHT.focus)
    for tool in ("place", "erase", "explain"):
        driver.selection.take_tool(tool)
        driver.hover((6, 6))
        assert panel.answer.text() == "dog gets 3 of the 3 votes."
        driver.hover((4, 4))
        assert panel.answer.text() == "cat gets 2 of the 3 votes."
        assert has_colour(driver, on_circle, LIGHT.focus)
    assert [line[-1] for line in panel.table.lines] == ["dog", "cat", "cat"]
    distances = [float(line[1]) for line in panel.table.lines]
    assert distances == pytest.approx([1, 2, 5**0.5], abs=0.03)
    driver.click((4, 4))
    driver.hover((6, 6))
    driver.document.set(threshold=0.3)
    assert panel.answer.text() == "cat gets 2 of the 3 votes. But the threshold picks dog."
    assert faults(driver.window) == []
    driver.key("H")
    assert panel.answer.text() == "The model is hidden." and not panel.table.lines


@pytest.mark.parametrize(("metric", "power"), [("euclidean", 2), ("manhattan", 1)])
@pytest.mark.parametrize("scale", [True, False])
def test_the_outline_is_at_the_last_neighbours_distance(metric, power, scale):
    scene = Scene.example("penguins").changed(model="knn", metric=metric, scale=scale)
    model, place = scene.trainer().start().model, np.array([44.0, 202])
    units = model.points.x.std(axis=0) if scale else 1
    fifth = np.sort(np.linalg.norm((model.points.x - place) / units, power, axis=1))[4]
    outline = region(model, model.neighbourhood(place), Slice.of(scene.data, {}))
    assert np.linalg.norm((outline - place) / units, power, axis=1) == pytest.approx(fifth)


def test_the_boundary_and_the_cells_lie_midway_between_points_to_half_a_pixel(drive):
    driver = drive(ANIMALS, n_neighbors=1, scale=False)
    context = driver.canvas.context()
    cells = bisected(context, VoronoiCells.of(driver.frame.model), DecisionRule())
    for segments, between_classes in ((boundary(context), True), (cells, False)):
        ends, pixel = positions(driver, segments)
        distances = np.linalg.norm(ends[:, np.newaxis] - X, axis=2)
        if between_classes:
            first, second = distances[:, :4].min(axis=1), distances[:, 4:].min(axis=1)
        else:
            first, second = np.sort(distances)[:, :2].T
        assert len(ends) > 400 and np.quantile(np.abs(first - second) / 2, 0.97) < pixel / 2
    between_cats = (1, 6)
    assert has_colour(driver, between_cats, LIGHT.faint)
    driver.document.set(n_neighbors=3)
    driver.settle()
    assert not has_colour(driver, between_cats, LIGHT.faint)


def test_the_buttons_beside_the_sentence_show_the_harm_and_the_cure(drive):
    driver = drive("penguins", model="knn")
    driver.press("Scale the features")
    assert driver.sentence.startswith("Unscaled, flipper length counts 2.6 times as much")
    assert faults(driver.window) == []
    driver.press("Try body mass")
    unscaled = driver.run_state.evaluation.of(Set.VALIDATION).error
    assert driver.scene.data.features == ("bill length (mm)", "body mass (g)")
    driver.press("Scale them")
    assert driver.run_state.evaluation.of(Set.VALIDATION).error < unscaled / 2

    driver.type_into(driver.control("n_neighbors").field, "999")
    assert driver.sentence.startswith("k = 999 is more than the 274 training points")
    driver.press("Use k = 17")
    assert driver.frame.model.k == 17


def test_with_no_steps_nothing_offers_to_play_or_to_animate(drive, tmp_path):
    driver = drive("sine", model="knn")

    def offered():
        buttons = driver.workspace.player.findChildren(QAbstractButton)
        actions = driver.window.commands.groups["Training"]
        menu = QMenu()
        driver.window.commands.export.fill_menu(menu)
        gif = next(each for each in menu.actions() if each.text() == "Save an animation")
        playing = any(each.isVisible() for each in (*buttons, driver.workspace.player.timeline))
        return {playing, any(each.isEnabled() for each in actions), gif.isEnabled()}

    assert offered() == {False}
    assert [name for name, row in driver.workspace.model.rows.items() if row.isVisible()] == [
        "n_neighbors"
    ]
    loss, reading = driver.panel("loss"), driver.run_state.reading
    assert not loss.chart.isVisible()
    wanted = [reading.training_loss, reading.validation_loss]
    assert [float(bar.text) for bar in loss.bars.bars] == pytest.approx(wanted, abs=5e-4)
    with pytest.raises(InputError, match="no steps to animate"):
        write_figure(driver.document.snapshot(), tmp_path / "run.gif", "canvas", (640, 400))
    driver.document.set(model="tree")
    driver.settle()
    assert offered() == {True} and loss.chart.isVisible()


def test_many_points_show_the_new_model_at_once_and_are_judged_in_slices(drive, qtbot, monkeypatch):
    driver, costs = drive(Scene.example("moons").changed(size=3000)), []
    predict = NeighboursModel.predict

    def counting(model, x):
        costs.append(len(x) * model.cost_per_place)
        return predict(model, x)

    monkeypatch.setattr(NeighboursModel, "predict", counting)
    driver.document.set(model="knn", n_neighbors=3)
    driver.document.set(n_neighbors=9)
    assert driver.run_state.provisional and driver.frame.model.k == 9
    driver.canvas.grab()
    qtbot.waitUntil(lambda: not driver.run_state.provisional, timeout=20_000)
    assert driver.frame.model.k == 9
    qtbot.waitUntil(lambda: "of 2,400 training points" in driver.sentence)
    driver.document.set(threshold=0.3)
    assert not driver.run_state.provisional
    assert max(costs) <= COST_AT_ONCE
    whole = predict(driver.frame.model, driver.scene.data.points.x)
    assert np.array_equal(driver.run_state.evaluation.prediction.outputs, whole.outputs)
