import itertools
import json
import os
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QColor, QGuiApplication, QImage, QKeySequence, QPainter, QTransform
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from gui.presenting.presentation_view import PresentationView
from gui.presenting.presenter import onto_a_screen
from gui.state.preferences import prefer
from gui.style.markers import shape
from gui.style.theme import DARK, LIGHT, contrast
from gui.workspace.main_view import MainView
from gui.workspace.sidebar import ControlsPopup
from tests.gui.driver import LEFT, pixels_of
from tests.gui.legibility import faults, texts


def test_f5_presents_and_escape_returns_with_nothing_lost(drive):
    driver = drive(size=(780, 560))
    prefer("stage-screen", "a projector that is gone")
    driver.click((0, 0))
    driver.player.go_to(12)
    run_state, geometry = driver.run_state, driver.window.geometry()
    driver.key("F5")
    driver.settle()
    assert driver.window.isFullScreen()
    assert isinstance(driver.workspace, PresentationView)
    driver.key("Esc")
    driver.settle()
    assert isinstance(driver.workspace, MainView)
    assert (driver.run_state, driver.window.geometry()) == (run_state, geometry)
    assert driver.window.commands.undo.isEnabled()


def test_an_unplugged_screen_brings_the_window_back(drive):
    driver = drive()
    driver.key("F5")
    QGuiApplication.instance().screenRemoved.emit(driver.window.presenter.screen)
    driver.settle()
    assert not driver.window.isFullScreen()
    assert "unplugged" in driver.notice
    room = QGuiApplication.primaryScreen().availableGeometry()
    assert room.contains(onto_a_screen(QRect(9000, 0, 3000, 500)))


def test_a_tree_is_presented_with_its_diagram(drive):
    driver = drive("iris", model="tree", presenting=True)
    assert [host.kind.name for host in driver.workspace.panels.hosts] == ["loss", "tree"]


def test_a_clicker_steps_and_blanks(drive):
    driver = drive(presenting=True)
    for key in ("PgDown", "PgDown", "PgUp"):
        driver.key(key)
    assert driver.frame.step == 1
    driver.key("B")
    assert pixels_of(driver.window).max() == 0
    driver.key("PgDown")
    assert pixels_of(driver.window).max() == 255
    assert driver.frame.step == 1


def test_the_spotlight_follows_the_pointer(drive):
    driver = drive(presenting=True)
    driver.key("S")
    driver.hover(QPoint(200, 300), on=driver.window)
    pixels = pixels_of(driver.window)
    assert pixels[280:320, 180:220].max() == 255
    assert pixels[:, 500:].max() < 135


def test_a_click_on_stage_ripples_and_still_places_a_point(drive, monkeypatch):
    monkeypatch.setattr("gui.presenting.window_overlays.perf_counter", lambda: 0.0)
    driver = drive("empty", size=(780, 560))
    driver.key("F5")
    driver.settle()
    at = driver.canvas.mapTo(driver.window, driver.pixel(0, 0))
    QTest.mouseClick(driver.window.windowHandle(), LEFT, pos=at)
    assert len(driver.scene.data.points) == 1
    patch = pixels_of(driver.window)[at.y() - 20 : at.y() + 20, at.x() - 20 : at.x() + 20]
    assert (patch == QColor(LIGHT.focus).getRgb()[:3]).all(axis=-1).sum() > 40


@pytest.mark.parametrize("size", [(1024, 768), (1920, 1080)])
def test_the_question_mark_lists_the_keys(drive, size):
    driver = drive(presenting=True, size=size)
    driver.key("?")
    driver.workspace.hide()
    listed = [text.words for text in texts(driver.window)]
    keys = [QKeySequence(key).toString(QKeySequence.NativeText) for key in ("PgDown", "Ctrl++")]
    assert {*keys, "Blank the screen", "Spotlight"} <= set(listed)
    assert faults(driver.window, smallest=24 * size[1] / 1080) == []


def test_the_boundary_and_a_panel_can_be_hidden_and_revealed(drive):
    driver = drive(presenting=True)
    driver.finish()
    host = driver.workspace.panels.hosts[0]
    driver.key("H")
    driver.choose(host.menu_button, "Hide until revealed")
    assert driver.colour_at(2, -1).tolist() == [255, 255, 255]
    assert not any(
        "training 0" in text.words or "cost" in text.words for text in texts(driver.window)
    )
    driver.key("R")
    driver.settle()
    assert driver.colour_at(2, -1).tolist() != [255, 255, 255]
    assert any("training 0" in text.words for text in texts(driver.window))


def test_a_panel_can_be_enlarged_swapped_or_left_out(drive):
    driver = drive(presenting=True)
    upper, lower = driver.workspace.panels.hosts
    area = upper.width() * upper.height()
    driver.press("Enlarge", upper)
    assert upper.width() * upper.height() > 2.5 * area
    driver.press("Enlarge", upper)
    for host in (upper, lower):
        driver.choose(host.heading, "No panel here")
    assert driver.canvas.width() > 0.95 * driver.window.width()


@pytest.mark.parametrize("size", [(1024, 768), (1920, 1080)])
def test_the_examples_classes_and_settings_stay_within_reach(drive, size):
    driver = drive(presenting=True, size=size)
    driver.press("Class B", driver.workspace.bar)
    assert driver.selection.label == 1
    driver.press("Change")
    workspace = driver.workspace
    assert faults(driver.window, smallest=24 * size[1] / 1080) == []
    assert workspace.strip.y() > max(
        workspace.canvas.geometry().bottom(), workspace.panels.geometry().bottom()
    )
    driver.choose(driver.button("Example: Two moons"), "Circles")
    driver.choose(workspace.strip.tool, "Erase\tE")
    driver.choose(driver.button("Show"), "Lower panel", "ROC")
    assert (driver.selection.tool, workspace.panels.hosts[1].kind.name) == ("erase", "roc")
    driver.press("Model…")
    popup = driver.window.findChild(ControlsPopup)
    assert faults(popup, smallest=24 * size[1] / 1080) == []
    assert driver.window.geometry().contains(popup.geometry())
    assert popup.geometry().right() < workspace.panels.mapToGlobal(QPoint()).x()
    driver.press("Decision tree", popup)
    popup.close()
    driver.type_into(driver.control("max_depth").field, "2")
    assert (driver.scene.title, driver.scene.value("max_depth")) == ("Circles", 2)
    driver.press("Change")
    assert not workspace.strip.isVisible()


def test_text_size_and_theme_are_chosen_and_remembered(drive):
    driver = drive()
    usual = min(text.pixels for text in texts(driver.window))
    driver.key("Ctrl++")
    driver.key("Ctrl++")
    driver.settle()
    assert min(text.pixels for text in texts(driver.window)) == round(usual * 1.21)
    driver.choose(driver.workspace.top_bar.menu, "View", "Dark")
    assert pixels_of(driver.window).mean() < 70
    other = drive()
    other.window.appearance.apply()
    assert other.app.theme == driver.app.theme


def test_the_theme_follows_the_system_by_default(drive, monkeypatch):
    driver, hints = drive(), QGuiApplication.styleHints()
    monkeypatch.setattr(hints, "colorScheme", lambda: Qt.ColorScheme.Dark, raising=False)
    hints.colorSchemeChanged.emit(Qt.ColorScheme.Dark)
    assert driver.app.theme.dark


def test_a_4k_stage_is_legible(drive):
    driver = drive(presenting=True, size=(3840, 2160))
    assert faults(driver.window, smallest=48) == []


def run_on_screens(tmp_path, script, screens, scale=1):
    """Runs a script with a `driver`, on made-up screens, and returns what it prints as JSON."""
    (tmp_path / "screens.json").write_text(json.dumps({"screens": screens}))
    root = Path(__file__).parents[2]
    platform = {
        "QT_QPA_PLATFORM": "offscreen:configfile=screens.json",
        "QT_SCALE_FACTOR": str(scale),
    }
    environment = (
        os.environ | platform | {"BOUNDARY_LAB_HOME": str(tmp_path), "PYTHONPATH": str(root)}
    )
    prelude = (
        "import json\nfrom gui.app.entry_points import application\n"
        "from tests.gui.driver import *\n"
        "app = application()\ndriver = Driver('empty')\n"
    )
    command = [sys.executable, "-c", prelude + script]
    done = subprocess.run(command, env=environment, cwd=tmp_path, capture_output=True, check=True)
    return json.loads(done.stdout)


@pytest.mark.parametrize("scale", [1, 1.5, 2])
def test_a_click_lands_exactly_at_each_scale_factor(tmp_path, scale):
    script = """
driver.key('F5'); driver.settle(); driver.key('H')
at = QPoint(301, 203)
QTest.mouseClick(driver.window.windowHandle(), LEFT, pos=at)
driver.window.presenter.highlight.hide()
ratio, pixels = driver.window.devicePixelRatioF(), pixels_of(driver.window)
near = pixels[: int(300 * ratio), : int(400 * ratio)]
rows, columns = np.nonzero((near == (0, 0x72, 0xB2)).all(axis=-1)[int(100 * ratio) :])
print(json.dumps([ratio, (columns.mean() + 0.5) / ratio, (rows.mean() + 0.5) / ratio + 100]))
"""
    screens = [{"name": "hall", "x": 0, "y": 0, "width": 1920, "height": 1080}]
    assert run_on_screens(tmp_path, script, screens, scale) == pytest.approx(
        [scale, 301, 203], abs=0.6
    )


def test_the_chosen_screen_is_used_and_remembered(tmp_path):
    script = """
seen = []
driver.choose(driver.workspace.top_bar.menu, 'Lecture', 'Present on beamer (1024 × 768)')
for key in ('Esc', 'F5', 'Esc'):
    driver.settle()
    seen.append([driver.window.screen().name(), driver.window.width()])
    driver.key(key)
print(json.dumps(seen))
"""
    screens = [
        {"name": "laptop", "x": 0, "y": 0, "width": 1366, "height": 768},
        {"name": "beamer", "x": 1366, "y": 0, "width": 1024, "height": 768},
    ]
    seen = run_on_screens(tmp_path, script, screens)
    assert seen == [["beamer", 1024], ["laptop", 1280], ["beamer", 1024]]


# Linear RGB as seen without red or green cones (Machado, Oliveira and Fernandes, 2009).
VISIONS = {
    "normal": np.eye(3),
    "protanopia": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deuteranopia": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
}
TO_XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])


def lab_colour(colour, vision):
    encoded = np.array(QColor(colour).getRgbF()[:3])
    linear = np.where(encoded <= 0.04045, encoded / 12.92, ((encoded + 0.055) / 1.055) ** 2.4)
    xyz = TO_XYZ @ np.clip(VISIONS[vision] @ linear, 0, 1) / TO_XYZ.sum(axis=1)
    x, y, z = np.where(xyz > 0.008856, np.cbrt(xyz), 7.787 * xyz + 16 / 116)
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


@pytest.mark.parametrize("colours", [LIGHT, DARK], ids=["light", "dark"])
@pytest.mark.parametrize("vision", VISIONS)
def test_ten_class_colours_stay_apart_under_colour_blindness(colours, vision):
    for one, other in itertools.combinations(colours.classes, 2):
        distance = np.linalg.norm(lab_colour(one, vision) - lab_colour(other, vision))
        assert distance > 14, (one, other)


@pytest.mark.parametrize("colours", [LIGHT, DARK], ids=["light", "dark"])
def test_in_greyscale_ten_classes_differ_by_shape_and_similar_shapes_by_lightness(qapp, colours):
    def silhouette(label):
        image = QImage(64, 64, QImage.Format.Format_Grayscale8)
        image.fill(0)
        with QPainter(image) as painter:
            painter.fillPath(QTransform(20, 0, 0, 20, 32, 32).map(shape(label)), Qt.white)
        return np.array(image.constBits()) > 0

    for one, other in itertools.combinations(range(10), 2):
        a, b = silhouette(one), silhouette(other)
        overlap = (a & b).sum() / (a | b).sum()
        lightness = [lab_colour(colours.classes[each], "normal")[0] for each in (one, other)]
        assert overlap < 0.86, (one, other)
        assert overlap < 0.75 or abs(lightness[0] - lightness[1]) > 7, (one, other)


@pytest.mark.parametrize("colours", [LIGHT, DARK], ids=["light", "dark"])
def test_every_text_colour_has_enough_contrast_on_every_background(colours):
    for text in (colours.ink, colours.muted, colours.validation, colours.test, colours.wrong):
        for background in (colours.card, colours.desk, colours.well):
            assert contrast(text, background) >= 4.5, (text, background)


@pytest.mark.parametrize("presenting", [False, True])
def test_f10_opens_the_main_menu(drive, presenting):
    driver = drive(presenting=presenting)
    driver.key("F10")
    menu = QApplication.activePopupWidget()
    assert {"File", "Lecture", "Quit"} <= {each.text() for each in menu.actions()}
    menu.close()


def test_a_panel_that_is_left_out_gives_up_the_keyboard_even_in_a_window_behind(drive):
    driver = drive(presenting=True)
    lower = driver.workspace.panels.hosts[1]
    driver.panel("weights").bars.setFocus()
    assert lower.isAncestorOf(driver.window.focusWidget())
    drive()
    driver.choose(lower.heading, "No panel here")
    assert driver.window.focusWidget() not in lower.findChildren(QWidget)


def test_a_resize_just_before_presenting_does_not_set_the_stages_size(drive):
    driver, sizes = drive(), []
    driver.window.presenter.size_changed.connect(sizes.append)
    driver.window.resize(1000, 700)
    driver.pump()
    time.sleep(0.15)  # the resize's timer is now due
    driver.window.presenter.present()
    driver.settle()
    assert set(sizes) == {driver.window.screen().size()}
