"""The course as a whole: its list, progress from the first release, and its pictures."""

from PySide6.QtWidgets import QLabel

from engine.lessons.course import PARTS
from engine.lessons.lesson_file import built_in
from gui.state.preferences import prefer, store
from tests.gui.driver import pixels_of
from tests.gui.legibility import texts
from tests.gui.lessons.walk import open_lesson


def lesson(number):
    return next(path for path in built_in() if path.name.startswith(f"{number:02}-"))


def test_progress_from_the_first_release_names_the_same_slides(drive):
    driver, key = drive("empty"), f"lessons/{lesson(3).stem}"
    prefer(key, "7 0 6")  # of eight slides; two have since been put before the last
    opened = open_lesson(driver, lesson(3))
    assert opened.slide.title == "What to take with you"
    done = {opened.lesson.slides[index].title for index in opened.progress.done}
    assert done == {"First, a score", "Reading a score backwards", "What to take with you"}
    opened.go_to(7)
    opened.submit("2 + ln 4")
    assert store().value(key) == "8 0 6 8 7"


def test_a_new_degree_is_trained_on_a_slide_without_a_player(drive):
    driver = drive("empty")
    opened = open_lesson(driver, lesson(7))
    opened.go_to(3)
    driver.document.set(degree=2)
    for _ in range(2):
        driver.pump()
        driver.settle()
    opened.settle()
    assert driver.document.run_state.finished
    assert "At degree 2" in driver.workspace.card.words.text()
    assert "50%" not in driver.workspace.card.words.text()
    assert "underfits" in driver.workspace.card.remark.text()


def test_a_crowd_of_wrong_points_does_not_swap_the_colours(drive):
    driver = drive("blobs")
    driver.document.set(size=30_000, noise=1.2, validation=0)
    driver.settle()
    driver.player.finish()
    driver.settle()
    canvas = driver.workspace.canvas
    pixels = pixels_of(canvas)
    for x, class_a_side in ((-0.7, True), (0.7, False)):
        at = canvas.context().viewport.pixel(x, x / 2).toPoint()
        patch = pixels[at.y() - 15 : at.y() + 15, at.x() - 15 : at.x() + 15]
        assert (patch[..., 2].mean() > patch[..., 0].mean()) == class_a_side  # blue, not orange


def test_the_list_has_parts_and_points_at_the_next_lesson(drive):
    driver = drive("empty")
    driver.press("Lessons")
    course = driver.window.lessons.course
    shown = [each.text() for each in course.findChildren(QLabel) if each.isVisibleTo(course)]
    assert [text for text in shown if text in {part.title for part in PARTS}] == [
        part.title for part in PARTS
    ]
    assert [row.status.text() for row in course.rows[:3]] == ["7 slides", "Start here", "8 slides"]
    prefer(f"lessons/{lesson(1).stem}", "7 0 1 2 3 4 5 6 7")
    course.rebuild()
    assert [row.status.text() for row in course.rows[1:3]] == ["✓ Done", "Continue here"]


def test_a_log_axis_of_steps_says_so_and_lesson_4_has_none(drive):
    driver = drive("blobs")
    assert any("steps (log)" in text.words for text in texts(driver.window))
    opened = open_lesson(driver, lesson(4))
    opened.go_to([slide.title for slide in opened.lesson.slides].index("Find a good rate"))
    driver.settle()
    assert any(text.words.endswith("against steps") for text in texts(driver.window))
