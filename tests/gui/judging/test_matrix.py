import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from sklearn.metrics import accuracy_score, balanced_accuracy_score, confusion_matrix

from engine.data.dataset import Dataset
from engine.training.scene import Scene
from gui.workspace.examples import example_scene
from tests.gui.driver import pixels_of
from tests.gui.judging.scenes import HELD_OUT, P, X, Y, known, options_of, ten_classes, words
from tests.gui.legibility import faults

CALLED = (P >= 0.5).astype(int)
COUNTS = confusion_matrix(Y[HELD_OUT], CALLED[HELD_OUT])


def test_either_set_shows_its_counts_and_scores(drive):
    driver = drive(known())
    panel = driver.panel("matrix")
    for name, members in (("Training", ~HELD_OUT), ("Validation", HELD_OUT)):
        driver.press(name, panel.header)
        true, called = Y[members], CALLED[members]
        shown = words(driver, panel)
        assert shown[:4] == [str(count) for count in confusion_matrix(true, called).ravel()]
        assert shown[shown.index("Accuracy") + 1] == f"{accuracy_score(true, called):.1%}"
        assert shown[shown.index("Balanced") + 1] == f"{balanced_accuracy_score(true, called):.1%}"


@pytest.mark.parametrize("size", [(1024, 700), (1920, 1080)])
@pytest.mark.parametrize(
    "options", [{}, {"matrix.totals": "always", "matrix.cells": "rates", "matrix.positive": "2"}]
)
def test_repainting_only_what_changed_leaves_nothing_stale(drive, size, options):
    driver = drive(ten_classes(), size=size)
    view = driver.panel("matrix").view
    for name, value in options.items():
        driver.document.set_option(name, value)

    def on_screen():
        driver.settle()
        whole = driver.window.screen().grabWindow(driver.window.winId()).toImage()
        return whole.copy(view.rect().translated(view.mapTo(driver.window, QPoint())))

    seen = [on_screen()]
    for _ in range(5):
        driver.key("PgDown")
        seen.append(on_screen())
        view.update()
        assert on_screen() == seen[-1]
    assert seen[0] != seen[-1]


def test_right_cells_are_dark_and_wrong_ones_red(drive):
    view = drive(known()).panel("matrix").view
    picture = pixels_of(view)
    right, wrong = (view.places.cell(0, column).topLeft().toPoint() for column in (0, 1))
    assert picture[right.y() + 8, right.x() + 8].max() < 150
    red, green, _ = picture[wrong.y() + 8, wrong.x() + 8]
    assert red > green + 20


def test_shares_totals_and_a_positive_class(drive):
    driver = drive(known())
    panel = driver.panel("matrix")
    driver.choose(options_of(driver, panel), "Shares of each row")
    driver.choose(options_of(driver, panel), "Totals")
    shown = words(driver, panel)
    assert shown[:4] == [f"{s:.0%}" for s in (COUNTS / COUNTS.sum(axis=1, keepdims=True)).ravel()]
    assert {str(total) for total in (*COUNTS.sum(axis=0), *COUNTS.sum(axis=1), 30)} <= set(shown)
    driver.click(panel.view.places.row_heading(1).center(), on=panel.view)
    tn, fp, fn, tp = COUNTS.ravel()
    assert f"dog positive: TP {tp} · FP {fp} · FN {fn} · TN {tn}" in words(driver, panel)


def test_a_cell_lights_its_points_and_a_click_keeps_them_lit(drive):
    driver = drive(known())
    panel = driver.panel("matrix")
    view, before = panel.view, pixels_of(driver.canvas)
    cell = view.places.cell(0, 1).center()
    mistaken = (Y == 0) & (CALLED == 1)
    driver.hover(cell, on=view)
    assert list(driver.selection.lit(driver.run_state)) == list(np.flatnonzero(mistaken & HELD_OUT))
    assert pixels_of(driver.canvas).mean() > before.mean() + 5
    driver.click(cell, on=view)
    driver.hover(panel.header.rect().center(), on=panel.header)
    driver.press("Training", panel.header)
    assert list(driver.selection.lit(driver.run_state)) == list(
        np.flatnonzero(mistaken & ~HELD_OUT)
    )
    driver.click(cell, on=view)
    assert driver.selection.held is None


def test_a_point_lights_its_cell(drive):
    driver = drive(known())
    view = driver.panel("matrix").view
    before = pixels_of(view)
    alone = [i for i in np.flatnonzero(HELD_OUT) if (X[i] == X).all(axis=1).sum() == 1]
    driver.hover(X[alone[0]])
    assert view.lit.all == {(Y[alone[0]], CALLED[alone[0]])}
    assert (pixels_of(view) != before).any()


def test_the_keys_reach_the_cells(drive):
    driver = drive(known())
    view = driver.panel("matrix").view
    view.setFocus()
    for key in (Qt.Key.Key_Down, Qt.Key.Key_Right, Qt.Key.Key_Return):
        QTest.keyClick(view, key)
    view.clearFocus()
    assert len(driver.selection.lit(driver.run_state)) == COUNTS[1, 1]


def test_a_held_cell_is_let_go_with_its_column(drive):
    driver = drive(known(reject_below=0.8))
    view = driver.panel("matrix").view
    driver.click(view.places.cell(0, 2).center(), on=view)
    assert len(driver.selection.lit(driver.run_state))
    driver.document.set(reject_below=0.0)
    driver.settle()
    assert driver.selection.held is None


def test_it_follows_the_steps_and_new_data(drive):
    driver = drive("moons")
    panel = driver.panel("matrix")
    assert panel.confusion.accuracy.value == 0.5
    driver.finish()
    assert panel.confusion.accuracy.value > 0.85
    driver.hover(panel.view.places.cell(1, 1).center(), on=panel.view)
    for name in ("sine", "five-classes"):
        driver.document.edit(example_scene(name), "another example")
        driver.settle()
    assert driver.panel("matrix").confusion.counts.shape == (5, 5)


@pytest.mark.parametrize("presenting", [False, True])
def test_ten_classes_are_legible(drive, presenting):
    driver = drive(ten_classes(), presenting=presenting)
    driver.finish()
    for name in ("roc", "scores", "matrix"):
        panel = driver.panel(name)
        assert not faults(driver.window, 12, may_shorten=True)
    driver.document.set_option("panels.enlarged", "matrix")
    assert words(driver, panel.view)[:100] == [f"{c:.0f}" for c in panel.confusion.counts.ravel()]
    assert not faults(driver.window, 12, may_shorten=True)


@pytest.mark.parametrize("copies", [1, 10])
def test_ten_classes_can_be_read_without_enlarging(drive, copies):
    data = ten_classes().data
    x, y = np.tile(data.points.x, (copies, 1)), np.tile(data.points.y, copies)
    scene = Scene.of(Dataset.of(x, y, data.classes)).changed(model="softmax", validation=0.0)
    driver = drive(scene, size=(1280, 680))
    panel = driver.panel("matrix")
    # At zero weights every point is a tie, so one column holds each class whole.
    assert words(driver, panel.view).count(f"{30 * copies:,}") == 10
    assert not faults(driver.window, part=driver.workspace.panels)
