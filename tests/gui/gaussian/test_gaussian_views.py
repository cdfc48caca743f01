from itertools import pairwise

import numpy as np
import pytest
from scipy.stats import multivariate_normal

from engine.data.dataset import Dataset
from engine.training.design import Design
from engine.training.scene import Scene
from gui.export.figure import write_figure
from gui.workspace.catalogue import panels_for
from tests.gui.driver import pixels_of
from tests.gui.legibility import faults, texts

SQUARE = np.array([[-1, -1], [-1, 1], [1, -1], [1, 1]])


def scene_of(x, y, model):
    return Scene(Dataset.of(np.array(x), y, ("a", "b")), Design(model))


def two_squares(model):
    """Both have the identity as their covariance, and their means are (0, 0) and (1, 0.5)."""
    return scene_of([*SQUARE, *(SQUARE + np.array([1, 0.5]))], [0] * 4 + [1] * 4, model)


@pytest.mark.parametrize("example", ["blobs", "tumours"])
def test_every_step_changes_the_canvas(drive, example):
    driver = drive(example, model="qda")
    pictures = [pixels_of(driver.canvas)]
    for _ in range(4):
        driver.key("Right")
        driver.settle()
        pictures.append(pixels_of(driver.canvas))
    assert all((one != other).any(axis=2).sum() > 300 for one, other in pairwise(pictures))
    assert ("true" in [text.words for text in texts(driver.window)]) == (example == "blobs")


def test_the_estimates_fill_in_step_by_step(drive):
    driver = drive(two_squares("qda"))
    table = driver.panel("estimates").table
    driver.key("Right")
    driver.key("Right")
    driver.settle()
    assert table.lines[2:] == [("b", "50.0%", "1", "–", "–"), ("", "", "0.5", "–", "–")]
    driver.finish()
    assert table.lines[2:] == [("b", "50.0%", "1", "1", "0"), ("", "", "0.5", "0", "1")]


def test_explain_works_bayes_rule_where_the_pointer_is(drive):
    driver = drive(two_squares("lda"))
    driver.finish()
    driver.key("X")
    driver.hover((1, 1))
    panel = driver.panel("explain")
    a, b = (multivariate_normal(mean).pdf([1, 1]) for mean in ([0, 0], [1, 0.5]))
    assert panel.table.lines[1] == ("b", "0.5", f"{b:.2g}", f"{b / 2:.3g}", f"{b / (a + b):.1%}")
    assert panel.decision.text() == "At (1, 1) it decides b."
    assert "z = 0.875" in panel.sigmoid.text()
    assert faults(driver.window) == []


def test_lda_is_shown_beside_descent(drive, tmp_path):
    driver = drive(two_squares("lda"))
    driver.finish()
    panel = driver.panel("as-logistic")
    assert [line[1] for line in panel.table.lines[:3]] == ["−0.625", "1", "0.5"]
    assert float(panel.table.lines[-1][2]) <= float(panel.table.lines[-1][1])
    before = pixels_of(driver.canvas)
    driver.press("Both lines")
    driver.settle()
    assert "by descent" in [text.words for text in texts(driver.window)]
    assert not np.array_equal(pixels_of(driver.canvas), before)
    write_figure(driver.document.snapshot(), tmp_path / "both.svg", "as-logistic", (640, 400))
    assert "Descent" in (tmp_path / "both.svg").read_text(encoding="utf-8")
    driver.document.set(model="qda")
    assert "as-logistic" not in panels_for(driver.scene)


def test_typing_priors(drive):
    driver = drive("blobs", model="lda")
    driver.finish()
    field = driver.control("class_priors").field
    driver.type_into(field, "9 : 1")
    assert (field.text(), driver.frame.model.priors.tolist()) == ("9, 1", pytest.approx([0.9, 0.1]))
    for text, says in (("1 2 3", "There are 2 classes"), ("many", "Class priors must be")):
        driver.type_into(field, text)
        assert says in driver.notice and field.text() == "9, 1"
    driver.press("+ Add class")
    assert (field.text(), driver.scene.value("class_priors")) == ("", None)
    driver.key("Ctrl+Z")
    assert field.text() == "9, 1"
    driver.type_into(field, " ")
    assert driver.scene.value("class_priors") is None


@pytest.mark.parametrize(
    ("x", "y", "remedy"),
    [
        ([*SQUARE, (4, 4)], [0, 0, 0, 0, 1], "Use LDA"),
        ([(0, 0), (1, 1), (2, 0), (3, 1)], [0, 0, 1, 1], "Set shrinkage 0.1"),
    ],
)
def test_a_singular_covariance_has_a_button_that_cures_it(drive, x, y, remedy):
    driver = drive(scene_of(x, y, "qda"))
    driver.finish()
    assert "tiny variance" in driver.sentence
    assert faults(driver.window) == []
    driver.press(remedy)
    driver.finish()
    assert "tiny variance" not in driver.sentence
