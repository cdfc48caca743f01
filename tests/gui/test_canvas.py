import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from engine.data.dataset import Dataset
from engine.data.points import Set
from engine.training.scene import Scene
from engine.training.snapshot import Snapshot, View
from gui.canvas.contours import boundary, march
from gui.canvas.point_editor import PointEditor, describe_points
from gui.canvas.view import CanvasView
from gui.style.theme import LIGHT
from gui.style.ticks import ticks
from gui.workspace.catalogue import layers_for
from tests.gui.driver import RIGHT, pixels_of
from tests.gui.legibility import texts

LEFT_SIDE = [(-3, 1), (-2, -2), (-3.5, -1)]
RIGHT_SIDE = [(3, 1), (2, -2), (3.5, 2)]


def rgb(colour):
    return np.array(QColor(colour).getRgb()[:3])


def place_two_clouds(driver):
    for key, places in (("1", LEFT_SIDE), ("2", RIGHT_SIDE)):
        driver.key(key)
        for place in places:
            driver.click(place)


def count_of(colour, pixels):
    return int((np.abs(pixels - rgb(colour)).sum(axis=-1) < 45).sum())


def editor_of(driver):
    return next(each for each in driver.canvas.findChildren(PointEditor) if each.isVisible())


@pytest.mark.parametrize("model", ["Logistic regression", "One-vs-all", "Softmax", "Decision tree"])
def test_clicked_points_train_each_model(drive, model):
    driver = drive("empty")
    driver.pick_model(model)
    place_two_clouds(driver)
    points = driver.scene.data.points
    assert points.x == pytest.approx(np.array(LEFT_SIDE + RIGHT_SIDE), abs=0.02)
    assert points.labels.tolist() == [0, 0, 0, 1, 1, 1]
    driver.key("Space")
    driver.play(240)
    driver.settle()
    left, right = driver.colour_at(-4, -4), driver.colour_at(4, -4)
    assert left[2] > left[0] + 25  # blue
    assert right[0] > right[2] + 25  # orange
    assert np.array_equal(driver.colour_at(*LEFT_SIDE[0]), rgb(LIGHT.classes[0]))
    assert np.array_equal(driver.colour_at(*RIGHT_SIDE[0]), rgb(LIGHT.classes[1]))
    assert driver.panel("matrix").confusion.counts.tolist() == [[3, 0], [0, 3]]


def test_a_misclassified_point_is_ringed_and_a_validation_point_is_hollow(drive):
    driver = drive("empty", model="tree", max_depth=1)
    place_two_clouds(driver)
    driver.click((-2.7, 3))  # of the second class, among the first
    driver.finish()
    pixels = pixels_of(driver.canvas)

    def around(place):
        at = driver.pixel(*place)
        return pixels[at.y() - 14 : at.y() + 15, at.x() - 14 : at.x() + 15]

    assert count_of(LIGHT.wrong, around((-2.7, 3))) > 30
    assert count_of(LIGHT.wrong, around(RIGHT_SIDE[0])) == 0
    driver.click((4, -3))  # the fifth of its class is the first to be held out
    assert driver.scene.data.point_sets.tolist() == [0] * 7 + [Set.VALIDATION]
    assert np.array_equal(driver.colour_at(4, -3), rgb(LIGHT.card))


def test_each_gesture_is_one_step_of_undo(drive):
    driver = drive("empty")
    seen = [driver.scene]

    def gesture(act, count):
        act()
        assert len(driver.scene.data.points) == count
        assert driver.scene is not seen[-1]
        seen.append(driver.scene)

    gesture(lambda: driver.click((1, 1)), 1)
    gesture(lambda: driver.drag((1, 1), (2, 1), (2, 3)), 1)
    assert driver.scene.data.points.x[0] == pytest.approx((2, 3), abs=0.02)
    driver.press("Brush")
    driver.drag((-4, -3), (-2, -3), (0, -3))
    sprayed = len(driver.scene.data.points) - 1
    assert sprayed > 10
    seen.append(driver.scene)
    gesture(lambda: driver.click((2, 3), RIGHT), sprayed)
    driver.press("Erase")
    sweeps = [(x, y) for y in (-2.6, -3, -3.4) for x in (-5, 1)]
    gesture(lambda: driver.drag(*sweeps, (-5, -3.4), (-5, -2.6), (1, -2.6), (1, -3)), 0)
    for scene in reversed(seen[:-1]):
        driver.key("Ctrl+Z")
        assert driver.scene is scene
    assert not driver.button("Undo").isEnabled()
    for scene in seen[1:]:
        driver.press("Redo")
        assert driver.scene is scene


def test_the_axes_stay_still_during_edits_and_clear_takes_points_out_of_sight_too(drive):
    driver = drive()
    driver.key("+")
    driver.key("+")
    viewport = driver.canvas.context().viewport
    assert len(driver.canvas.context().placed.visible) < 150
    driver.click((0.5, 0.25))
    driver.press("Clear")
    assert len(driver.scene.data.points) == 0
    assert driver.canvas.context().viewport == viewport


@pytest.mark.parametrize("bounds", [(0, 1, -1e308, 1), (0, 5e-324, 0, 5e-324), (1, 1 + 1e-15) * 2])
def test_stored_bounds_that_cannot_be_drawn_give_way_to_the_points(drive, bounds):
    driver = drive()
    fitted = driver.document.bounds
    assert drive(Snapshot(driver.scene, view=View(bounds))).document.bounds == fitted


def test_zoom_keeps_the_place_under_the_pointer_and_fit_undoes_zoom_and_pan(drive):
    driver = drive()
    fitted, at = driver.canvas.context().viewport, QPointF(driver.pixel(1, 1))
    modifiers = (Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier)
    wheel = QWheelEvent(at, at, QPoint(), QPoint(0, 360), *modifiers, Qt.NoScrollPhase, False)
    QApplication.sendEvent(driver.canvas, wheel)
    zoomed = driver.canvas.context().viewport
    assert zoomed.position(at) == pytest.approx(fitted.position(at))
    assert np.ptp(zoomed.bounds[:2]) == pytest.approx(np.ptp(fitted.bounds[:2]) / 1.2**3)
    driver.drag((1, 1), (0.5, 1), button=Qt.MouseButton.MiddleButton)
    assert driver.canvas.context().viewport.bounds[0] == pytest.approx(
        zoomed.bounds[0] + 0.5, abs=0.01
    )
    driver.press("Zoom")
    assert driver.canvas.context().viewport == fitted
    assert driver.document.undoable.top is None


def test_a_notice_and_the_labels_of_cuts_keep_clear_of_the_points(drive):
    driver = drive("line")
    driver.window.commands.examples.open("outliers")
    assert driver.notice
    assert driver.canvas.context().points_under(QRectF(driver.workspace.notice.geometry())) == 0
    driver = drive(model="tree", max_depth=None)
    driver.finish()
    context, corner = driver.canvas.context(), QPointF(driver.canvas.mapTo(driver.window, QPoint()))
    labels = [t for t in texts(driver.window) if t.widget is driver.canvas and "≤" in t.words]
    assert labels
    assert not any(context.points_under(each.box.translated(-corner)) for each in labels)


@pytest.mark.parametrize("size", [(1280, 700), (1366, 740), (1600, 900)])
def test_a_notice_with_a_button_leaves_room_for_its_words(drive, size):
    driver = drive(size=size)
    driver.window.study.welcome()
    driver.settle()
    notice = driver.workspace.notice
    assert notice.remedy.isVisible()
    assert notice.text.heightForWidth(notice.text.width()) < 2.5 * notice.fontMetrics().height()
    assert driver.canvas.context().points_under(QRectF(notice.geometry())) == 0


@pytest.mark.parametrize("size", [(1, 1), (2, 400), (400, 1), (30, 30)])
def test_a_canvas_with_no_room_still_paints(drive, size):
    view = CanvasView(drive("five-classes").app, layers_for, names_classes=True)
    view.resize(*size)
    assert pixels_of(view).shape[:2] == size[::-1]


def test_placed_points_get_equal_scales(drive):
    viewport = drive("circles").canvas.context().viewport
    across, up = (
        viewport.pixel(1, 0) - viewport.pixel(0, 0),
        viewport.pixel(0, 1) - viewport.pixel(0, 0),
    )
    assert across.x() == pytest.approx(-up.y())


def test_snapping_gives_round_coordinates(drive):
    driver = drive("empty")
    driver.key("G")
    driver.click((1.9, -3.15))
    assert driver.scene.data.points.x.tolist() == [[2, -3]]


def test_a_point_can_be_typed_relabelled_and_given_two_classes(drive):
    driver = drive("empty")
    driver.key("T")
    editor = editor_of(driver)
    editor.fields[0].setText("1,5")
    driver.type_into(editor.fields[1], "two")
    assert "x₂ must be a number" in editor.error.text()
    driver.type_into(editor.fields[1], "-2")
    assert driver.scene.data.points.x.tolist() == [[1.5, -2]]
    driver.pump()

    driver.click((1.5, -2), modifier=Qt.KeyboardModifier.ShiftModifier)
    for text in ("Class B", "Validation", "Apply"):
        driver.press(text, editor_of(driver))
    assert driver.scene.data.points.labels.tolist() == [1]
    assert driver.scene.data.point_sets.tolist() == [Set.VALIDATION]

    driver.press("Move")
    driver.click((1.5, -2))
    for text in ("Several classes", "Class A", "Apply"):
        driver.press(text, editor_of(driver))
    assert driver.scene.data.points.soft.tolist() == [[0.5, 0.5]]


def test_coincident_points_show_and_say_that_there_are_several(drive):
    data = Dataset.of(
        np.array([(0, 0), (0, 0), (0, 0), (3, 3)]), np.array([0, 0, 1, 1]), ("a", "<b>")
    )
    driver = drive(Scene.of(data), validation=0.0)
    driver.key("H")
    at, pixels = driver.pixel(0, 0), pixels_of(driver.canvas)
    patch = pixels[at.y() - 15 : at.y() + 15, at.x() - 15 : at.x() + 15]
    assert all(count_of(colour, patch) > 15 for colour in LIGHT.classes[:2])
    told = describe_points(driver.canvas.context(), QPointF(at)).splitlines()
    assert told[1:] == ["a (training)", "a (training)", "<b> (training)"]


def test_the_keyboard_alone_places_moves_and_removes_a_point(drive):
    driver = drive("empty")
    driver.canvas.clearFocus()
    driver.canvas.setFocus(Qt.FocusReason.TabFocusReason)
    driver.key("Up")
    driver.key("Return")
    x, y = driver.scene.data.points.x[0]
    assert x == pytest.approx(0, abs=0.02)
    assert y > 0.1
    QTest.keyPress(driver.canvas, Qt.Key.Key_Right, Qt.KeyboardModifier.ShiftModifier)
    QTest.keyRelease(driver.canvas, Qt.Key.Key_Shift)
    assert driver.scene.data.points.x[0] == pytest.approx((y, y), abs=0.02)
    driver.key("Del")
    assert len(driver.scene.data.points) == 0


def test_over_one_feature_the_height_of_a_click_gives_the_class(drive):
    driver = drive("tumours")
    driver.click((6.5, 0.9))
    driver.click((7, 0.2))
    assert driver.scene.data.points.labels[-2:].tolist() == [1, 0]


@pytest.mark.parametrize(("name", "degree"), [("spirals", 10), ("five-classes", 4)])
def test_the_drawn_boundary_lies_where_the_predictions_change(drive, name, degree):
    driver = drive(name, degree=degree, l2=0.01)
    driver.finish()
    context = driver.canvas.context()
    segments = boundary(context)[::7]
    assert len(segments) > 50
    offsets = np.array([(-2, 0), (2, 0), (0, -2), (0, 2)])
    for segment in segments:
        around = [context.viewport.position(QPointF(*p)) for p in segment[:2] + offsets]
        assert len(set(driver.frame.model.predict(np.array(around)).best)) > 1


def test_marching_squares_finds_a_circle():
    rows, columns = np.mgrid[:41, :41]
    inside = 15 - np.hypot(rows - 20, columns - 20.5)
    segments = march(np.stack([-inside, inside]))
    assert np.hypot(segments[..., 0] - 20, segments[..., 1] - 20.5) == pytest.approx(15, abs=0.02)
    assert np.hypot(*np.diff(segments, axis=1)[:, 0].T).sum() == pytest.approx(
        30 * np.pi, rel=0.002
    )


def test_a_trees_cuts_are_drawn_at_their_thresholds(drive):
    driver = drive("iris", model="tree", max_depth=2, validation=0.0)
    ink = rgb(LIGHT.ink)
    assert np.abs(driver.colour_at(2.45, 0.7) - ink).sum() > 300
    driver.press("Step")
    driver.settle()
    assert np.abs(driver.colour_at(2.45, 0.7) - ink).sum() < 90
    assert np.abs(driver.colour_at(6.9, 1.75) - ink).sum() > 300
    driver.finish()
    assert np.abs(driver.colour_at(6.9, 1.75) - ink).sum() < 150
    assert "54/100 × 0.168 + 46/100 × 0.043 = 0.110" in driver.sentence


def test_marching_squares_meets_in_the_middle_of_three_regions():
    y, x = np.mgrid[-1:1:20j, -1:1:20j]
    angles = np.radians([90, 210, 330])
    segments = march(np.array([np.cos(a) * x + np.sin(a) * y for a in angles])) / 9.5 - 1
    away = segments.reshape(-1, 2)[np.hypot(*segments.reshape(-1, 2).T) > 0.2]
    assert set(np.round(np.degrees(np.arctan2(*away.T)))) == {-90, 30, 150}
    ends, counts = np.unique(segments.reshape(-1, 2).round(9), axis=0, return_counts=True)
    assert np.abs(ends[counts == 3]).max() < 0.06
    assert sorted(set(counts)) == [1, 2, 3] and (counts == 1).sum() == 3


@pytest.mark.parametrize(
    ("low", "high", "whole", "values"),
    [
        (-4.5, 4.5, False, [-4, -2, 0, 2, 4]),
        (0, 0.45, False, [0, 0.2, 0.4]),
        (0, 0.5, True, [0]),
    ],
)
def test_a_short_axis_has_enough_ticks_to_give_a_scale(low, high, whole, values):
    assert [value for value, _ in ticks(low, high, 1.5, whole)] == pytest.approx(values)


def test_the_legend_leaves_out_the_lines_of_a_hidden_model(drive):
    driver = drive("blobs", model="lda")
    assert "estimated" in driver.canvas.in_words()
    driver.key("H")
    assert "estimated" not in driver.canvas.in_words()
