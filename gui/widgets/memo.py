"""A cache of one value, for things that are costly to draw and rarely change."""

from collections.abc import Callable
from typing import Generic, TypeVar

T = TypeVar("T")


class Memo(Generic[T]):
    """Keys are compared with ==, which for scenes, data, points and frames means identity."""

    def __init__(self) -> None:
        self._entry: tuple[tuple[object, ...], T] | None = None

    def get(self, key: tuple[object, ...], make: Callable[[], T]) -> T:
        if self._entry is None or self._entry[0] != key:
            self._entry = key, make()
        return self._entry[1]
