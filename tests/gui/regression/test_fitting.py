"""Regression from the first click to the last step."""

import numpy as np
import pytest

from engine.data.dataset import Dataset
from engine.data.points import Set
from engine.models.linear import LOSSES
from engine.training.design import Design
from engine.training.scene import Scene
from tests.gui.legibility import texts

X = np.linspace(-2, 2, 12)
NOISY = 1 + X + 0.1 * np.random.default_rng(0).standard_normal(12)
AWKWARD = {
    "one point": ([1.0], [2.0], 1),
    "all x equal": (np.ones(12), NOISY, 3),
    "a constant target": (X, np.full(12, 0.1), 3),
    "more terms than points": ([-1.0, 0.2, 1.0], [1.0, -1.0, 2.0], 9),
    "targets of 1e9": (X, 1e9 * NOISY, 1),
    "targets close to 1e9": (X, 1e9 + NOISY, 1),
    "targets of 1e-9": (X, 1e-9 * NOISY, 1),
}


def play_to_rest(driver):
    driver.key("Space")
    for _ in range(3000):
        if driver.frame.converged:
            break
        driver.player.advance(1.0)
    driver.settle()
    assert driver.frame.converged


def scene_of(x, y, **settings):
    return Scene(Dataset.of(np.array(x)[:, None], y), Design("linear")).changed(**settings)


@pytest.mark.parametrize("case", AWKWARD)
def test_the_default_rate_converges_on_awkward_data(drive, case):
    x, y, degree = AWKWARD[case]
    driver = drive(scene_of(x, y, degree=degree))
    play_to_rest(driver)
    terms, y = np.vander(x, degree + 1), np.array(y)
    best = terms @ np.linalg.lstsq(terms, y)[0]
    reached = driver.run_state.evaluation.prediction.outputs[0]
    assert np.abs(reached - best).max() < 0.02 * (np.ptp(y) or y[0])
    driver.document.set_option("canvas.overlay", "loss-fits")
    for name in ("residuals", "losses"):
        driver.panel(name)
        words = " ".join(text.words for text in texts(driver.window)).lower().split()
        assert not {"nan", "inf", "−inf"} & set(words)


def test_every_loss_can_be_shown_with_no_points_or_absurd_ones(drive):
    driver = drive(scene_of(X, 1e200 * NOISY))
    panel = driver.panel("losses")
    for _ in range(2):
        for psi in LOSSES.values():
            driver.choose(panel.choice, psi.label)
            driver.settle()
        driver.panel("residuals")
        driver.press("Clear")
        driver.panel("losses")
    assert "place points" in driver.panel("errors").note.text()


def test_thresholded_binary_stands_still_says_why_and_the_search_fits_it(drive):
    driver = drive("outliers", loss="thresholded-binary", loss_width=0.6)
    start, training = driver.frame, driver.scene.data.subset(Set.TRAINING)
    assert "No slope anywhere" in driver.panel("losses").note.text()
    play_to_rest(driver)
    assert (driver.frame.model.weights == start.model.weights).all()
    assert "gradient is zero" in driver.sentence
    driver.press("Search instead")
    driver.settle()
    assert driver.player.playing
    while not driver.frame.converged:
        driver.player.advance(1.0)
    truth_misses = (np.abs(training.y + 0.5 + 0.6 * training.x[:, 0]) > 0.6).mean()
    assert driver.frame.cost <= truth_misses < start.cost / 2
    assert driver.frame.model.data_weights[0] == pytest.approx([-0.5, -0.6], abs=0.25)


def test_finish_admits_that_a_saturated_loss_may_end_in_a_local_minimum(drive):
    driver = drive("crossing-lines", loss="saturated-squared")
    driver.finish()
    assert "may be a local one" in driver.sentence


def test_degree_twelve_swings_through_fifteen_points_and_validation_soars(drive):
    driver = drive("sine")
    driver.document.set(size=15)
    driver.finish()
    table = driver.panel("errors").table
    cubic = table.columns[2].scores["mse"].value
    driver.type_into(driver.control("degree").field, "12")
    driver.finish()
    assert table.columns[0].scores["mse"].value < 1e-12
    assert table.columns[2].scores["mse"].value > 100 * cubic
    heights = driver.canvas.context().grid().prediction.outputs[0]
    assert np.count_nonzero(np.diff(np.sign(np.diff(heights)))) >= 7
