"""Walks a lesson through the real window, as a learner would."""

from dataclasses import replace

import numpy as np
from PySide6.QtTest import QTest

from engine.base.work import complete
from engine.lessons.answers import value_of
from engine.lessons.changes import apply
from engine.lessons.markup import read, words
from gui.state.selection import PointerTarget
from tests.gui.driver import LEFT


def open_lesson(driver, path):
    driver.window.lessons.open_file(path)
    driver.window.lessons.loader.preparing.wait()
    assert driver.window.lessons.loader.opened, driver.notice
    driver.player.pause()
    driver.settle()
    return driver.window.lessons.loader.opened


def hold_still(driver):
    """A slide that plays is judged where it begins."""
    driver.player.pause()
    driver.settle()


def make(driver, opened, change):
    """Bring the live state to where a change leads from the slide's opening."""
    state = complete(apply(change, opened.prepared.opening))
    opened.go_to(opened.index)
    driver.player.pause()
    driver.document.present.restart(state.run_state)
    if change.pinned is not None or state.wall:
        driver.document.visit(replace(state.snapshot(), view=driver.document.view))
    for name, value in state.view.options.items():
        if opened.prepared.opening.view.options.get(name) != value:
            driver.document.set_option(name, value)
    driver.selection.choose_node(state.node)
    if change.probe:
        driver.selection.ask_about(PointerTarget(place=np.array(change.probe)))
    opened.settle()


def shown_hint(driver, opened, hint, facts):
    """Whether the slide is still unanswered, and shows this hint."""
    return not opened.answered and driver.workspace.card.remark.text() == words(read(hint, facts))


def answer(driver, opened, opening):
    """Give each listed wrong answer and then the right one. Yields what goes amiss."""
    slide, card = opened.slide, driver.workspace.card
    if slide.choice:
        options = list(zip(slide.choice.options, card.answer.buttons, strict=True))
        for option, button in (pair for pair in options if not pair[0].right):
            QTest.mouseClick(button, LEFT)
            if not option.hint or not shown_hint(driver, opened, option.hint, opening):
                yield f"the option “{option.text}” gets no hint of its own"
        QTest.mouseClick(next(button for option, button in options if option.right), LEFT)
    elif slide.number:
        for slip in slide.number.wrong:
            driver.type_into(card.answer.field, f"{value_of(slip.value, opening):.10g}")
            if not shown_hint(driver, opened, slip.hint, opening):
                yield f"the wrong value {slip.value} does not get its hint: is another too near?"
            if not card.answer.mark.isVisible() or "Wrong" not in card.answer.mark.text():
                yield f"the wrong value {slip.value} is not marked wrong"
        driver.type_into(card.answer.field, f"{value_of(slide.number.answer, opening):.10g}")
    elif slide.task:
        for detour in slide.task.wrong:
            if detour.mistake is None:
                yield f"the hint for {detour.when} has no mistake that leads to it"
                continue
            make(driver, opened, detour.mistake)
            if not shown_hint(driver, opened, detour.hint, opened.facts()):
                yield f"the mistake for {detour.when} does not get its hint"
        make(driver, opened, slide.task.solution)
    else:
        driver.key("PgDown")
    if not opened.answered or opened.earned != bool(slide.asks):
        yield "the right answer is not accepted"
        opened.show_answer()
