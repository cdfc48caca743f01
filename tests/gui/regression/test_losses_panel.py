import numpy as np
import pytest

from engine.data.points import Set

B = 0.8
# ψ and its slope, written from the definitions.
LOSSES = {
    "Absolute": lambda e: (abs(e), np.sign(e)),
    "High-order": lambda e: (e**4, 4 * e**3),
    "Huber": lambda e: (e * e / 2, e) if abs(e) <= B else (B * abs(e) - B * B / 2, B * np.sign(e)),
    "Saturated squared": lambda e: (e * e, 2 * e) if abs(e) < B else (B * B, 0),
    "Saturated absolute": lambda e: (abs(e), np.sign(e)) if abs(e) < B else (B, 0),
    "Thresholded": lambda e: (0, 0) if abs(e) <= B else (abs(e), np.sign(e)),
    "Thresholded binary": lambda e: (float(abs(e) > B), 0),
    "Squared": lambda e: (e * e / 2, e),
}


def test_every_point_sits_on_each_of_the_eight_losses(drive):
    driver = drive("outliers", loss_width=B)
    panel, points = driver.panel("losses"), driver.scene.data.points
    for name, psi in LOSSES.items():
        driver.choose(panel.choice, name)
        driver.settle()
        errors = points.y - driver.frame.model.predict(points.x).outputs[0]
        for chart, heights in zip(panel.charts, np.array([psi(e) for e in errors]).T, strict=True):
            assert chart.places == pytest.approx(np.column_stack([errors, heights])), name
        assert panel.choice.shown == name
    assert driver.scene.value("loss") == "standard"


def test_dragging_the_handle_sets_b_in_one_step_of_undo(drive):
    driver = drive("outliers", loss="huber")
    chart = driver.panel("losses").charts[0]
    driver.drag(chart.pixel(4.5, 2), chart.pixel(3, 2), on=chart)
    assert driver.scene.value("loss_width") == 1
    driver.drag(*(chart.pixel(b, 2) for b in (1, 2, 2.5, 3)), on=chart)
    assert driver.scene.value("loss_width") == pytest.approx(3, abs=0.2)
    driver.key("Ctrl+Z")
    driver.settle()
    assert driver.scene.value("loss_width") == chart.b == 1
    chart.setFocus()
    driver.key("Up")
    assert driver.scene.value("loss_width") == 1.2


def test_the_proposed_width_is_one_click_away(drive):
    driver = drive("outliers", loss="saturated-squared")
    panel, y = driver.panel("losses"), driver.scene.data.subset(Set.TRAINING).y
    proposed = f"{1.4826 * np.median(abs(y - np.median(y))) / 2:.2g}"
    driver.press(f"Try b = {proposed}")
    assert driver.scene.value("loss_width") == float(proposed)
    assert not panel.proposal.isVisible()


def test_a_classifier_has_an_error_for_each_output(drive):
    driver = drive("three-classes", model="softmax", loss="huber")
    panel, count = driver.panel("losses"), len(driver.scene.data.points)
    errors = np.sort(panel.charts[0].places[:, 0])
    assert errors == pytest.approx([-1 / 3] * 2 * count + [2 / 3] * count)
    driver.hover(driver.scene.data.points.x[0])
    assert panel.note.text().startswith("Its largest error ε = 0.667 has the loss ψ = 0.222")
    assert not panel.compare.isVisible()
