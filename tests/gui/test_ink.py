"""The pen, the highlighter, their eraser, and the switch of the trail."""

import numpy as np
import pytest

from engine.base.errors import InputError
from engine.files import scene_file
from engine.training import ink
from tests.gui.driver import RIGHT, pixels_of
from tests.gui.export.test_figures import exported

RED = (0xE0, 0x16, 0x2B)


def test_ink_follows_zoom_and_touches_no_point(drive):
    driver = drive("empty")
    scene = driver.scene
    driver.key("G")
    driver.key("D")
    driver.drag((-1.7, 0.3), (0.1, 0.3), (1.7, 0.3))
    (stroke,) = driver.document.view.ink
    assert np.array(stroke.points) == pytest.approx(
        np.array([(-1.7, 0.3), (0.1, 0.3), (1.7, 0.3)]), abs=0.03
    )
    x, y = stroke.points[0]
    before = driver.pixel(x + 0.5, y)
    driver.canvas.zoom(2)
    assert driver.pixel(x + 0.5, y) != before
    assert driver.colour_at(x + 0.5, y) == pytest.approx(RED, abs=40)
    assert driver.scene is scene
    driver.key("D")
    assert driver.selection.tool == "place"


def test_a_sweep_of_the_eraser_is_one_undo_that_leaves_training_alone(drive):
    driver = drive()
    for key, y in (("D", 0), ("L", 0.5)):
        driver.key(key)
        driver.drag((-1, y), (1, y))
    drawn = driver.document.view.ink
    assert [(each.tool, each.colour) for each in drawn] == [
        ("pen", "red"),
        ("highlighter", "yellow"),
    ]
    driver.key("Shift+E")
    driver.drag((0, -0.4), (0, 0.2), (0, 0.9))  # between the strokes' own points
    assert driver.document.view.ink == ()
    driver.player.go_to(7)
    driver.key("Ctrl+Z")
    assert (driver.document.view.ink, driver.frame.step) == (drawn, 7)
    points = len(driver.scene.data.y)
    driver.click((0, 0), RIGHT)
    assert (driver.document.view.ink, len(driver.scene.data.y)) == (drawn[1:], points)
    driver.key("Shift+D")
    assert driver.document.view.ink == ()
    for key in ("Ctrl+Z", "Ctrl+Z", "Ctrl+Y"):
        driver.key(key)
    assert driver.document.view.ink == drawn[1:]


def test_ink_is_saved_and_exported(drive):
    driver = drive()
    assert b'"ink"' not in scene_file.encode(driver.document.snapshot())
    driver.choose(driver.workspace.top_bar.menu, "Ink", "Colour of the pen", "Green")
    driver.key("D")
    driver.drag((-1, 0), (1, 0.5))
    saved = scene_file.encode(driver.document.snapshot())
    assert scene_file.decode(saved).view.ink == driver.document.view.ink
    assert b"#08863a" in exported(scene_file.decode(saved), "canvas", ".svg")
    with pytest.raises(InputError):
        scene_file.decode(saved.replace(b'"green"', b'"plaid"'))


def test_other_axes_take_the_ink_away_until_undone(drive):
    driver = drive("iris")
    driver.key("D")
    driver.click((3, 1))
    driver.document.edit_data(driver.scene.data.with_axes((0, 1)), "axes")
    assert driver.document.view.ink == ()
    driver.key("Ctrl+Z")
    assert len(driver.document.view.ink) == 1


def test_ink_stays_within_what_a_file_holds(drive, monkeypatch):
    monkeypatch.setattr("gui.canvas.tools.pen.LONGEST_STROKE", 3)
    driver = drive("empty")
    driver.key("D")
    driver.drag(*((x, 0) for x in range(5)))
    first, second = driver.document.view.ink
    assert (len(first.points), first.points[-1]) == (3, second.points[0])
    driver.document.edit_ink((first,) * ink.MOST_STROKES, "drawing")
    driver.click((0, 2))
    assert (len(driver.document.view.ink), "at most 500" in driver.notice) == (500, True)


def test_the_trail_can_be_switched_off(drive, monkeypatch):
    driver = drive()
    driver.player.go_to(100)
    driver.settle()
    with_trail = pixels_of(driver.canvas)
    driver.choose(driver.button("Show"), "Trail of old boundaries")
    without = pixels_of(driver.canvas)
    assert (with_trail != without).any()
    monkeypatch.setattr("engine.training.run.Run.trail", lambda run, frame: [])
    driver.choose(driver.button("Show"), "Trail of old boundaries")
    assert (pixels_of(driver.canvas) == without).all()
