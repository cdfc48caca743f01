"""Working out every slide of a lesson ahead, which also finds the faults that its types cannot."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from ..errors import InputError
from ..learning import Work
from .answers import value_of
from .changes import apply
from .expressions import Subject, holds
from .facts import facts_of
from .faults import field, on_slide, unknown
from .format import Change, Lesson, Slide
from .glossary import by_name, look_up
from .markup import read
from .state import State


@dataclass(frozen=True, eq=False)
class Staged:
    """A slide as it opens, after the recorded solution, and after the reveal as well."""

    slide: Slide
    opening: State
    solved: State
    answered: State


def stage(lesson: Lesson) -> Work[tuple[Staged, ...]]:
    """A slide goes on from the recorded end of the one before, whatever the learner did there."""
    if not lesson.slides:
        raise InputError("It has no slides.")
    staged: list[Staged] = []
    for index, slide in enumerate(lesson.slides):
        earlier = replace(staged[-1].answered, tool=None) if staged else None
        with on_slide(index, slide.title):
            staged.append((yield from _staged(slide, earlier)))
            _check(staged[-1])
        yield
    return tuple(staged)


def changes_of(slide: Slide) -> Iterator[tuple[str, Change]]:
    """Each with the name of its field."""
    yield "scene", slide.scene
    if slide.task:
        yield "task.solution", slide.task.solution
    if slide.reveal:
        yield "reveal", slide.reveal


def texts_of(slide: Slide) -> Iterator[tuple[str, str]]:
    """All that is written in markup, each with the name of its field."""
    yield "text", slide.text
    if slide.choice:
        yield "choice.question", slide.choice.question
        for number, option in enumerate(slide.choice.options, start=1):
            yield f"choice.options[{number}].text", option.text
            yield f"choice.options[{number}].hint", option.hint
    for name, asked in (("number", slide.number), ("task", slide.task)):
        if asked:
            yield f"{name}.question", asked.question
            yield f"{name}.hint", asked.hint
            for index in range(len(asked.wrong)):
                yield f"{name}.wrong[{index + 1}].hint", asked.wrong[index].hint
    yield "explanation", slide.explanation


def _staged(slide: Slide, earlier: State | None) -> Work[Staged]:
    with field("scene"):
        opening = solved = yield from apply(slide.scene, earlier)
    if slide.task:
        with field("task.solution"):
            solved = yield from apply(slide.task.solution, opening)
    answered = solved
    if slide.reveal:
        with field("reveal"):
            answered = yield from apply(slide.reveal, solved)
    return Staged(slide, opening, solved, answered)


def _check(staged: Staged) -> None:
    slide, before = staged.slide, facts_of(staged.opening)
    after = facts_of(staged.answered, staged.opening)
    if sum(each is not None for each in (slide.choice, slide.number, slide.task)) > 1:
        raise InputError("A slide has only one of choice, number and task.")
    for name, text in texts_of(slide):
        with field(name):
            for paragraph in read(text, after if name == "explanation" else before, strict=True):
                for span in paragraph.spans:
                    if span.term and not look_up(span.term):
                        raise unknown("glossary term", span.term.casefold(), by_name())
    with field("hide"):
        for name in set(slide.hide) - {"model", *slide.panels}:
            raise unknown("thing to hide", name, ("model", *slide.panels))
    _check_conditions("claims", slide.claims, before)
    _check_conditions("claims_after", slide.claims_after, after)
    if slide.choice and not any(option.right for option in slide.choice.options):
        with field("choice.options"):
            raise InputError("None of them has right = true.")
    if slide.number:
        with field("number.answer"):
            value_of(slide.number.answer, before)
        for number, slip in enumerate(slide.number.wrong, start=1):
            with field(f"number.wrong[{number}].value"):
                value_of(slip.value, before)
    if slide.task:
        solved = facts_of(staged.solved, staged.opening)
        _check_conditions("task.done", slide.task.done, solved)
        for number, detour in enumerate(slide.task.wrong, start=1):
            _check_conditions(f"task.wrong[{number}].when", detour.when, solved)


def _check_conditions(name: str, conditions: tuple[str, ...], facts: Subject) -> None:
    """Only that they make sense: a lesson still opens if a newer version draws other points."""
    with field(name):
        for condition in conditions:
            holds(condition, facts)
