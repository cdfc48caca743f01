"""Forests and boosting in the window."""

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QVariantAnimation

from engine.data.points import Set
from gui.export.figure import write_figure
from gui.models.ensembles.common import CHOSEN, SIZED
from gui.models.ensembles.layers import MemberLayer
from gui.models.ensembles.points import WeightedPointsLayer
from gui.models.ensembles.refits import ForestRefitsLayer
from gui.state.selection import PointerTarget
from gui.workspace.catalogue import OVERLAY, panels_for
from tests.gui.driver import pixels_of
from tests.gui.legibility import faults, texts


def at_step(driver, step):
    driver.player.go_to(step)
    driver.settle()
    return driver


def layer(driver, kind):
    return driver.canvas.findChild(kind)


def written(driver):
    return [each.words for each in texts(driver.window)]


def test_a_step_flashes_its_tree_and_shows_its_sample(drive):
    driver = at_step(drive("moons", model="forest"), 2)
    driver.key("Right")
    assert layer(driver, MemberLayer).flash.state() == QVariantAnimation.State.Running
    driver.settle()
    draws = layer(driver, WeightedPointsLayer).areas(driver.run_state)
    assert draws.sum() == 120
    assert f"Tree 3 drew 120 points: {(draws > 1).sum()} more than once, " in driver.sentence
    assert f"{(draws == 0).sum()} never" in driver.sentence
    sized = pixels_of(driver.canvas)
    driver.document.set_option(SIZED.name, False)
    driver.settle()
    assert not np.array_equal(pixels_of(driver.canvas), sized)
    assert "usual" in written(driver)
    assert "1 tree/s" in driver.player.speed.domain.options.values()


def test_pointing_shows_a_member_alone_and_a_click_opens_it(drive):
    driver = at_step(drive("moons", model="forest"), 6)
    grid, before = driver.panel("members").grid, pixels_of(driver.canvas)
    driver.hover(grid.box(3).center(), on=grid)
    assert "Tree 4 alone" in written(driver)
    assert not np.array_equal(pixels_of(driver.canvas), before)
    driver.click(grid.box(3).center(), on=grid)
    driver.settle()
    assert driver.document.option(CHOSEN) == 4 and not grid.isVisible()

    panel, x = driver.panel("tree"), driver.scene.data.points.x
    tree, member = panel.inner.diagram.tree, driver.frame.model.tree(3)
    assert np.array_equal(tree.predict(x).outputs, member.answers(x)[0])
    assert "Be the algorithm" not in written(driver)
    driver.hover(panel.inner.diagram.boxes[1].center(), on=panel.inner.diagram)
    training = driver.scene.data.members(Set.TRAINING)
    lit = driver.app.selection.lit(driver.run_state)
    assert np.array_equal(lit, training[tree.inside(1, x[training])])
    best = driver.panel("splits").inner.inspected.search.best
    assert (best.feature, best.threshold) == (tree.node(0).feature, tree.node(0).threshold)
    driver.press("›", driver.panel("splits"))
    assert driver.document.option(CHOSEN) == 5


def test_the_keyboard_turns_pages_and_opens_a_member(drive):
    driver = drive("moons", model="adaboost", n_estimators=100)
    driver.finish()
    panel = driver.panel("members")
    assert panel.grid.page.start == 0 and panel.later.isEnabled()
    driver.press("›", panel)
    first = panel.grid.page.start
    panel.grid.setFocus()
    for key in ("Right", "Right", "Return"):
        driver.key(key)
    assert first > 0 and driver.document.option(CHOSEN) == first + 2


def test_the_out_of_bag_curve_needs_the_bootstrap(drive):
    driver = at_step(drive("moons", model="forest"), 9)
    driver.document.set_option("curves.measure", "error")
    panel = driver.panel("loss")
    assert panel.third_key == f"out-of-bag {driver.frame.measured.out_of_bag_error:.1%}"
    assert len(panel.third.xData) == 10
    driver.document.set(bootstrap=False)
    driver.settle()
    assert not panel.third_key and not panel.third.isVisible()


@pytest.mark.parametrize("model", ["forest", "boosting", "adaboost"])
def test_explain_shows_each_trees_part(drive, model):
    driver, place = at_step(drive("moons", model=model), 7), np.array([0.6, 0.2])
    panel = driver.panel("explain")
    driver.app.selection.ask_about(PointerTarget(place=place))
    driver.settle()
    tally, prediction = panel.votes.tally, driver.frame.model.predict(place[np.newaxis])
    assert len(tally.amounts) == 7 and faults(driver.window) == []
    if model == "boosting":
        z = driver.frame.model.start[0] + tally.amounts.sum()
        assert z == pytest.approx(prediction.scores[1, 0])
        assert f"σ(z) = {prediction.outputs[1, 0]:.1%}" in panel.answer.text()
    else:
        votes = np.bincount(tally.picks, tally.amounts, 2) / (7 if model == "forest" else 1)
        assert np.allclose(votes, prediction.scores[:, 0])


@pytest.mark.thorough
def test_refits_follow_the_step_and_their_variance_falls(drive):
    driver = at_step(drive("moons", model="forest", n_estimators=20), 20)
    driver.document.set_option(OVERLAY.name, "refits")
    driver.settle()
    step, one, many = layer(driver, ForestRefitsLayer).variances
    assert step == 20 and many < 0.6 * one
    assert layer(at_step(driver, 1), ForestRefitsLayer).variances == (1, one, one)


def test_the_next_tree_is_fitted_to_the_residuals_of_the_sum(drive):
    driver = at_step(drive("sine", model="boosting"), 3)
    panel, training = driver.panel("next-tree"), driver.run_state.evaluation.of(Set.TRAINING)
    assert np.allclose(panel.chart.places[:, 1], training.residuals)
    assert panel.note.text().startswith("Tree 4 fits these residuals.")
    assert driver.panel("tree").inner.diagram.tree.regression


def test_overfitted_boosting_offers_to_stop_at_its_best(drive):
    driver = drive("moons", model="boosting", rate=0.5, noise=0.35, validation=0.5)
    driver.finish()
    best = driver.run_state.run.curve.best.step
    assert len(driver.panel("loss").best) == 1
    driver.press(f"Stop at {best}")
    driver.settle()
    assert driver.run_state.finished and driver.frame.step == best < 50


def test_the_learning_rates_of_two_families_do_not_mix(drive):
    driver = drive("moons", model="boosting", rate=0.5)
    driver.pick_model("Logistic regression")
    assert driver.scene.value("rate") is None
    driver.document.undo()
    assert driver.scene.value("rate") == 0.5


def test_an_animation_has_a_frame_for_each_tree(drive, tmp_path):
    driver = drive("moons", model="forest", n_estimators=3)
    driver.finish()
    write_figure(driver.document.snapshot(), tmp_path / "forest.gif", "canvas", (320, 240))
    with Image.open(tmp_path / "forest.gif") as animation:
        assert animation.n_frames == 4


@pytest.mark.thorough
@pytest.mark.parametrize("model", ["forest", "boosting", "adaboost"])
@pytest.mark.parametrize("axes", [(0,), (0, 1, 2, 3)])
def test_the_panels_take_any_number_of_features(drive, model, axes):
    driver = drive("iris", model=model)
    driver.document.edit_data(driver.scene.data.with_axes(axes), "changing the axes")
    at_step(driver, 4).document.set_option("members.alone", True)
    for name in {"members", "next-tree", "tree", "splits"} & set(panels_for(driver.scene)):
        assert driver.panel(name).isVisible()
        assert faults(driver.window) == [], name
