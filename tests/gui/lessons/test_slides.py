"""Slides on the full screen, their titles, and slow lessons."""

from threading import Event

import pytest
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMenu

from engine.lessons import facts, lesson_file
from engine.lessons.markup import read
from gui.canvas.paint_context import MODEL_HIDDEN
from gui.lessons.typesetting import ProseLayout
from gui.style.theme import Theme
from tests.gui.legibility import faults, texts
from tests.gui.lessons.walk import open_lesson

HEAD = 'format = "Boundary Lab lesson"\nversion = 1\ntitle = "T"\n'
SLIDE = '[[slide]]\ntitle = "S"\nscene = { example = "moons", tool = "place" }\n'


@pytest.fixture
def lesson(tmp_path):
    def write(text, name="mine.blesson"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return write


def present_deck(driver, slides=1):
    editor = driver.window.lessons.deck
    for _ in range(slides):
        editor.add_view()
    driver.press("Present", editor)
    driver.window.lessons.loader.preparing.wait()
    driver.settle()
    return driver.window.lessons.loader.opened


@pytest.mark.parametrize("option", [MODEL_HIDDEN.name, "hidden.matrix"])
def test_the_clicker_reveals_before_it_turns(drive, option):
    driver = drive()
    driver.document.set_option(option, True)
    opened, seen = present_deck(driver, 2), []
    for key in ("PgDown", "PgUp", "R", "PgDown"):
        driver.key(key)
        seen.append((opened.index, driver.document.view.options[option]))
    assert seen == [(0, False), (0, True), (0, False), (1, True)]


@pytest.mark.parametrize(("model", "panel"), [("tree", "tree"), ("logistic", "roc")])
def test_a_slide_keeps_its_confusion_matrix(drive, model, panel):
    driver = drive()
    driver.document.set(model=model)
    driver.panel(panel)
    present_deck(driver)
    assert [host.kind.name for host in driver.workspace.panels.hosts if host.kind] == [
        "matrix",
        panel,
    ]


def test_the_list_of_keys_has_every_key_and_says_what_the_clicker_does(drive, lesson):
    driver = drive(presenting=True, size=(1024, 768))
    open_lesson(driver, lesson(HEAD + SLIDE))
    driver.key("?")
    driver.workspace.hide()
    listed = [text.words for text in texts(driver.window)]
    for key in (key for each in driver.window.actions() for key in each.shortcuts()):
        name = key.toString(QKeySequence.NativeText)
        assert name.isdecimal() or name in listed or f"(or {name})" in " ".join(listed)
    page_up = QKeySequence("PgUp").toString(QKeySequence.NativeText)
    assert listed[listed.index(page_up) + 1] == "Previous slide"
    assert {"1 to 9, 0", "Step through training"} <= set(listed)
    assert not faults(driver.window, 16)


def test_a_file_reopens_where_it_was_left(drive, lesson):
    driver, path = drive(), lesson(HEAD + SLIDE * 4)
    open_lesson(driver, path).go_to(2)
    later = drive()
    assert open_lesson(later, lesson(HEAD + SLIDE * 4, "other.blesson")).index == 0
    opened = open_lesson(later, path)
    assert (opened.index, opened.progress.done) == (2, {0, 2})


@pytest.mark.parametrize("presenting", [False, True])
def test_titles_show_no_latex(drive, lesson, presenting):
    driver, title = drive(presenting=presenting), r"'Rate $\alpha_1$'"
    open_lesson(driver, lesson((HEAD + SLIDE).replace('"T"', title).replace('"S"', title)))
    workspace = driver.workspace
    for layout in (workspace.bar.title.typeset, workspace.card.title.page()):
        assert [piece.formula is not None for piece in layout.pieces] == [False, True]
    assert not any("alpha" in text.words for text in texts(driver.window))
    menu = workspace.bar.slides.findChild(QMenu)
    menu.aboutToShow.emit()
    assert menu.actions()[0].text().startswith("1. Rate α₁")
    assert not faults(driver.window, 12)


def test_lines_leave_room_for_formulas(qapp):
    prose = read(r"😀 a $\frac{a}{b}$, then $x^2 + y^2$ " * 6 + "w" * 80)
    pieces = ProseLayout(prose, 200, Theme(), "body", "#000000").pieces
    assert all(0 <= piece.box.left() <= piece.box.right() <= 200 for piece in pieces)
    widths = [(piece.formula.width, piece.box.width()) for piece in pieces if piece.formula]
    assert len(widths) == 12
    assert all(needed <= given < needed + 3 for needed, given in widths)


@pytest.fixture
def stall(monkeypatch):
    """While the event is set, `at` never finishes."""
    stalled, at = Event(), facts._at

    def slow(scene, step):
        while stalled.is_set():
            yield
        return (yield from at(scene, step))

    monkeypatch.setattr(facts, "_at", slow)
    yield stalled
    stalled.clear()


def test_opening_shows_progress_and_can_be_cancelled(drive, lesson, stall, qtbot):
    driver = drive()
    stall.set()
    driver.window.lessons.open_file(lesson(HEAD + SLIDE * 2 + "text = '<<at(3).step>>'"))
    qtbot.waitUntil(lambda: driver.notice.startswith("Preparing slide 2 of 2"))
    driver.press("Cancel")
    assert not (driver.window.lessons.loader.preparing.busy or driver.document.visiting)


def test_slow_numbers_after_an_edit_can_be_cancelled(drive, lesson, stall, qtbot):
    driver = drive()
    task = "task = { question = 'Q', hint = 'H', solution = {}, done = ['at(3).all_points > 151'] }"
    opened = open_lesson(driver, lesson(HEAD + SLIDE + f"text = '<<at(3).all_points>>'\n{task}"))
    assert driver.workspace.card.words.text() == "150"
    stall.set()
    driver.click((0, 0))
    qtbot.waitUntil(lambda: driver.notice.startswith("Working out"))
    driver.press("Cancel")
    driver.settle()
    assert (driver.workspace.card.words.text(), opened.computing.busy) == ("–", False)
    driver.click((1, 1))
    qtbot.waitUntil(lambda: driver.notice.startswith("Working out"))
    stall.clear()
    qtbot.waitUntil(lambda: opened.earned)
    assert (driver.workspace.card.words.text(), driver.notice) == ("152", "")


def test_the_buttons_of_the_course_and_the_bar_open_their_dialogs(drive):
    driver = drive()
    lessons = driver.window.lessons
    opened = open_lesson(driver, lesson_file.built_in()[1])
    opened.go_to(len(opened.slides) - 1)  # it asks nothing, so reading it is enough
    driver.press("Lessons", driver.workspace.bar)
    assert opened.progress.done
    driver.press("Forget my progress", lessons.course)
    assert not opened.progress.done
    for text, within, dialog in (
        ("Glossary", driver.workspace.bar, lessons.glossary),
        ("Glossary", lessons.course, lessons.glossary),
        ("My deck…", lessons.course, lessons.deck),
    ):
        dialog.hide()
        driver.press(text, within)
        assert dialog.isVisible()


def test_done_ends_the_presentation_of_a_deck(drive):
    driver = drive()
    present_deck(driver)
    assert driver.window.presenter.presenting
    driver.workspace.card.next.click()
    assert not (driver.window.presenter.presenting or driver.document.visiting)
