"""The five types of answer, and how each is marked.

    Part         The student's `Answer`
    NumberPart   the text as typed
    ChoicePart   the index of an option
    OrderPart    the indices of the items, in the student's order
    LinePart     two points on the line, (x₁, x₂, x₁, x₂)
    CutPart      (feature from 0, threshold)

None is no answer. All text is in the lessons' markup.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, Generic, TypeVar

from ..base.sentence import counted
from ..lessons.answers import NEARLY, NOT_A_NUMBER, typed_numbers
from .draw import Draw, require
from .writing import point, tex

Answer = str | int | tuple[int | float, ...] | None
Value = TypeVar("Value")
Line = tuple[float, float, float, float]

_ROUNDING = 1e-9


@dataclass(frozen=True)
class Mark:
    """The verdict on one part.

    hint      what to try, for a wrong answer
    slip      whether the hint is that of a typical slip, not the general rule
    carried   whether it is right only given the student's own wrong answer to an earlier part
    answered  False for no answer, and for one that cannot be read
    """

    right: bool
    hint: str = ""
    slip: bool = False
    carried: bool = False
    answered: bool = True


@dataclass(frozen=True)
class Part(ABC, Generic[Value]):
    """One thing to answer, worth one mark.

    steps    the worked solution. The first step states the rule, and is also the hint.
    slips    typical wrong values, each with its hint
    follows  the value as a function of the values of all the earlier parts
    """

    prompt: str
    value: Value
    steps: Sequence[str]
    slips: Sequence[tuple[Value, str]] = ()
    _: KW_ONLY
    follows: Callable[..., Value] | None = None

    @property
    def hint(self) -> str:
        return self.steps[0]

    @property
    @abstractmethod
    def instruction(self) -> str:
        """Plain text that says how to give the answer; it may be empty."""

    @property
    @abstractmethod
    def answer_text(self) -> str:
        """The right answer, to show."""

    @property
    def tolerance(self) -> float:
        return 0.0

    @abstractmethod
    def read(self, answer: Answer) -> list[Value]:
        """What an answer may mean; nothing if it is not of this part's type."""

    def as_answer(self, value: Any) -> Answer:
        """The answer that a student would give for `value`, or for that of a slip."""
        return value if isinstance(value, int) else tuple(value)

    def matches(self, given: Value, wanted: Value) -> bool:
        return given == wanted

    def confusable(self, slip: Value) -> bool:
        """Whether a student who makes this slip might be marked right."""
        return self.matches(slip, self.value)

    def mark(self, answer: Answer) -> Mark:
        """Without regard to earlier parts, which `Question.mark` adds."""
        meant = self.read(answer)
        if any(self.matches(each, self.value) for each in meant):
            return Mark(True)
        for value, hint in self.slips:
            if any(self.matches(each, value) for each in meant):
                return Mark(False, hint, slip=True)
        return Mark(False, self.hint, answered=bool(meant))


@dataclass(frozen=True, kw_only=True)
class NumberPart(Part[float]):
    """`places` None asks for an exact number. A `share` may be typed as 88.2 for 88.2%."""

    places: int | None = 3
    share: bool = False

    @property
    def instruction(self) -> str:
        return f"Round to {counted(self.places, 'decimal place')}." if self.places else ""

    @property
    def answer_text(self) -> str:
        return f"${tex(self.value, self.places or 3)}$"

    @property
    def tolerance(self) -> float:
        """Two units of the last place, which allows for rounding on the way."""
        return 2 / 10.0**self.places if self.places else 0.001

    def read(self, answer: Answer) -> list[float]:
        return typed_numbers(answer, self.share) if isinstance(answer, str) else []

    def as_answer(self, value: float) -> str:
        return tex(value, self.places or 3)

    def matches(self, given: float, wanted: float) -> bool:
        return bool(abs(given - wanted) <= self.tolerance + _ROUNDING)

    def confusable(self, slip: float) -> bool:
        meanings = (slip, slip / 100) if self.share else (slip,)
        return any(abs(each - self.value) <= 2 * self.tolerance + _ROUNDING for each in meanings)

    def mark(self, answer: Answer) -> Mark:
        mark, meant = super().mark(answer), self.read(answer)
        if not meant:
            return Mark(False, NOT_A_NUMBER, answered=False)
        close = self.places and any(abs(v - self.value) <= 3 * self.tolerance for v in meant)
        return Mark(False, NEARLY) if close and not (mark.right or mark.slip) else mark


@dataclass(frozen=True, kw_only=True)
class ChoicePart(Part[int]):
    options: Sequence[str]
    instruction = "Choose one."

    @classmethod
    def shuffled(
        cls, draw: Draw, prompt: str, right: str, steps: Sequence[str], wrong: Mapping[str, str]
    ) -> "ChoicePart":
        """`wrong` has the other options, each with its hint."""
        options = draw.shuffled([right, *wrong])
        slips = [(options.index(text), hint) for text, hint in wrong.items()]
        return cls(prompt, options.index(right), steps, slips, options=options)

    @property
    def answer_text(self) -> str:
        return self.options[self.value]

    def read(self, answer: Answer) -> list[int]:
        return [answer] if isinstance(answer, int) and 0 <= answer < len(self.options) else []


@dataclass(frozen=True, kw_only=True)
class OrderPart(Part[tuple[int, ...]]):
    """`items` are in the order shown, which is never the right one."""

    items: Sequence[str]
    instruction = "Put the lines in order."

    @classmethod
    def shuffled(cls, draw: Draw, prompt: str, hint: str, lines: Sequence[str]) -> "OrderPart":
        """`lines` are in the right order, and are the solution."""
        items = draw.shuffled(lines)
        require(items != list(lines))
        return cls(prompt, tuple(map(items.index, lines)), (hint, *lines), items=items)

    @property
    def answer_text(self) -> str:
        return ", ".join(letter(index) for index in self.value)

    def read(self, answer: Answer) -> list[tuple[int, ...]]:
        whole = isinstance(answer, tuple) and sorted(answer) == sorted(self.value)
        return [tuple(map(int, answer))] if isinstance(answer, tuple) and whole else []


@dataclass(frozen=True, kw_only=True)
class LinePart(Part[Line]):
    """A drawn line is right if it passes near both points of `value`, which lie well apart."""

    instruction = "Use two points that are far apart."
    tolerance = 0.25

    @property
    def answer_text(self) -> str:
        return f"The line through ${point(self.value[:2])}$ and ${point(self.value[2:])}$"

    def read(self, answer: Answer) -> list[Line]:
        match _coordinates(answer):
            case (a, b, c, d) if (a, b) != (c, d):
                return [(a, b, c, d)]
        return []

    def matches(self, given: Line, wanted: Line) -> bool:
        a, b, c, d = given
        reach = (self.tolerance + _ROUNDING) * math.hypot(c - a, d - b)
        ends = (wanted[:2], wanted[2:])
        return all(abs((c - a) * (y - b) - (d - b) * (x - a)) <= reach for x, y in ends)


@dataclass(frozen=True, kw_only=True)
class CutPart(Part[tuple[int, float]]):
    """A cut is right if it divides the points as `value` does. `x` has a row for each feature."""

    x: Sequence[Sequence[float]]
    instruction = "Choose the feature and the threshold."

    @property
    def answer_text(self) -> str:
        feature, threshold = self.value
        name = f"x_{feature + 1}" if len(self.x) > 1 else "x"
        return rf"${name} \le {tex(threshold)}$"

    @property
    def tolerance(self) -> float:
        feature, threshold = self.value
        return min(abs(each - threshold) for each in self.x[feature])

    def read(self, answer: Answer) -> list[tuple[int, float]]:
        match _coordinates(answer):
            case (feature, threshold) if feature in range(len(self.x)):
                return [(int(feature), threshold)]
        return []

    def matches(self, given: tuple[int, float], wanted: tuple[int, float]) -> bool:
        same = ((each <= given[1]) == (each <= wanted[1]) for each in self.x[wanted[0]])
        return given[0] == wanted[0] and all(same)


def letter(index: int) -> str:
    """The label of an option or of an item."""
    return chr(ord("A") + index)


def _coordinates(answer: Answer) -> tuple[float, ...]:
    usable = isinstance(answer, tuple) and all(abs(each) < 1e9 for each in answer)
    return tuple(map(float, answer)) if isinstance(answer, tuple) and usable else ()
