"""The work and the window return at the next start."""

import subprocess
import sys
from pathlib import Path
from threading import Event

import numpy as np
import pytest
from PySide6.QtCore import QRect

from engine.base.work import complete
from engine.files import scene_file
from engine.training.snapshot import Snapshot
from gui.workspace.examples import example_scene

_CRASH = """
import os
from gui.app.entry_points import application
from tests.gui.driver import Driver
app, me = application(), Driver("empty")
files = me.window.commands.files
files.begin(None)
me.click((1, 1))
files.recovery.settle()
os._exit(9)
"""


@pytest.fixture
def start(person):
    def started(source=None, **options):
        me = person(**options)
        me.player.play()
        me.files.begin(source)
        me.wait()
        return me

    return started


def draw(me, count):
    me.player.pause()
    me.window.commands.examples.open("empty")
    for index in range(count):
        me.click((index, -1))


def points(me):
    return len(me.scene.data.y)


def test_the_work_returns_with_its_step_view_and_file(start, tmp_path):
    me = start()
    me.player.go_to(9)
    me.settle()
    me.save_as(tmp_path / "a.blab")
    me.click((0, 0))
    me.key("+")
    me.settle()
    assert me.window.close()

    back = start()
    assert (back.title, back.frame.step) == ("a.blab (changed)", me.frame.step)
    assert back.document.view == me.document.view
    assert np.array_equal(back.scene.data.table, me.scene.data.table)
    assert not back.player.engaged
    back.key("Ctrl+S")
    assert len(scene_file.load(tmp_path / "a.blab").scene.data.y) == points(me)


def test_a_run_that_had_come_to_rest_stays_there_and_follows_edits(start):
    me = start("example:circles")
    me.finish()
    me.window.close()
    back = start()
    assert (back.frame.solved, back.player.engaged) == (True, True)


def test_an_edit_is_written_without_being_asked(start, tmp_path, qtbot):
    me = start()
    draw(me, 2)
    me.files.recovery.timer.setInterval(0)  # only a running timer then fires
    qtbot.waitUntil((tmp_path / "home/recovery/window-1.blab").exists, timeout=30_000)


def test_the_work_returns_after_a_crash(start, tmp_path):
    crashed = subprocess.run([sys.executable, "-c", _CRASH], cwd=Path(__file__).parents[3])
    assert crashed.returncode == 9
    assert (tmp_path / "home/recovery/window-1.lock").exists()
    assert points(start()) == 1


def test_an_untouched_start_stays_a_first_start(start):
    start().window.close()
    again = start()
    assert (again.notice, again.player.engaged) == ("", True)


def test_two_windows_keep_their_own_work(start):
    first = start()
    draw(first, 2)
    first.files.recovery.settle()
    second = start()
    assert second.title == "Two moons"
    draw(second, 3)
    second.window.close()
    first.window.close()

    third = start()
    found = [points(third)]
    (other,) = third.listed("Unsaved work").values()
    other.trigger()
    third.wait()
    assert sorted([*found, points(third)]) == [2, 3]


def test_starting_with_a_source_loses_nothing(start):
    me = start()
    draw(me, 3)
    me.window.close()
    me = start("example:iris")
    assert "Unsaved work" in me.notice
    me.key("Ctrl+Z")
    assert points(me) == 3
    me.key("Ctrl+Y")
    me.window.close()

    me = start()
    assert points(me) == 150
    (kept,) = me.listed("Unsaved work").values()
    kept.trigger()
    me.wait()
    assert points(me) == 3
    assert me.title.endswith("(not saved)")


def test_browsing_examples_shelves_nothing_and_saving_clears_the_copy(start, tmp_path):
    me = start()
    me.document.set(degree=4)
    draw(me, 1)
    me.window.commands.examples.open("xor")
    me.files.recovery.settle()
    assert len(me.listed("Unsaved work")) == 1
    me.key("Ctrl+Z")
    me.save_as(tmp_path / "a.blab")
    me.files.recovery.settle()
    assert not me.listed("Unsaved work")


def test_quitting_during_a_lesson_keeps_the_own_work(start):
    me = start()
    draw(me, 2)
    me.document.visit(Snapshot(example_scene("xor")))
    me.window.close()
    assert points(start()) == 2


def test_a_damaged_file_is_reported_and_kept(start, tmp_path):
    folder, content = tmp_path / "home/recovery", '{"format": "Boundary Lab scene", "ver'
    folder.mkdir(parents=True)
    (folder / "window-1.blab").write_text(content)
    me = start()
    assert "could not be brought back" in me.notice
    draw(me, 1)
    me.window.close()
    assert [each.read_text() for each in folder.glob("damaged*")] == [content]
    assert points(start()) == 1


def test_the_copy_of_a_newer_version_is_not_called_damaged(start, tmp_path):
    copy = tmp_path / "home/recovery/window-1.blab"
    copy.parent.mkdir(parents=True)
    content = scene_file.encode(Snapshot(example_scene("xor"))).replace(b'"l2"', b'"novel"')
    copy.write_bytes(content)
    me = start()
    assert "newer Boundary Lab" in me.notice
    assert "damaged" not in me.notice
    assert [each.read_bytes() for each in me.files.recovery.backups.files()] == [content]


def test_a_bug_in_reading_is_logged_and_loses_nothing(start, monkeypatch):
    me, logged = start(), []
    draw(me, 3)
    me.window.close()
    with monkeypatch.context() as patch:
        patch.setattr(scene_file, "decode", lambda data: 1 / 0)
        patch.setattr(sys, "excepthook", lambda kind, *_: logged.append(kind))
        me = start()
        assert "inside the app" in me.notice
        assert "damaged" not in me.notice
        (kept,) = me.listed("Unsaved work").values()
        kept.trigger()
        me.wait()
        assert (logged, me.dialog) == ([ZeroDivisionError] * 2, None)
    kept.trigger()
    me.wait()
    assert points(me) == 3


@pytest.mark.parametrize("answer", ["wait", "cancel", "quit"])
def test_slow_restoring_shows_progress_and_can_be_stopped(start, person, monkeypatch, answer):
    me = start()
    draw(me, 3)
    me.window.close()
    go, ended, load = Event(), Event(), scene_file.load

    def slowly(path):
        try:
            complete(None for _ in range(3000) if not go.wait(0.01))
        finally:
            ended.set()
        return load(path)

    with monkeypatch.context() as patch:
        patch.setattr(scene_file, "load", slowly)
        patch.setattr("gui.storage.autosave._PROGRESS_DELAY", 0.05)
        me = person()
        me.files.begin("example:iris")
        assert (me.dialog.isVisible(), me.title) == (True, "Two moons")
        {"wait": go.set, "cancel": me.dialog.reject, "quit": me.window.close}[answer]()
        assert ended.wait(10)
        me.wait()
    assert me.dialog is None
    if answer == "quit":
        assert points(start()) == 3
        return
    assert (me.title, "Unsaved work" in me.notice) == (example_scene("iris").title, True)
    me.files.recovery.settle()
    (kept,) = me.listed("Unsaved work").values()
    kept.trigger()
    me.wait()
    assert points(me) == 3
    assert not [name for name in me.document.view.options if name.startswith("recovery")]


def test_a_start_removes_the_drafts_of_killed_saves(start, tmp_path, qtbot):
    me = start()
    me.save_as(tmp_path / "a.blab")
    me.window.close()
    drafts = [
        folder / ".a.blab.999999999-0123456789ab.boundary-lab-draft"
        for folder in (tmp_path, tmp_path / "home/recovery")
    ]
    for each in drafts:
        each.touch()
    start()
    qtbot.waitUntil(lambda: not any(each.exists() for each in drafts), timeout=5000)


def test_quitting_asks_when_the_work_cannot_be_kept(start, tmp_path):
    me = start()
    in_the_way = tmp_path / "home/recovery/window-1.blab"
    in_the_way.unlink(missing_ok=True)
    in_the_way.mkdir()
    draw(me, 1)
    assert not me.window.close()
    me.press("Cancel", me.dialog)
    assert not me.window.close()
    me.press("Quit anyway", me.dialog)
    assert not me.window.isVisible()


def test_the_place_on_the_desk_is_remembered_even_from_the_stage(start):
    me, place = start(), QRect(10, 30, 770, 600)
    me.window.setGeometry(place)
    me.key("F5")
    me.window.close()
    back = start()
    assert (back.window.geometry(), back.window.isFullScreen()) == (place, False)


def test_a_window_that_never_began_writes_nothing(person, tmp_path):
    me = person()
    draw(me, 2)
    me.window.commands.examples.open("xor")
    assert me.window.close()
    assert not (tmp_path / "home").exists()
