import numpy as np
import pytest
from PySide6.QtGui import QColor
from scipy.stats import norm

from engine.data.points import Set
from engine.training.scene import Scene
from gui.topics.studies.model_lines import joined
from gui.topics.studies.refits import RefitsLayer
from gui.workspace.catalogue import overlays_for
from tests.gui.driver import pixels_of
from tests.gui.legibility import texts


def legend(driver):
    return [text.words for text in texts(driver.window) if text.widget is driver.canvas]


def show(driver, title):
    """The number of the picture's pixels that an overlay changes."""
    before = pixels_of(driver.canvas)
    driver.choose(driver.button("Show"), title)
    driver.settle()
    return (pixels_of(driver.canvas) != before).any(axis=2).sum()


def refits(driver):
    return driver.canvas.findChild(RefitsLayer)


def test_the_bayes_boundary_of_two_blobs_is_their_bisector(drive):
    driver = drive("blobs")
    show(driver, "Bayes boundary")
    assert f"Bayes: {norm.cdf(-np.hypot(1.1, 0.7) / 0.8):.1%} error" in legend(driver)
    teal = QColor(driver.app.theme.colours.test).getRgb()[:3]
    viewport = driver.canvas.context().viewport
    rows, columns = np.nonzero((pixels_of(driver.canvas) == teal).all(axis=2))
    inside = rows > viewport.box[1]
    a, b = viewport.pixel(0, 0), viewport.pixel(-0.7, 1.1)
    along = np.array([b.x() - a.x(), b.y() - a.y()]) / np.hypot(b.x() - a.x(), b.y() - a.y())
    off = (columns[inside] - a.x()) * along[1] - (rows[inside] - a.y()) * along[0]
    assert len(off) > 100
    assert np.abs(off).max() < 2.5
    assert "bayes" not in overlays_for(Scene.example("moons"))


def test_a_flexible_model_has_the_more_varied_refits(drive):
    driver, spreads = drive("sine"), []
    show(driver, "Refits on resampled points")
    assert "20 refits" in legend(driver)
    for degree in (3, 9, 3):
        driver.document.set(degree=degree)
        driver.settle()
        places = np.linspace(-2.5, 2.5, 20)[:, np.newaxis]
        heights = [model.predict(places).outputs[0] for model in refits(driver).models]
        assert len(heights) == 20
        spreads.append(np.std(heights, axis=0).mean())
    assert spreads[1] > 3 * spreads[0] == 3 * spreads[2]


@pytest.mark.parametrize(
    ("name", "model"),
    [("five-classes", "tree"), ("tumours", "logistic"), ("hills", "linear")],
)
def test_refits_are_drawn_in_every_picture_and_outlast_steps(drive, name, model):
    driver = drive(name, model=model)
    assert show(driver, "Refits on resampled points") > 2000
    models = list(refits(driver).models)
    driver.finish()
    data = driver.scene.data
    driver.document.edit_data(data.removed(data.members(Set.VALIDATION)[:1]), "")
    driver.settle()
    assert refits(driver).models == models


def test_refits_arrive_by_themselves(drive, qtbot):
    driver = drive("line")
    driver.choose(driver.button("Show"), "Refits on resampled points")
    qtbot.waitUntil(lambda: len(refits(driver).models) == 20, timeout=60_000)
    driver.document.set_option("canvas.overlay", "none")
    assert not refits(driver).models


def test_refits_say_what_they_lack(drive):
    driver = drive("empty")
    show(driver, "Refits on resampled points")
    driver.click((1, 1))
    driver.settle()
    assert "refits need two classes" in legend(driver)


def test_segments_are_joined_whatever_their_order_and_direction():
    segments = np.array([[1, 0, 2, 0], [5, 5, 6, 6], [1, 0, 0, 0], [3, 0, 2, 0]], dtype=float)
    lines = sorted(min(line, line[::-1]) for line in joined(segments))
    assert lines == [[(0, 0), (1, 0), (2, 0), (3, 0)], [(5, 5), (6, 6)]]
