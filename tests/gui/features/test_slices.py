"""More than two features, text and dates in the window, with every family."""

import numpy as np
import pytest
from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QApplication

from engine.data.column_types import DATE
from engine.files import scene_file
from engine.models.families import FAMILIES
from engine.training.scene import Scene
from gui.export.figure import write_figure
from gui.models.views import view_of
from gui.style.column_ticks import column_ticks
from gui.workspace.catalogue import OVERLAY, overlays_for, panels_for
from tests.gui.driver import pixels_of
from tests.gui.features.tables import weather
from tests.gui.legibility import faults, texts

FIRST_KINDS = [family.kinds[0] for family in FAMILIES]
ONE_FOR_EACH_TASK = [k for f in FAMILIES for k in {each.task: each for each in f.kinds}.values()]
PICTURES = {"slice": (0, 1, 2, 3, 4), "bands": (2, 3, 0), "two texts": (2, 4), "one text": (2,)}


def penguins():
    scene = Scene.example("penguins")
    return scene.with_data(scene.data.with_axes((0, 2, 1, 3)))


def slider(driver, name):
    sliders = driver.workspace.picture.slice_bar.sliders
    return next(each for each in sliders if each.field.accessibleName() == f"Slice at {name}")


def tour(driver, only=None):
    """With `only` some panels it is quick, and does not check their legibility."""
    driver.finish()
    middle = np.reshape(driver.document.bounds, (2, 2)).mean(axis=1) + 0.1
    driver.key("X")
    driver.click(middle)
    for name in panels_for(driver.scene):
        many_fits = name in ("complexity", "paths", "wall", "weight-path", "race")
        if not many_fits and (only is None or name in only):
            assert driver.panel(name).grab().width() > 0
            assert only or faults(driver.window, may_shorten=True) == [], name
    for name in overlays_for(driver.scene).keys() - {"refits"}:
        driver.document.set_option(OVERLAY.name, name)
        driver.settle()
        assert driver.canvas.grab().width() > 0
    before = len(driver.scene.data.points)
    driver.key("U")
    driver.click(middle)
    driver.settle()
    assert len(driver.scene.data.points) == before + 3


@pytest.mark.parametrize("kind", FIRST_KINDS, ids=lambda kind: kind.name)
def test_every_family_and_its_own_panels_show_a_slice_with_bands_and_dates(drive, kind):
    driver = drive(weather(PICTURES["bands"], kind.task), model=kind.name)
    tour(driver, {each.name for each in view_of(driver.scene).panels})


@pytest.mark.thorough
@pytest.mark.parametrize("picture", PICTURES)
@pytest.mark.parametrize("kind", ONE_FOR_EACH_TASK, ids=lambda kind: f"{kind.name}-{kind.task}")
def test_every_panel_and_overlay_shows_every_picture(drive, kind, picture):
    tour(drive(weather(PICTURES[picture], kind.task), model=kind.name))


def test_ticking_features_trains_on_them_and_is_undone(drive):
    driver = drive("penguins")
    bar = driver.workspace.picture.slice_bar
    assert not bar.isVisible()
    driver.press("2 of 4…")
    boxes = QApplication.activePopupWidget().boxes
    boxes[3].click()
    driver.settle()
    assert driver.scene.data.axes == (0, 2, 3)
    assert bar.isVisible() and len(bar.sliders) == 1
    driver.press("All", QApplication.activePopupWidget())
    assert driver.scene.data.points.x.shape[1] == 4
    for box in boxes:
        box.click()
    assert driver.scene.data.axes == (3,) and "at least one" in driver.notice
    QApplication.activePopupWidget().close()
    for _ in range(5):
        driver.document.undo()
    driver.settle()
    assert driver.scene.data.axes == (0, 2) and not bar.isVisible()


@pytest.mark.parametrize("model", ["one-vs-all", "tree"])
def test_the_field_is_the_full_model_at_the_values_of_the_sliders(drive, model):
    driver = drive(weather(), model=model)
    driver.finish()
    place, seen = (16.03, driver.document.bounds[3] - 1), {}
    wrong = driver.run_state.evaluation.wrong
    for sky in ("sun", "rain"):
        driver.type_into(slider(driver, "sky").field, sky)
        driver.settle()
        seen[sky] = driver.colour_at(*place)
        assert any(f"A slice at sky = {sky}, day = 2022" in t.words for t in texts(driver.window))
    assert seen["sun"][0] > seen["sun"][2]  # orange, for "out"
    assert seen["rain"][0] < seen["rain"][2]
    assert driver.run_state.evaluation.wrong is wrong
    driver.type_into(slider(driver, "sky").field, "fog")
    assert "not a level" in driver.notice


def test_other_axes_keep_the_model_and_can_be_undone(drive):
    driver = drive(penguins())
    driver.finish()
    frame, bounds = driver.frame, driver.document.bounds
    driver.choose(driver.workspace.points.axes[1].button, "body mass (g)")
    assert driver.frame is frame
    assert driver.document.picture.titles == ("bill length (mm)", "body mass (g)")
    assert driver.document.bounds[2] < 2700 and driver.document.bounds[3] > 6300
    driver.key("Ctrl+Z")
    assert driver.document.picture.columns == (0, 2) and driver.document.bounds == bounds


def test_a_slice_through_a_point_shows_it_in_full_and_fades_the_far_ones(drive):
    driver = drive(penguins())
    driver.key("H")
    values = driver.scene.data.values
    heaviest, lightest = values[:, 3].argmax(), values[:, 3].argmin()
    ink = {}
    for point in (heaviest, lightest):
        driver.key("Shift+X")
        driver.click(values[point, :2])
        driver.hover((58, 175))
        driver.settle()
        assert driver.document.picture.slice.values[2:] == tuple(values[point, 2:])
        x, y = driver.pixel(*values[heaviest, :2]).toTuple()
        ink[point] = (255 - pixels_of(driver.canvas)[y - 4 : y + 5, x - 4 : x + 5]).sum()
    assert ink[heaviest] > 1.5 * ink[lightest]
    driver.press("Typical values")
    assert driver.document.picture.slice.values[2:] == pytest.approx((17.3, 4050), rel=0.02)


def test_a_placed_point_takes_the_slice_and_a_moved_one_keeps_its_own_values(drive):
    driver = drive(penguins())
    driver.type_into(slider(driver, "body mass (g)").field, "5123")
    depth = driver.document.picture.slice.values[2]
    driver.click((58, 175))
    assert driver.scene.data.values[-1, 2:].tolist() == [depth, 5123]
    driver.type_into(slider(driver, "body mass (g)").field, "3000")
    driver.drag((58, 175), (56, 173), (55, 172))
    assert driver.scene.data.values[-1] == pytest.approx([55, 172, depth, 5123], abs=0.2)


def test_points_stay_within_their_bands_and_take_a_level_and_a_whole_day(drive):
    driver = drive(weather((2, 3)))
    shown = [each.words for each in texts(driver.window)]
    assert {"cloud", "rain", "snow", "sun", "2023-01"} <= set(shown)
    data, before = driver.scene.data, driver.document.picture.positions()
    offsets = before - data.values
    assert 0.3 < np.abs(offsets[:, 0]).max() < 0.4 and not offsets[:, 1].any()
    driver.document.edit_data(data.removed(0), "removing a point")
    assert np.array_equal(driver.document.picture.positions(), before[1:])

    driver.click((2.47, 18_980.4))
    level, day = driver.scene.data.values[-1]
    assert level == 2 and day == round(day) and abs(day - 18_980) < 3

    driver.key("T")
    editor = QApplication.activePopupWidget()
    driver.choose(editor.fields[0], "sun")
    driver.type_into(editor.fields[1], "31 May")
    assert "such as 2024-01-31" in editor.error.text()
    driver.type_into(editor.fields[1], "2022-05-31")
    assert driver.scene.data.values[-1].tolist() == [3, 19_143]


def test_a_cut_by_hand_on_a_text_axis_parts_one_level_from_the_rest(drive):
    driver = drive(weather((2, 0, 1)), model="tree")
    driver.key("C")
    driver.drag((1.2, 10), (1.2, 20))
    driver.settle()
    root = driver.frame.model.node(0)
    assert driver.scene.data.features[root.feature] == "sky=rain"
    viewport = driver.canvas.context().viewport
    others, rain = (driver.frame.model.node(each) for each in root.children)
    (band,) = viewport.region(rain.low, rain.high)
    assert viewport.position(band.topLeft())[0] == pytest.approx(0.5)
    assert viewport.position(QPointF(band.right(), 0))[0] == pytest.approx(1.5)
    assert len(viewport.region(others.low, others.high)) == 2


def test_the_slice_is_saved_and_exported(drive, tmp_path):
    driver = drive(weather())
    driver.document.show_columns(3, 0)
    driver.type_into(slider(driver, "sky").field, "snow")
    scene_file.save(driver.document.snapshot(), tmp_path / "scene.blab")
    saved = scene_file.load(tmp_path / "scene.blab")
    assert drive(saved).document.picture.slice == driver.document.picture.slice
    write_figure(saved, tmp_path / "canvas.svg", "canvas", (1200, 700))
    svg = (tmp_path / "canvas.svg").read_text()
    assert "sky = snow" in svg and 'fill-opacity="0.2' in svg


@pytest.mark.parametrize(
    ("low", "high", "expected"),
    [
        ("1958-03-01", "2001-12-29", ["1960", "1970", "1980", "1990", "2000"]),
        ("2023-11-20", "2024-10-05", ["2024-01", "2024-04", "2024-07", "2024-10"]),
        ("2024-02-27", "2024-03-02", ["2024-02-27", "2024-02-28", "2024-02-29", "2024-03-01"]),
        ("2024-03-01 10:10", "2024-03-01 14:00", ["2024-03-01 11:00", "2024-03-01 12:00"]),
    ],
)
def test_a_date_axis_has_round_dates(low, high, expected):
    ticks = column_ticks(DATE, DATE.read(low, "day"), DATE.read(high, "day"), 5)
    assert [text for _, text in ticks][: len(expected)] == expected
    assert all(DATE.write(value).startswith(text) for value, text in ticks)


def test_the_list_of_features_closes_when_another_table_opens(drive):
    driver = drive("iris")
    driver.press("Features: 2 of 4…")
    assert len(QApplication.activePopupWidget().boxes) == 4
    driver.window.commands.examples.open("moons")
    assert QApplication.activePopupWidget() is None
