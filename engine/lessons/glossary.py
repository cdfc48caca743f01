"""The glossary: every term of the course and of the interface."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from .markup import read, words

RESOURCES = Path(__file__).resolve().parents[2] / "resources"


@dataclass(frozen=True)
class GlossaryEntry:
    """`names` begins with the heading. `text` is in the markup of slides."""

    names: tuple[str, ...]
    text: str

    @property
    def term(self) -> str:
        return self.names[0]


@cache
def entries() -> tuple[GlossaryEntry, ...]:
    table = tomllib.loads((RESOURCES / "glossary.toml").read_text(encoding="utf-8"))
    found = (GlossaryEntry(tuple(names.split(" | ")), text) for names, text in table.items())
    return tuple(sorted(found, key=lambda entry: entry.term.casefold()))


@cache
def by_name() -> dict[str, GlossaryEntry]:
    return {name.casefold(): entry for entry in entries() for name in entry.names}


def look_up(name: str) -> GlossaryEntry | None:
    """Ignores case, and accepts plurals."""
    key = " ".join(name.casefold().split()).rstrip("…:")
    forms = (key, key.removesuffix("s"), key.removesuffix("es"), re.sub("ies$", "y", key))
    return next((by_name()[form] for form in forms if form in by_name()), None)


def term_in(text: str, position: int = 0) -> GlossaryEntry | None:
    """The term that a text is, else the one in it that is nearest to a character's position."""
    if whole := look_up(text):
        return whole
    matches = list(_any_name().finditer(text))
    matches.sort(key=lambda match: max(match.start() - position, position - match.end() + 1, 0))
    return look_up(matches[0][1]) if matches else None


def search(query: str) -> list[GlossaryEntry]:
    """Entries of that name first, then those whose names hold it, then those whose text does."""
    wanted, exact = query.casefold().strip(), look_up(query)

    def rank(entry: GlossaryEntry) -> int:
        names = [name.casefold() for name in entry.names]
        tests = (
            entry is exact,
            any(name.startswith(wanted) for name in names),
            any(wanted in name for name in names),
            wanted in words(read(entry.text)).casefold(),
        )
        return tests.index(True) if any(tests) else -1

    return sorted((entry for entry in entries() if rank(entry) >= 0), key=rank)


@cache
def _any_name() -> re.Pattern[str]:
    names = "|".join(map(re.escape, sorted(by_name(), key=len, reverse=True)))
    return re.compile(rf"(?<!\w)({names})(?:e?s)?(?!\w)", re.IGNORECASE)
