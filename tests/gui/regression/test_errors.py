import numpy as np
import pytest
from PySide6.QtCore import Qt
from sklearn.metrics import mean_absolute_error, mean_squared_error, r2_score

from engine.data.points import Set
from tests.gui.legibility import faults, texts


def painted(driver, panel):
    return [text.words for text in texts(driver.window) if panel.table.isAncestorOf(text.widget)]


def test_the_scores_are_those_of_least_squares_and_of_the_mean(drive):
    driver = drive("quadratic")
    driver.finish()
    panel, training = driver.panel("errors"), driver.scene.data.subset(Set.TRAINING)
    fit = np.poly1d(np.polyfit(training.x[:, 0], training.y, 2))
    expected = []
    for score in (mean_squared_error, mean_absolute_error, r2_score):
        for points in map(driver.scene.data.subset, (Set.TRAINING, Set.VALIDATION)):
            for said in (fit(points.x[:, 0]), np.full(len(points), training.y.mean())):
                expected.append(score(points.y, said))
    numbers = [float(t.replace("−", "-")) for t in painted(driver, panel) if "." in t]
    assert numbers == pytest.approx(expected, abs=6e-4)


def test_pointing_and_the_arrows_show_the_formula_with_its_numbers(drive):
    driver = drive("line")
    panel, y = driver.panel("errors"), driver.scene.data.subset(Set.TRAINING).y
    driver.hover(panel.table.box(0, 0).center(), on=panel.table)
    total = (y**2).sum()
    assert panel.note.text() == f"MSE = Σ (d − y)² / n = {total:.4g} / 32 = {total / 32:.4g}"
    panel.table.setFocus()
    driver.key("Right")
    driver.key("Down")
    assert panel.note.text().startswith("MAE of the mean = Σ |d − y| / n")
    assert driver.frame.step == 0


def test_the_test_set_shows_once_revealed_and_is_marked_when_spoiled(drive):
    driver = drive("line", test=0.2)
    panel = driver.panel("errors")
    assert "test" not in painted(driver, panel)
    assert len(driver.panel("residuals").chart.which) == 32
    assert len(driver.panel("losses").charts[0].which) == 32
    driver.document.edit(driver.scene.revealed(), "revealing")
    driver.settle()
    assert "test" in painted(driver, panel)
    driver.document.set(degree=2)
    driver.settle()
    assert "test, spoiled" in painted(driver, panel)
    assert "no fair test" in panel.note.text()
    assert not faults(driver.window, 12, part=panel.table)


def test_an_undefined_score_is_a_dash_with_its_reason(drive):
    driver = drive("line")
    driver.press("Clear")
    driver.click((0.5, 1))
    panel = driver.panel("errors")
    assert "–" in painted(driver, panel)
    driver.hover(panel.table.box(2, 0).center(), on=panel.table)
    assert "does not vary" in panel.note.text()
    assert "does not vary" in panel.table.model().index(2, 1).data(Qt.ItemDataRole.ToolTipRole)
