"""Judging what the learner answers."""

import re
from dataclasses import dataclass

from ..base.errors import InputError
from ..base.measures import Subject
from ..base.work import Work
from .expressions import evaluate, evaluating, holds
from .format import NumberQuestion, Task
from .markup import written

NOT_A_NUMBER = "Type a number, such as 0.25, 25% or 1/4."


@dataclass(frozen=True)
class Verdict:
    right: bool
    hint: str = ""


def value_of(value: float | str, facts: Subject) -> float:
    result = evaluate(value if isinstance(value, str) else repr(value), facts)
    if not isinstance(result, float):
        raise InputError(f"“{value}” is not a number as the slide opens.")
    return result


def answer_text(question: NumberQuestion, opening: Subject) -> str:
    return written(value_of(question.answer, opening), "%" if question.percent else "")


def judge_number(question: NumberQuestion, typed: str, opening: Subject) -> Verdict:
    """Arithmetic may be typed, as on a calculator. A percentage may leave out its sign."""
    text = re.sub(r"^(-?[1-9]\d{0,2}),(\d{3})$", r"\1\2", typed.strip())
    thousands = [text] if text != typed.strip() else []  # 1,250 may be either
    sums = typed.replace(",", ".").replace("×", "*").replace("·", "*").replace("%", "/100")
    try:
        meant = [value_of(each, Subject({})) for each in (sums, *thousands)]
    except InputError:
        return Verdict(False, NOT_A_NUMBER)
    if question.percent and "%" not in typed:
        meant.append(meant[0] / 100)

    def matches(value: float | str) -> bool:
        wanted = value_of(value, opening)
        return any(abs(each - wanted) <= question.tolerance + 1e-9 for each in meant)

    if matches(question.answer):
        return Verdict(True)
    return Verdict(False, next((s.hint for s in question.wrong if matches(s.value)), question.hint))


def judge_task(task: Task, facts: Subject) -> Work[Verdict]:
    """The hint is empty unless the conditions of one of `task.wrong` hold."""
    if (yield from _all_hold(task.done, facts)):
        return Verdict(True)
    for mistake in task.wrong:
        if (yield from _all_hold(mistake.when, facts)):
            return Verdict(False, mistake.hint)
    return Verdict(False)


def _all_hold(conditions: tuple[str, ...], facts: Subject) -> Work[bool]:
    try:
        for condition in conditions:
            yield from evaluating(condition, facts)
            if not holds(condition, facts):
                return False
    except InputError:  # the learner has removed something that the condition names
        return False
    return True
