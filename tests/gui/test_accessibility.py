"""Every screen as a screen reader gets it, and what is announced."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessibleAnnouncementEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QLabel, QTableView, QWidget

from engine.data.dataset import Dataset
from engine.data.points import Set
from engine.lessons import lesson_file
from engine.lessons.markup import read
from engine.practice.catalogue import KINDS
from engine.training.snapshot import Snapshot
from gui.app.about import show_about
from gui.canvas.paint_context import MODEL_HIDDEN
from gui.lessons.prose_label import ProseLabel
from gui.panels.panel import hidden_option
from gui.state.selection import PointerTarget
from gui.style.painting import tooltip
from gui.style.theme import Theme
from gui.widgets.accessible import Announcer
from gui.widgets.basics import IconButton, ShortLabel
from gui.workspace.catalogue import PANELS
from gui.workspace.examples import example_scene
from tests.gui.accessibility import Text, description_of, faults, node_of, rows_of
from tests.gui.files.conftest import person  # noqa: F401
from tests.gui.lessons.test_builds import LECTURE
from tests.gui.lessons.walk import open_lesson
from tests.gui.study.conftest import student  # noqa: F401
from tests.gui.study.test_homework_window import HOMEWORK
from tests.gui.test_keyboard import go_to, name_of, walk
from tests.gui.test_legibility import SCENES

Key, Modifier = Qt.Key, Qt.KeyboardModifier


@pytest.fixture(autouse=True)
def heard(qapp, monkeypatch):
    """A screen reader is running. This gives what was announced since it was last called."""
    said = []

    def post(event):
        if isinstance(event, QAccessibleAnnouncementEvent):
            said.append(event.message())

    def since():
        for announcer in (a for w in qapp.topLevelWidgets() for a in w.findChildren(Announcer)):
            if announcer.isActive():
                announcer.stop()
                announcer.timeout.emit()
        return [said.pop(0) for _ in said[:]]

    monkeypatch.setattr("gui.widgets.accessible.listening", lambda: True)
    monkeypatch.setattr("gui.widgets.accessible.post", post)
    return since


def host_of(driver, name):
    driver.panel(name)
    return next(each for each in driver.workspace.panels.hosts if each.kind.name == name)


def press(widget, key, modifier=Modifier.NoModifier):
    QTest.keyClick(widget, key, modifier)
    QApplication.processEvents()


def amiss(part):
    """In the tree, and on the way of Tab."""
    QApplication.processEvents()
    return faults(part) + walk(part)[1]


def popup_of(driver, button):
    driver.press(button)
    found = amiss(popup := QApplication.activePopupWidget())
    popup.close()
    return found


def dialog_of(driver):
    driver.pump()
    dialog = [each for each in driver.window.findChildren(QDialog) if each.isVisible()][-1]
    found = amiss(dialog)
    dialog.reject()
    driver.window.activateWindow()
    return found


def test_the_main_view_with_every_panel_of_every_family(drive):
    driver, panels, found = drive(), list(PANELS), []
    driver.workspace.model.more.toggle()
    driver.workspace.points.more.toggle()
    for scene in SCENES:
        if not any(each.suits(scene) for each in panels):
            continue
        driver.document.open(Snapshot(scene), "opening")
        driver.player.go_to(2)
        driver.selection.ask_about(PointerTarget(0, scene.data.points.x[0]))
        driver.document.pin()
        driver.player.settle()
        driver.pump()
        found += faults(driver.window)
        for kind in [each for each in panels if each.suits(scene)]:
            panels.remove(kind)
            driver.app.show_panel(kind.name)
            driver.pump()
            if kind.name not in ("complexity", "race", "paths"):  # long work
                driver.settle()
            host = next(each for each in driver.workspace.panels.hosts if each.kind is kind)
            found += [f"{kind.name}: {each}" for each in faults(host)]
            if description_of(host) == kind.help and kind.name != "wall":  # which is empty
                found.append(f"{kind.name} does not say what it shows now")
    assert not found, "\n".join(dict.fromkeys(found))
    assert not panels


def test_the_wall_the_popups_and_presenting(drive):
    driver = drive("iris")
    found = popup_of(driver, "Other models…")
    driver.canvas.edit_point(0)
    found += faults(QApplication.activePopupWidget())
    QApplication.activePopupWidget().close()
    show_about(driver.window, driver.app.theme)
    found += dialog_of(driver)
    driver.key("W")
    driver.press("Too simple, about right, too flexible")
    driver.settle()
    found += amiss(driver.workspace)
    wall = next(w for w in driver.window.findChildren(QWidget) if type(w).__name__ == "Tile")
    assert wall.in_words().startswith("Too simple: degree 1: training error ")
    driver.key("W")
    driver.key("F5")
    driver.settle()
    driver.press("Change")
    found += faults(driver.window) + popup_of(driver, "Model…")
    assert not found, "\n".join(found)


def test_lessons_the_console_and_the_editor(drive, heard):
    driver = drive("empty")
    lessons, lecture = driver.window.lessons, driver.window.commands.lecture
    opened, found = open_lesson(driver, LECTURE), []
    for index in range(len(opened.slides)):
        opened.go_to(index)
        driver.settle()
        found += faults(driver.window)
    driver.choose(driver.button("Menu"), "Lecture", "Presenter's console")
    stops, skipped = walk(lecture.console)
    found += faults(lecture.console) + skipped
    assert lecture.console.scroller in stops
    assert description_of(lecture.console.scroller).startswith("SECRET: five minutes left.")
    stop = opened.stop
    lecture.console.scroller.setFocus()
    QTest.keySequence(lecture.console.windowHandle(), "PgUp")
    assert opened.stop != stop
    lecture.console.close()
    driver.window.activateWindow()
    lecture.show_overview.trigger()
    driver.pump()
    found += faults(driver.window)
    driver.key("Esc")
    for dialog in (lessons.glossary, lessons.course):
        dialog.bring_to_front()
        found += dialog_of(driver)
    lessons.deck.add_view()
    lessons.deck.bring_to_front()
    driver.settle()
    heard()
    QTest.keyClicks(lessons.deck.inspector.words.text, "Typed")
    driver.settle()
    assert "Typed" in driver.workspace.card.words.text()
    assert not any("Typed" in each for each in heard())
    for tab in lessons.deck.inspector.tabs.buttons.values():
        tab.click()
        driver.pump()
        walk(lessons.deck.inspector)  # passing a field enables the buttons that write markup
        found += faults(driver.window) + walk(lessons.deck.inspector)[1]
    driver.choose(lessons.deck.bar.deck_menu, "Set homework…")
    driver.pump()
    found += faults(lessons.deck.files.homework)
    lessons.deck.files.homework.reject()
    assert not found, "\n".join(found)


def test_practice_an_exam_and_a_homework(student, tmp_path):  # noqa: F811
    me, found = student(), []
    for kind in {type(k.question(0).parts[0]): k for k in KINDS.values()}.values():
        me.practise(kind.name)
        me.card.show_step()
        found += faults(me.window) + walk(me.card)[1]
    me.key("Ctrl+Shift+L")
    found += amiss(me.launcher.skills)
    me.press("Mock exam", me.launcher.skills)
    me.settle()
    found += amiss(me.workspace)
    me.session.go_to(len(me.session.attempts) - 1)
    me.press("Finish the exam")
    found += faults(me.dialog)
    me.press("Finish anyway", me.dialog)
    found += dialog_of(me)
    (tmp_path / "week.blesson").write_text(HOMEWORK)
    me.open_lesson(tmp_path / "week.blesson")
    found += amiss(me.dialog)
    me.dialog.name.setText("Ann")
    me.dialog.student.setText("s1")
    me.press("Start", me.dialog)
    me.settle()
    found += amiss(me.workspace)
    me.window.study.actions[1].trigger()
    found += dialog_of(me)
    assert not found, "\n".join(found)


def test_the_import_preview(drive, tmp_path):
    files, path = drive("empty").window.commands.files, tmp_path / "table.csv"
    opening = files.opening
    path.write_text("a,b,kind\n1,2,x\n2,,y\n3,1,y\n4,5,x\n")
    files.open_source(str(path))
    opening.io.wait()
    opening.preview.draft.job.wait()
    QApplication.processEvents()
    assert faults(opening.preview) == []
    assert rows_of(opening.preview.cells)[1][-3:] == ["1", "2", "x"]
    opening.preview.reject()


def test_each_kind_of_fault_is_found(drive):
    driver = drive("empty")
    player = driver.workspace.player
    player.findChild(IconButton).setAccessibleName("")
    player.play.setToolTip("<qt>Play</qt>")
    player.timeline.read = lambda read=player.timeline.read: read()._replace(text="")
    planted = QWidget(player, focusPolicy=Qt.FocusPolicy.TabFocus)
    planted.show()
    found = " ".join(faults(player))
    for fault in ("has no name", "has the markup <qt", "has no value", "has no role"):
        assert fault in found


def test_a_slider_gives_and_takes_its_value(drive):
    driver = drive(l2=0.01)
    driver.workspace.model.more.toggle()
    driver.pump()
    node = node_of(driver.control("l2").slider)
    number = node.valueInterface()
    assert (node.text(Text.Value), number.currentValue()) == ("0.01", 0.01)
    number.setCurrentValue(0.99)
    assert driver.scene.value("l2") == 1
    number.setCurrentValue(1 - number.minimumStepSize() / 10)
    assert number.minimumValue() < driver.scene.value("l2") < 1 < number.maximumValue()
    driver.player.go_to(7)
    assert node_of(driver.workspace.player.timeline).text(Text.Value) == "step 7"


def test_a_slider_at_no_number_gives_only_its_text(drive):
    node = node_of(drive(model="tree", max_depth=None).control("max_depth").slider)
    assert (node.text(Text.Value), node.valueInterface()) == ("no limit", None)
    assert node.text(Text.Description).startswith("no limit. ")


def test_users_names_stay_text_in_tooltips_and_labels(qapp):
    for name in ("<b>big</b>", "a &lt; b", "<img src=x>", "<qt>"):
        tip = QLabel(tooltip(name))  # which guesses the format as a tooltip does
        assert name_of(tip).replace("\N{WORD JOINER}", "") == name
    label = ShortLabel("a & b")
    label.show()
    assert name_of(label) == "a & b"


def two_piles():
    x = np.array([[-3.0, 1], [-2, -1], [2, 1], [3, -1], [3, 2]])
    data = Dataset.of(x, np.array([0, 0, 1, 1, 1]), ("cat", "dog"))
    return replace(example_scene("empty"), data=data).changed(model="tree")


def test_the_canvas_says_what_it_shows_and_keeps_a_hidden_model_hidden(drive):
    driver = drive(two_piles())
    driver.finish()
    said = description_of(driver.canvas)
    assert said.startswith("5 points: 2 of cat, 3 of dog.\nAcross: x₁, from −")
    assert "answers cat at the top left, dog at the top right" in said
    driver.document.set_option(MODEL_HIDDEN.name, True)
    assert "answers" not in description_of(driver.canvas)


def test_points_are_found_moved_placed_and_removed_by_keyboard(drive, heard):
    driver = drive(two_piles())
    driver.finish()
    canvas = driver.window.focusWidget()
    heard()
    for _ in range(4):
        press(canvas, Key.Key_Right, Modifier.ControlModifier)
    said = heard()
    assert [each[:7] for each in said] == ["Point 3", "Point 5", "Point 4", "Point 4"]
    assert said[0] == "Point 3 at x₁ = 2, x₂ = 1, dog (training). The model answers dog."
    press(canvas, Key.Key_Up, Modifier.ShiftModifier)
    x, y = driver.scene.data.points.x[3]
    assert x == pytest.approx(3) and y > -1
    for _ in range(2):
        press(canvas, Key.Key_Left)
    press(canvas, Key.Key_Return)
    assert any(each.startswith("Point 6 at") for each in heard())
    press(canvas, Key.Key_Delete)
    assert len(driver.scene.data.points) == 5


def test_a_panel_says_what_it_shows_now(drive):
    driver = drive()
    host = host_of(driver, "loss")
    for step in (3, 40):
        driver.player.go_to(step)
        driver.settle()
        assert f"training {driver.frame.cost:.3f}" in description_of(host)
    driver.document.set_option(hidden_option("loss").name, True)
    driver.settle()
    assert description_of(host) == "Hidden until it is revealed."


def test_the_matrix_and_a_long_worksheet_are_tables(drive, heard):
    driver = drive()
    driver.player.go_to(3)
    counts = driver.run_state.evaluation.of(Set.VALIDATION).confusion.counts
    matrix = driver.panel("matrix").findChild(QTableView)
    assert rows_of(matrix) == [
        ["", "predicted as Class A", "predicted as Class B"],
        ["True Class A", *map(str, counts[0].astype(int))],
        ["True Class B", *map(str, counts[1].astype(int))],
    ]
    view = go_to(driver, "Cells of the matrix")
    heard()
    press(view, Key.Key_Right)
    assert "of “Class A” predicted as “Class B”" in heard()[0]
    table = driver.panel("cost-table").table
    titles = [each[-table.model().columnCount()] for each in rows_of(table)[1:]]
    assert titles == [*map(str, table.sheet.points + 1), *table.sheet.totals]


def test_a_formula_is_read_as_text(qapp):
    label = ProseLabel(Theme())
    label.show_prose(read(r"**So** the [[cost]] is $\frac{1}{n} \sum e_i^2$."))
    label.show()
    assert name_of(label) == "So the cost is (1/n)∑eᵢ²."


def test_a_step_is_announced_only_when_paused(drive, heard):
    driver = drive()
    heard()
    for _ in range(2):
        driver.key("Right")
    assert heard() == [driver.sentence]
    driver.player.play()
    driver.play(60)
    assert heard() == []
    driver.player.pause()
    assert heard() == [driver.sentence]
    driver.app.notify("It is saved.")
    assert heard() == ["It is saved."]


def test_a_slide_and_its_verdict_are_announced(drive, heard):
    driver = drive()
    opened = open_lesson(driver, lesson_file.built_in()[2])
    card, options = driver.workspace.card, opened.slide.choice.options
    assert any(card.question.in_words() in each for each in heard())
    right = next(index for index, each in enumerate(options) if each.right)
    card.answer.buttons[right - 1].click()
    assert heard()[-1].startswith(f"✗ Wrong: {card.answer.buttons[right - 1].letter}\nHint\n")
    card.answer.buttons[right].click()
    assert f"✓ Right\n{card.remark.in_words()}" in heard()


def test_a_practice_question_and_each_verdict_are_announced(student, heard):  # noqa: F811
    me = student()
    me.practise("gini")
    assert any(me.card.parts[0].prompt.in_words() in each for each in heard())
    for _ in range(2):
        me.give(0, "77")
        me.press("Check")
        assert "✗ Wrong" in heard()[0]
    me.give_right_answers()
    me.press("Check")
    assert "✓ Right" in heard()[0]
