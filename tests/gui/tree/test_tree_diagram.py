"""The diagram: what it says, how it links to the canvas, and how it copes with large trees."""

from itertools import combinations

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QColor, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from engine.training.scene import Scene
from tests.gui.driver import LEFT, pixels_of
from tests.gui.legibility import faults, texts


def said(driver, widget):
    driver.settle()
    return [text.words.strip() for text in texts(driver.window) if text.widget is widget]


def focus_pixels(driver, widget):
    focus = QColor(driver.app.theme.colours.focus).getRgb()[:3]
    return np.argwhere(np.abs(pixels_of(widget) - focus).sum(axis=2) < 30)


def test_iris_shows_tests_impurities_predictions_and_reasons(iris):
    words = said(iris, iris.panel("tree").diagram)
    assert set(words) == {
        *("petal length ≤ 2.45", "Gini 0.667 · 150", "petal width ≤ 1.75", "Gini 0.500 · 100"),
        *("setosa", "100%", "Gini 0.000 · 50", "pure", "versicolor", "91%", "Gini 0.168 · 54"),
        *("virginica", "98%", "Gini 0.043 · 46", "depth limit", "yes", "no"),
    }
    iris.document.set_option("panels.enlarged", "tree")
    assert {"90.7%", "9.3%"} <= set(said(iris, iris.panel("tree").diagram))


def test_neighbours_make_room_for_a_leafs_words(drive):
    driver = drive("iris", model="tree", max_depth=3)
    driver.finish()
    assert "setosa" in said(driver, driver.panel("tree").diagram)
    driver = drive("steps")
    driver.finish()
    diagram = driver.panel("tree").diagram
    means = {f"{n.prediction:.3g}".replace("-", "−") for n in diagram.tree.nodes if n.is_leaf}
    assert len(means) == 8 and means <= set(said(driver, diagram))
    assert not any(a.intersects(b) for a, b in combinations(diagram.boxes.values(), 2))


def test_cards_kept_from_earlier_steps_look_like_new_ones(drive):
    stepped, solved = (drive("moons", model="tree", max_depth=4, ccp_alpha=0.02) for _ in range(2))
    solved.player.finish()
    solved.settle()
    diagram = stepped.panel("tree").diagram
    stepped.window.activateWindow()
    for _ in range(solved.frame.step):
        stepped.key("PgDown")
        stepped.settle()
        pixels_of(diagram)
    assert stepped.frame.step == solved.frame.step and stepped.frame.pruned
    assert np.array_equal(pixels_of(diagram), pixels_of(solved.panel("tree").diagram))


def test_it_grows_a_split_at_each_step(iris):
    diagram = iris.panel("tree").diagram
    iris.key("Home")
    for nodes in (1, 3, 5):
        iris.settle()
        assert len(diagram.boxes) == nodes
        iris.key("PgDown")


def test_pointing_at_a_node_lights_its_rectangle_and_points(iris):
    diagram = iris.panel("tree").diagram
    assert not len(focus_pixels(iris, iris.canvas))
    iris.hover(diagram.boxes[3].center(), on=diagram)
    length, width = iris.scene.data.points.x.T
    assert list(iris.selection.lit(iris.run_state)) == list(
        np.flatnonzero((length > 2) & (width < 1.75))
    )
    top, left = focus_pixels(iris, iris.canvas).min(axis=0)
    assert (iris.pixel(2.45, 1.75) - QPoint(left, top)).manhattanLength() <= 3
    iris.hover((5, 1))
    assert iris.selection.lit(iris.run_state) is None


def test_pointing_at_the_canvas_lights_the_path(iris):
    diagram = iris.panel("tree").diagram
    for place, leaf in (((6.5, 2.4), 4), ((1.2, 2), 1)):
        iris.hover(place)
        lowest = focus_pixels(iris, diagram)[-1]
        assert diagram.node_at(QPointF(lowest[1], lowest[0])) == leaf


def test_folding_by_mouse_keys_and_menu(iris):
    diagram = iris.panel("tree").diagram
    QTest.mouseDClick(diagram, LEFT, pos=diagram.boxes[2].center().toPoint())
    assert set(diagram.boxes) == {0, 1, 2}
    iris.click(diagram.drawing().handle(2).center(), on=diagram)
    assert len(diagram.boxes) == 5
    diagram.setFocus()
    for key in ("Down", "Right", "Return"):
        iris.key(key)
    assert iris.selection.node == 2 and len(diagram.boxes) == 3
    iris.press("All", iris.panel("tree"))
    assert len(diagram.boxes) == 5
    iris.choose(iris.workspace.panels.hosts[-1].menu_button, "Fold below depth 1")
    assert len(diagram.boxes) == 3 and iris.frame.model.leaves == 3


def test_500_leaves_drop_text_and_zoom_brings_it_back(drive):
    driver = drive(
        Scene.example("moons").changed(size=2400, noise=0.8), model="tree", max_depth=None
    )
    driver.finish()
    diagram = driver.panel("tree").diagram
    assert driver.frame.model.leaves >= 500
    assert all(diagram.rect().contains(box.toRect()) for box in diagram.boxes.values())
    assert 1 <= len(said(driver, diagram)) < 10

    leaf = max(diagram.boxes, key=lambda id: driver.frame.model.node(id).depth)
    for _ in range(12):
        at = diagram.boxes[leaf].center()
        modifiers, phase = Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase
        turn = (QPoint(), QPoint(0, 360), Qt.MouseButton.NoButton, modifiers, phase, False)
        QApplication.sendEvent(diagram, QWheelEvent(at, at, *turn))
    assert diagram.rect().contains(diagram.boxes[leaf].center().toPoint())
    assert f"Gini 0.000 · {driver.frame.model.node(leaf).samples}" in said(driver, diagram)
    assert {round(t.pixels) for t in texts(driver.window) if t.widget is diagram} == {12}

    before = diagram.boxes[leaf].center()
    driver.drag(QPoint(100, 60), QPoint(130, 100), on=diagram)
    assert diagram.boxes[leaf].center() - before == QPointF(30, 40)
    assert driver.selection.node is None


@pytest.mark.parametrize("example", ["five-classes", "hills"])
def test_no_node_overlaps_another_at_any_zoom(drive, example):
    driver = drive(example, model="tree", max_depth=6)
    driver.finish()
    diagram = driver.panel("tree").diagram
    diagram.setFocus()
    bounds = driver.document.bounds
    for _ in range(6):
        assert not any(a.intersects(b) for a, b in combinations(diagram.boxes.values(), 2))
        driver.key("+")
    assert diagram.zoom > 1 and driver.document.bounds == bounds


def test_noisy_moons_without_a_limit_are_legible(drive):
    driver = drive("moons", model="tree", max_depth=None, noise=0.35)
    driver.finish()
    words = said(driver, driver.panel("tree").diagram)
    assert sum("≤" in each for each in words) >= 3
    assert not [each for each in faults(driver.window, 12) if "Diagram" in each]


def test_a_regression_leaf_shows_its_mean(grown):
    driver = grown([0, 1, 2, 3], [1, 2, 10, 14], classes=(), max_depth=1)
    words = said(driver, driver.panel("tree").diagram)
    assert {"1.5", "12", "MSE 0.250 · 2", "MSE 4.000 · 2"} <= set(words)


def test_leaves_follow_the_decision_rule(grown):
    driver = grown([0, 0, 0, 1], [0, 0, 1, 1])
    assert "a" in said(driver, driver.panel("tree").diagram)
    driver.document.set(threshold=0.2)
    assert "a" not in said(driver, driver.panel("tree").diagram)


def test_a_leafs_reason_never_takes_the_place_of_an_answer(drive):
    driver = drive("iris", model="tree", max_depth=3)
    driver.finish()
    words = list(said(driver, driver.panel("tree").diagram))
    assert words.count("yes") == words.count("no") >= 2
