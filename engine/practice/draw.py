"""Random choices that are the same in every version of Python and numpy.

Homework is marked by making its questions again, so this sequence must never change.
"""

from collections.abc import Iterable, Sequence
from hashlib import sha256
from itertools import count
from typing import TypeVar

T = TypeVar("T")


class UnsuitableDrawError(Exception):
    """The numbers make a poor question, so others are drawn."""


def require(condition: object) -> None:
    """Draw again unless the condition holds. It must not hinge on a rounding error."""
    if not condition:
        raise UnsuitableDrawError


class Draw:
    """The nth choice is the SHA-256 of the seed and n, modulo the number of possibilities."""

    def __init__(self, seed: str) -> None:
        self._seed, self._counter = seed, count()

    def integer(self, low: int, high: int) -> int:
        """Both ends are included."""
        digest = sha256(f"{self._seed}/{next(self._counter)}".encode()).digest()
        return low + int.from_bytes(digest, "big") % (high - low + 1)

    def integers(self, low: int, high: int, size: int) -> list[int]:
        return [self.integer(low, high) for _ in range(size)]

    def signed(self, low: int, high: int) -> int:
        """A whole number of a size from `low` to `high`, with either sign."""
        return self.pick((-1, 1)) * self.integer(low, high)

    def pick(self, items: Sequence[T]) -> T:
        return items[self.integer(0, len(items) - 1)]

    def sample(self, items: Iterable[T], size: int) -> list[T]:
        """Without replacement, in the order drawn."""
        left = list(items)
        return [left.pop(self.integer(0, len(left) - 1)) for _ in range(size)]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        return self.sample(items, len(items))
