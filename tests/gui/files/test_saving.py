"""Scenes are saved to the right file, and reopen to the same picture."""

from threading import Event

import numpy as np
import pytest

from engine.files import scene_file
from engine.training.snapshot import Snapshot
from gui.files import opening
from gui.workspace.examples import example_scene
from tests.gui.driver import pixels_of


@pytest.mark.parametrize(
    ("example", "settings", "step"),
    [("moons", {}, 37), ("iris", {"model": "tree"}, 2), ("sine", {}, 12)],
)
def test_a_saved_scene_opens_paused_at_its_picture(person, tmp_path, example, settings, step):
    me = person(example, **settings)
    me.player.go_to(step)
    me.key("+")
    me.settle()
    me.save_as(tmp_path / "work")
    me.workspace.notice.hide()
    me.settle()
    picture, sentence = pixels_of(me.canvas), me.sentence

    other = person("blobs")
    other.player.play()
    other.open(tmp_path / "work.blab")
    other.settle()
    assert (other.frame.step, other.player.engaged, other.title) == (step, False, "work.blab")
    assert other.sentence == sentence
    assert np.array_equal(pixels_of(other.canvas), picture)


def test_the_title_follows_edits_saves_and_undo(person, tmp_path):
    me = person()
    assert me.title == "Two moons"
    me.click((0, 0))
    assert me.title == "Two moons (not saved)"
    me.key("Ctrl+S")
    me.answer(tmp_path / "a.blab")
    assert me.title == "a.blab"
    me.click((0.5, 0))
    assert me.title == "a.blab (changed)"
    me.key("Ctrl+Z")
    assert me.title == "a.blab"
    me.key("Ctrl+Y")
    me.key("Ctrl+S")
    assert (me.dialog, me.title) == (None, "a.blab")
    assert np.array_equal(scene_file.load(tmp_path / "a.blab").scene.data.y, me.scene.data.y)


@pytest.mark.parametrize("way", ["example", "task", "import", "undo", "lesson"])
def test_save_never_writes_unrelated_work_over_a_file(person, tmp_path, birds, way):
    path = tmp_path / "a.blab"
    scene_file.save(Snapshot(example_scene("circles")), path)
    content, me = path.read_bytes(), person()
    me.open(path)
    if way == "example":
        me.window.commands.examples.open("circles")
    elif way == "task":
        me.press("Regress")
    elif way == "import":
        me.press("Import", me.open(birds))
    elif way == "undo":
        me.key("Ctrl+Z")
    else:
        me.document.visit(Snapshot(example_scene("xor")))
    assert "a.blab" not in me.title
    me.key("Ctrl+S")
    me.dialog.reject()
    assert path.read_bytes() == content
    if way == "lesson":
        me.document.bring_back()
    else:
        me.key("Ctrl+Y" if way == "undo" else "Ctrl+Z")
    assert me.title == "a.blab"


def test_save_does_not_overwrite_what_another_has_written(person, tmp_path):
    me = person()
    me.save_as(tmp_path / "a.blab")
    (tmp_path / "a.blab").write_text("another's")
    me.key("Ctrl+S")
    assert me.notice.startswith("Not saved")
    assert (tmp_path / "a.blab").read_text() == "another's"


def test_a_scene_is_saved_at_once_and_again_when_its_edit_is_trained(person, tmp_path, monkeypatch):
    me, path = person(), tmp_path / "a.blab"
    me.player.go_to(5)
    monkeypatch.setattr("gui.state.live_run._TRAINING_WAIT", 0)
    me.document.set(l2=0.5)
    me.files.saving.write(path)
    me.files.saving.io.wait()
    assert me.run_state.provisional
    assert scene_file.load(path).scene.value("l2") == 0.5
    me.settle()
    me.wait()
    assert scene_file.load(path).resume().frame.step == me.frame.step == 5


def test_save_during_a_slow_save_goes_to_the_same_file(person, tmp_path, monkeypatch):
    me, path, go, save = person(), tmp_path / "a.blab", Event(), scene_file.save
    monkeypatch.setattr("gui.files.saving._BLOCKING", 0)
    monkeypatch.setattr(scene_file, "save", lambda *what: go.wait(30) and save(*what))
    me.files.saving.write(path)
    me.click((0, 0))
    me.files.save.trigger()
    assert (me.dialog, me.notice) == (None, "Saving “a.blab”…")
    go.set()
    me.wait()
    assert me.title == "a.blab"
    assert len(scene_file.load(path).scene.data.y) == len(me.scene.data.y)


def test_a_scene_never_takes_a_table_name(person, tmp_path):
    person().save_as(tmp_path / "a.csv")
    assert [each.name for each in tmp_path.glob("a.*")] == ["a.csv.blab"]


def test_a_failed_save_says_why_and_stays_changed(person, tmp_path):
    me = person()
    (tmp_path / "stick").mkdir()
    me.save_as(tmp_path / "stick/a.blab")
    (tmp_path / "stick").rename(tmp_path / "pulled")
    me.click((0, 0))
    me.key("Ctrl+S")
    assert "folder does not exist" in me.notice
    assert (me.title, me.workspace.notice.remedy.text()) == ("a.blab (changed)", "Save as…")


def test_a_scene_of_four_features_opens_whole(person, tmp_path):
    scene = example_scene("iris")
    scene_file.save(
        Snapshot(scene.with_data(scene.data.with_axes((3, 2, 1, 0)))), tmp_path / "4.blab"
    )
    me = person()
    me.open(tmp_path / "4.blab")
    assert me.scene.data.axes == (3, 2, 1, 0)
    assert "4.blab" in me.title


@pytest.mark.parametrize("cancelled", [False, True])
def test_a_slow_scene_can_be_waited_for_or_cancelled(person, tmp_path, monkeypatch, cancelled):
    go, slow = Event(), Snapshot(example_scene("xor"))
    monkeypatch.setattr(opening, "_BLOCKING", 0)
    monkeypatch.setattr(scene_file, "load", lambda path: go.wait(30) and slow)
    me = person()
    me.player.play()
    me.files.open_source(str(tmp_path / "slow.blab"))
    assert me.dialog is not None
    assert not me.player.playing
    if cancelled:
        me.press("Cancel", me.dialog)
    go.set()
    me.wait()
    assert (me.dialog, me.scene is slow.scene) == (None, not cancelled)
    assert me.player.engaged == cancelled


def test_recent_files(person, tmp_path, birds):
    me = person()
    me.files.begin(None)
    me.save_as(tmp_path / "a.blab")
    me.press("Import", me.open(birds))
    me.open(tmp_path / "missing.blab")
    items = me.listed("Open recent")
    assert list(items) == ["birds.csv", "a.blab", "Clear this list"]
    items["a.blab"].trigger()
    me.wait()
    assert me.title == "a.blab"
    items["Clear this list"].trigger()
    assert list(me.listed("Open recent")) == ["Clear this list"]
