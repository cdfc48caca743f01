"""Long names, names with line breaks, and the labels of cuts, as they are painted."""

import re

import numpy as np
import pytest
from PySide6.QtCore import QPointF

from gui.style.fitting import shortened
from gui.style.painting import text_width
from tests.gui.legibility import texts

LONG = tuple(
    f"Concentration of {ion} in the water sample (mg per litre)" for ion in ("nitrate", "sulphate")
)
X = np.random.default_rng(0).uniform(2, 10, (60, 2))
Y = (X[:, 0] > 5) & (X[:, 1] > 5)


def lines(driver):
    """Every line of text in the window, with its box."""
    found = {}
    for text in texts(driver.window):
        words, box = found.get(text.line, ("", text.box))
        found[text.line] = words + text.words, box | text.box
    return list(found.values())


@pytest.mark.parametrize(
    "names",
    [
        LONG,
        ("mean_depth_of_the_lake_in_may", "mean_depth_of_the_lake_in_march"),
        ("height above the sea", "height above the sea, squared"),
        ("a" * 30 + "1" + "a" * 30, "a" * 30 + "2" + "a" * 30, "a" * 61, "a" * 62),
        tuple(f"[sensor] {a} reading* at {b} metres deep" for a in "AB" for b in (1, 10)),
    ],
)
def test_names_are_never_shortened_alike(iris, names):
    font = iris.app.theme.font("small")
    widths = range(20, 400, 7)
    labels = [{shortened(name, names, width, font) for width in widths} for name in names]
    assert len(set().union(*labels)) == sum(map(len, labels))
    for width in widths:
        test = shortened(f"{names[0]} ≤ 2.45", names, width + 50, font)
        assert test.endswith(" ≤ 2.45") and text_width(font, test) <= width + 51


@pytest.mark.parametrize("panel", ["tree", "splits", "explain"])
def test_a_shortened_feature_keeps_the_word_that_differs(grown, panel):
    driver = grown(X, Y, columns=LONG)
    driver.panel(panel)
    driver.key("X")
    driver.hover((8, 8))
    driver.settle()
    naming = [words for words, _ in lines(driver) if re.search("Conc|water|sample|litre|…", words)]
    naming = [
        words for words in naming if not re.search("More…|Open…|Other models…|Best cut", words)
    ]
    assert sum("…" in words for words in naming) >= 4
    assert [words for words in naming if not re.search("nitr|sulph", words)] == []


def test_a_line_break_in_a_name_is_shown_as_a_space(grown):
    driver = grown(X, Y, ("not\nwell", "well"), ("wing\nspan", "body\r\nmass"))
    for panel in ("tree", "splits"):
        driver.panel(panel)
        shown = "|".join(words for words, _ in lines(driver))
        assert shown.count("wing") == shown.count("wing span") >= 3
        assert shown.count("body") == shown.count("body mass") >= 3
        assert "not well" in shown and "\n" not in shown


@pytest.mark.parametrize("feature", [0, 1])
@pytest.mark.parametrize(("edge", "sign"), [(0.5, "≤"), (0.0, ">")])
def test_a_cut_is_labelled_with_a_test_that_is_true_there(grown, feature, edge, sign):
    """A cut at the low end of its axis has no room on its "yes" side."""
    x = np.array([[edge, 0], [edge + 0.001, 0], [1, 1], [0, 1]])[:, :: -1 if feature else 1]
    driver = grown(x, x[:, feature] > edge, columns=("across", "upward"))
    view = driver.canvas
    found = [t for t in texts(driver.window, view.parent()) if t.widget is view]
    (label,) = [t for t in found if re.match("(across|upward) [≤>] ", t.words)]
    at = label.box.center() - QPointF(view.mapTo(driver.window, view.rect().topLeft()))
    cut = driver.pixel(edge + 0.0005, edge + 0.0005)
    holds = at.y() > cut.y() if feature else at.x() < cut.x()
    assert label.words.split()[1] == sign == ("≤" if holds else ">")


@pytest.mark.parametrize("text", ["", " ", "\n"])
def test_no_text_stays_empty_where_there_is_no_room(qapp, text):
    assert shortened(text, ["a", text], -5, qapp.font()).strip() == ""
