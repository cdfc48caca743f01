"""A mock exam: a mix of kinds, marked only at the end."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, zip_longest

from .catalogue import KINDS, SKILLS, kinds_of
from .draw import Draw
from .parts import Answer, Mark
from .progress import PracticeRecord
from .question import QuestionKind, Skill
from .sheet import SheetQuestion, sheet

EXAM_LENGTH = 12


def mock_exam(
    seed: int | str, length: int = EXAM_LENGTH, skills: Sequence[Skill] = ()
) -> list[SheetQuestion]:
    """In the order of the course. No `skills` means all.

    Every skill is asked once before any is asked again, and likewise every kind.
    """
    draw = Draw(f"exam/{seed}")
    columns = [
        draw.shuffled(kinds_of(skill)) for skill in draw.shuffled(skills or [*SKILLS.values()])
    ]
    turns = [kind for kind in chain.from_iterable(zip_longest(*columns)) if kind]
    chosen = [turns[index % len(turns)] for index in range(length)]
    return sheet(((kind, chosen.count(kind)) for kind in KINDS.values()), f"exam/{seed}")


@dataclass(frozen=True)
class SkillToRevisit:
    """`kinds` are those in which marks were lost. Each names its lesson."""

    skill: Skill
    lost: int
    out_of: int
    kinds: tuple[QuestionKind, ...]


@dataclass(frozen=True)
class ExamResult:
    """`marks` has those of each question. Every part is worth one."""

    questions: Sequence[SheetQuestion]
    marks: Sequence[tuple[Mark, ...]]

    @classmethod
    def of(
        cls, questions: Sequence[SheetQuestion], answers: Sequence[Sequence[Answer]]
    ) -> "ExamResult":
        pairs = zip(questions, answers, strict=True)
        return cls(questions, [asked.question.mark(given) for asked, given in pairs])

    @property
    def score(self) -> int:
        return sum(mark.right for marks in self.marks for mark in marks)

    @property
    def out_of(self) -> int:
        return sum(map(len, self.marks))

    @property
    def revisit(self) -> list[SkillToRevisit]:
        """The skills that lost marks, the one that lost the largest share first."""
        parts: dict[Skill, list[tuple[QuestionKind, Mark]]] = {}
        for asked, marks in zip(self.questions, self.marks, strict=True):
            parts.setdefault(asked.kind.skill, []).extend((asked.kind, mark) for mark in marks)
        weak = [
            SkillToRevisit(skill, len(lost), len(marked), tuple(dict.fromkeys(lost)))
            for skill, marked in parts.items()
            if (lost := [kind for kind, mark in marked if not mark.right])
        ]
        return sorted(weak, key=lambda each: -each.lost / each.out_of)

    def recorded(self, record: PracticeRecord) -> PracticeRecord:
        """The record with this exam in it. A question that was left blank does not count."""
        for asked, marks in zip(self.questions, self.marks, strict=True):
            if any(mark.answered for mark in marks):
                record = record.after(asked.kind, asked.question, all(m.right for m in marks))
        return record
