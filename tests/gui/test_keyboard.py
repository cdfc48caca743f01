"""The window by keyboard alone: Tab is really pressed, all the way round."""

import re
from pathlib import Path

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QAccessible
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QLineEdit, QSlider, QWidget

import gui
from engine.lessons import lesson_file
from engine.training.snapshot import Snapshot
from gui.state.selection import PointerTarget
from gui.widgets.popup import Popup
from gui.workspace.catalogue import PANELS
from tests.gui.judging.scenes import ten_classes
from tests.gui.lessons.walk import open_lesson
from tests.gui.test_legibility import SCENES

Key = Qt.Key


def name_of(widget):
    return QAccessible.queryAccessibleInterface(widget).text(QAccessible.Text.Name)


def tab(top, key=Key.Key_Tab):
    QTest.keyPress(top.focusWidget() or top, key)
    QTest.keyRelease(top.focusWidget(), key)
    return top.focusWidget()


def box_of(widget):
    return QRect(widget.mapTo(widget.window(), widget.rect().topLeft()), widget.size())


def goes_back(one, other):
    """Onward is to the right, or further down."""
    here, there = box_of(one), box_of(other)
    return there.center().y() <= here.center().y() and there.left() < here.left()


def in_sight(widget):
    box, around = box_of(widget), widget
    while around := None if around.isWindow() else around.parentWidget():
        box &= box_of(around)
    return not box.isEmpty()


def walk(part):
    """Tabs through a part, or round a whole window. Returns the stops, and what is amiss."""
    top, stops, amiss = part.window(), [], []

    def complain(widget, fault):
        amiss.append(f"{type(widget).__name__} “{name_of(widget)}” {fault}")

    top.activateWindow()
    QApplication.processEvents()
    part.setFocus()
    stop = tab(top)
    while stop not in stops and part.isAncestorOf(stop):
        stops.append(stop)
        if not any(map(str.isalnum, name_of(stop))):
            complain(stop, "has no name")
        if not in_sight(stop):
            complain(stop, "is out of sight")
        focused, following = stop.grab().toImage(), tab(top)
        if following is stop:
            if len(stops) > 1:
                complain(stop, "traps the focus")
        elif stop.grab().toImage() == focused:
            complain(stop, "shows no focus")
        if following not in stops and part.isAncestorOf(following) and goes_back(stop, following):
            complain(following, f"comes after “{name_of(stop)}”")
        stop = following
    for each in part.findChildren(QWidget):
        control = isinstance(each, QAbstractButton | QLineEdit | QSlider)
        control = control or each.focusPolicy() & Qt.FocusPolicy.TabFocus
        usable = each.isVisible() and each.isEnabled() and each.window() is top
        if control and usable and not each.focusProxy() and each not in stops:
            complain(each, "is never reached")
    return stops, amiss


def go_to(driver, name):
    """Tab to the first stop of this name."""
    top = QApplication.activePopupWidget() or driver.window
    return next(stop for stop in (tab(top) for _ in range(120)) if name_of(stop) == name)


def test_the_desk_also_after_parts_of_it_were_rebuilt(drive):
    driver = drive(ten_classes())
    driver.pick_model("Softmax")
    driver.workspace.model.more.toggle()
    driver.workspace.points.more.toggle()
    driver.panel("roc")
    stops, amiss = walk(driver.workspace)
    assert amiss == []
    names = [name_of(each) for each in stops]
    landmarks = ("Classify", "Menu", "Softmax", "Degree", "Place", "Canvas", "Play", "ROC")
    assert sorted(landmarks, key=names.index) == list(landmarks)
    assert [tab(driver.window, Key.Key_Backtab) for _ in stops] == stops[::-1]


def test_every_panel(drive):
    driver, panels, amiss = drive(), list(PANELS), []
    for scene in SCENES:
        suiting = [each for each in panels if each.suits(scene)]
        if not suiting:
            continue
        driver.document.open(Snapshot(scene), "opening")
        driver.player.go_to(2)
        driver.selection.ask_about(PointerTarget(0, scene.data.points.x[0]))
        driver.document.pin()
        for kind in suiting:
            panels.remove(kind)
            driver.app.show_panel(kind.name)
            driver.pump()
            host = next(each for each in driver.workspace.panels.hosts if each.kind is kind)
            if kind.name not in (
                "complexity",
                "race",
                "paths",
            ):  # long work, which changes no control
                driver.settle()
            amiss += [f"{kind.name}: {each}" for each in walk(host)[1]]
    assert not amiss, "\n".join(amiss)
    assert not panels


def test_the_stage_and_its_popups(drive):
    driver = drive(presenting=True)
    go_to(driver, "Change")
    driver.key("Return")
    driver.pump()
    assert walk(driver.workspace)[1] == []
    for opener in ("Points…", "Model…"):
        button = go_to(driver, opener)
        driver.key("Return")
        assert walk(QApplication.activePopupWidget())[1] == []
        driver.key("Esc")
        driver.pump()
        assert (driver.window.findChild(Popup), driver.window.focusWidget()) == (None, button)


def test_a_lesson_is_taken_and_the_sheets_are_walked(drive):
    driver = drive()
    lessons = driver.window.lessons
    opened = open_lesson(driver, lesson_file.built_in()[2])
    assert walk(driver.workspace)[1] == []
    driver.press("Start over")
    assert tab(driver.window) is driver.workspace.card.answer.buttons[0]
    driver.canvas.setFocus()
    driver.key("B")
    assert (opened.tried, driver.window.presenter.blank.isVisible()) == ([1], False)
    driver.press("Start over")
    go_to(driver, "A slope, rising to the right")
    driver.key("Return")
    driver.key("Return")
    driver.settle()
    assert opened.index == 1
    assert walk(driver.workspace)[1] == []
    lessons.deck.add_view()
    for sheet in (lessons.deck, lessons.glossary, lessons.course):
        sheet.bring_to_front()
        driver.pump()
        assert walk(sheet)[1] == []
        QTest.keyClick(sheet.focusWidget(), Key.Key_Escape)
        assert not sheet.isVisible()


def test_the_point_editor_and_the_import_dialog(drive, tmp_path):
    driver, path = drive("empty"), tmp_path / "table.csv"
    driver.key("T")
    assert walk(QApplication.activePopupWidget())[1] == []
    driver.key("Esc")
    path.write_text("a,b,kind\n1,2,x\n2,,y\n3,1,y\n4,5,x\n")
    files = driver.window.commands.files
    files.open_source(str(path))
    files.opening.io.wait()
    files.opening.preview.draft.job.wait()
    driver.pump()
    assert walk(files.opening.preview)[1] == []
    files.opening.preview.reject()


def test_enter_ticks_a_box_and_a_typed_value_keeps_the_place(drive):
    driver = drive()
    driver.workspace.model.more.toggle()
    driver.pump()
    go_to(driver, "Scale the terms")
    driver.key("Return")
    assert not driver.scene.value("scale")
    field = go_to(driver, "Degree")
    driver.type_into(field, "2")
    assert tab(driver.window) is field
    driver.workspace.points.classes.rows[1].setFocus()
    driver.key("F2")
    driver.type_into(driver.window.focusWidget(), "cats")
    assert name_of(driver.window.focusWidget()) == "cats"


def test_no_layout_is_asked_for_its_items():
    """PySide's wrapper outlives the item, and later crashes whatever gets the item's address."""
    sources = {path: path.read_text("utf-8") for path in Path(gui.__path__[0]).rglob("*.py")}
    assert sources
    assert [p.name for p, text in sources.items() if re.search(r"\.itemAt\w*\(", text)] == []


def test_each_kind_of_fault_is_found(drive, monkeypatch):
    player = drive("empty").workspace.player
    player.step.setAccessibleName("")
    player.play.setStyleSheet("background: black; border: none")
    player.speed.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    QApplication.processEvents()
    monkeypatch.setattr("gui.widgets.tab_order._in_reading_order", lambda widgets: widgets[::-1])
    found = " ".join(walk(player)[1])
    for fault in ("has no name", "shows no focus", "is never reached", "comes after"):
        assert fault in found
