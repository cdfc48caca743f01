import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from sklearn.metrics import accuracy_score, log_loss, mean_squared_error

from engine.data.points import Set
from engine.training.snapshot import Snapshot
from gui.workspace.examples import example_scene
from tests.gui.driver import pixels_of
from tests.gui.legibility import faults, texts


def pinned(drive, name, **options):
    driver = drive(name, **options)
    panel = driver.panel("compare")
    driver.player.go_to(10)
    driver.finish()
    driver.press("Pin", panel)
    driver.settle()
    return driver, panel


def words(driver, widget):
    return [text.words for text in texts(driver.window) if widget.isAncestorOf(text.widget)]


def dashes(driver):
    """(n, 2) the pixels of the picture that have the pinned line's colour."""
    grey = QColor(driver.app.theme.colours.muted).getRgb()[:3]
    found = np.argwhere((pixels_of(driver.canvas) == grey).all(axis=2))[:, ::-1]
    left, top, width, height = driver.canvas.context().viewport.box
    return found[((found > (left, top)) & (found < (left + width, top + height))).all(axis=1)]


def test_pin_change_compare_and_unpin(drive):
    driver, panel = pinned(drive, "moons", degree=1)
    assert panel.changes.text().startswith("No difference yet")
    line = driver.frame.model
    driver.document.set(degree=3)
    driver.finish()
    assert panel.changes.text() == "Degree 1 → 3."
    assert {"pinned: degree 1", "now: degree 3"} <= set(words(driver, driver.canvas))
    viewport, drawn = driver.canvas.context().viewport, dashes(driver)
    left, right, bottom, top = viewport.bounds
    places = (drawn - viewport.box[:2]) / viewport.box[2:] * (right - left, bottom - top)
    assert len(drawn) > 100
    assert np.median(np.abs(line.predict(places + np.array([left, top])).outputs[1] - 0.5)) < 0.02

    points = driver.scene.data.subset(Set.VALIDATION)
    models, row = (line, driver.frame.model), panel.table.rows[Set.VALIDATION][0]
    errors = [1 - accuracy_score(points.y, model.predict(points.x).best) for model in models]
    assert [row.pinned.value, row.present.value] == pytest.approx(errors)
    assert row.winner == 1
    assert {f"{error:.1%}" for error in errors} <= set(words(driver, panel.table))

    driver.press("Unpin", panel)
    driver.settle()
    assert "pinned" not in " ".join(words(driver, driver.canvas))
    assert len(dashes(driver)) < 20
    driver.key("Ctrl+Z")
    driver.settle()
    assert panel.table.isVisible()


def test_both_curves_are_on_the_present_points(drive):
    driver, panel = pinned(drive, "moons")
    early = driver.run_state.run.history.landmarks(4)[-1]
    driver.press("Curves", panel)
    driver.press("New draw")
    driver.finish()
    assert panel.curves.title == "cross-entropy against steps"
    points, table = driver.scene.data.subset(Set.VALIDATION), panel.curves.tables[0]
    for index, model in ((early.step, early.model), (-1, driver.document.pinned.frame.model)):
        expected = log_loss(points.y, model.predict(points.x).outputs[1])
        assert table[index, 2] == pytest.approx(expected, rel=1e-3)


def test_unlike_losses_give_way_to_the_error(drive):
    driver, panel = pinned(drive, "sine")
    driver.press("Regression tree")
    driver.finish()
    assert [row.label for row in panel.table.rows[Set.TRAINING]] == ["MSE", "MAE", "R²"]
    driver.press("Enlarge", panel.parent().parent())
    driver.settle()
    assert panel.table.isVisible()
    assert panel.curves.title == "MSE against steps or splits"
    points = driver.scene.data.subset(Set.TRAINING)
    assert panel.curves.tables[0][0, 1] == pytest.approx(mean_squared_error(points.y, 0 * points.y))
    assert panel.curves.tables[1][0, 1] == pytest.approx(points.y.var())
    assert faults(driver.window, 12) == []


def test_two_feature_regressions_compare_by_contours(drive):
    driver, _ = pinned(drive, "hills", degree=2)
    driver.document.set(degree=6)
    driver.finish()
    assert any(text.startswith("now: degree 6, at ") for text in words(driver, driver.canvas))
    assert len(dashes(driver)) > 100


def test_a_pinned_model_that_does_not_fit_says_so(drive):
    driver, panel = pinned(drive, "moons")
    kept = driver.document.snapshot()
    for other, reason in (("iris", "axes"), ("five-classes", "classes"), ("sine", "task")):
        driver.document.open(Snapshot(example_scene(other), None, kept.view, kept.pinned), "")
        panel = driver.panel("compare")
        assert "does not fit" in panel.message.text()
        assert reason in panel.message.text()
        assert not panel.table.isVisible()
    assert "pinned model does not fit the task" in words(driver, driver.canvas)
    driver.press("Pin again", panel)
    assert panel.table.isVisible()


def test_a_sealed_test_set_is_not_shown_and_a_reshuffle_is_called_unfair(drive):
    driver, panel = pinned(drive, "moons", test=0.2)
    assert "test" not in words(driver, panel.table)
    assert not panel.warning.isVisible()
    driver.document.edit(driver.scene.revealed(), "revealing")
    assert "test" in words(driver, panel.table)
    driver.document.set(seed=1)
    driver.settle()
    assert Set.TEST not in panel.table.rows
    assert panel.warning.isVisible()


@pytest.mark.parametrize("name", ["empty-line", "tumours"])
def test_empty_sets_show_dashes_with_their_reason(drive, name):
    driver, panel = pinned(drive, name)
    dash = next(
        t for t in texts(driver.window) if t.words == "–" and t.widget is panel.table.viewport()
    )
    cell = panel.table.indexAt(dash.widget.mapFrom(driver.window, dash.box.center().toPoint()))
    assert "no points" in cell.data(Qt.ItemDataRole.ToolTipRole)
    driver.press("Curves", panel)
    driver.click((1, 1))
    driver.settle()
    assert faults(driver.window, 12) == []


def test_many_differences_stay_legible(drive):
    driver, panel = pinned(drive, "blobs", size=(1024, 768), presenting=True)
    driver.document.set(model="softmax", degree=4, l2=0.1, threshold=0.6, seed=2, test=0.1)
    driver.document.edit(driver.scene.revealed(), "revealing")
    panel = driver.panel("compare")
    for view in ("Scores", "Curves"):
        driver.press(view, panel)
        driver.settle()
        assert faults(driver.window, driver.app.theme.font("small").pixelSize()) == []


def test_pinning_does_not_train_the_model_again(drive):
    driver = drive("moons", model="forest", n_estimators=3)
    driver.finish()
    driver.document.pin()
    assert driver.document.pinned.run.trainer is driver.run_state.run.trainer
    assert driver.document.pinned.frame.step == 3
