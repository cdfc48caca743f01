import numpy as np
import pytest

from engine.data.points import Set
from tests.gui.legibility import texts


def test_three_rates_crawl_arrive_and_diverge(drive):
    driver = drive("line", degree=1)
    panel = driver.panel("race")
    for control, rate in zip(panel.controls, ("0.01", "0.5", "5"), strict=True):
        driver.type_into(control.field, rate)
    driver.click(panel.chart.pixel(np.log(3) / np.log(101), 0), on=panel.chart)
    driver.settle()
    assert driver.frame.step == 2
    # On one scaled feature, each step multiplies the distance from the optimum by 1 − α.
    points = driver.scene.data.subset(Set.TRAINING)
    least = np.polyfit(points.x[:, 0], points.y, 1, full=True)[1][0] / 2 / len(points)
    excess = (points.y**2).mean() / 2 - least
    expected = [least + excess * (1 - rate) ** 4 for rate in (0.01, 0.5, 5)]
    assert [frame.cost for frame in panel.frames] == pytest.approx(expected)
    assert panel.curves[0].getData()[1][-1] == pytest.approx(expected[0])
    driver.player.go_to(50)
    driver.settle()
    assert panel.controls[1].state.text().endswith("at rest")
    assert panel.controls[2].state.text() == "diverged"
    driver.press("Use rate 3")
    driver.play(600)
    driver.settle()
    assert "The rate 5 is too high: descent diverged" in driver.sentence


def test_the_proposed_rates_differ_and_a_bad_one_is_refused(drive):
    driver = drive("moons", optimizer="newton")
    driver.player.go_to(8)
    panel = driver.panel("race")
    slow, good, fast = (frame.cost for frame in panel.frames)
    assert good < min(slow, fast)
    assert any("plain descent" in text.words for text in texts(driver.window))
    shown = panel.controls[0].field.text()
    driver.type_into(panel.controls[0].field, "-1")
    assert "above zero" in driver.notice
    assert panel.controls[0].field.text() == shown
