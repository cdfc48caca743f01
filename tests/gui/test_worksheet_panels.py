"""The panels that lay a calculation out by hand."""

import numpy as np
import pytest
from PySide6.QtCore import QSize

from engine.data.points import Set
from engine.training.snapshot import Snapshot
from gui.export.offscreen import build_figure
from gui.panels.worksheet_table import WorksheetTable
from gui.workspace.examples import example_scene
from gui.workspace.panel_host import ENLARGED
from tests.engine.test_worksheets import FOUR, scene_of
from tests.gui.judging.scenes import HELD_OUT, P, Y, known
from tests.gui.legibility import faults


def enlarged(user, name):
    panel = user.panel(name)
    user.document.set_option(ENLARGED.name, name)
    user.settle()
    return panel


def lines(table):
    return [" ".join(c.text for c in table.cells(row) if c.text) for row in table.visible_rows]


def test_the_table_foretells_the_next_step(drive):
    user = drive(scene_of(FOUR, scale=False, rate=1))
    table = enlarged(user, "gradient-table").table
    assert lines(table)[2:] == [
        "3 3 1 1 0.000 0.500 −0.500 −1.500 −0.500",
        "4 0 3 1 0.000 0.500 −0.500 0.000 −1.500",
        "sum 0.000 0.000 −1.000",
        "∇J = sum / 4 0.000 0.000 −0.250",
        "w 0.000 0.000 0.000",
        "new w = w − α∇J 0.000 0.000 0.250",
    ]
    user.key("Right")
    user.settle()
    assert lines(table)[-2] == "w 0.000 0.000 0.250"


def test_rows_and_points_are_linked_and_the_totals_stay_in_sight(drive):
    user = drive("moons")
    table, training = enlarged(user, "cost-table").table, user.scene.data.members(Set.TRAINING)
    user.hover(table.box(3, 1).center(), on=table)
    assert user.selection.pointed.point == training[3]
    user.hover(user.scene.data.points.x[training[100]])
    user.pump()
    assert training[table.lit] == user.selection.pointed.point
    assert table.lit in map(table.line, table.visible_rows)
    assert lines(table)[-2:] == [f"sum {120 * np.log(2):.3f}", "sum / 120 0.693"]


def test_a_menu_offers_the_terms_that_do_not_fit(drive):
    user = drive("moons")
    panel = user.panel("gradient-table")
    assert panel.terms.shown == "x₁, x₂"
    user.choose(panel.terms, "x₂³")
    user.settle()
    assert panel.table.sheet.columns[-1].heading == ("(p − d)", "· x₂³")


def test_a_click_on_a_row_tries_the_cut_below_it(drive):
    user = drive(scene_of([[1, 0], [2, 1], [3, 0], [4, 1], [5, 1]], model="tree"))
    panel = enlarged(user, "split-table")
    assert panel.working.text().endswith("3/5 × 0.444 + 2/5 × 0.000 = 0.267")
    user.click(panel.table.box(0, 1).center(), on=panel.table)
    user.settle()
    assert "≤ 1.5?" in panel.rule.text()
    assert panel.working.text().endswith("1/5 × 0.000 + 4/5 × 0.375 = 0.300")
    assert user.panel("splits").inspected.trial.threshold == 1.5


def test_every_score_is_worked_out_and_lights_its_points(drive):
    user = drive(known())
    panel = enlarged(user, "score-table")
    said = HELD_OUT & (P >= 0.5)
    tp, fp = (said & (Y == 1)).sum(), (said & (Y == 0)).sum()
    precision = next(each for each in panel.lines if each.text().startswith("Precision of dog"))
    assert f"= {tp} / ({tp} + {fp}) = " in precision.text()
    user.hover(precision.rect().center(), on=precision)
    assert user.selection.lit(user.run_state).tolist() == np.flatnonzero(said).tolist()


@pytest.mark.parametrize(
    ("name", "model"),
    [("gradient-table", "logistic"), ("cost-table", "logistic"), ("split-table", "tree")],
)
def test_points_may_come_and_go(drive, name, model):
    user = drive("empty", model=model)
    panel = user.panel(name)
    assert "no training points" in panel.rule.text()
    for key, place in (("1", (-1, 0)), ("2", (1, 1))):
        user.key(key)
        user.click(place)
    user.settle()
    assert len(panel.table.sheet.points) == 2
    user.key("Ctrl+Z")
    user.key("Ctrl+Z")
    user.settle()
    assert panel.table.sheet is None


@pytest.mark.parametrize("unit", [1e-9, 1e12])
def test_extreme_numbers_stay_readable(drive, unit):
    rows = np.array([[1, 2], [2, 3], [3, 7]]) * unit
    user = drive(scene_of(rows, regression=True, scale=False))
    table = user.panel("cost-table").table
    assert float(lines(table)[2].split()[2]) == pytest.approx(7 * unit)
    assert faults(user.window, part=table) == []


def test_a_figure_lists_a_few_points_and_sums_them_all(drive):
    with build_figure(Snapshot(example_scene("blobs")), "gradient-table", QSize(1280, 720)) as made:
        made.settle()
        shown = lines(made.widget.findChild(WorksheetTable))
    assert shown[12] == "68 more"
    assert shown[14].startswith("∇J = sum / 80")


def test_after_finish_the_step_leaves_the_weights_as_they_are(drive):
    user = drive("moons", degree=1)
    table = enlarged(user, "gradient-table").table
    user.press("Finish")
    user.settle()
    assert lines(table)[-1] == "new w = w − α∇J" + lines(table)[-2].removeprefix("w")
