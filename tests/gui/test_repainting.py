"""The window paints only what has changed, and must look as if it had painted everything."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QRect

from engine.data.points import Set
from gui.canvas.layer_cache import LayerCache
from gui.canvas.layers.layer import Layer
from tests.gui.driver import pixels_of


@pytest.mark.parametrize("size", [1500, 25_000])
def test_markers_that_an_edit_redraws_look_as_if_all_were_drawn_anew(drive, size):
    driver = drive("moons", size=(900, 600))
    driver.document.set(size=size)
    driver.key("H")
    edits = (
        lambda: driver.click((-1.2, -0.8)),
        lambda: driver.drag((-1.2, -0.8), (0, 0.9), (2.2, 1.5)),
        lambda: driver.document.edit_data(driver.scene.data.relabelled(7, 1), "relabelling"),
        lambda: driver.document.edit_data(driver.scene.data.reassigned(9, Set.VALIDATION), "move"),
        lambda: driver.document.edit_data(driver.scene.data.removed(np.arange(5, 9)), "erasing"),
    )
    driver.settle()
    pictures = [pixels_of(driver.canvas)]
    for edit in edits:
        edit()
        driver.settle()
        pictures.append(pixels_of(driver.canvas))
    assert (pictures[0] != pictures[-1]).any()
    for layer in driver.canvas.findChildren(Layer):
        layer.sheet = LayerCache()
    assert (pixels_of(driver.canvas) == pictures[-1]).all()


@pytest.mark.parametrize("name", ["three-classes", "hills", "tumours"])
def test_the_screen_keeps_up_with_the_axes_and_the_legend(drive, name):
    """`grab` paints everything, so this looks at what the window has really been asked to paint."""
    driver = drive(name)
    document, canvas = driver.document, driver.canvas
    acts = [
        lambda: driver.hover(QPoint(200, 200), on=canvas),
        lambda: canvas.zoom(1.7),
        lambda: document.set(validation=0.0),
        lambda: document.set(model="tree"),
        lambda: document.edit_data(replace(driver.scene.data, target="another"), "renaming"),
    ]
    if name == "three-classes":
        acts.append(lambda: document.set_option("canvas.overlay", "bayes"))
    for act in acts:
        act()
        driver.settle()
        box = QRect(canvas.mapTo(driver.window, QPoint()), canvas.size())
        screen = driver.window.screen().grabWindow(driver.window.winId(), *box.getRect()).toImage()
        assert screen == canvas.grab().toImage().convertToFormat(screen.format())


def test_every_view_shows_the_step_of_the_canvas_in_every_frame(drive):
    driver = drive("moons")
    driver.document.set_option("speed.step", "300")
    key, weights = driver.panel("loss").key, driver.panel("weights").bars
    driver.player.play()
    for _ in range(12):
        driver.player.advance(1 / 60)
        assert key.entries[0][1] == f"training {driver.run_state.reading[1]:.3f}"
        assert np.allclose(weights.weights, driver.frame.model.weights)
        assert f"{driver.frame.cost:.4g}" in driver.sentence


@pytest.mark.parametrize("size", [150, 2500])
def test_panels_follow_a_click_by_themselves(drive, qtbot, size):
    driver = drive("moons")
    driver.document.set(size=size)
    driver.finish()
    key = driver.panel("loss").key
    before = key.entries
    driver.click((2, -0.5))
    qtbot.waitUntil(lambda: key.entries != before)
