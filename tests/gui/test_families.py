"""The contract that every family keeps in the window."""

from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from engine.data.column_types import DATE, ColumnType
from engine.data.dataset import Dataset
from engine.files import scene_file
from engine.models.families import FAMILIES, KINDS
from engine.training.scene import Scene
from engine.training.snapshot import Snapshot
from gui.export.figure import write_figure
from gui.models.views import VIEWS
from gui.presenting.presentation_view import PresentationView
from gui.state.selection import PointerTarget
from gui.workspace.catalogue import OVERLAY, overlays_for, panels_for
from tests.gui.driver import pixels_of
from tests.gui.legibility import faults

each_kind = pytest.mark.parametrize("kind", KINDS, ids=lambda kind: f"{kind.name}-{kind.task}")


@pytest.fixture
def driver(drive, kind):
    return drive("blobs" if kind.task == "classify" else "sine", model=kind.name)


def outputs(state):
    return state.evaluation.prediction.outputs


def test_every_family_has_one_view():
    assert [view.family for view in VIEWS] == list(FAMILIES)


@each_kind
def test_it_plays_follows_an_edit_undoes_saves_and_presents(driver, tmp_path):
    at_start, stepless = pixels_of(driver.canvas), driver.run_state.run.schedule.stepless
    assert driver.workspace.player.play.isVisible() != stepless
    driver.key("Space")
    driver.play(150)
    driver.player.pause()
    driver.settle()
    assert (driver.frame.step == 0) == stepless
    assert np.array_equal(pixels_of(driver.canvas), at_start) == stepless

    driver.finish()
    before = driver.run_state
    left, right, bottom, top = driver.document.bounds
    driver.click((0.97 * left + 0.03 * right, 0.03 * bottom + 0.97 * top))
    driver.settle()
    assert driver.run_state.finished
    assert len(driver.scene.data.points) == len(before.scene.data.points) + 1
    driver.key("Ctrl+Z")
    driver.settle()
    assert np.array_equal(outputs(driver.run_state), outputs(before))

    scene_file.save(driver.document.snapshot(), tmp_path / "scene.blab")
    saved = scene_file.load(tmp_path / "scene.blab")
    assert np.array_equal(outputs(saved.resume()), outputs(before))
    write_figure(saved, tmp_path / "canvas.png", "canvas", (640, 400))
    with Image.open(tmp_path / "canvas.png") as figure:
        assert figure.size == (640, 400) and len(figure.getcolors(2**20)) > 100

    driver.key("F5")
    driver.settle()
    assert isinstance(driver.workspace, PresentationView)
    assert driver.sentence.endswith(".")
    assert driver.workspace.panels.hosts[0].panel.isVisible()


@each_kind
def test_every_panel_and_overlay_shows_it_with_points_and_without(driver):
    driver.finish()
    for name in panels_for(driver.scene):
        if name not in ("complexity", "paths"):  # many fits; the engine's contract covers that
            assert driver.panel(name).isVisible()
            assert faults(driver.window) == [], name
    driver.window.commands.clear.trigger()
    for name in panels_for(driver.scene):
        assert driver.panel(name).grab().width() > 0
    for name in overlays_for(driver.scene):
        driver.document.set_option(OVERLAY.name, name)
        driver.settle()
        assert driver.canvas.grab().width() > 0
    assert driver.sentence.startswith("There are no points")


@pytest.mark.thorough
@pytest.mark.parametrize("axes", [(0,), (1, 0)], ids=["text", "date-and-text"])
@each_kind
def test_every_panel_shows_it_with_text_and_dates_beside_a_pinned_model(drive, kind, axes):
    random = np.random.default_rng(0)
    sky, day = np.arange(60) % 3, random.integers(19_000, 19_900, 60)
    y = (sky == 1) + (day - 19_000) / 900 + random.normal(0, 0.3, 60)
    y, classes = (y > 0.8, ("stay", "go")) if kind.task == "classify" else (y, ())
    data = Dataset.of(np.column_stack([sky, day]), y, classes, ("sky", "day"), axes)
    data = replace(data, types=(ColumnType(("cloud", "rain", "sun")), DATE))
    driver = drive()
    driver.document.open(Snapshot(Scene.of(data)), "opening")
    driver.finish()
    driver.document.pin()
    driver.document.set(model=kind.name)
    driver.finish()
    driver.app.selection.take_tool("explain")
    driver.app.selection.ask_about(PointerTarget(place=driver.scene.data.points.x[0]))
    for name in panels_for(driver.scene):
        if name not in ("complexity", "paths", "wall"):
            assert driver.panel(name).grab().width() > 0
    for name in overlays_for(driver.scene):
        driver.document.set_option(OVERLAY.name, name)
        driver.settle()
        assert driver.canvas.grab().width() > 0
