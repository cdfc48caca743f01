"""Scenes whose predictions can be worked out without the app, and ways to read the panels."""

from dataclasses import replace

import numpy as np
from PySide6.QtWidgets import QWidget
from scipy.special import expit

from engine.data.dataset import Dataset
from engine.models.linear import StartWeights
from engine.training.design import Design
from engine.training.scene import Scene
from gui.style.paint_device import for_each_painted_text

TRAINING, VALIDATION, TEST = range(3)
_RANDOM = np.random.default_rng(4)
Y = (_RANDOM.random(90) < 0.4).astype(int)
# Rounding makes ties, and the offset keeps every point off the usual boundary.
X = np.round(_RANDOM.normal(size=(90, 2)) + np.outer(Y - 0.5, (1.6, 0)), 1) + 0.05
SETS = (np.arange(90) % 3 == 0).astype(np.intp)
P = expit(2 * X[:, 0])
HELD_OUT = SETS == VALIDATION


def known(x=X, y=Y, sets=SETS, **settings):
    """At step 0 the model is p = σ(2·x₁)."""
    data = replace(Dataset.of(x, y, ("cat", "dog")), sets=np.array(sets, dtype=np.intp))
    scene = Scene(data, Design("logistic")).changed(degree=1, scale=False)
    return scene.changed(weights=StartWeights.in_data_units((0, 2, 0)), **settings)


def ten_classes():
    y = np.arange(300) % 10
    noise = np.random.default_rng(0).normal(0, 0.6, (300, 2))
    x = 3 * np.column_stack([np.cos(y * np.pi / 5), np.sin(y * np.pi / 5)]) + noise
    names = (*"abcdefghi", "<b>A very long name of a class & more")
    return Scene.of(Dataset.of(x, y, names)).changed(model="tree", max_depth=6)


def words(driver, widget):
    """What a widget and its children paint."""
    driver.settle()
    found = []
    for each in (widget, *widget.findChildren(QWidget)):
        if each.isVisible():
            for_each_painted_text(each, lambda painter, at, item: found.append(item.text()))
    return [text for text in found if text.strip()]


def options_of(driver, panel):
    return next(host for host in driver.workspace.panels.hosts if host.panel is panel).menu_button


def point_at_score(driver, sheet, title, column):
    """Returns the score's text and the sentence under the table."""
    table = sheet.table
    row = next(i for i, each in enumerate(table.rows) if each.full_title == title)
    place = next(i for i, each in enumerate(table.columns) if each.title == column)
    driver.hover(sheet.working.rect().center(), on=sheet.working)
    driver.pump()
    table.scroll_to(row)
    driver.hover(table.box(row, place).center(), on=table)
    assert table.at == (row, place)
    return table.rows[row].text(table.columns[place]), sheet.working.text()
