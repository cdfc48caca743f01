import subprocess
import sys
from pathlib import Path

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog

from engine.lessons import lesson_file
from engine.lessons.markup import read
from gui.lessons.lesson_view import LessonView
from gui.workspace.main_view import MainView
from tests.gui.driver import LEFT, pixels_of
from tests.gui.legibility import faults, texts
from tests.gui.lessons.walk import open_lesson

LESSON = next(path for path in lesson_file.built_in() if path.name.startswith("02-"))
HEAD = 'format = "Boundary Lab lesson"\nversion = 1\ntitle = "T"\n[[slide]]\ntitle = "A"\n'


def test_starting_imports_no_lesson():
    script = (
        "import sys, gui.app.window;"
        "print([m for m in sys.modules if 'lessons.' in m or 'ziamath' in m])"
    )
    done = subprocess.run(
        [sys.executable, "-c", script],
        cwd=Path(__file__).parents[3],
        capture_output=True,
        text=True,
    )
    assert done.stdout.strip() == "['gui.lessons.actions']", done.stderr


def test_a_lesson_keeps_ones_work_and_remembers_progress(drive):
    driver = drive()
    driver.click((0, 0))
    own, course = driver.scene, driver.window.lessons.course
    driver.press("Lessons")
    assert not faults(course, 12)
    driver.press("Why not a straight line?", course)
    driver.window.lessons.loader.preparing.wait()
    driver.settle()
    assert isinstance(driver.workspace, LessonView)
    driver.click((5, 1))
    assert len(driver.scene.data.points) == 12
    driver.press("A slope, rising to the right")
    driver.press("Next")
    driver.press("Leave the lesson")
    assert isinstance(driver.workspace, MainView)
    assert driver.scene is own
    driver.press("Undo")
    assert len(driver.scene.data.points) == 150

    later = drive()
    later.press("Lessons")
    row = later.button("Why not a straight line?", later.window.lessons.course)
    assert row.status.text().startswith("1 of")
    assert open_lesson(later, LESSON).index == 1


def test_the_far_tumour_with_the_mouse(drive):
    driver = drive()
    opened = open_lesson(driver, LESSON)
    opened.go_to(3)
    driver.settle()
    driver.click((10, 1))
    driver.settle()
    assert driver.workspace.card.remark.text().startswith("One mistake already")
    driver.drag((10, 1), (12, 1), (17, 1))
    driver.settle()
    assert driver.workspace.card.verdict.text() == "✓ Done"
    assert "2 patients" in driver.workspace.card.remark.text()
    driver.press("Start over")
    assert (opened.answered, len(driver.scene.data.points)) == (False, 12)


def test_the_clicker_goes_back_and_a_new_theme_keeps_the_place(drive):
    driver = drive()
    opened = open_lesson(driver, LESSON)
    blank = driver.colour_at(6, 0.3)
    driver.key("PgDown")
    assert (driver.colour_at(6, 0.3) != blank).any()
    driver.key("PgDown")
    driver.key("PgUp")
    assert (opened.index, opened.answered) == (0, True)
    driver.window.appearance.choose_scheme("dark")
    driver.settle()
    assert driver.workspace.card.remark.text().startswith("The line passes")
    assert not faults(driver.window, 12)
    driver.key("PgUp")
    assert (opened.index, opened.answered) == (0, False)


def test_opening_an_example_ends_the_lesson(drive):
    driver = drive()
    open_lesson(driver, LESSON)
    driver.window.commands.examples.open("xor")
    assert isinstance(driver.workspace, MainView)
    driver.document.undo()
    assert driver.scene.title == "Two moons"


def test_a_faulty_file_changes_nothing(drive, tmp_path):
    driver, path = drive(), tmp_path / "bad.blesson"
    path.write_text(HEAD + 'panels = ["los"]\nscene.example = "xor"')
    driver.window.lessons.open_file(path)
    driver.window.lessons.loader.preparing.wait()
    assert "Slide 1 (“A”), field “panels”" in driver.notice
    assert not driver.document.visiting


def test_every_control_is_offered(drive, tmp_path):
    names = ["tools", "classes", "model", "l2", "redraw", "reveal-test", "pin", "curves.measure"]
    driver, path = drive(), tmp_path / "controls.blesson"
    scene = 'scene = { example = "xor", settings = { test = 0.1 } }'
    path.write_text(f'{HEAD}panels = ["loss"]\ncontrols = {names}\n{scene}')
    open_lesson(driver, path)
    assert list(driver.workspace.controls.controls) == names
    for text in ("New draw", "Reveal the test set", "Pin this model"):
        driver.press(text)
    assert (driver.scene.recipe.draw, driver.scene.seal) == (1, "revealed")
    assert not driver.button("Reveal the test set").isEnabled()
    assert driver.document.pinned is not None
    assert not faults(driver.window, 12)


def test_a_formula_is_drawn(drive):
    driver = drive()
    open_lesson(driver, LESSON)
    label = driver.workspace.card.words
    label.show_prose(read(r"$$\frac{1}{1 + e^{-z}}$$"))
    driver.pump()
    ink = (abs(pixels_of(label) - pixels_of(label)[0, 0]).sum(axis=2) > 60).sum(axis=1)
    assert ink.max() > 40  # the bar of the fraction


def test_a_deck_is_made_arranged_kept_saved_and_shown(drive, tmp_path, monkeypatch):
    driver = drive()
    editor = driver.window.lessons.deck
    driver.player.go_to(7)
    driver.settle()
    driver.key("Ctrl+D")
    QTest.keyClicks(editor.inspector.words.notes, "<b>$5</b>")
    driver.type_into(editor.inspector.words.title, "Moons")
    assert not editor.isVisible()
    driver.window.commands.examples.open("steps")
    for _ in range(2):
        editor.add_view()
    driver.choose(editor.bar.slide_menu, "Delete\tDel")
    driver.press("Undo", editor.bar)
    driver.choose(editor.bar.slide_menu, "Delete\tDel")
    driver.choose(editor.bar.slide_menu, "Move up\tCtrl+Up")
    driver.workspace.hide()  # the preview is a miniature of the screen
    assert not faults(editor, 12)
    driver.type_into(editor.inspector.words.title, "Stairs")
    driver.window.close()

    later = drive("empty")
    editor = later.window.lessons.deck
    editor.bring_to_front()
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "week 1"), ""))
    later.key("Ctrl+S")
    opened = open_lesson(later, tmp_path / "week 1.blesson")
    assert [each.slide.title for each in opened.slides] == ["Stairs", "Moons"]
    QTest.mouseClick(later.workspace.card.next, LEFT)
    later.settle()
    assert (later.frame.step, later.workspace.card.words.text()) == (7, "<b>$5</b>")
    assert [host.kind.name for host in later.workspace.panels.hosts][:2] == ["loss", "matrix"]
    editor.bring_to_front()
    later.press("Present", editor)
    later.window.lessons.loader.preparing.wait()
    assert later.app.theme.presenting
    assert later.workspace.card.isHidden()
    assert later.workspace.bar.title.text() == "Stairs"
    later.key("PgDown")
    later.settle()
    assert [host.kind.name for host in later.workspace.panels.hosts if host.kind] == [
        "loss",
        "matrix",
    ]
    assert "<b>$5</b>" not in [text.words for text in texts(later.window)]
    later.press("Notes", later.workspace)
    assert "<b>$5</b>" in [text.words for text in texts(later.window)]


def test_an_explanation_keeps_its_numbers_when_the_learner_plays_on(drive):
    driver = drive()
    opened = open_lesson(driver, LESSON)
    opened.go_to(3)
    driver.settle()
    driver.click((15, 1))
    driver.settle()
    assert opened.earned
    said = driver.workspace.card.remark.text()
    assert "2 patients" in said
    driver.key("Ctrl+Z")
    driver.settle()
    assert len(driver.scene.data.points) == 12
    assert driver.workspace.card.remark.text() == said


def test_a_slide_keeps_the_place_that_is_explained(drive):
    driver = drive()
    driver.key("X")
    driver.click((0.5, 1))
    place = driver.selection.probe.place.tolist()
    editor = driver.window.lessons.deck
    editor.add_view()
    driver.choose(editor.bar.deck_menu, "View as a student")
    driver.window.lessons.loader.preparing.wait()
    assert isinstance(driver.workspace, LessonView)
    assert (driver.selection.tool, driver.selection.probe.place.tolist()) == ("explain", place)
