"""Named values that a lesson's expressions can read."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from .errors import unknown

Facts = dict[str, Callable[..., Any]]  # each returns None where it is undefined


@dataclass(frozen=True)
class Subject:
    """Something that has facts, such as a set or a node.

    A fact returns a value, another subject, or `Work` that gives one. `results` caches expressions.
    """

    facts: Mapping[str, Callable[..., Any]]
    results: dict[str, float | bool | str | None] = field(default_factory=dict)


def undefined(names: Iterable[str]) -> Facts:
    return dict.fromkeys(names, lambda *_: None)


def index_among(names: Sequence[str], which: object, kind: str = "class") -> int:
    """The index of something that is given by its name, or by its number from 0."""
    if isinstance(which, str) and which in names:
        return names.index(which)
    if isinstance(which, int | float) and which in range(len(names)):
        return int(which)
    raise unknown(kind, f"{which:g}" if isinstance(which, float) else which, names)
