import numpy as np
import pytest
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest

from engine.data.dataset import Dataset
from engine.training.design import Design
from engine.training.scene import Scene
from gui.models.linear.loss_fits import LossFitsLayer
from gui.workspace.catalogue import overlays_for
from tests.gui.driver import LEFT, PLAIN, pixels_of
from tests.gui.legibility import texts


def shows(driver, colour, x, y, reach=9):
    at = driver.pixel(x, y)
    patch = pixels_of(driver.canvas)[
        at.y() - reach : at.y() + reach, at.x() - reach : at.x() + reach
    ]
    return np.abs(patch - QColor(colour).getRgb()[:3]).max(axis=2).min() < 25


def on_canvas(driver):
    return {text.words: text for text in texts(driver.window) if text.widget is driver.canvas}


def test_squared_follows_a_dragged_outlier_and_the_others_resist_or_ignore_it(drive):
    x = np.linspace(-3, 3, 15)
    y = 0.3 * x + 0.1 * np.random.default_rng(1).standard_normal(15)
    driver = drive(Scene(Dataset.of(x[:, None], y), Design("linear")))
    driver.document.look_at((-4, 4, -3, 12))
    driver.panel("losses")
    driver.press("Compare")
    layer = driver.canvas.findChild(LossFitsLayer)
    driver.settle()
    QTest.mousePress(driver.canvas, LEFT, PLAIN, driver.pixel(x[-2], y[-2]))
    ends = []
    for height in (5, 11):
        QTest.mouseMove(driver.canvas, driver.pixel(x[-2], height))
        driver.settle()
        ends.append(
            {k: fit.predict(np.array([[3.5]])).outputs[0, 0] for k, fit in layer.fits.items()}
        )
    moved = driver.scene.data.points
    followed = np.polyval(np.polyfit(moved.x[:, 0], moved.y, 1), 3.5)
    ignored = np.polyval(np.polyfit(np.delete(x, -2), np.delete(y, -2), 1), 3.5)
    assert ends[1]["squared"] == pytest.approx(followed)
    assert ends[1]["squared"] - ends[0]["squared"] > 1
    assert shows(driver, driver.app.theme.colours.classes[5], 3.5, followed)
    for name in ("huber", "absolute", "saturated-absolute"):
        assert ends[1][name] == pytest.approx(ends[0][name], abs=0.01)
        assert ends[1][name] == pytest.approx(ignored, abs=0.15)
    assert ends[1]["huber"] > ignored + 0.02
    assert ends[1]["saturated-squared"] == pytest.approx(ignored)
    QTest.mouseRelease(driver.canvas, LEFT, PLAIN, driver.pixel(x[-2], 11))


def test_each_fit_is_labelled_and_can_be_switched(drive):
    driver = drive("outliers")
    driver.panel("losses")
    driver.press("Compare")
    driver.choose(driver.workspace.panels.hosts[2].menu_button, "Compare: High-order")
    driver.choose(driver.workspace.panels.hosts[2].menu_button, "Compare: Absolute")
    driver.settle()
    labels = on_canvas(driver).keys()
    assert {"Squared", "High-order", "Huber", "Saturated squared", "Saturated absolute"} <= labels
    assert "Absolute" not in labels
    driver.press("Compare")
    assert "Huber" not in on_canvas(driver)


def test_the_true_curve_is_the_sine_and_only_where_there_is_one(drive):
    driver = drive("sine", size=(1280, 720))
    driver.document.set_option("canvas.overlay", "true-curve")
    driver.settle()
    colour = driver.app.theme.colours.test
    assert all(shows(driver, colour, x, 1.5 * np.sin(np.pi * x / 3)) for x in (-2, -1, 0.6, 2.3))
    assert not shows(driver, colour, -1.5, 1.2)
    assert "true-curve" not in overlays_for(Scene.example("crossing-lines"))


def test_the_colour_bar_has_the_colours_of_the_field(drive):
    x = np.random.default_rng(0).uniform(-2, 2, (30, 2))
    x[:2, 0] = -2, 2
    driver = drive(Scene(Dataset.of(x, x[:, 0] * 5), Design("linear")))
    driver.document.look_at((-3, 3, -3, 4))
    driver.finish()
    words, corner = (
        on_canvas(driver),
        driver.canvas.mapTo(driver.window, driver.canvas.rect().topLeft()),
    )
    low, high = (words[text].box.translated(-corner) for text in ("y:  −10", "10"))
    row = pixels_of(driver.canvas)[round(low.center().y()) + 3]
    for share in (0.1, 0.5, 0.9):
        across = round(low.right() + 5 + share * (high.left() - low.right() - 11))
        assert np.abs(row[across] - driver.colour_at(4 * share - 2, 3.3)).max() < 14
