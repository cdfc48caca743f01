"""Choosing a model: three in sight, and the others one click away."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from engine.models.families import kinds_for
from gui.workspace.model_chooser import even_columns
from tests.gui.legibility import faults
from tests.gui.lessons.walk import open_lesson

USUAL = ["Logistic regression", "One-vs-all", "Decision tree"]


def listed(driver):
    return [each.text() for each in driver.workspace.model.models.values()]


def test_the_keys_reach_a_model_which_then_stays_in_sight(drive):
    driver = drive()
    assert listed(driver) == USUAL
    driver.press("Other models…")
    chooser = QApplication.activePopupWidget()
    for key in (Qt.Key.Key_Down, Qt.Key.Key_Down, Qt.Key.Key_Return):
        QTest.keyClick(chooser.focusWidget(), key)
    driver.pump()
    assert driver.scene.model == "softmax" and QApplication.activePopupWidget() is None
    assert listed(driver) == [*USUAL, "Softmax"]
    driver.key("Ctrl+Z")
    assert listed(driver) == USUAL


@pytest.mark.parametrize(("example", "presenting"), [("moons", True), ("sine", False)])
def test_every_model_has_a_picture_and_a_legible_line(drive, example, presenting):
    driver = drive(example, size=(1024, 768), presenting=presenting)
    if presenting:
        driver.press("Change")
    driver.press("Model…" if presenting else "Points and model")
    driver.press("Other models…", QApplication.activePopupWidget())
    chooser = QApplication.activePopupWidget()
    chooser.drawing.wait()
    assert {each.kind for each in chooser.entries} == {*kinds_for(driver.scene.data.task).values()}
    pictures = {bytes(each.picture.toImage().constBits()) for each in chooser.entries}
    assert len(pictures) == len(chooser.entries)
    assert driver.window.geometry().contains(chooser.geometry())
    assert faults(chooser) == []
    while popup := QApplication.activePopupWidget():
        popup.close()


def test_a_slide_offers_only_its_own_models(drive, tmp_path):
    path, models = tmp_path / "models.blesson", ["logistic", "one-vs-all", "softmax", "tree"]
    path.write_text(
        'format = "Boundary Lab lesson"\nversion = 2\ntitle = "Models"\n[[slide]]\ntitle = "Pick"\n'
        f'scene.example = "moons"\ncontrols = ["model:{",".join(models)}"]\n'
    )
    driver = drive()
    open_lesson(driver, path)
    driver.press("Model: Logistic regression…")
    chooser = QApplication.activePopupWidget()
    assert [each.kind.name for each in chooser.entries] == models
    driver.press("Decision tree", chooser)
    assert driver.scene.model == "tree" and driver.button("Model: Decision tree…")


def test_groups_are_dealt_into_even_columns():
    assert even_columns([4, 1, 3, 1, 1, 3, 2], 3) == [range(2), range(2, 5), range(5, 7)]
    assert even_columns([2], 3) == [range(1)]
