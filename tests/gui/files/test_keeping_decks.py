"""Decks, lesson progress and preferences are guarded as scenes are."""

import shutil
from contextlib import contextmanager
from pathlib import Path
from threading import Event

import pytest
from PySide6.QtWidgets import QFileDialog, QLabel, QMessageBox

from engine.files import scene_file
from engine.lessons import lesson_file
from engine.training.scene import Scene
from engine.training.snapshot import Snapshot
from gui.lessons.progress import LessonProgress
from gui.state.preferences import prefer, store
from gui.storage import recent

RELEASED_DECK = Path(__file__).parents[2] / "released/0.1/deck.blesson"
MENU_ITEMS = {"Open…": "Open…\tCtrl+O", "Save as…": "Save as…\tCtrl+Shift+S"}


@pytest.fixture
def lecturer(person, monkeypatch):
    def started():
        me = person("empty")
        me.files.begin(None)
        me.editor = me.window.lessons.deck
        return me

    monkeypatch.setattr(QMessageBox, "question", lambda *_: QMessageBox.StandardButton.Discard)
    return started


def add(me, *names):
    for name in names:
        me.editor.add_view()
        me.type_into(me.editor.inspector.words.title, name)


def titles(lesson):
    return [slide.title for slide in lesson.slides]


def press(me, text, path, monkeypatch):
    """Pick an item of the editor's menu, and choose a file."""
    for dialog in ("getSaveFileName", "getOpenFileName"):
        monkeypatch.setattr(QFileDialog, dialog, lambda *_: (str(path), ""))
    me.editor.bring_to_front()
    me.choose(me.editor.bar.deck_menu, MENU_ITEMS[text])


@contextmanager
def full_disk():
    resource = pytest.importorskip("resource")
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, usual[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)


def test_two_windows_keep_their_own_decks(lecturer, tmp_path, monkeypatch):
    first = lecturer()
    add(first, "a")
    first.editor.deck.settle()
    second = lecturer()
    add(second, "x", "y", "z")
    assert second.window.close()
    add(first, "b")
    assert first.window.close()

    me = lecturer()
    assert titles(me.editor.deck.lesson) == ["a", "b"]
    assert "Unsaved work" in me.editor.status.text()
    (other,) = me.listed("Unsaved work").values()
    other.trigger()
    assert titles(me.editor.deck.lesson) == ["x", "y", "z"]
    press(me, "Save as…", tmp_path / "x.blesson", monkeypatch)
    assert not me.listed("Unsaved work")


def test_quitting_asks_when_the_deck_cannot_be_kept(lecturer, tmp_path, monkeypatch):
    me, path = lecturer(), tmp_path / "stick.blesson"
    with full_disk():
        add(me, "a", "b")
        closed = me.window.close()
    assert not closed
    assert "deck will be lost" in me.dialog.findChild(QLabel).text()
    assert "will be lost" in me.editor.status.text()
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(path), ""))
    me.press("Save as…", me.dialog)
    assert titles(lesson_file.load(path)) == ["a", "b"]
    assert me.window.close()


@pytest.mark.parametrize("restarted", [False, True])
def test_saving_leaves_an_editors_changes_alone(lecturer, tmp_path, monkeypatch, restarted):
    me, path = lecturer(), Path(shutil.copy(RELEASED_DECK, tmp_path))
    press(me, "Open…", path, monkeypatch)
    if restarted:
        me.window.close()
    path.write_bytes(edited := path.read_bytes().replace(b'"Huber"', b'"Huber loss"'))
    me = lecturer() if restarted else me
    add(me, "new")
    press(me, "Save as…", path, monkeypatch)
    assert me.editor.status.text().startswith("Not saved: something else")
    assert path.read_bytes() == edited
    press(me, "Open…", path, monkeypatch)
    add(me, "new")
    press(me, "Save as…", path, monkeypatch)
    assert {"Huber loss", "new"} < set(titles(lesson_file.load(path)))


def test_a_scene_opened_while_changing_a_picture_goes_on_the_slide(lecturer, tmp_path):
    me, path = lecturer(), tmp_path / "iris.blab"
    scene_file.save(Snapshot(Scene.example("iris")), path)
    own, title = me.document.scene, me.window.windowTitle()
    add(me, "a")
    me.editor.bring_to_front()
    me.press("Change the picture…")
    me.files.open_source(path)
    me.settle()
    me.press("Keep")
    assert len(me.editor.live.prepared.opening.run_state.scene.data.classes) == 3
    me.press("Close")
    assert (me.document.scene, me.window.windowTitle()) == (own, title)


def test_a_deck_returns_after_a_crash_and_a_full_disk_leaves_its_file(lecturer, tmp_path):
    me, path = lecturer(), tmp_path / "deck-file.blesson"
    add(me, "a")
    deck = me.editor.deck
    deck.save(path)
    add(me, "b")
    deck.settle()
    with full_disk():
        assert not me.editor.files.save()
    assert titles(lesson_file.load(path)) == ["a"]
    deck.release()  # as a crash does: nothing more is written, and the lock goes
    again = lecturer().editor.deck
    assert (titles(again.lesson), again.file, again.unsaved) == (["a", "b"], path, True)


def test_a_damaged_deck_is_reported_even_if_a_slide_is_added_first(person, tmp_path):
    (tmp_path / "home").mkdir()
    (tmp_path / "home/deck.blesson").write_text("[[slide")
    me = person("empty")
    me.key("Ctrl+D")
    for said in (me.notice, me.window.lessons.deck.status.text()):
        assert "deck could not be brought back" in said
    assert me.window.close()
    assert [each.read_text() for each in tmp_path.glob("home/damaged*")] == ["[[slide"]


def test_a_slide_added_during_slow_restoring_joins_the_deck(person, tmp_path, monkeypatch):
    (tmp_path / "home").mkdir()
    shutil.copy(RELEASED_DECK, tmp_path / "home")
    go, load = Event(), lesson_file.load
    monkeypatch.setattr(lesson_file, "load", lambda path: go.wait(30) and load(path))
    monkeypatch.setattr("gui.storage.autosave._PROGRESS_DELAY", 0)
    me = person("empty")
    me.key("Ctrl+D")
    assert me.dialog is not None
    go.set()
    deck = me.window.lessons.deck.deck
    deck.loader.wait()
    assert titles(deck.lesson)[:-1] == ["Two cuts by hand", "Huber"]


def test_the_deck_of_the_first_release_returns_with_its_file(lecturer, tmp_path):
    prefer("deck-file", str(shutil.copy(RELEASED_DECK, tmp_path / "week 1.blesson")))
    prefer("deck-unsaved", "no")
    shutil.copy(RELEASED_DECK, tmp_path / "home")
    me = lecturer()
    assert titles(me.editor.deck.lesson) == ["Two cuts by hand", "Huber"]
    assert me.editor.status.text() == "Saved as week 1.blesson."


def test_progress_made_in_two_windows_adds_up(person):
    first, second = LessonProgress("lesson", 5), LessonProgress("lesson", 5)
    first.record(0, done=True)
    second.record(3, done=True)
    first.record(1, done=True)
    assert LessonProgress("lesson", 5).done == {0, 1, 3}
    second.forget()
    first.record(2, done=True)
    assert LessonProgress("lesson", 5).done == {2}


def test_progress_that_cannot_be_written_is_reported_and_written_later(lecturer, tmp_path):
    me = lecturer()
    with full_disk():
        LessonProgress("lesson", 5).record(3, done=True)
        notice, closed = me.notice, me.window.close()
    assert ("not being kept" in notice, closed) == (True, False)
    me.press("Cancel", me.dialog)
    assert me.window.close()
    assert "lesson=3 3" in (tmp_path / "home/preferences.ini").read_text()


def test_damaged_preferences_are_reported_once_and_kept(lecturer, tmp_path):
    (tmp_path / "home").mkdir()
    content = "[General]\nsound=1\nrecent-files\n"
    (tmp_path / "home/preferences.ini").write_text(content)
    me = lecturer()
    assert "could not be read" in me.notice
    me.window.close()
    assert [each.read_text() for each in tmp_path.glob("home/damaged*")] == [content]
    assert (store().value("sound"), recent.files()) == ("1", [])
    assert "could not be read" not in lecturer().notice
