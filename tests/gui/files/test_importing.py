"""Tables come in through the preview, or leave the scene as it was."""

import re
from pathlib import Path

import numpy as np
import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QColor, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication

from engine.files.tables import points_csv
from gui.files import opening
from gui.workspace.examples import example_scene
from gui.workspace.points_card import PointsCard
from tests.gui.driver import LEFT, PLAIN, pixels_of
from tests.gui.legibility import faults

WORKBOOK = Path(__file__).parents[2] / "engine/files/tables/birds.xls"


def notes(preview):
    return [preview.notes.item(row).text() for row in range(preview.notes.count())]


def test_open_previews_then_trains_and_the_axes_can_be_switched(person, birds):
    me = person()
    before = me.scene
    me.key("Ctrl+O")
    me.answer(birds)
    preview = me.dialog
    assert [each.shown for each in preview.choices.axes] == ["mass", "wing"]
    assert (preview.choices.target.shown, preview.choices.task.value) == ("species", "classify")
    assert preview.outcome.text() == "29 points, 1 row dropped"
    assert "Dropped line 5: “mass” is missing." in notes(preview)
    cells = preview.cells.model()
    assert cells.index(3, 1).data() == "NA"
    struck = [cells.index(row, 1).data(Qt.ItemDataRole.FontRole).strikeOut() for row in range(5)]
    assert struck == [False, False, False, True, False]
    chart = preview.scatter.chart
    at = chart.pixel(20.5, 8).toPoint()
    finch = QColor(me.app.theme.colours.classes[0]).getRgb()[:3]
    assert tuple(pixels_of(chart)[at.y(), at.x()]) == finch
    assert me.scene is before

    me.press("Import", preview)
    me.document.settle()
    assert me.player.engaged
    assert (me.title, me.scene.data.classes) == ("birds (not saved)", ("finch", "tit"))
    me.pick(me.window.findChild(PointsCard).axes[0].button, "age")
    assert me.scene.data.points.x[:, 0].tolist() == list(range(100, 70, -1))
    me.key("Ctrl+Z")
    me.key("Ctrl+Z")
    assert me.scene is before


def test_every_column_guess_can_be_overridden(person, birds):
    me = person()
    preview = me.open(birds)
    choices = preview.choices
    me.pick(choices.axes[0], "wing")
    assert [each.shown for each in choices.axes] == ["wing", "mass"]
    me.pick(choices.axes[1], "The target (one feature only)")
    assert preview.outcome.text() == "30 points, no rows dropped"
    me.pick(choices.target, "age")
    assert choices.task.value == "regress"
    me.press("Classify", preview)
    assert "at most 10 classes" in preview.problem.text()
    assert not preview.confirm.isEnabled()
    me.press("Regress", preview)
    me.press("Import", preview)
    data = me.scene.data
    assert (data.features, data.target, data.task) == (("wing",), "age", "regress")


def test_an_ambiguous_file_points_at_what_settles_it(person, tmp_path):
    me = person()
    for text, option, choice, first in (
        ("x;y\n1,234;5\n2,345;6\n", "decimal", "comma (1,5)", 1.234),
        ("x;y\n1,234;5\n2,345;6\n", "decimal", "point (1.5)", 1234),
        ("oops,2\n1.5,3\n2.5,4\n", "header", "yes", 1.5),
        ("a\nb\nc\n", "separator", None, None),
    ):
        (tmp_path / "t.csv").write_text(text)
        preview = me.open(tmp_path / "t.csv")
        assert preview.problem.isVisible()
        assert "--" not in preview.problem.text()
        assert not preview.confirm.isEnabled()
        assert preview.focusWidget() is preview.form.buttons[option]
        if choice:
            me.pick(preview.form.buttons[option], choice)
            assert not preview.problem.isVisible()
            me.press("Import", preview)
            assert me.scene.data.points.x[0, 0] == first


def test_sheets_can_be_chosen_and_a_wrong_one_left_again(person):
    me = person()
    preview = me.open(WORKBOOK)
    sheet = preview.form.buttons["sheet"]
    assert sheet.shown == "Vögel"
    me.pick(sheet, "Notes")
    assert preview.problem.isVisible()
    me.pick(sheet, "Vögel")
    assert preview.outcome.text() == "4 points, 1 row dropped"


def test_a_failure_is_a_notice_and_touches_nothing(person, tmp_path):
    me = person()
    before = me.scene
    me.player.play()
    for name, content, words in (
        ("gone.csv", None, "no file"),
        ("picture.csv", b"\0\1\2\3\4", "binary"),
        ("scene.blab", b'{"format": "Boundary Lab scene", "ver', "scene.blab: .*damaged"),
        ("scene.blab", b'{"format": "Boundary Lab scene", "version": 99}', "newer"),
    ):
        if content:
            (tmp_path / name).write_bytes(content)
        me.open(tmp_path / name)
        assert re.search(words, me.notice)
        assert (me.dialog, me.scene, me.document.undoable.top) == (None, before, None)
        assert me.player.playing


def test_a_long_read_shows_progress_and_can_be_cancelled(person, tmp_path, monkeypatch):
    monkeypatch.setattr(opening, "_BLOCKING", 0)
    (tmp_path / "long.csv").write_text("x,y,kind\n" + "1.5,2,a\n3,4,b\n" * 100_000)
    me = person()
    before = me.scene
    me.player.play()
    me.files.open_source(str(tmp_path / "long.csv"))
    preview, job = me.dialog, me.dialog.draft.job
    while not preview.progress.value():
        QApplication.processEvents()
    assert preview.progress.isVisible()
    assert not preview.confirm.isEnabled()
    me.button("Cancel", preview).click()
    assert not job.busy
    assert (me.dialog, me.scene, me.player.playing) == (None, before, True)


def test_pasted_cells(person):
    me = person()
    QApplication.clipboard().clear()
    me.key("Ctrl+V")
    assert "nothing to paste" in me.notice
    QApplication.clipboard().setText("x\ty\tkind\r\n1,5\t2\t<b>a\r\n3\t4,5\tb\r\n")
    me.key("Ctrl+V")
    QApplication.clipboard().clear()
    me.press("Import", me.dialog)
    assert me.scene.data.points.x.tolist() == [[1.5, 2], [3, 4.5]]


@pytest.mark.filterwarnings("ignore::DeprecationWarning")  # PySide6 6.11 takes only a QPoint
def test_a_dropped_file_is_copied_not_moved(person, birds):
    me = person()
    content = QMimeData()
    content.setUrls([QUrl.fromLocalFile(str(birds))])
    at = me.canvas.mapTo(me.window, QPoint(50, 50))
    actions = Qt.DropAction.MoveAction | Qt.DropAction.CopyAction
    enter = QDragEnterEvent(at, actions, content, LEFT, PLAIN)
    drop = QDropEvent(QPointF(at), actions, content, LEFT, PLAIN)
    for event in (enter, drop):
        QApplication.sendEvent(me.window.windowHandle(), event)
    assert drop.dropAction() == Qt.DropAction.CopyAction
    assert me.dialog.draft.name == "birds.csv"


def test_exported_points_keep_their_sets(person, tmp_path):
    data = example_scene("iris").changed(test=0.2).data
    (tmp_path / "iris.csv").write_text(points_csv(data, {}), encoding="utf-8")
    me = person()
    preview = me.open(tmp_path / "iris.csv")
    assert [count for _, count in preview.scatter.key.entries] == ["40"] * 3  # none of the test set
    me.press("Import", preview)
    assert np.array_equal(me.scene.data.sets, data.sets)
    assert me.scene.shares.test == 0.2


def test_a_lesson_goes_to_the_lesson_actions(person, tmp_path):
    me, handed = person(), []
    me.window.lessons.open_file = handed.append
    me.open(tmp_path / "week 1.blesson")
    assert handed == [tmp_path / "week 1.blesson"]


@pytest.mark.parametrize(("dark", "presenting"), [(False, False), (True, False), (True, True)])
def test_the_preview_is_legible_on_a_small_screen(person, tmp_path, monkeypatch, dark, presenting):
    rows = [f"{i}.5,{i * 3 % 7},kind {i}" for i in range(10)]
    (tmp_path / "t.csv").write_text("\n".join(["mass,wing,class", *rows, "?,1,kind 1"]))
    monkeypatch.setattr(opening, "_BLOCKING", 0)  # the dialog opens empty, and then fills
    preview = person(size=(1024, 768), dark=dark, presenting=presenting).open(tmp_path / "t.csv")
    assert preview.width() <= 1024
    assert preview.height() <= 768
    # The table scrolls, so its last row in sight may be cut.
    assert [each for each in faults(preview) if "in QWidget is clipped" not in each] == []


@pytest.fixture
def voyage(tmp_path):
    rows = [
        f"{'yes' if i % 3 == 2 else 'no'},{i}.5,{('first', 'second', 'third')[i % 3]},"
        f"2024-01-{i % 28 + 1:02},guest {i},{i * 7 % 11},{i * i}.25"
        for i in range(60)
    ]
    path = tmp_path / "voyage.csv"
    path.write_text("\n".join(["seasick,age,deck,day,name,bags,fare", *rows]))
    return path


def test_a_click_changes_the_target_or_a_feature_and_the_picture_follows(person, voyage):
    me = person(size=(1024, 768))
    preview = me.open(voyage)
    boxes, draft = preview.ticks.boxes, preview.draft
    offered = [each for each in preview.targets.buttons if each.isVisible()]
    assert [(each.text(), each.isChecked()) for each in offered] == [("fare", 1), ("seasick", 0)]
    me.press("seasick", preview.targets)
    assert preview.scatter.key.entries == [("no", "40"), ("yes", "20")]
    assert [name for name, box in boxes.items() if not box.isEnabled()] == ["seasick", "name"]
    assert "at most 50 levels" in boxes["name"].toolTip()
    for name in ("age", "bags"):
        boxes[name].click()
    assert (draft.features, boxes["bags"].isChecked()) == (("bags",), True)
    me.press("All", preview)
    boxes["deck"].click()
    boxes["deck"].click()
    assert [each.shown for each in preview.choices.axes] == ["bags", "deck"]
    assert preview.ticks.count.text() == "5 features"
    chart, yes = preview.scatter.chart, QColor(me.app.theme.colours.classes[1]).getRgb()[:3]
    heights = np.nonzero((pixels_of(chart)[..., :3] == yes).all(axis=2))[0]
    assert 0 < heights.max() < chart.pixel(0, 1.5).y()  # all in the band of the third deck
    assert [each for each in faults(preview) if "in QWidget is clipped" not in each] == []

    me.press("Import", preview)
    assert me.scene.data.axis_names == ("age", "day", "bags", "fare", "deck")
    assert me.document.picture.titles == ("bags", "deck")


def test_the_encoding_and_the_order_of_dates_are_chosen_in_the_preview(person, tmp_path):
    text = "день,цена\n01/02/2024,1.5\n03/04/2024,2.5\n05/06/2024,4.5\n"
    (tmp_path / "t.csv").write_bytes(text.encode("cp1251"))
    me = person()
    preview = me.open(tmp_path / "t.csv")
    me.pick(preview.form.buttons["encoding"], "UTF-8")
    assert "not in “utf-8”" in preview.problem.text()
    me.pick(preview.form.buttons["encoding"], "Cyrillic (Windows)")
    assert "could be 2024-02-01 or 2024-01-02" in preview.problem.text()
    assert preview.focusWidget() is preview.form.buttons["dates"]
    me.pick(preview.form.buttons["dates"], "day first")
    me.press("Import", preview)
    data = me.scene.data
    assert (data.axis_names, data.write_place(data.points.x[0], 4)) == (("день",), ["2024-02-01"])
