import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from gui.workspace.points_card import PointsCard
from tests.gui.judging.scenes import TEST, TRAINING, VALIDATION, X, known, words


def sizes(driver):
    return np.bincount(driver.scene.data.point_sets, minlength=3).tolist()


def test_shares_and_reshuffling(drive):
    driver = drive("moons", size=(1280, 1000))
    driver.press("More…", driver.window.findChild(PointsCard))
    driver.type_into(driver.control("validation").field, "40")
    driver.type_into(driver.control("test").field, "20")
    assert sizes(driver) == [60, 60, 30]
    assert driver.panel("matrix").confusion.row_totals.tolist() == [30, 30]
    before = driver.scene.data.point_sets
    driver.press("Reshuffle the sets")
    assert sizes(driver) == [60, 60, 30]
    assert (driver.scene.data.point_sets != before).any()


def test_a_point_moves_between_sets(drive):
    driver = drive(known())
    matrix, index = driver.panel("matrix"), int(X[:, 1].argmax())
    was = driver.scene.data.point_sets[index]
    driver.click(X[index], modifier=Qt.KeyboardModifier.ShiftModifier)
    editor = QApplication.activePopupWidget()
    driver.press("Validation" if was == TRAINING else "Training", editor)
    driver.press("Apply", editor)
    driver.settle()
    assert matrix.confusion.total == (31 if was == TRAINING else 29)


def test_the_test_set_is_sealed_then_revealed_then_spoiled(drive):
    driver = drive("moons", test=0.1)
    tests = np.flatnonzero(driver.scene.data.point_sets == TEST)
    driver.document.set_option("matrix.set", "test")
    matrix, scores = driver.panel("matrix"), driver.panel("scores")
    assert matrix.which == VALIDATION
    assert "test" not in words(driver, scores)
    assert not np.isin(tests, driver.canvas.context().placed.visible).any()

    driver.press("Reveal the test set")
    assert "test" in words(driver, scores)
    assert (matrix.which, matrix.confusion.total) == (TEST, len(tests))
    assert np.isin(tests, driver.canvas.context().placed.visible).any()
    assert "honest" not in " ".join(words(driver, matrix))

    driver.type_into(driver.control("degree").field, "5")
    assert "test*" in words(driver, scores)
    for name in ("matrix", "scores", "roc", "no-decision"):
        assert "honest" in " ".join(words(driver, driver.panel(name)))
    driver.choose(matrix.sets.menu, "Validation")
    assert "honest" not in " ".join(words(driver, matrix))
