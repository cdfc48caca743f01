"""A calculation laid out as on paper: a row for each point, and totals below the columns."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from .arrays import Floats, Ints
from .notation import Notation
from .sentence import Sentence


@dataclass(frozen=True, eq=False)
class Column:
    """A number for each row; NaN leaves a cell blank.

    heading  one line, or two
    totals   the numbers below it, by the title of their line
    given    whether it is data, and so stays the same from step to step
    named    whether its heading is a name from the data
    """

    heading: tuple[str, ...]
    values: Floats
    totals: Mapping[str, float] = field(default_factory=dict)
    given: bool = False
    named: bool = False

    @cached_property
    def exact_places(self) -> int | None:
        """The fewest decimals, up to 2, that write a given column and its totals exactly."""
        if not self.given or self.tiny:
            return None
        values = np.append(self.values, [*self.totals.values()])
        with np.errstate(all="ignore"):
            return next((n for n in range(3) if abs(values - values.round(n)).max() < 1e-9), None)

    @cached_property
    def ends(self) -> tuple[float, float]:
        """The least and the greatest value, with 0 among the values."""
        low, high = np.fmin.reduce(self.values, initial=0), np.fmax.reduce(self.values, initial=0)
        return float(low), float(high)

    @property
    def size(self) -> float:
        return max(map(abs, self.ends))

    @property
    def tiny(self) -> bool:
        """Whether two decimals would show every value as 0, though some are not."""
        return 1e-12 < self.size < 0.005


@dataclass(frozen=True, eq=False)
class Worksheet:
    """`rule` stands above the table, and the lines of `working` below it.

    points  (n,) each row's index among the training points
    totals  the titles of the lines below the rows, in order
    cut     the first row of a second group, if the rows form two
    """

    rule: Sentence
    points: Ints
    columns: Sequence[Column]
    totals: Sequence[str]
    working: Sequence[Sentence]
    cut: int | None = None

    def in_notation(self, notation: Notation) -> "Worksheet":
        def renamed(column: Column) -> Column:
            heading = column.heading if column.named else notation.sentence(column.heading)
            totals = {notation.text(title): total for title, total in column.totals.items()}
            return replace(column, heading=heading, totals=totals)

        if not notation.theta:
            return self
        return replace(
            self,
            rule=notation.sentence(self.rule),
            columns=[*map(renamed, self.columns)],
            totals=[*map(notation.text, self.totals)],
        )
