"""A lecture with only the clicker, and leaving its script."""

from pathlib import Path

import pytest

from gui.lessons.lesson_view import LessonView
from tests.gui.driver import pixels_of
from tests.gui.legibility import faults, texts
from tests.gui.lessons.walk import open_lesson

LECTURE = Path(__file__).with_name("lecture.blesson")


def press(driver, *keys):
    for key in keys:
        driver.key(key)
        driver.settle()


def test_going_back_shows_exactly_what_going_forward_showed(drive):
    driver = drive("empty", presenting=True, size=(1024, 576))
    opened, seen, pictures = open_lesson(driver, LECTURE), [], []
    for _ in range(9):
        seen.append((opened.index, opened.built, opened.answered, driver.frame.step))
        pictures.append(pixels_of(driver.window))
        assert "SECRET" not in " ".join(text.words for text in texts(driver.window))
        press(driver, "PgDown")
    assert seen == [
        *((0, 0, False, 0), (0, 1, False, 0), (0, 2, False, 10), (0, 3, False, 30)),
        *((0, 3, True, 30), (1, 0, False, 30), (1, 1, False, 30)),
        *((2, 0, False, 0), (2, 1, False, 2)),
    ]
    for stop, picture in reversed([*zip(seen, pictures, strict=True)]):
        differing = (pixels_of(driver.window) != picture).any(axis=2)
        assert differing.sum() < 100, stop  # a curve's end is smoothed once or twice
        press(driver, "PgUp")
    assert opened.progress.done == {1, 2}  # the first slide's question was only paged through


def test_builds_add_their_words_and_the_question_comes_last(drive):
    driver = drive("empty")
    opened, card = open_lesson(driver, LECTURE), driver.workspace.card
    for _ in range(3):
        assert not card.question.isVisible()
        driver.press("Next")
        driver.settle()
    assert "It starts at step 0.\nNow it is at step 10." in card.words.text()
    driver.type_into(card.answer.field, "30")
    assert opened.earned


def test_a_build_plays_its_steps_until_the_player_is_used(drive, qtbot, monkeypatch):
    monkeypatch.setattr("gui.lessons.build_playback._STEP_MS", 20)
    driver = drive("empty", presenting=True)
    opened = open_lesson(driver, LECTURE)
    press(driver, "PgDown")
    driver.key("PgDown")
    assert driver.frame.step == 0
    assert [each.step for each in opened.prepared.opening.run_state.run.curve.readings] == [0]
    qtbot.waitUntil(lambda: not opened.playback.playing)
    assert driver.frame.step == 10
    press(driver, "PgUp")
    driver.key("PgDown")
    driver.player.go_to(3)
    driver.settle()
    assert driver.frame.step == 3


@pytest.mark.parametrize(
    ("slide", "presenting"), [(0, True), pytest.param(1, False, marks=pytest.mark.thorough)]
)
def test_one_key_comes_back_from_off_script(drive, slide, presenting):
    driver = drive("moons", presenting=presenting, size=(1024, 768))
    own, opened = driver.scene, open_lesson(driver, LECTURE)
    opened.go_to(slide, built=1)
    driver.settle()
    prepared = driver.scene, driver.frame.step, driver.document.view
    press(driver, "I")
    assert not faults(driver.window, 12)
    driver.click((0, 0))
    assert len(driver.scene.data.y) == len(prepared[0].data.y) + 1
    driver.window.commands.examples.open("iris")
    driver.document.set(model="tree")
    press(driver, "End", "Z")
    assert isinstance(driver.workspace, LessonView)
    assert (driver.scene, driver.frame.step, driver.document.view) == prepared
    assert (opened.index, opened.built, driver.document.own_work().scene) == (slide, 1, own)
    press(driver, "I", "PgDown")
    assert isinstance(driver.workspace, LessonView)
    assert (opened.index, opened.built) == ((0, 2), (2, 0))[slide]


def test_ink_stays_with_its_slide_even_where_the_points_are_locked(drive):
    driver = drive("empty", presenting=True)
    opened = open_lesson(driver, LECTURE)
    press(driver, "D")
    driver.drag((0, 1), (1, 0))
    press(driver, "PgDown")
    drawn = driver.document.view.ink
    assert (len(drawn), driver.selection.tool) == (2, "pen")
    opened.go_to(1)
    assert driver.document.view.ink == ()
    press(driver, "PgUp")
    assert driver.document.view.ink == drawn
    press(driver, "Z")
    assert driver.document.view.ink == opened.slide.ink == drawn[:1]
