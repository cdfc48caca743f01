import numpy as np
from PySide6.QtCore import QPoint
from scipy.special import expit
from sklearn.metrics import log_loss

from engine.data.points import Set
from engine.models.linear import StartWeights
from tests.gui.driver import pixels_of


def test_each_problem_has_its_picture_and_loss(drive):
    driver = drive("three-classes")
    driver.player.go_to(30)
    plots, points = driver.panel("one-vs-all").plots, driver.scene.data.subset(Set.TRAINING)
    outputs = expit(driver.frame.model.data_weights @ np.c_[np.ones(len(points)), points.x].T)
    assert plots.losses == [f"{log_loss(points.y == k, outputs[k]):.3f}" for k in range(3)]
    picture, box = pixels_of(plots), plots.pictures()[0].toRect()
    claimed, unclaimed = (picture[y, box.left() + 4] for y in (box.top() + 3, box.bottom() - 3))
    assert claimed[2] - claimed[0] > 40
    assert unclaimed.min() > 245
    driver.hover(plots.pictures()[1].center(), on=plots)
    assert set(driver.scene.data.points.labels[driver.selection.lit(driver.run_state)]) == {1}


def test_the_canvas_marks_what_none_or_several_claim(drive):
    # The classes claim x₂ > 1, x₁ > 1 and x₁ < −1.
    weights = StartWeights.in_data_units([-1, 0, 1, -1, 1, 0, -1, -1, 0])
    driver = drive("three-classes", weights=weights)
    driver.document.edit_data(driver.scene.data.cleared(), "clearing")
    panel = driver.panel("one-vs-all")

    def is_hatched(x, y):
        at = driver.pixel(x, y)
        patch = pixels_of(driver.canvas)[at.y() - 8 : at.y() + 8, at.x() - 8 : at.x() + 8]
        return np.ptp(patch[..., 1]) > 25

    places = ((0.5, -0.3), (2, 2.8), (2.5, -1))
    assert [is_hatched(*place) for place in places] == [False, False, False]
    driver.click(QPoint(6, panel.lines.height() // 2), on=panel.lines)
    driver.settle()
    assert [is_hatched(*place) for place in places] == [True, True, False]
    assert np.abs(driver.colour_at(1, -1) - (0xE6, 0x9F, 0)).max() < 110
    assert panel.plots.losses == ["–"] * 3
