"""Whether a lesson's claims, recorded solutions and wrong turns hold.

`prepare_slides` refuses a lesson that cannot be shown. What is found here never stops one.
"""

import ast
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ..base.errors import InputError
from ..base.measures import Subject
from ..base.work import Work
from .answers import judge_number, judge_task, value_of
from .changes import apply
from .expressions import evaluate, evaluating, holds, parse
from .facts import facts_of
from .format import NumberQuestion, Task
from .markup import live_numbers, written
from .preparation import PreparedSlide, text_faults, texts_of
from .titles import plain_title

Fault = tuple[str, str]  # a field, and what is wrong with it


@dataclass(frozen=True)
class Finding:
    """`index` counts slides from 0. A `warning` is something missing, not something untrue."""

    index: int
    title: str
    field: str
    message: str
    warning: bool = False

    def __str__(self) -> str:
        return f"Slide {self.index + 1} (“{self.title}”), field “{self.field}”: {self.message}"


def check_slides(slides: Sequence[PreparedSlide]) -> Work[list[Finding]]:
    findings: list[Finding] = []
    for index, prepared in enumerate(slides):
        findings += yield from check_slide(prepared, index)
    return findings


def check_slide(prepared: PreparedSlide, index: int = 0) -> Work[list[Finding]]:
    """The faults of one slide, and then its warnings."""
    slide = prepared.slide
    faults = list(text_faults(prepared))
    faults += yield from _untrue("claims", slide.claims, prepared.before)
    if slide.number:
        faults += _number_faults(slide.number, prepared.asking)
    if slide.task:
        faults += yield from _task_faults(slide.task, prepared)
    faults += yield from _untrue("claims_after", slide.claims_after, prepared.after)
    title = plain_title(slide.title)
    yield
    return [
        *(Finding(index, title, *fault) for fault in faults),
        *(Finding(index, title, *gap, warning=True) for gap in _gaps(prepared)),
    ]


def _untrue(field: str, conditions: Sequence[str], facts: Subject) -> Work[list[Fault]]:
    faults = []
    for condition in conditions:
        yield from evaluating(condition, facts)
        if not holds(condition, facts):
            faults.append((field, f"“{condition}” does not hold{_values(condition, facts)}."))
    return faults


def _values(condition: str, facts: Subject) -> str:
    """What the sides of a comparison come to, as in ": accuracy is 0.75"."""
    tree = parse(condition)
    match tree:
        case ast.Compare(left, _, rights):
            sides = [left, *rights]
        case ast.Call(ast.Name("near"), arguments):
            sides = arguments
        case _:
            return ""
    names = [ast.unparse(side) for side in sides if not isinstance(side, ast.Constant)]
    values = {name: evaluate(name, facts) for name in names}
    told = [f"{n} is {'undefined' if v is None else written(v)}" for n, v in values.items()]
    return ": " + ", ".join(told) if told else ""


def _number_faults(question: NumberQuestion, facts: Subject) -> Iterator[Fault]:
    for number, wrong in enumerate(question.wrong, start=1):
        typed = f"{value_of(wrong.value, facts):.10g}"
        field, verdict = f"number.wrong[{number}].value", judge_number(question, typed, facts)
        if verdict.right:
            yield field, f"The wrong value {typed} is accepted as the answer."
        elif verdict.hint != wrong.hint:
            yield field, f"The wrong value {typed} gets the hint of an earlier one."


def _task_faults(task: Task, prepared: PreparedSlide) -> Work[list[Fault]]:
    opening, start = prepared.opening, prepared.after_builds(len(prepared.built))
    unmet = yield from _untrue("task.solution", task.done, facts_of(prepared.solved, opening))
    faults = [(field, f"The solution does not solve the task. {why}") for field, why in unmet]
    if (yield from judge_task(task, prepared.asking)).right:
        faults.append(("task.done", "The task is done before the learner does anything."))
    for number, wrong in enumerate(task.wrong, start=1):
        if wrong.mistake is None:
            continue
        field = f"task.wrong[{number}].mistake"
        try:
            facts = facts_of((yield from apply(wrong.mistake, start)), opening)
            unmet = yield from _untrue(field, wrong.when, facts)
        except InputError as error:
            faults.append((field, f"The mistake cannot be made: {error}"))
            continue
        verdict = yield from judge_task(task, facts)
        if verdict.right:
            faults.append((field, "The mistake solves the task."))
        elif unmet:
            faults += [(field, f"The mistake does not get its hint. {why}") for _, why in unmet]
        elif verdict.hint != wrong.hint:
            faults.append((field, "The mistake gets the hint of an earlier one."))
    return faults


def _gaps(prepared: PreparedSlide) -> Iterator[Fault]:
    slide = prepared.slide
    if slide.asks and not slide.explanation:
        yield "explanation", "The question has no explanation."
    for number, option in enumerate(slide.choice.options if slide.choice else (), start=1):
        if not (option.right or option.hint):
            yield f"choice.options[{number}].hint", "This wrong option has no hint of its own."
    for number, wrong in enumerate(slide.task.wrong if slide.task else (), start=1):
        if wrong.mistake is None:
            yield f"task.wrong[{number}].mistake", "No mistake is recorded to try this hint with."
    for field, text in texts_of(slide):
        if not field.startswith("task.wrong"):  # those speak of the learner's own scene
            for expression in live_numbers(text):
                if _undefined(expression, prepared.facts_for(field)):
                    yield field, f"<<{expression}>> is undefined."


def _undefined(expression: str, facts: Subject) -> bool:
    try:
        return evaluate(expression, facts) is None
    except InputError:
        return True
