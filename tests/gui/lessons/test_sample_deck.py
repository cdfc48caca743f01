"""The sample deck, which was made in the editor."""

from collections import defaultdict
from typing import get_args

import pytest

from engine.base.work import complete
from engine.lessons import lesson_file
from engine.lessons.checking import check_slides
from engine.lessons.format import Layout
from engine.lessons.lesson_file import SAMPLE_DECK
from engine.lessons.preparation import prepare_slides
from gui.canvas.view import CanvasView
from gui.lessons.formula import outline
from gui.lessons.formulas_ahead import FormulasAhead
from gui.panels.probe_panel import ProbePanel


def test_it_has_every_layout_and_kind_of_question_and_passes_the_check():
    lesson = lesson_file.load(SAMPLE_DECK)
    slides = lesson.slides
    assert (len(slides), lesson.is_deck) == (25, True)
    assert {slide.layout for slide in slides} == set(get_args(Layout))
    for field in ("choice", "number", "task", "builds", "reveal", "private_notes"):
        assert any(getattr(slide, field) for slide in slides), field
    assert complete(check_slides(complete(prepare_slides(lesson)))) == []


def test_it_opens_from_the_list_of_lessons(drive):
    driver = drive("empty")
    lessons = driver.window.lessons
    driver.key("Ctrl+L")
    driver.press("Sample deck", lessons.course)
    lessons.loader.preparing.wait()
    assert lessons.opened.lesson.title == "Logistic regression and trees"
    lessons.opened.go_to(5, answered=True)  # words alone, before a slide that explains a place
    lessons.turn(1)
    assert not driver.workspace.findChild(ProbePanel).take_tool.isVisible()
    outline.cache_clear()
    lessons.opened.findChild(FormulasAhead).settle()
    typeset_ahead = outline.cache_info().misses
    lessons.opened.go_to(7, built=1)
    assert outline.cache_info().misses == typeset_ahead > 0


@pytest.mark.thorough
def test_a_clicker_carries_it_forward_and_back(drive):
    driver = drive("empty", size=(1920, 1080), presenting=True)
    driver.window.lessons.open_file(SAMPLE_DECK)
    driver.window.lessons.loader.preparing.wait()
    opened = driver.window.lessons.opened
    stops = [opened.stop]
    while opened.next_stop():
        driver.key("PgDown")
        driver.settle()
        stops.append(opened.stop)
        assert not driver.workspace.card.scroller.verticalScrollBar().maximum(), opened.stop
    assert stops[-1].slide == 24
    for stop in reversed(stops[:-1]):
        driver.key("PgUp")
        assert opened.stop == stop


def test_a_slide_is_first_painted_as_it_will_stay(drive, monkeypatch):
    driver = drive("empty", presenting=True)
    loader = driver.window.lessons.loader
    loader.open_file(SAMPLE_DECK)
    loader.preparing.wait()
    opened = loader.opened
    opened.go_to([each.layout for each in opened.lesson.slides].index("wall") - 1, answered=True)
    driver.settle()
    sizes, draw = defaultdict(set), CanvasView.draw

    def noting_size(canvas, *arguments):
        sizes[canvas].add(canvas.size().toTuple())
        draw(canvas, *arguments)

    monkeypatch.setattr(CanvasView, "draw", noting_size)
    driver.key("PgDown")
    driver.settle()
    assert [len(each) for each in sizes.values()] == [1] * 6
