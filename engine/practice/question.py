"""The contract for a kind of question. docs/extending.md has an example."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import Any

import numpy as np

from ..lessons.format import Change, Slide
from ..lessons.lesson_file import built_in
from .draw import Draw, UnsuitableDrawError
from .parts import Answer, Mark, Part

_MOST_DRAWS = 5000


@dataclass(frozen=True)
class Illustration:
    """The picture beside a question.

    scene       a change that needs no earlier scene
    panel       shown with the solution, since it would give the answer away
    show_model  whether the model may be seen before the solution
    reveal      a change that is made with the solution
    """

    scene: Change
    panel: str = ""
    show_model: bool = False
    reveal: Change | None = None

    def slide(self, title: str) -> Slide:
        """For `prepare_slide`. Its answer is the picture of the solution."""
        panels = (self.panel,) if self.panel else ()
        hide = panels if self.show_model else ("model", *panels)
        return Slide(title, scene=self.scene, panels=panels, hide=hide, reveal=self.reveal)


@dataclass(frozen=True)
class Question:
    """`text` gives every number that the parts need, so that it also works without the picture."""

    text: str
    parts: Sequence[Part[Any]]
    picture: Illustration | None = None

    @np.errstate(all="ignore")  # what overflows from a huge answer matches nothing
    def mark(self, answers: Sequence[Answer]) -> tuple[Mark, ...]:
        """A mark for each part. Missing answers at the end count as none.

        A part is also right if it follows from the student's own earlier answers, either as they
        were typed or before they were rounded. So a slip costs one mark.
        """
        marks: list[Mark] = []
        typed: list[Any] = []
        unrounded: list[Any] = []
        for index, part in enumerate(self.parts):
            answer = answers[index] if index < len(answers) else None
            meant = part.read(answer)
            accepted = [part.value, *_followed(part, unrounded), *_followed(part, typed)]
            pairs = [(m, a) for a in accepted for m in meant if part.matches(m, a)]
            mark = part.mark(answer)
            if pairs and not mark.right:
                mark = Mark(True, carried=not all(m.right and not m.carried for m in marks))
            given, exact = pairs[0] if pairs else (_likeliest(part, meant),) * 2
            marks.append(mark)
            typed.append(given)
            unrounded.append(exact)
        return tuple(marks)

    @property
    def fingerprint(self) -> str:
        """Equal for two questions that read alike, whatever the order of their options."""
        words = (self.text, *(f"{part.prompt} {part.steps}" for part in self.parts))
        return sha256(" ".join(words).encode()).hexdigest()[:12]

    @property
    def right_answers(self) -> tuple[Answer, ...]:
        return tuple(part.as_answer(part.value) for part in self.parts)


def _followed(part: Part[Any], earlier: Sequence[Any]) -> list[Any]:
    """Nothing where the earlier answers give no value, as for the logarithm of 0."""
    with suppress(ArithmeticError, ValueError):
        if part.follows:
            return [part.follows(*earlier)]
    return []


def _likeliest(part: Part[Any], meant: Sequence[Any]) -> Any:
    """The value to carry on with: 40 is 40% for a share, and a blank is the right value."""
    if len(meant) > 1:
        return min(meant, key=lambda each: abs(each - part.value))
    return meant[0] if meant else part.value


@dataclass(frozen=True)
class Skill:
    """What progress is kept for. `lesson` is a built-in lesson's file name, less its number."""

    name: str
    title: str
    lesson: str

    def kind(
        self, name: str, title: str, lesson: str = ""
    ) -> Callable[[Callable[[Draw], Question]], "QuestionKind"]:
        """A decorator that makes a generator a kind of question for this skill."""
        return lambda make: QuestionKind(name, title, self, lesson or self.lesson, make)


@dataclass(frozen=True)
class QuestionKind:
    """Files store the `name`, so a seed must give the same numbers under it for ever."""

    name: str
    title: str
    skill: Skill
    lesson: str
    make: Callable[[Draw], Question]

    def question(self, seed: int | str) -> Question:
        """Draws until the numbers suit, and no typical slip gives the right answer."""
        draw = Draw(f"{self.name}/{seed}")
        for _ in range(_MOST_DRAWS):
            with suppress(UnsuitableDrawError):
                made = self.make(draw)
                if not any(p.confusable(slip) for p in made.parts for slip, _ in p.slips):
                    return made
        raise RuntimeError(f"The kind “{self.name}” finds no numbers that suit it.")

    @property
    def lesson_path(self) -> Path | None:
        return next((p for p in built_in() if p.stem.partition("-")[2] == self.lesson), None)
