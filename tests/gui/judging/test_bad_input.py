import numpy as np
import pytest
from PySide6.QtTest import QTest

from tests.gui.judging.scenes import SETS, TRAINING, Y, known, point_at_score, words
from tests.gui.legibility import faults


def everything(driver):
    """The text of the model's four panels, which must be legible and hold no NaN."""
    said = {}
    for name in ("scores", "roc", "no-decision", "matrix"):
        said[name] = " ".join(words(driver, driver.panel(name)))
        assert "nan" not in said[name].lower().split()
    assert not faults(driver.window, 12)
    return said


def test_no_points(drive):
    driver = drive("empty")
    said = everything(driver)
    assert "Accuracy –" in said["matrix"]
    assert all("no points" in said[name] for name in ("matrix", "roc", "no-decision"))
    view = driver.panel("matrix").view
    assert view.help_at(view.places.score(0).center()) == "There are no points."
    for chart in (
        lambda: driver.panel("roc").charts["roc"],
        lambda: driver.panel("no-decision").chart,
    ):
        driver.drag(chart().pixel(0.2, 0), chart().pixel(0.8, 0), on=chart())
    assert driver.document.undoable.top is None


def test_an_empty_validation_set_falls_back_to_training(drive):
    driver = drive("moons")
    driver.type_into(driver.control("validation").field, "0")
    matrix = driver.panel("matrix")
    assert (matrix.which, matrix.confusion.total) == (TRAINING, 150)
    assert not driver.button("Validation", matrix.header).isEnabled()
    assert "validation" not in everything(driver)["scores"]


def test_a_class_missing_from_a_set(drive):
    driver = drive(known(sets=SETS * (Y == 0)))
    driver.document.set_option("matrix.cells", "rates")
    assert words(driver, driver.panel("matrix"))[2:4] == ["–", "–"]
    assert "No curve." in everything(driver)["roc"]
    shown = point_at_score(driver, driver.panel("scores").sheet, "Recall of dog", "validation")
    assert shown == ("–", "Recall of dog is undefined. No point belongs to “dog”.")


def test_a_class_that_is_never_predicted(drive):
    driver = drive(known(threshold=1.0))
    everything(driver)
    text, why = point_at_score(driver, driver.panel("scores").sheet, "Precision of dog", "training")
    assert text == "–"
    assert why.endswith("No point was predicted as “dog”.")


def test_everything_rejected(drive):
    driver = drive(known())
    driver.type_into(driver.panel("no-decision").level.field, "1")
    said = everything(driver)
    assert "Accuracy – Balanced – Coverage 0.0%" in said["matrix"]
    assert "undefined" in said["no-decision"]
    text, why = point_at_score(driver, driver.panel("scores").sheet, "Accuracy", "validation")
    assert text == "–"
    assert why.endswith("No point was given a decision.")


def test_all_scores_tied(drive):
    driver = drive("moons")
    said = everything(driver)["roc"]
    assert "0.500" in said
    assert "tied" in said
    chart = driver.panel("roc").charts["roc"]
    assert np.array_equal(chart.curves[1].x, [0, 1])
    driver.click(chart.pixel(0.1, 0.1), on=chart)
    assert driver.panel("matrix").confusion.column_totals.tolist() == [30, 0]


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("1 -2 / 3 4", "cannot be negative"),
        ("1 2 / 3", "Row 2 has 1 number"),
        ("a", "not a number"),
    ],
)
def test_a_faulty_typed_matrix(drive, text, complaint):
    driver = drive()
    panel = driver.panel("calculator")
    panel.editor.selectAll()
    QTest.keyClicks(panel.editor, text)
    assert complaint in " ".join(words(driver, panel.error))
    assert not panel.view.isVisible()
    panel.editor.selectAll()
    QTest.keyClicks(panel.editor, "0 0 / 0 0")
    assert "Accuracy –" in " ".join(words(driver, panel.view))
    assert not panel.error.isVisible()
