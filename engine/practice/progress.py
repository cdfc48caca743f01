"""What a student knows, and what to ask next.

A kind is known after two right answers in a row without help, and a skill when all its kinds are.
A mistake, or help, sets the kind back to zero, and it returns after three other questions.
"""

from collections.abc import Sequence
from typing import Annotated

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from .catalogue import KINDS, kinds_of
from .question import Question, QuestionKind, Skill
from .sheet import unlike
from .stored import decode_versioned

FORMAT = "Boundary Lab practice record"
VERSION = 1
KNOWN_AFTER = 2
RETURNS_AFTER = 3

Count = Annotated[int, Meta(ge=0, le=10**9)]


class KindRecord(msgspec.Struct, frozen=True):
    """A student's history with one kind.

    streak       right answers in a row without help, up to the latest
    last         how many questions had been answered, of all kinds, after the latest of this kind
    fingerprint  of that question
    """

    tried: Count = 0
    right: Count = 0
    streak: Count = 0
    last: Count = 0
    fingerprint: str = ""

    @property
    def missed(self) -> bool:
        return self.tried > 0 and self.streak == 0


class PracticeRecord(msgspec.Struct, frozen=True):
    """Kinds that this version does not know are kept."""

    format: str = FORMAT
    version: int = VERSION
    answered: Count = 0
    kinds: dict[str, KindRecord] = {}

    def of(self, kind: QuestionKind) -> KindRecord:
        return self.kinds.get(kind.name, KindRecord())

    def after(self, kind: QuestionKind, question: Question, unaided: bool) -> "PracticeRecord":
        """`unaided`: every part was right at the first try, with no hint and no solution."""
        old, answered = self.of(kind), self.answered + 1
        streak = old.streak + 1 if unaided else 0
        new = KindRecord(old.tried + 1, old.right + unaided, streak, answered, question.fingerprint)
        return replace(self, answered=answered, kinds=self.kinds | {kind.name: new})

    def mastery(self, skill: Skill) -> float:
        """From 0 to 1, which means that the skill is known."""
        return self.share_known(kinds_of(skill))

    def share_known(self, kinds: Sequence[QuestionKind]) -> float:
        streaks = [min(self.of(kind).streak, KNOWN_AFTER) for kind in kinds]
        return sum(streaks) / (KNOWN_AFTER * len(streaks))

    def tried(self, skill: Skill) -> int:
        return sum(self.of(kind).tried for kind in kinds_of(skill))

    @property
    def mistakes(self) -> list[QuestionKind]:
        """The kinds whose latest question was missed, the oldest first."""
        missed = [kind for kind in KINDS.values() if self.of(kind).missed]
        return sorted(missed, key=lambda kind: self.of(kind).last)

    def next_kind(self, among: Sequence[QuestionKind]) -> QuestionKind:
        """A mistake that is due; else the least known kind that was not asked just now."""

        def urgency(kind: QuestionKind) -> tuple[int, int, int]:
            record = self.of(kind)
            if record.tried and self.answered - record.last < RETURNS_AFTER:
                return (2, 0, record.last)
            return (0 if record.missed else 1, min(record.streak, KNOWN_AFTER), record.last)

        return min(among, key=urgency)

    def fresh_question(self, kind: QuestionKind, seed: int | str) -> Question:
        """With other numbers than the latest question of this kind."""
        return unlike(kind, f"practice/{seed}/{self.answered}", [self.of(kind).fingerprint])

    def encode(self) -> str:
        return msgspec.json.encode(self).decode()

    @classmethod
    def decode(cls, text: str) -> "PracticeRecord":
        """No text is a fresh record. Raises InputError, or NewerFileError for one to keep."""
        return decode_versioned(text, cls, FORMAT, VERSION) if text else cls()
