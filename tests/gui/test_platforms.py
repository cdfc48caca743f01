"""What other systems and keyboards send, as synthetic events."""

import ast
import os
import re
import sys
import tomllib
from pathlib import Path
from types import SimpleNamespace

import pytest
from PySide6.QtCore import QEvent, QPoint, QPointF, QRect, QStandardPaths, Qt
from PySide6.QtGui import (
    QAction,
    QCloseEvent,
    QGuiApplication,
    QKeyEvent,
    QKeySequence,
    QNativeGestureEvent,
    QPointingDevice,
    QWheelEvent,
)
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QLabel

from gui.app.entry_points import show_first
from gui.app.menu_bar import add_menu_bar
from gui.models.tree.diagram import TreeDiagram
from gui.storage import recent
from gui.widgets.actions import action
from gui.widgets.keys import native_keys
from gui.widgets.placing import fitted
from tests.gui.driver import PLAIN

ROOT = Path(__file__).parents[2]
NATIVE = QKeySequence.NativeText
AT, CTRL = QPointF(200, 150), Qt.KeyboardModifier.ControlModifier


def scroll(widget, pixels, angle, phase=Qt.ScrollUpdate, modifiers=PLAIN):
    turn = QPoint(*pixels), QPoint(*angle), Qt.NoButton, modifiers, phase, False
    QApplication.sendEvent(widget, QWheelEvent(AT, widget.mapToGlobal(AT), *turn))


def gesture(widget, kind, value=0.0, delta=(0, 0)):
    """As Qt forwards it, with the window's position in place of the widget's."""
    in_window, device = widget.mapTo(widget.window(), AT), QPointingDevice.primaryPointingDevice()
    places = in_window, in_window, widget.mapToGlobal(AT)
    QApplication.sendEvent(
        widget, QNativeGestureEvent(kind, device, 2, *places, value, QPointF(*delta))
    )


def follow(me, act):
    """How far the place under the pointer moves, and how many times larger the picture gets."""
    before = me.canvas.context().viewport
    act()
    after = me.canvas.context().viewport
    moved = after.pixel(*before.position(AT)) - AT
    zoom = (before.bounds[1] - before.bounds[0]) / (after.bounds[1] - after.bounds[0])
    # The plot itself shifts a little, as its axes get other labels.
    return (
        pytest.approx(moved.x(), abs=2),
        pytest.approx(moved.y(), abs=2),
        pytest.approx(zoom, 0.01),
    )


def test_two_fingers_pan_and_a_pinch_or_a_wheel_zooms(drive):
    me = drive()
    canvas = me.canvas
    assert follow(me, lambda: scroll(canvas, (10, -30), (20, -60))) == (10, -30, 1)
    assert follow(me, lambda: scroll(canvas, (0, 8), (0, 16), Qt.ScrollMomentum)) == (0, 8, 1)
    assert follow(me, lambda: scroll(canvas, (0, 60), (0, 120), modifiers=CTRL)) == (0, 0, 1.2)
    # A wheel on macOS has pixels too, and a sideways scroll on Windows has none.
    assert follow(me, lambda: scroll(canvas, (0, 20), (0, 120), Qt.NoScrollPhase)) == (0, 0, 1.2)
    assert follow(me, lambda: scroll(canvas, (0, 0), (30, 0), Qt.NoScrollPhase)) == (15, 0, 1)
    assert follow(me, lambda: gesture(canvas, Qt.ZoomNativeGesture, 0.25)) == (0, 0, 1.25)
    assert follow(me, lambda: gesture(canvas, Qt.PanNativeGesture, delta=(5, 7))) == (5, 7, 1)
    assert follow(me, lambda: gesture(canvas, Qt.RotateNativeGesture, 30)) == (0, 0, 1)


def test_the_tree_follows_a_trackpad_too(drive):
    me = drive("moons", model="tree", max_depth=6)
    me.finish()
    diagram = me.panel("tree").findChild(TreeDiagram)
    gesture(diagram, Qt.ZoomNativeGesture, 0.5)
    zoom, before = diagram.zoom, diagram.boxes[0].center()
    assert zoom == 1.5
    scroll(diagram, (-9, 0), (-18, 0))
    assert (diagram.zoom, diagram.boxes[0].center()) == (zoom, before - QPointF(9, 0))


def press_french(me, key, text, code):
    """Returns whether the window kept the key from its shortcuts."""
    override, press = (
        QKeyEvent(kind, key, PLAIN, code, code, 0, text)
        for kind in (QEvent.ShortcutOverride, QEvent.KeyPress)
    )
    override.ignore()
    QApplication.sendEvent(me.window, override)
    if override.isAccepted() or text != "-":
        me.window.event(press)  # sendEvent would try the shortcuts again, without the code
    return override.isAccepted()


@pytest.mark.parametrize(
    ("system", "two", "three", "six"),
    [("linux", 11, 12, 15), ("win32", 3, 4, 7), ("darwin", 19, 20, 22)],
)
def test_the_class_keys_need_no_shift_on_a_french_keyboard(
    drive, monkeypatch, system, two, three, six
):
    me = drive()
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", system)
        press_french(me, Qt.Key_Eacute, "é", two)
        assert me.selection.label == 1
        press_french(me, Qt.Key_QuoteDbl, '"', three)
        assert (me.selection.label, len(me.scene.data.classes)) == (2, 3)
        assert not press_french(me, Qt.Key_Minus, "-", six)  # it still zooms out
        for key in "4561":
            me.key(key)
        assert press_french(me, Qt.Key_Minus, "-", six)
        assert me.selection.label == 5


def test_on_a_mac_every_function_key_has_a_second_key_and_no_key_does_two_things(
    drive, monkeypatch
):
    monkeypatch.setattr("gui.widgets.keys.sys", SimpleNamespace(platform="darwin"))
    me = drive()
    shortcuts = [[key.toString() for key in each.shortcuts()] for each in me.window.actions()]
    every = [key for keys in shortcuts for key in keys]
    assert len(every) == len(set(every))
    for keys in shortcuts:
        assert not (keys and all(re.search(r"F\d", key) for key in keys))
    me.key("Ctrl+Return")
    assert me.window.isFullScreen()
    me.key("Ctrl+Shift+M")
    assert QApplication.activePopupWidget().close()


def test_a_mac_is_told_the_keys_that_it_has(drive, monkeypatch):
    window = drive().window
    monkeypatch.setattr(sys, "platform", "darwin")
    assert native_keys("Press F5, or Ctrl.") == native_keys("Press Ctrl+Shift+Return, or ⌘.")
    present = action(window, "Present", print, ("F5",))
    assert native_keys("F5") == present.shortcut().toString(NATIVE) != "F5"


def test_no_text_names_a_key_but_through_native_keys():
    """A docstring aside, a string with Ctrl in it is a bare key sequence, or is converted."""
    for path in (ROOT / "gui").rglob("*.py"):
        if "Ctrl" not in (source := path.read_text("utf-8")):
            continue
        nodes = list(ast.walk(ast.parse(source)))
        converted = {n.value for n in nodes if isinstance(n, ast.Expr)}
        for call in (n for n in nodes if isinstance(n, ast.Call)):
            if getattr(call.func, "id", "") == "native_keys":
                converted.update(call.args)
        for node in nodes:
            if isinstance(node, ast.Constant) and node not in converted:
                text = str(node.value)
                assert not (re.search(r"\s", text) and re.search(r"Ctrl|\bF5", text)), path


def test_the_menu_bar_has_every_menu_and_gives_about_and_quit_their_roles(drive):
    me = drive()
    add_menu_bar(me.window, me.window.commands)
    menus = {each.text(): each.menu() for each in me.window.menuBar().actions()}
    assert list(menus) == [*me.window.commands.groups, "Help"]
    before = {title: [each.text() for each in menu.actions()] for title, menu in menus.items()}
    for title, menu in menus.items():
        menu.aboutToShow.emit()
        assert [each.text() for each in menu.actions()] == before[title] != []
    items = [each for menu in menus.values() for each in menu.actions()]
    # The words by which Qt moves an item of no stated role into the application's menu.
    moved = re.compile("about|config|preference|options|setting|setup|quit|exit", re.IGNORECASE)
    roles = {each.text(): each.menuRole() for each in items if moved.match(each.text())}
    assert {text: role for text, role in roles.items() if role != QAction.NoRole} == {
        "About Boundary Lab": QAction.AboutRole,
        "Quit": QAction.QuitRole,
    }


def test_about_names_the_version(drive):
    me = drive()
    me.choose(me.button("Menu"), "About Boundary Lab")
    version = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    box = next(each for each in me.window.findChildren(QDialog) if each.isVisible())
    assert box.findChild(QLabel).text().startswith(f"Boundary Lab {version}\n")


class Screen:
    def __init__(self, width, height):
        self.availableGeometry = lambda: QRect(0, 0, width, height)


@pytest.mark.parametrize(("size", "maximised"), [((1600, 900), True), ((1920, 1040), False)])
def test_the_first_window_leaves_room_for_its_title_bar(drive, monkeypatch, size, maximised):
    window = drive().window
    monkeypatch.setattr(window, "screen", lambda: Screen(*size))
    show_first(window)
    assert window.isMaximized() == maximised
    assert window.normalGeometry().height() <= size[1] - 40


def test_a_window_from_a_larger_screen_keeps_its_title_bar_in_sight():
    assert fitted(QRect(0, 0, 2000, 1200), Screen(1600, 900)) == QRect(8, 48, 1584, 844)


@pytest.mark.parametrize(
    ("start", "terminal", "expected"),
    [("app", True, "Documents"), ("course", False, "Documents"), ("course", True, "course")],
)
def test_the_first_save_opens_in_documents(drive, tmp_path, monkeypatch, start, terminal, expected):
    for name in ("Documents", start):
        (tmp_path / name).mkdir()
    monkeypatch.chdir(tmp_path / start)
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    monkeypatch.setattr(os, "isatty", lambda _: terminal)
    monkeypatch.setattr(sys, "executable", str(tmp_path / "app" / "Boundary Lab.exe"))
    monkeypatch.setattr(QStandardPaths, "writableLocation", lambda _: str(tmp_path / "Documents"))
    assert recent.folder() == tmp_path / expected


def test_leaving_the_full_screen_changes_no_other_state(drive):
    """Wayland ends an app that goes from the full screen through normal to maximised."""
    me, states = drive(), []
    me.window.showMaximized()
    me.window.windowHandle().windowStateChanged.connect(states.append)
    me.key("F5")
    assert me.window.windowState() == Qt.WindowMaximized | Qt.WindowFullScreen
    me.key("Esc")
    me.pump()
    assert me.window.windowState() == Qt.WindowMaximized
    assert Qt.WindowNoState not in states


def refused(me, key):
    """Open a popup, and close it as a Wayland compositor does that refuses it."""
    me.key(key)
    popup = QApplication.activePopupWidget()
    QApplication.sendEvent(popup.windowHandle(), QCloseEvent())
    me.pump()
    assert popup.isVisible()
    assert popup.window() is me.window
    assert me.window.childAt(popup.geometry().topLeft() + QPoint(2, 20)) is popup
    return popup


def test_a_popup_that_wayland_refuses_opens_inside_the_window(drive, monkeypatch):
    monkeypatch.setattr(QGuiApplication, "platformName", lambda: "wayland")
    me = drive()
    before = len(me.scene.data.y)
    form = refused(me, "T")
    me.type_into(form.fields[0], "0,5")
    me.pump()
    assert me.scene.data.points.x[before:].tolist() == [[0.5, 0]]
    assert me.window.focusWidget() is me.canvas

    menu = refused(me, "F10")
    me.key("Space")
    assert not me.player.playing
    me.key("Esc")
    me.pump()
    assert not menu.isVisible()
    assert refused(me, "F10") is menu
    QTest.mouseClick(me.window.windowHandle(), Qt.LeftButton, pos=me.window.rect().center())
    assert (menu.isVisible(), len(me.scene.data.y)) == (False, before + 1)
