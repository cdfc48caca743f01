"""The slide editor, used as an author does."""

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QModelIndex, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QMessageBox, QWidget

from engine.base.work import complete
from engine.lessons import lesson_file
from engine.lessons.checking import check_slides
from engine.lessons.format import Build, Change
from engine.lessons.preparation import prepare_slides
from engine.practice.catalogue import KINDS
from engine.practice.homework import Homework
from gui.lessons.editor.layout_form import LAYOUTS
from gui.workspace.main_view import MainView
from tests.gui.driver import pixels_of
from tests.gui.legibility import faults
from tests.gui.lessons.test_layouts import image_file


class Author:
    """A window whose editor is open on one slide of two moons."""

    def __init__(self, driver):
        self.driver = driver
        driver.key("Ctrl+D")
        self.editor = driver.window.lessons.deck
        self.deck = self.editor.deck
        driver.settle()

    def named(self, name):
        self.driver.pump()
        parts = self.editor.findChildren(QWidget)
        (found,) = [each for each in parts if each.isVisible() and each.accessibleName() == name]
        return found

    def write(self, name, text):
        field = self.named(name)
        field.setFocus()
        field.selectAll()
        QTest.keyClicks(field, text)
        self.driver.pump()

    def pick(self, name, *items):
        self.driver.choose(self.named(name), *items)

    def tab(self, name):
        self.driver.press(name, self.editor.inspector.tabs)

    def titles(self):
        return [slide.title for slide in self.deck.lesson.slides]

    def findings(self):
        self.editor.live.drafts.settle()
        return self.editor.footer.findings.text()

    def checked(self):
        """What `check` finds in the deck, once it is saved and read again."""
        lesson = lesson_file.decode(lesson_file.encode(self.deck.lesson))
        return complete(check_slides(complete(prepare_slides(lesson))))


@pytest.fixture
def author(drive, monkeypatch):
    monkeypatch.setattr("gui.lessons.editor.live_slide._BLOCKING", 30)
    monkeypatch.setattr("gui.lessons.deck._PROGRESS_DELAY", 30)
    monkeypatch.setattr(QMessageBox, "question", lambda *_: QMessageBox.StandardButton.Discard)
    return Author(drive(degree=1))


def test_words_are_previewed_as_they_are_typed(author):
    card, markup = author.driver.workspace.card, author.editor.inspector.markup
    author.write("Title", "Moons")
    author.write("Text", "Points: ")
    author.driver.choose(markup.numbers, "Training", "Points: 120")
    author.driver.press("Bullets")
    assert (card.title.text(), card.words.text()) == ("Moons", "Points: 120")
    assert author.deck.slide.text == "- Points: <<points>>"
    author.write("Private notes", "Ask")
    author.write("Text", r"$\x$")
    assert author.findings().startswith("Text: There is no formula command")
    for _ in range(2):
        author.driver.press("Undo", author.editor.bar)
    assert (card.words.text(), author.deck.slide.private_notes) == ("Points: 120", "")
    assert author.findings() == ""


def test_slides_are_duplicated_dragged_deleted_and_brought_back(author):
    driver, strip = author.driver, author.editor.strip
    for title in "abc":
        author.write("Title", title)
        driver.key("Ctrl+D")
    strip.setFocus()
    driver.key("Del")
    strip.model().moveRow(QModelIndex(), 0, QModelIndex(), 3)  # as a drop does
    assert (author.titles(), strip.currentRow()) == (["b", "c", "a"], 2)
    driver.key("Ctrl+Up")
    driver.key("Down")
    assert (author.titles(), driver.workspace.bar.title.text()) == (["b", "a", "c"], "c")
    for _ in range(3):
        driver.key("Ctrl+Z")
    assert author.titles() == ["a", "b", "c", "c"]
    driver.key("Ctrl+Y")
    assert [strip.item(row).text() for row in range(strip.count())] == ["1. a", "2. b", "3. c"]


def test_a_slide_is_updated_in_place_and_the_authors_own_work_waits(author):
    driver, own = author.driver, author.driver.document.own_work().scene
    assert not author.editor.footer.update_slide.isVisible()
    driver.player.go_to(4)
    driver.settle()
    author.write("Text", "Kept")
    driver.press("Update the slide")
    assert author.editor.live.prepared.opening.run_state.frame.step == 4
    driver.press("Change the picture…")
    assert isinstance(driver.workspace, MainView)
    driver.window.commands.examples.open("chequerboard")
    driver.press("Keep")
    (slide,) = author.deck.lesson.slides
    assert (driver.scene.model, slide.text, slide.panels) == ("tree", "Kept", ("loss", "matrix"))
    assert "max_depth" in slide.controls and "degree" not in slide.controls
    driver.press("Close", author.editor.bar)
    assert driver.scene is own and not driver.document.visiting


def test_builds_are_chosen_or_recorded_and_the_clicker_tries_them(author):
    driver = author.driver
    author.tab("Builds")
    for item in ("Reveal the model", "Take ten steps", "Change a setting, or anything else…"):
        author.pick("Add a build", item)
    driver.press("Keep")
    assert driver.notice == "Nothing has changed yet."
    driver.document.set(degree=3)
    driver.finish()
    driver.key("Ctrl+Return")
    author.write("Steps of build 2", "4")
    author.write("Build 2", "Now")
    assert author.deck.slide.builds == (
        Build(show=("model",)),
        Build(advance=4, text="Now"),
        Build(settings={"degree": 3}, finish=True),
    )
    assert (driver.frame.step, driver.workspace.card.words.text()) == (4, "Now")
    driver.press("Clicker on")
    assert driver.run_state.finished
    driver.press("Remove build 1")
    assert (author.deck.slide.hide, author.checked()) == ((), [])


@pytest.mark.thorough
def test_a_choice_and_a_number_are_made_in_forms(author):
    driver = author.driver
    author.tab("Question")
    driver.press("Choice")
    for name, text in (("Question", "Q"), ("Option A", "no"), ("Option B", "yes")):
        author.write(name, text)
    for letter in "BA":
        author.named(f"Option {letter} is right").click()
    assert not author.named("Option B is right").isEnabled()
    assert "no explanation" in author.findings()
    author.write("Hint for option A", "H")
    author.write("Explanation", "E")
    assert (driver.workspace.card.remark.text(), author.checked()) == ("E", [])
    assert [(o.text, o.right) for o in author.deck.slide.choice.options] == [
        ("no", False),
        ("yes", True),
    ]
    driver.press("Number")
    author.write("Answer", "nonsense")
    assert "cannot be shown" in author.findings()
    author.pick("Pick", "Training", "Points: 120")
    driver.press("Clicker on")
    assert driver.workspace.card.verdict.text() == "The answer is 120"
    assert (author.deck.slide.number.question, author.deck.slide.choice) == ("Q", None)


def test_a_recording_is_kept_after_the_theme_has_changed(author):
    driver = author.driver
    author.tab("Question")
    driver.press("Task")
    driver.document.set(degree=3)
    driver.finish()
    driver.window.appearance.choose_scheme("dark")
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    driver.settle()
    driver.press("Keep")
    assert author.deck.slide.task.solution == Change(settings={"degree": 3}, finish=True)
    assert not author.editor.live.recording


def test_a_task_is_recorded_and_checked(author):
    driver = author.driver
    author.tab("Question")
    driver.press("Task")
    driver.document.set(degree=3)
    driver.finish()
    driver.press("Keep")
    driver.press("Record a wrong turn…")
    driver.document.set(degree=2)
    driver.press("Keep")
    author.write("Explanation", "E")
    task = author.deck.slide.task
    assert task.solution == Change(settings={"degree": 3}, finish=True)
    assert (task.done, task.wrong[0].when) == (("accuracy >= 0.95",), ("setting.degree == 2",))
    assert author.checked() == []
    field = author.editor.inspector.forms["Question"]
    field.focus_on("Value of condition 1")
    QTest.keyClicks(field.focusWidget(), "9")
    assert "The solution does not solve the task" in author.findings()
    assert author.editor.bar.findings.text() == "1 finding"


@pytest.mark.thorough
def test_every_layout_is_offered_and_an_image_is_checked(author, tmp_path, monkeypatch):
    driver, path = author.driver, tmp_path / "picture.jpg"
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(path), ""))
    path.write_bytes(image_file(kind="JPEG"))
    for name, _ in LAYOUTS.values():
        driver.choose(author.editor.bar.new_slide, name)
        assert driver.document.wall_fills == (name == "Wall")
    assert [slide.layout for slide in author.deck.lesson.slides[1:]] == list(LAYOUTS)
    assert (author.deck.slide.image.data, author.checked()) == (path.read_bytes(), [])
    path.write_bytes(image_file()[:60])
    author.tab("Layout")
    driver.press("Choose an image…")
    assert author.editor.status.text() == "“picture.jpg” cannot be used. The image is damaged."
    author.deck.select(0)
    driver.press("Remove Mean loss")
    author.pick("Add a control", "Tools")
    assert (author.deck.slide.panels, author.deck.slide.controls[-1]) == (
        ("matrix", "weights"),
        "tools",
    )
    assert "tools" in driver.workspace.controls.controls


@pytest.mark.thorough
def test_a_deck_starts_from_a_lesson_and_takes_slides_from_another(author):
    driver, (first, second) = author.driver, map(lesson_file.load, lesson_file.built_in()[1:3])
    driver.choose(author.editor.bar.deck_menu, "Start from a copy of", f"1. {first.title}")
    assert author.deck.file is None
    driver.choose(author.editor.bar.new_slide, "From a lesson…")
    picker = author.editor.slides.picker
    picker.lessons.setCurrentRow(2)
    for row in (3, 1):
        picker.slides.item(row).setSelected(True)
    driver.press("Add 2 slides", picker)
    expected = (first.slides[0], second.slides[1], second.slides[3], *first.slides[1:])
    assert (author.titles(), author.checked()) == ([slide.title for slide in expected], [])


@pytest.mark.thorough
def test_presenting_ends_in_the_editor_and_its_ink_can_be_kept(author):
    driver = author.driver
    driver.key("Ctrl+D")
    driver.key("F5")
    driver.window.lessons.loader.preparing.wait()
    assert not author.editor.isVisible()
    driver.key("PgDown")
    driver.settle()
    driver.selection.take_tool("pen")
    driver.drag((0, 0), (1, 0.5))
    driver.window.presenter.leave()
    assert author.editor.isVisible() and author.deck.index == 1
    driver.press("Keep the ink")
    assert [len(slide.ink) for slide in author.deck.lesson.slides] == [0, 1]
    assert len(driver.document.view.ink) == 1


@pytest.mark.parametrize(
    "size", [(1024, 768), pytest.param((1920, 1080), marks=pytest.mark.thorough)]
)
def test_every_form_is_legible(author, size):
    driver = author.driver
    driver.window.resize(*size)
    author.tab("Question")
    driver.press("Number")
    driver.press("Add a typical slip")
    QTest.keyClick(author.editor.focusWidget(), Qt.Key.Key_2, Qt.KeyboardModifier.ControlModifier)
    assert author.editor.inspector.tabs.value == "Layout"
    for name in author.editor.inspector.forms:
        author.tab(name)
        driver.workspace.hide()  # the preview is a miniature of the screen
        assert not faults(author.editor, 12), name


def test_the_buttons_under_the_preview_are_whole_in_the_smallest_window(author):
    driver, footer = author.driver, author.editor.footer
    driver.window.resize(driver.window.minimumSize())
    driver.document.set(degree=5)
    driver.settle()
    for button in (footer.update_slide, footer.change):
        assert button.isVisible()
        assert button.width() >= button.sizeHint().width()


@pytest.mark.parametrize("layout", ["picture-text", "text"])
def test_a_preview_with_no_room_gives_no_part_a_negative_width(author, layout):
    author.editor.live.set(("layout",), layout)
    author.driver.settle()
    view = author.driver.workspace
    view.resize(0, 0)
    assert view.width() == 0
    assert view.panels.maximumWidth() == 0


def test_an_image_slide_without_its_image_says_so(author, monkeypatch):
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: ("", ""))
    author.driver.choose(author.editor.bar.new_slide, "Image")
    assert np.ptp(pixels_of(author.driver.workspace.image)[..., 0]) > 100


def test_typing_private_notes_rebuilds_no_form(author):
    author.tab("Question")
    author.driver.press("Choice")
    option = author.named("Option B")
    author.write("Private notes", "Ask")
    assert author.named("Option B") is option
    assert "Option B: This wrong option has no hint" in author.findings()


def test_a_homework_is_picked_from_kinds_and_slides(author, tmp_path, monkeypatch):
    driver, path, deck_file = author.driver, tmp_path / "week.blesson", tmp_path / "deck.blesson"
    author.write("Title", "Moons")
    author.write("Private notes", "secret")
    driver.key("Ctrl+M")
    author.deck.save(deck_file)
    deck = author.deck.lesson
    driver.choose(author.editor.bar.deck_menu, "Set homework…")
    dialog = author.editor.files.homework
    controls = {each.accessibleName(): each for each in dialog.findChildren(QWidget)}
    assert not driver.button("Save the homework…", dialog).isEnabled()
    for kind in KINDS.values():
        controls[f"One more: {kind.title}"].click()
        assert dialog.example.text() and "<<" not in dialog.example.text()
        controls[f"One less: {kind.title}"].click()
    for _ in range(2):
        controls[f"One more: {KINDS['gini'].title}"].click()
    controls["1. Moons"].click()
    assert dialog.status.text() == "2 questions in all."
    for chosen, said in ((deck_file, "is your deck"), (path, "Saved week.blesson")):
        monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_, p=chosen: (str(p), ""))
        driver.press("Save the homework…", dialog)
        assert said in dialog.status.text()
    homework = complete(Homework.prepare(lesson_file.load(path)))
    assert [each.name for each in homework.questions("7")] == ["gini 1", "gini 2"]
    assert [(s.title, s.private_notes) for s in homework.lesson.slides] == [("Moons", "")]
    assert author.deck.lesson == lesson_file.load(deck_file) == deck

    dialog.hide()
    author.editor.files.open(path)
    author.editor.files.show_homework()
    driver.press("Save the homework…", dialog)
    assert lesson_file.load(path) == homework.lesson
