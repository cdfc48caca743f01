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
NEARLY = "That is close. Keep more digits while you work, and round only at the end."
MORE_DIGITS = "That is rounded too much. Give more decimal places."
_COARSEST = 0.1  # the share of the answer that rounding may change
_LONGEST_TYPED = 1000  # longer than any expression that is read
_SIGNS = str.maketrans(
    {",": ".", "×": "*", "·": "*", "÷": "/", "−": "-", "–": "-", "%": "/100"}
    | {"√": "sqrt", "σ": "sigmoid", "²": "^2", "₂": "2"}
)


@dataclass(frozen=True)
class Verdict:
    """A number that is `close` is not right, but shows no fault in the method."""

    right: bool
    hint: str = ""
    close: bool = False


def value_of(value: float | str, facts: Subject) -> float:
    result = evaluate(value if isinstance(value, str) else repr(value), facts)
    if not isinstance(result, float):
        raise InputError(f"“{value}” is not a number as the slide opens.")
    return result


def answer_text(question: NumberQuestion, opening: Subject) -> str:
    return written(value_of(question.answer, opening), "%" if question.percent else "")


def typed_numbers(typed: str, percent: bool = False) -> list[float]:
    """What the text may mean, the likeliest first; nothing if it is no number.

    Arithmetic may be typed, as on a calculator or on paper: 15/17, 2 ln 3, e^-1, √2.
    If `percent`, a percentage may leave out its sign.
    """
    text = re.sub(r"^(-?[1-9]\d{0,2}),(\d{3})$", r"\1\2", typed.strip())
    thousands = [text] if text != typed.strip() else []  # 1,250 may be either
    try:
        meant = [value_of(each, Subject({})) for each in (_arithmetic(typed), *thousands)]
    except InputError:
        return []
    return [*meant, meant[0] / 100] if percent and "%" not in typed else meant


def _arithmetic(typed: str) -> str:
    """The typed text as an expression."""
    text = typed[:_LONGEST_TYPED].lower().translate(_SIGNS).strip().lstrip("=+")
    text = re.sub(r"(ln|log2|exp|sqrt|sigmoid) *(-?[\d.]+)", r"\1(\2)", text)
    text = re.sub(r"(?<![a-z])(?<![\d.])e(?![a-z])", "exp(1)", text)
    # A product needs no sign, but 1e-3 is one number and log2 one name.
    return re.sub(r"(?<!log)([\d)]) *(?=\(|ln|log2|exp|sqrt|sigmoid)", r"\1*", text)


def judge_number(question: NumberQuestion, typed: str, opening: Subject) -> Verdict:
    meant = typed_numbers(typed, question.percent)
    if not meant:
        return Verdict(False, NOT_A_NUMBER)

    def miss(value: float | str) -> float:
        return min(abs(each - value_of(value, opening)) for each in meant) - 1e-9

    if miss(question.answer) <= question.tolerance:
        return Verdict(True)
    for slip in question.wrong:
        if miss(slip.value) <= question.tolerance:
            return Verdict(False, slip.hint)
    answer = value_of(question.answer, opening)
    for given, places in zip(meant, _typed_places(typed, question.percent), strict=False):
        half = 0.5 / 10**places + 1e-9
        if abs(given - answer) <= min(half, _COARSEST * abs(answer)):
            ambiguous = any(abs(given - value_of(s.value, opening)) <= half for s in question.wrong)
            if places < question.places or ambiguous:
                return Verdict(False, MORE_DIGITS, close=True)
            return Verdict(True)
    if miss(question.answer) <= 3 * question.tolerance:
        return Verdict(False, NEARLY, close=True)
    return Verdict(False, question.hint)


def _typed_places(typed: str, percent: bool) -> list[int]:
    """The decimal places of each of `typed_numbers`; nothing for arithmetic, which is exact."""
    plain = re.fullmatch(r"[-−+]?\d*(?:[.,](\d{1,15}))? *(%?)", typed.strip())
    if not plain:
        return []
    places = len(plain[1] or "")
    return [places + 2] if plain[2] else [places, places + 2] if percent else [places]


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
