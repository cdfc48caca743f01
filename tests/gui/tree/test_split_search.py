"""The split search and Explain, against sums worked out here."""

import numpy as np
import pytest
from PySide6.QtGui import QColor

from tests.gui.driver import pixels_of


def gini(labels):
    return 1 - sum((count / len(labels)) ** 2 for count in np.bincount(labels))


def line_columns(driver):
    """The canvas's columns that are a good deal of the focus colour."""
    focus = QColor(driver.app.theme.colours.focus).getRgb()[:3]
    return np.flatnonzero((np.abs(pixels_of(driver.canvas) - focus).sum(axis=2) < 30).sum(0) > 150)


def test_it_opens_on_the_newest_split(iris):
    panel = iris.panel("splits")
    assert (panel.readout.test, panel.readout.verdict) == ("petal width ≤ 1.75", "the least J")
    assert "J = 54/100 × 0.168 + 46/100 × 0.043 = 0.110" in panel.readout.text()
    assert "yes: 54 (0 + 49 + 5)" in panel.readout.text()


def test_dragging_the_line_gives_the_numbers_and_shows_on_the_canvas(iris):
    diagram = iris.panel("tree").diagram
    iris.click(diagram.boxes[0].center(), on=diagram)
    panel = iris.panel("splits")
    chart = panel.charts[0]
    iris.drag(chart.pixel(2, 0.5), chart.pixel(4.55, 0.5), on=chart)
    iris.settle()
    points = iris.scene.data.points
    yes, no = points.labels[points.x[:, 0] < 4.55], points.labels[points.x[:, 0] > 4.55]
    cost = (len(yes) * gini(yes) + len(no) * gini(no)) / 150
    terms = f"{len(yes)}/150 × {gini(yes):.3f} + {len(no)}/150 × {gini(no):.3f}"
    assert f"J = {terms} = {cost:.3f}" in panel.readout.text()
    assert panel.readout.verdict == "the least J is 0.333"
    x = iris.pixel(panel.inspected.trial.threshold, 0).x()
    assert np.abs(line_columns(iris) - x).min() <= 1

    chart.setFocus()
    iris.key("Right")
    assert panel.readout.test == "petal length ≤ 4.65"
    iris.press("Put back")
    assert panel.readout.test == "petal length ≤ 2.45"
    iris.selection.choose_node(None)
    iris.panel("tree")
    assert not len(line_columns(iris))


def test_gini_and_entropy_together(iris):
    panel = iris.panel("splits")
    colour = QColor(iris.app.theme.colours.test).getRgb()[:3]

    def drawn():
        return (np.abs(pixels_of(panel.charts[0]) - colour).sum(axis=2) < 40).sum()

    assert not drawn()
    iris.press("Gini and entropy")
    assert "entropy: J = 54/100 × 0.445 + 46/100 × 0.151 = 0.310" in panel.readout.text()
    assert drawn() > 20


def test_forbidden_thresholds_are_grey_and_named(iris):
    iris.document.set(min_samples_leaf=20)
    panel = iris.panel("splits")
    chart = panel.charts[0]
    barred, allowed = (chart.pixel(x, 0.05).toPoint() for x in (3.4, 4.5))
    picture = pixels_of(chart)
    assert picture[barred.y(), barred.x()].max() < 245 < picture[allowed.y(), allowed.x()].min()
    iris.click(barred, on=chart)
    assert panel.readout.verdict == "forbidden: leaves too small"


def test_a_slow_step_sweeps_each_feature_and_ends_on_the_best(iris):
    panel = iris.panel("splits")
    iris.document.set_option("speed.split", "0.25")
    iris.player.play()
    seen = []
    for _ in range(23):
        iris.play(10)
        trial = panel.inspected.trial
        seen.append((trial.feature, trial.threshold, sum(each.traced for each in panel.charts)))
        if len(seen) == 5:
            assert np.abs(line_columns(iris) - iris.pixel(trial.threshold, 0).x()).min() <= 1
    sweep = seen[:19]
    assert iris.frame.step == 0 and sweep == sorted(sweep) and {each[0] for each in sweep} == {0, 1}
    assert sweep[0][2] < sweep[9][2] < sweep[-1][2]
    assert seen[-1][:2] == (0, 2.45)
    iris.play(20)
    assert iris.frame.step == 1 and panel.inspected.node.samples == 100
    iris.document.set_option("speed.split", "10")
    assert not panel.inspected.sweeping


def test_the_menu_chooses_a_node(iris):
    panel = iris.panel("splits")
    iris.choose(panel.picker, "        leaf, 54 points")
    assert panel.readout.verdict == "forbidden: depth limit"


def test_a_regression_search_has_one_chart(grown):
    driver = grown([0, 1, 2, 3], [1, 2, 10, 14], classes=(), max_depth=1)
    panel = driver.panel("splits")
    assert [chart.isVisible() for chart in panel.charts] == [True, False]
    assert "J = 2/4 × 0.250 + 2/4 × 4.000 = 2.125" in panel.readout.text()


@pytest.mark.parametrize(
    ("place", "answers", "leaf"),
    [((1.2, 2), ["yes"], "setosa: 50 (100.0%)"), ((6.5, 0.5), ["no", "yes"], "49 (90.7%)")],
)
def test_explain_follows_the_path(iris, place, answers, leaf):
    panel = iris.panel("explain")
    iris.press("Explain a place")
    iris.hover(place)
    assert [answer for *_, answer in panel.tests.rows] == answers
    assert panel.tests.rows[0][0] == "petal length ≤ 2.45?"
    assert leaf in panel.leaf.accessibleName()
    iris.key("Home")
    iris.settle()
    assert panel.tests.rows == [] and "one leaf" in panel.lead.text()
