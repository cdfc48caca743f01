"""How the chosen columns become a model's features: a text column turns into 0/1 columns."""

from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import Self

import numpy as np

from ..base.arrays import Floats
from ..base.errors import InputError
from .column_types import ColumnType

MAX_FEATURES = 1_000
MAX_VALUES = 100_000_000


class Indicator(str):
    """The name `column=level` of a feature that is 1 where a text column has that level."""

    column: str
    level: str

    @classmethod
    def of(cls, column: str, level: str) -> Self:
        name = cls(f"{column}={level}")
        name.column, name.level = column, level
        return name


class DateName(str):
    """The name of a feature whose values are dates."""


@dataclass(frozen=True)
class Encoding:
    """From the values of c named columns to d features, and back.

    A model with weights leaves out the first level, which its constant stands for; the others keep
    `all_levels`. Of two levels, the second alone says everything.
    """

    columns: tuple[str, ...]
    types: tuple[ColumnType, ...]
    all_levels: bool

    @cached_property
    def sources(self) -> tuple[tuple[int, int | None], ...]:
        """For each feature, the index of its column, and of its level if the column is text."""
        found: list[tuple[int, int | None]] = []
        for column, kind in enumerate(self.types):
            count = len(kind.levels)
            first = 0 if count == 1 or (self.all_levels and count > 2) else 1
            found += [(column, level) for level in range(first, count)] or [(column, None)]
        return tuple(found)

    @cached_property
    def features(self) -> tuple[str, ...]:
        return tuple(self._name(column, level) for column, level in self.sources)

    @cached_property
    def has_text(self) -> bool:
        return any(kind.levels for kind in self.types)

    def check_size(self, rows: int) -> None:
        count = len(self.sources)
        if self.has_text and (count > MAX_FEATURES or rows * count > MAX_VALUES):
            raise InputError(
                f"With a 0/1 column for each level, {rows:,} rows would have {count:,} features. "
                f"The limits are {MAX_FEATURES:,} features and {MAX_VALUES:,} values. "
                "Choose fewer text columns."
            )

    def encode(self, values: Floats) -> Floats:
        """(…, d) features of (…, c) values. A value between two levels counts as the nearer."""
        if not self.has_text:
            return values
        x, first = np.empty((*values.shape[:-1], len(self.sources))), 0
        for column, group in groupby(self.sources, key=lambda source: source[0]):
            kind, levels = self.types[column], [level for _, level in group]
            own = values[..., column, np.newaxis]
            x[..., first : first + len(levels)] = (
                kind.nearest(own) == levels if kind.levels else own
            )
            first += len(levels)
        return x

    def decode(self, x: Floats) -> Floats:
        """(…, c) values of (…, d) features."""
        if not self.has_text:
            return x
        values = np.zeros((*x.shape[:-1], len(self.columns)))
        for feature, (column, level) in enumerate(self.sources):
            values[..., column] += x[..., feature] * (1 if level is None else level)
        return values

    def _name(self, column: int, level: int | None) -> str:
        name, kind = self.columns[column], self.types[column]
        if level is not None:
            return Indicator.of(name, kind.levels[level])
        return DateName(name) if kind.date else name
