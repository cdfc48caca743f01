import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication
from scipy.special import softmax

from engine.data.dataset import Dataset
from engine.models.linear import StartWeights
from engine.training.scene import Scene
from tests.gui.driver import pixels_of

LINE = StartWeights.in_data_units([-3, 1, 1])


def blackboard(classes=("A", "B")):
    x = np.array([(2.0, 3.0), (0, 0), (4, 0)])
    return Scene.of(Dataset.of(x, np.array([1, 0, len(classes) - 1]), classes)).changed(
        validation=0.0
    )


def explained(driver, place):
    driver.document.set_option("weights.units", "data")
    driver.key("X")
    panel = driver.panel("explain")
    driver.hover((1, 1))
    driver.hover(place)
    return panel


def test_from_the_terms_to_the_loss(drive):
    driver = drive(blackboard(), weights=LINE)
    panel = explained(driver, (2, 3))
    assert [line[-1] for line in panel.table.lines] == ["−3.00", "2.00", "3.00"]
    assert panel.output.text() == "Sum: wᵀx = 2, so p = σ(wᵀx) = 0.881."
    assert panel.decision.text() == "p ≥ 0.5, so it decides B."
    assert panel.loss.text().endswith("KL + H(d) = 0.127 + 0 = 0.127")
    high = pixels_of(panel.picture)
    driver.hover((1, 0.5))
    assert panel.decision.text() == "p < 0.5, so it decides A."
    assert "KL" not in panel.loss.text()
    assert (pixels_of(panel.picture) != high).any()
    driver.document.set(reject_below=0.99)
    assert "no decision" in panel.decision.text()


def test_a_soft_label_is_a_pie_with_an_entropy_of_its_own(drive):
    driver = drive(blackboard(), weights=LINE)
    driver.click((2, 3), modifier=Qt.KeyboardModifier.ShiftModifier)
    editor = QApplication.activePopupWidget()
    for text in ("Several classes", "A", "Apply"):
        driver.press(text, editor)
    driver.settle()
    at, picture = driver.pixel(2, 3), pixels_of(driver.canvas)
    assert picture[at.y(), at.x() - 4].tolist() == [0x00, 0x72, 0xB2]
    assert picture[at.y(), at.x() + 4].tolist() == [0xE6, 0x9F, 0x00]
    driver.window.activateWindow()
    panel = explained(driver, (2, 3))
    assert panel.loss.text().endswith("0.434 + 0.693 = 1.13")
    driver.finish()
    assert "p = σ(wᵀx) = 0.5." in panel.output.text()


def test_softmax_explains_the_winner(drive):
    weights = StartWeights.in_data_units([0, 0, 0, -3, 1, 1, -7, 2, 0])
    driver = drive(blackboard(("A", "B", "C")), model="softmax", weights=weights)
    panel = explained(driver, (2, 3))
    assert f"p = {softmax([0, 2, -3])[1]:.3f}" in panel.output.text()
    assert panel.decision.text().endswith("decides B.")


def test_a_regression_has_an_error_and_no_decision(drive):
    scene = Scene.of(Dataset.of(np.array([[0.0], [2], [4]]), np.array([0.0, 8, 3])))
    panel = explained(drive(scene, weights=StartWeights.in_data_units([1, 2])), (2, 8))
    assert "wᵀx = 5" in panel.output.text()
    assert panel.loss.text() == "Error ε = d − y = 3, so the loss ψ(ε) = 4.5"
    assert not panel.decision.isVisible()


def numbers(panel):
    return np.array([[float(t.replace("−", "-")) for t in line[1:]] for line in panel.table.lines])


def test_the_update_is_the_gradient_worked_by_hand(drive):
    driver = drive(blackboard(), rate=0.3, scale=False)
    panel = driver.panel("update")
    gradient = np.array([(1, 2, 3), (1, 0, 0), (1, 4, 0)]).T @ (0.5 - np.array([1, 0, 1])) / 3
    by_hand = np.column_stack([np.zeros(3), gradient, -0.3 * gradient, -0.3 * gradient])
    assert panel.rule.text() == "w ← w − α∇J, with α = 0.3"
    assert "step 1 will do" in panel.note.text()
    driver.key("PgDown")
    driver.settle()
    assert "step 1 did" in panel.note.text()
    assert numbers(panel) == pytest.approx(by_hand, abs=1e-4)


def test_every_optimizers_update_adds_up(drive):
    driver = drive("blobs")
    panel = driver.panel("update")
    for optimizer in ("mini-batch", "momentum", "newton", "search"):
        driver.document.set(optimizer=optimizer)
        driver.key("Home")
        driver.player.go_to(3)
        driver.settle()
        table = numbers(panel)
        summed = [name not in ("∇J", "new w") for name in panel.table.heading[1:]]
        assert table[:, summed].sum(axis=1) == pytest.approx(table[:, -1], abs=0.02)
        assert table[:, -1] == pytest.approx(driver.frame.model.weights[0], abs=0.01)


def test_explain_and_update_name_the_features_as_weights_does(drive):
    x = np.random.default_rng(0).normal(size=(20, 3))
    data = Dataset.of(x, np.arange(20) % 2, ("A", "B"), ("age", "fare (£)", "deck"))
    driver = drive(Scene.of(data))
    names = ["1", "age  x₁", "fare  x₂", "deck  x₃"]
    assert [line[0] for line in explained(driver, (0, 0)).table.lines] == names
    assert [line[0] for line in driver.panel("update").table.lines] == names
