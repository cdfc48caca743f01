"""Several targets in the window."""

import numpy as np
import pytest
from PySide6.QtWidgets import QApplication

from tests.gui.features.tables import weather
from tests.gui.features.test_slices import tour
from tests.gui.legibility import texts


def test_a_second_target_is_added_shown_weighed_and_undone(drive):
    driver = drive(weather((0,), "regress"))
    menu = driver.workspace.points.target.button
    driver.choose(menu, "Also predict", "damp")
    driver.finish()
    frame = driver.frame
    assert frame.model.rows == 2

    driver.choose(menu, "damp")
    driver.settle()
    assert driver.frame is frame and driver.document.picture.titles == ("warmth", "damp")
    assert driver.document.bounds[3] > 85
    height = frame.model.predict(np.array([[15.0]])).outputs[1, 0]
    assert driver.colour_at(15, height).max() < 130  # the curve
    mse = np.mean(driver.run_state.evaluation.residuals**2)
    assert 300 < mse < 500 and "damp" in [each.words for each in texts(driver.window)]

    driver.choose(menu, "Output weights…")
    popup = QApplication.activePopupWidget()
    driver.type_into(popup.rows[0].field, "0.9")
    assert driver.scene.value("output_weights") == pytest.approx((0.9, 0.1))
    popup.close()
    driver.pick_model("Regression tree")
    assert "predicts one number" in driver.notice and driver.scene.model == "linear"
    for _ in range(3):
        driver.document.undo()
    assert driver.scene.data.targets == ("plan",)


@pytest.mark.thorough
@pytest.mark.parametrize("model", ["linear", "network"])
@pytest.mark.parametrize("axes", [(0, 2, 3), (0,)])
def test_every_panel_and_overlay_shows_the_second_target(drive, model, axes):
    scene = weather(axes, "regress").changed(model=model)
    driver = drive(scene.with_data(scene.data.with_targets((1,))))
    driver.choose(driver.workspace.points.target.button, "damp")
    tour(driver)
