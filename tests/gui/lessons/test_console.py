"""The presenter's console and the overview."""

import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest

from gui.lecture import timer
from gui.style.theme import Theme
from tests.gui.legibility import faults
from tests.gui.lessons.test_builds import LECTURE, press
from tests.gui.lessons.walk import open_lesson
from tests.gui.test_presenting import run_on_screens

LAPTOP = {"name": "eDP-1", "x": 0, "y": 0, "width": 1366, "height": 768}
BEAMER = {"name": "HDMI-1", "x": 1366, "y": 0, "width": 1024, "height": 768}
PRELUDE = f"""
from tests.gui.legibility import texts
from tests.gui.lessons.walk import open_lesson
opened, seen = open_lesson(driver, {str(LECTURE)!r}), []
lecture, screens = driver.window.commands.lecture, {{s.name(): s for s in app.screens()}}

def look():
    driver.settle()
    shown = [each for each in app.topLevelWidgets() if each.isVisible()]
    noted = [w for w in shown if any('SECRET' in text.words for text in texts(w))]
    slides = driver.window.presenter.screen
    seen.append([slides and slides.name(), [w.screen().name() for w in noted], opened.built])

def key(keys, window=driver.window):
    window.activateWindow()
    driver.pump()
    QTest.keySequence(window.windowHandle(), QKeySequence(keys))
    look()
"""


def test_two_screens_the_second_of_them_primary(tmp_path):
    script = """
key('F5'); key('PgDown', lecture.console); key('PgDown')
key('Shift+S', lecture.console); key('Shift+S')
watch = lecture.stopwatch
app.screenRemoved.emit(screens['HDMI-1']); look()
key('F5'); key('Esc', lecture.console)
print(json.dumps([seen, lecture.stopwatch is watch and watch.running]))
"""
    usual, swapped = ["HDMI-1", ["eDP-1"]], ["eDP-1", ["HDMI-1"]]
    seen, timing = run_on_screens(tmp_path, PRELUDE + script, [BEAMER, LAPTOP])
    assert seen[:5] == [[*usual, 0], [*usual, 1], [*usual, 2], [*swapped, 2], [*usual, 2]]
    assert (seen[5:], timing) == ([[None, [], 2], [*usual, 2], [None, [], 2]], True)


@pytest.mark.thorough
def test_slides_on_the_laptop_put_no_notes_on_the_projector(tmp_path):
    script = "driver.window.presenter.present(screens['eDP-1']); look(); print(json.dumps(seen))"
    assert run_on_screens(tmp_path, PRELUDE + script, [LAPTOP, BEAMER]) == [["eDP-1", [], 0]]


@pytest.mark.thorough
def test_mirrored_screens_get_no_console(tmp_path):
    script = """
key('F5')
driver.window.presenter.present(screens['HDMI-1']); key('Shift+S')
print(json.dumps([each[1] for each in seen]))
"""
    assert run_on_screens(tmp_path, PRELUDE + script, [LAPTOP, BEAMER | {"x": 0}]) == [[], []]


@pytest.fixture
def rehearsal(drive):
    driver = drive("empty", size=(1024, 720))
    opened = open_lesson(driver, LECTURE)
    driver.choose(driver.button("Menu"), "Lecture", "Presenter's console")
    return driver, opened, driver.window.commands.lecture.console


def test_the_console_says_where_it_is_and_draws_what_comes_next(rehearsal, qtbot):
    driver, _, console = rehearsal
    seen = []
    for _ in range(9):
        seen.append(console.coming.text().removeprefix("Next: "))
        driver.press("Next ›", console)
    assert seen == [
        *("build 1 of 3", "build 2 of 3", "build 3 of 3", "the answer"),
        *("2. Only words", "build 1 of 1", "3. A tree", "build 1 of 1", "the end"),
    ]
    assert console.position.text() == "Slide 3 of 3 · build 1 of 1"
    assert console.notes.text() == "SECRET: five minutes left."
    driver.press("‹ Back", console)
    qtbot.waitUntil(lambda: not console.next.image.isNull(), timeout=20_000)
    tint = console.next.image.pixelColor(100, 200)  # setosa's side of the first cut
    assert tint.blue() > tint.red() + 20
    assert driver.frame.step == 0
    assert not faults(console, 12)


def test_presenting_on_one_screen_closes_the_console_and_the_editor(rehearsal):
    driver, _, _ = rehearsal
    lessons, lecture = driver.window.lessons, driver.window.commands.lecture
    lessons.deck.bring_to_front()
    driver.window.presenter.present()
    assert (lecture.console, lessons.deck.isVisible()) == (None, False)


@pytest.mark.thorough
def test_the_pen_draws_through_the_live_picture(rehearsal, qtbot):
    driver, _, console = rehearsal
    qtbot.waitUntil(lambda: not console.live.image.isNull())
    driver.press("Pen", console)
    box = console.live.box()

    def place(x, y):
        at = QPointF(driver.canvas.mapTo(driver.window, driver.pixel(x, y)))
        return box.topLeft() + at * (box.width() / driver.window.width())

    driver.drag(place(-1, 2), place(1, -2), on=console.live)
    first, last = driver.document.view.ink[-1].points
    assert (*first, *last) == pytest.approx((-1, 2, 1, -2), abs=0.1)


def test_the_overview_jumps_to_a_slide(drive, qtbot):
    driver = drive("empty", presenting=True)
    opened, lecture = open_lesson(driver, LECTURE), driver.window.commands.lecture
    press(driver, "O", "Right", "Esc")
    assert (opened.index, driver.frame.step, lecture.overview) == (0, 0, None)
    press(driver, "O", "3", "Return")
    assert (opened.index, lecture.overview, len(driver.scene.data.classes)) == (2, None, 3)
    press(driver, "O")
    overview = lecture.overview
    cell = overview.visualItemRect(overview.item(1))

    def drawn():
        picture = overview.item(1).icon().pixmap(overview.iconSize()).toImage()
        rows = range(5, picture.height() // 2)
        return any(picture.pixelColor(x, y) != Qt.white for x in range(30, 90, 3) for y in rows)

    qtbot.waitUntil(drawn, timeout=20_000)
    QTest.mouseClick(overview.viewport(), Qt.LeftButton, pos=cell.center())
    assert (opened.index, lecture.overview) == (1, None)


def test_the_timer_pauses_and_counts_down(drive, monkeypatch):
    driver, now = drive("empty"), [100]
    monkeypatch.setattr(timer, "monotonic", lambda: now[0])
    stopwatch = timer.Stopwatch()
    bar, seen = timer.TimeBar(Theme(), stopwatch), []
    for item, seconds in (("Go on", 75), ("45 minutes", 0), ("Pause", 60), ("Go on", 3600)):
        driver.choose(bar.menu, item)
        now[0] += seconds
        bar.refresh()
        seen.append(f"{bar.elapsed.text()} {bar.left.text()}")
    assert seen == ["1:15 ", "1:15 43:45 left", "1:15 43:45 left, paused", "1:01:15 16:15 over"]
    driver.choose(bar.menu, "Reset")
    assert stopwatch.seconds == 0
