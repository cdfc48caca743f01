"""What a lecturer shows with the canvas and the controls, and input that must break nothing."""

import re

import numpy as np
import pytest
from PySide6.QtWidgets import QWidget

from engine.data.dataset import Dataset
from engine.data.points import Set
from engine.models.linear import StartWeights
from engine.training.scene import Scene
from gui.workspace.examples import example_scene
from tests.gui.driver import pixels_of


def errors(driver):
    return driver.run_state.evaluation.of(Set.TRAINING).errors


@pytest.mark.parametrize(
    ("model", "broken"),
    [("Linear regression", True), ("Softmax", False), ("Logistic regression", False)],
)
def test_a_far_tumour_breaks_only_the_line(drive, model, broken):
    driver = drive("tumours", size=(1400, 1100))
    driver.pick_model(model)
    driver.finish()
    assert errors(driver) == 0
    driver.document.look_at((0, 16, -0.3, 1.3))
    driver.drag((4.9, 1), (6, 1), (15, 1))
    driver.settle()
    assert driver.scene.data.points.x.max() > 14
    assert (errors(driver) > 0) == broken


def test_too_high_a_rate_oscillates_and_says_so(drive):
    driver = drive("moons")
    driver.type_into(driver.control("rate").field, "100")
    said = []
    for _ in range(6):
        driver.key("PgDown")
        said.append(driver.sentence)
    assert any("the rate is too high, so the weights oscillate" in each for each in said)


def test_balancing_wins_the_rare_class_more_ground(drive):
    driver = drive("unbalanced", size=(1400, 1100))
    driver.finish()
    rare = driver.scene.data.points.class_counts.argmin()
    before = (driver.run_state.evaluation.decisions == rare).sum()
    driver.press("More…", driver.control("degree").parentWidget())
    driver.control("balance_classes").box.click()
    driver.settle()
    assert (driver.run_state.evaluation.decisions == rare).sum() > before


def spaced_points():
    x = np.array([(a, b) for a in range(4) for b in range(3)], dtype=float)
    return Scene.of(Dataset.of(x, (x[:, 0] > 1).astype(int), ("A", "B"))).changed(validation=0.0)


def test_the_batch_lights_up(drive):
    driver = drive(spaced_points(), optimizer="mini-batch", batch_size=4, rate=1e-6)
    driver.key("PgDown")
    driver.settle()
    batch = driver.run_state.run.trainer.batch(driver.frame)
    x, y = np.rint(driver.canvas.context().placed.pixels).astype(int).T
    red, _, blue = pixels_of(driver.canvas)[y, x + 8].T
    assert np.flatnonzero(blue - red > 25).tolist() == sorted(batch)
    assert "a batch of 4 points" in driver.sentence


def test_a_points_disc_grows_with_its_loss(drive):
    driver = drive(spaced_points(), weights=StartWeights.in_data_units([-12, 4, 0]))
    driver.document.set_option("canvas.overlay", "loss-sizes")
    driver.settle()
    x, y = np.rint(driver.canvas.context().placed.pixels).astype(int).T
    picture = pixels_of(driver.canvas)
    differs = np.abs(picture[y + 22, x] - picture[y + 55, x]).max(axis=1) > 8
    # The points at x₁ = 2 have loss 4; no other has more than ln 2.
    assert differs[[1, 4, 7, 10]].tolist() == [False, False, True, False]


def three_points():
    data = Dataset.of(np.array([(0.0, 0), (1, 2), (2, 1)]), np.array([0, 1, 0]), ("A", "B"))
    return Scene.of(data).changed(degree=10)


def absent_class():
    scene = example_scene("three-classes")
    return scene.with_data(scene.data.with_new_class())


def targets(size, x=(0.0, 1, 2, 3)):
    return Scene.of(Dataset.of(np.array(x)[:, None], size * np.array([1, 1.5, 1.2, 2])[: len(x)]))


def huge(name, count, **settings):
    weights = StartWeights.in_data_units(1e6 * (-1) ** np.arange(count))
    return example_scene(name).changed(**settings).changed(weights=weights)


AWKWARD = {
    "scores of a million": lambda: huge("blobs", 3, degree=1),
    "softmax scores of a million": lambda: huge("three-classes", 9, model="softmax"),
    "66 terms on 3 points": three_points,
    "a class with no points": absent_class,
    "no points": lambda: example_scene("empty"),
    "an absurd rate": lambda: example_scene("sine").changed(rate=1e200),
    "one point": lambda: targets(1, [2.0]),
    "all x equal": lambda: targets(1, [2.0] * 4),
    "zero targets": lambda: targets(0),
    "huge targets": lambda: targets(1e9),
    "tiny targets": lambda: targets(1e-9),
    "no gradient": lambda: example_scene("line").changed(loss="thresholded-binary"),
}


@pytest.mark.parametrize("case", AWKWARD)
def test_awkward_input_gives_no_warning_and_no_nan(drive, case):
    driver = drive(AWKWARD[case](), size=(1024, 640))
    driver.key("X")
    driver.hover(driver.canvas.rect().center(), on=driver.canvas)
    tiles = ["one-vs-all"] * (driver.scene.model == "one-vs-all")
    for overlay, move, names in (
        ("loss-sizes", "PgDown", ["weights", "explain", "race", *tiles, "update"]),
        ("class-lines", "End", ["update", "landscape"]),
    ):
        driver.document.set_option("canvas.overlay", overlay)
        driver.key(move)
        for name in names:
            panel = driver.panel(name)
            panel.grab()
            parts = panel.findChildren(QWidget)
            shown = [(each.accessibleName(), getattr(each, "lines", "")) for each in parts]
            assert not re.search(r"\b(nan|inf)\b", str(shown), re.IGNORECASE)
        assert np.isfinite(driver.run_state.evaluation.losses).all()
