"""The limits' and pruning's sliders, and bad input, through the window."""

import numpy as np
import pytest
from PySide6.QtTest import QTest

from tests.gui.driver import LEFT, PLAIN, pixels_of
from tests.gui.legibility import faults


def visit_all(driver):
    """Use every view of the tree. The fixture fails the test if any of them raises or warns."""
    middle = driver.canvas.context().viewport.rect.center()
    driver.key("X")
    driver.hover(middle, on=driver.canvas)
    for name in ("explain", "splits", "tree"):
        panel = driver.panel(name)
        if name == "splits":
            chart = panel.charts[0]
            driver.click(chart.mapping.rect.center(), on=chart)
            assert "nan" not in panel.readout.text() and "inf" not in panel.readout.text()
        driver.window.grab()
    return panel.diagram


@pytest.mark.parametrize(
    ("name", "shares"),
    [
        ("max_depth", (0.25, 0.08)),
        ("min_samples_leaf", (0.4, 0.9)),
        ("min_samples_split", (0.6, 0.9)),
        ("min_weight_fraction_leaf", (0.4, 0.9)),
        ("max_leaf_nodes", (0.4, 0.1)),
        ("max_features", (0.0, 1.0)),
        ("prune_p", (0.5, 1.0)),
        ("ccp_alpha", (0.55, 0.8)),
    ],
)
def test_each_slider_changes_the_picture_while_it_moves(drive, name, shares):
    driver = drive("moons", size=(1280, 1100), model="tree", max_depth=None, noise=0.35)
    driver.finish()
    driver.press("More…", driver.workspace.model)
    slider, diagram = driver.control(name).slider, driver.panel("tree").diagram
    QTest.mousePress(slider, LEFT, PLAIN, slider.place(slider.handle_share()).toPoint())
    for share in shares:
        before = [pixels_of(each) for each in (driver.canvas, diagram)]
        QTest.mouseMove(slider, slider.place(share).toPoint())
        driver.settle()
        assert driver.document.in_gesture
        assert (before[0] != pixels_of(driver.canvas)).any()
        assert (before[1] != pixels_of(diagram)).any()
    QTest.mouseRelease(slider, LEFT, PLAIN, slider.place(shares[-1]).toPoint())
    driver.key("Ctrl+Z")
    assert driver.frame.model.leaves == 21


def test_balancing_the_classes_gives_the_root_equal_shares(drive):
    driver = drive("unbalanced", size=(1280, 1100), model="tree")
    driver.press("More…", driver.workspace.model)
    driver.control("balance_leaves").box.click()
    diagram = driver.panel("tree").diagram
    assert diagram.node_painter.texts.measures(diagram.tree.node(0)) == "Gini 0.500 · 160"


@pytest.mark.parametrize(
    ("pruning", "named"), [({"prune_p": 0.01}, "p = "), ({"ccp_alpha": 0.02}, "α = ")]
)
def test_pruning_plays_as_steps(drive, pruning, named):
    driver = drive("moons", model="tree", max_depth=None, noise=0.35, **pruning)
    diagram = driver.panel("tree").diagram
    driver.player.go_to(20)
    driver.settle()
    while not driver.frame.converged:
        before = len(diagram.boxes)
        driver.key("PgDown")
        driver.settle()
        assert driver.sentence.startswith("Pruned") and named in driver.sentence
        assert len(diagram.boxes) < before
    assert "pruned" in diagram.node_painter.texts.in_full(diagram.tree.node(driver.frame.node))
    visit_all(driver)


def test_contradictory_labels_at_one_spot(grown):
    driver = grown([[1, 1]] * 4, [0, 1, 0, 1])
    assert "all at one spot" in driver.sentence
    assert "all at one spot" in driver.panel("splits").readout.text()
    visit_all(driver)


def test_neighbouring_floats(grown):
    driver = grown([1.0, np.nextafter(1, 2), np.nextafter(np.nextafter(1, 2), 2)], [0, 1, 0])
    diagram = visit_all(driver)
    tests = {diagram.node_painter.texts.title(n) for n in diagram.tree.nodes if not n.is_leaf}
    assert len(tests) == 2 and driver.frame.cost == 0


@pytest.mark.parametrize("classes", [("a", "b"), ()])
def test_huge_values(grown, classes):
    x = [[-1.7e308, 0], [1e308, 1], [1.7e308, 1e300]]
    driver = grown(x, [0, 1, 0] if classes else [-1e300, 1e300, 0], classes=classes)
    assert len(visit_all(driver).boxes) == 5
    driver.panel("splits")
    driver.player.play()
    driver.play(10)
    driver.window.grab()
    driver.key("C")
    driver.click(driver.canvas.context().viewport.rect.center(), on=driver.canvas)
    assert len(driver.scene.value("cuts")) == 1


def test_a_tree_deeper_than_pythons_stack(grown):
    driver = grown(range(1200), [0, 1] * 600, max_depth=None)
    diagram = visit_all(driver)
    assert len(diagram.boxes) == 2399
    assert all(diagram.rect().contains(box.toRect()) for box in diagram.boxes.values())
    assert len(driver.panel("explain").tests.rows) > 500
    driver.panel("tree")
    diagram.zoom_by(1e6)
    diagram.grab()


@pytest.mark.parametrize(
    ("limit", "named"),
    [
        ({"min_samples_leaf": 3}, "Fewest points in a leaf"),
        ({"min_samples_split": 6}, "Fewest points to split"),
        ({"min_weight_fraction_leaf": 0.5}, "Least weight in a leaf"),
    ],
)
def test_a_limit_that_allows_no_split_is_named(grown, limit, named):
    driver = grown(range(5), [0, 0, 1, 1, 1], **limit)
    diagram = visit_all(driver)
    assert named in driver.sentence
    assert named in diagram.node_painter.texts.in_full(diagram.tree.node(0))
    assert named in driver.panel("splits").readout.toolTip()


def test_no_points_and_a_change_of_model(drive):
    driver = drive("empty", model="tree")
    visit_all(driver)
    driver.key("C")
    driver.click((1, 1))
    visit_all(driver)
    driver.key("C")
    driver.panel("splits")
    driver.press("Logistic regression")
    driver.hover((0, 0))
    driver.window.grab()
    assert driver.selection.tool == "place"


@pytest.mark.parametrize("presenting", [False, True])
def test_ten_classes_with_long_names(grown, presenting):
    classes = tuple(f"<b>a class with a very long name indeed, {n}" for n in range(10))
    columns = ("the first measurement, taken in the morning", "the second one, taken at night")
    x = np.random.default_rng(0).normal(size=(100, 2))
    driver = grown(x, np.arange(100) % 10, classes, columns, presenting=presenting, dark=True)
    driver.key("X")
    driver.hover((0, 0))
    views = ("Diagram", "SearchChart", "Readout", "Tests", "Leaf")
    for name in ("explain", "splits", "tree"):
        driver.panel(name)
        found = faults(driver.window, 12, may_shorten=True)
        assert not [each for each in found if any(f"in {view}" in each for view in views)]
