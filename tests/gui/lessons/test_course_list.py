"""The course as a whole: its list, progress from the first release, and its pictures."""

from engine.lessons.lesson_file import built_in
from gui.state.preferences import prefer, store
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
