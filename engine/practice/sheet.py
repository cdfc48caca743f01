"""A list of questions from a seed, as on an exercise sheet."""

from collections.abc import Container, Iterable
from dataclasses import dataclass

from .question import Question, QuestionKind

_MOST_TRIES = 20  # to avoid a repeat: a kind may have few different questions


@dataclass(frozen=True)
class SheetQuestion:
    """`number` counts the sheet's questions of this kind, from 1."""

    kind: QuestionKind
    number: int
    question: Question

    @property
    def name(self) -> str:
        return f"{self.kind.name} {self.number}"


def sheet(counts: Iterable[tuple[QuestionKind, int]], seed: int | str) -> list[SheetQuestion]:
    """A kind's questions depend only on the seed, not on the other kinds or on how many follow."""
    made: list[SheetQuestion] = []
    seen: set[str] = set()
    for kind, count in counts:
        first = 1 + sum(each.kind is kind for each in made)
        for number in range(first, first + count):
            question = unlike(kind, f"{seed}/{number}", seen)
            seen.add(question.fingerprint)
            made.append(SheetQuestion(kind, number, question))
    return made


def unlike(kind: QuestionKind, seed: str, fingerprints: Container[str]) -> Question:
    """A question with none of these fingerprints, if one is soon found."""
    for attempt in range(_MOST_TRIES):
        question = kind.question(f"{seed}/{attempt}")
        if question.fingerprint not in fingerprints:
            break
    return question
