import csv
import runpy

import numpy as np
import pytest
from PIL import Image
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFileDialog

from engine.lessons import lesson_file
from gui.export.progress import ExportProgress
from gui.state.selection import PointerTarget
from tests.gui.export import rendering as seen
from tests.gui.lessons.walk import open_lesson

SMALL = ("Size", "Small slide, 1280 × 720")


@pytest.fixture
def answer(monkeypatch, tmp_path):
    """Types a name into the next file dialogs, and picks a format there."""

    def give(name, ending=""):
        def dialog(parent, title, suggested, filters, chosen):
            picked = next(each for each in filters.split(";;") if ending in each)
            return name and str(tmp_path / name), picked

        monkeypatch.setattr(QFileDialog, "getSaveFileName", dialog)
        return tmp_path / name

    return give


def begin(user, *texts):
    user.choose(user.button("Export"), *texts)


def wait(user):
    while user.window.commands.export.busy:
        user.pump()


def export(user, *texts):
    begin(user, *texts)
    wait(user)


def test_the_key_saves_the_canvas_at_the_chosen_size(drive, answer):
    user, path = drive(), answer("a.png")
    export(user, "Size", "Square, 1080 × 1080")
    user.key("Ctrl+E")
    wait(user)
    with Image.open(path) as picture:
        assert picture.size == (1080, 1080)
    assert user.notice == "Saved “a.png”."


def test_a_panel_is_saved_with_the_numbers_that_are_on_the_screen(drive, answer):
    user, path = drive(), answer("a", ".svg")
    user.player.go_to(7)
    shown = [text for _, text in user.panel("loss").key.entries]
    export(user, "Save a figure", "Mean loss…")
    assert {"Mean loss", *shown} <= set(seen.svg_words(path.with_suffix(".svg").read_bytes()))


def test_a_file_that_the_dialog_did_not_ask_about_is_not_replaced_unasked(drive, answer):
    user, path = drive(), answer("a", ".pdf").with_suffix(".pdf")
    path.write_text("old")
    export(user, "Save the canvas…")
    assert path.read_text() == "old"
    user.press("Replace it")
    wait(user)
    assert path.read_bytes().startswith(b"%PDF")


def test_a_figure_is_copied(drive):
    user = drive(dark=True)
    user.key("Ctrl+Shift+C")
    wait(user)
    pixels = seen.array_of(QGuiApplication.clipboard().image())
    QGuiApplication.clipboard().clear()
    assert pixels.shape == (1080, 1920, 3)
    assert tuple(pixels[0, 0]) == (0x18, 0x1D, 0x27)
    assert (pixels == (0xE6, 0x9F, 0)).all(axis=2).sum() > 1000


def test_a_failure_is_one_sentence_and_a_cancelled_dialog_does_nothing(drive, answer):
    user = drive()
    export(user, *SMALL)
    for item in ("Save the canvas…", "Points as CSV…", "scikit-learn script…"):
        user.workspace.notice.hide()
        answer("")
        export(user, item)
        assert user.notice == ""
        answer("nowhere/a")
        export(user, item)
        assert user.notice.endswith("could not be written: its folder does not exist.")
        assert user.window.findChild(ExportProgress) is None


def test_an_animation_is_made_in_the_background_and_leaves_the_run_alone(drive, answer):
    user, path = drive("iris", model="tree", max_depth=2), answer("a.gif")
    before = user.run_state
    export(user, *SMALL)
    begin(user, "Save an animation", "Canvas…")
    assert user.window.findChild(ExportProgress).isVisible()
    assert not path.exists()
    wait(user)
    user.pump()
    with Image.open(path) as gif:
        assert (gif.size, gif.n_frames) == ((1280, 720), 3)
    assert user.run_state is before
    assert user.window.findChild(ExportProgress) is None
    assert user.notice == "Saved “a.gif”."


@pytest.mark.parametrize("quitting", [False, True])
def test_a_cancelled_animation_writes_nothing(drive, answer, qtbot, qapp, quitting):
    user, path = drive(), answer("a.gif")
    user.player.go_to(20)
    export(user, *SMALL)
    begin(user, "Save an animation", "Window…")
    progress = user.window.findChild(ExportProgress)
    qtbot.waitUntil(lambda: progress.bar.value() >= 1, timeout=60_000)
    qapp.aboutToQuit.emit() if quitting else user.press("Cancel", progress)
    wait(user)
    user.pump()
    assert not path.exists()
    assert user.window.findChild(ExportProgress) is None
    assert user.window.isVisible()


def test_a_second_process_draws_the_same_figure_and_says_so(drive, answer, monkeypatch, qtbot):
    user = drive(dark=True)
    user.player.go_to(7)
    user.selection.take_tool("explain")
    user.selection.ask_about(PointerTarget(place=np.array([0.5, 0.25])))
    user.selection.hold(lambda run_state: np.arange(20))
    export(user, *SMALL)
    here = answer("here.svg")
    export(user, "Save the canvas…")
    monkeypatch.setattr("gui.export.request._FEW_POINTS", 0)
    monkeypatch.setattr("gui.export.task._PROGRESS_DELAY_MS", 0)
    elsewhere = answer("elsewhere.svg")
    begin(user, "Save the canvas…")
    progress = user.window.findChild(ExportProgress)
    qtbot.waitUntil(progress.isVisible, timeout=60_000)
    assert progress.text.text() == "Drawing “elsewhere.svg”…"
    wait(user)
    assert elsewhere.read_bytes() == here.read_bytes()


def test_the_window_in_a_lesson_is_saved_with_its_slide(drive, answer):
    user, path = drive(), answer("a.svg")
    open_lesson(user, lesson_file.built_in()[1])
    opened = user.window.lessons.loader.opened
    opened.go_to(next(i for i, each in enumerate(opened.slides) if each.slide.choice))
    opened.choose([each.right for each in opened.slide.choice.options].index(True))
    user.window.commands.export.write_figure("window", path)
    wait(user)
    words = seen.svg_words(path.read_bytes())
    assert {f"Slide {opened.index + 1} of {len(opened.slides)}", "✓ Right"} <= set(words)
    assert "Leave the lesson" in words
    assert "Export" not in words


def test_a_second_process_that_fails_is_one_sentence(drive, answer, monkeypatch, tmp_path):
    user, path = drive(), answer("a.png")
    monkeypatch.setattr("gui.export.request._FEW_POINTS", 0)
    monkeypatch.setattr("sys.executable", str(tmp_path / "uninstalled"))
    export(user, "Save the canvas…")
    assert user.notice.startswith("The figure could not be drawn")
    assert not path.exists()


def test_an_export_waits_for_an_edit_that_is_still_training(drive, answer, monkeypatch):
    user, path = drive(), answer("a.csv")
    user.finish()
    monkeypatch.setattr("gui.state.live_run._TRAINING_WAIT", 0)
    user.document.set(degree=1)
    assert user.run_state.provisional
    user.window.commands.export.write_points(path)
    wait(user)
    user.settle()  # the export trains apart from the window, and may end first
    rows = csv.DictReader(path.read_text("utf-8-sig").splitlines())
    decided = [user.scene.data.classes[each] for each in user.run_state.evaluation.decisions]
    assert [row["predicted"] for row in rows] == decided


def test_the_points_hold_no_prediction_for_a_sealed_test_set(drive, answer):
    user, path = drive(test=0.2), answer("a.csv")
    export(user, "Points as CSV…")
    rows = list(csv.DictReader(path.read_text("utf-8-sig").splitlines()))
    assert len(rows) == len(user.scene.data.y)
    assert {row["set"] for row in rows if not row["predicted"]} == {"test"}


def test_the_script_runs_on_its_own_table_and_spares_another(drive, answer, tmp_path):
    user, path = drive("iris", model="tree", max_depth=2), answer("fit.py")
    user.finish()
    (tmp_path / "fit.csv").write_text("mine")
    for _ in range(2):
        export(user, "scikit-learn script…")
    assert (tmp_path / "fit.csv").read_text() == "mine"
    assert sorted(each.name for each in tmp_path.glob("*.csv")) == ["fit-2.csv", "fit.csv"]
    assert "fit-2.csv" in user.notice
    train = (found := runpy.run_path(str(path)))["train"]
    assert (found["predicted"] == user.run_state.evaluation.decisions)[train].all()


def test_with_no_points_only_figures_are_offered(drive, answer):
    user, path = drive(), answer("a.svg")
    user.window.commands.clear.trigger()
    export(user, "Save the canvas…")
    assert path.exists()
    off = [each.text() for each in user.button("Export").menu().actions() if not each.isEnabled()]
    assert off == ["Save an animation", "Points as CSV…", "scikit-learn script…"]
