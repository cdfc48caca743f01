"""A table as it was read, before anything is chosen from it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from ...base.arrays import Floats, Ints
from .cells import PackedCells

Kind = Literal["numeric", "text", "date"]

# What the file says a column is for. An "aside" is never guessed, and an "id" seldom.
Role = Literal["", "target", "set", "aside", "id"]


@dataclass(frozen=True)
class ReadOptions:
    """Overrides for the guesses about a file's form. None leaves one to be guessed.

    sheet      a workbook's sheet: its name, or its position from 1
    separator  one character, or "comma", "semicolon", "tab", "pipe" or "space"
    decimal    "point" or "comma"
    header     whether the table's first row names the columns
    encoding   any that Python knows, such as "gbk"
    dates      "day-first" or "month-first"
    """

    sheet: str | None = None
    separator: str | None = None
    decimal: str | None = None
    header: bool | None = None
    encoding: str | None = None
    dates: str | None = None


@dataclass(frozen=True)
class ColumnHeader:
    """What a file says about a column. `discrete` is None unless it declares the type."""

    name: str = ""
    role: Role = ""
    discrete: bool | None = None
    levels: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class TableColumn:
    """One column.

    position  from 1, counting every column of the file, even the empty ones that are left out
    values    (rows,) numbers, or days since 1970; NaN for a gap, a word or an infinity
    gaps      (rows,) where the cell is missing
    cells     each row's text
    labels    the different texts, or None if there are far too many for classes
    codes     (rows,) indexes into `labels`, −1 for a gap
    ambiguity a message if its values depend on a decimal mark or an order of day and month that
              could not be guessed
    levels    those that an export recorded for a text column; None in any other table
    """

    name: str
    position: int
    kind: Kind
    values: Floats
    gaps: NDArray[np.bool_]
    cells: PackedCells
    labels: tuple[str, ...] | None
    codes: NDArray[np.int8] | None
    role: Role = ""
    discrete: bool | None = None
    ambiguity: str = ""
    levels: tuple[str, ...] | None = None

    @cached_property
    def numbers(self) -> Floats:
        """Its different values, sorted."""
        return np.unique(self.values[~np.isnan(self.values)])

    @property
    def unusable(self) -> NDArray[np.bool_]:
        """(rows,) where it has no value as a feature."""
        return self.gaps if self.kind == "text" else np.isnan(self.values)

    @cached_property
    def filled(self) -> int:
        """How many cells are not missing."""
        return len(self.gaps) - int(np.count_nonzero(self.gaps))


@dataclass(frozen=True)
class ExportRecord:
    """What an exported table records. `features`, `shares` and `also` are column indexes."""

    features: tuple[int, ...]
    target: int
    classes: tuple[str, ...]
    shares: tuple[int, ...]
    also: tuple[int, ...] = ()


@dataclass(frozen=True, eq=False)
class Table:
    """Columns of equal length.

    lines   (rows,) each row's line in the file, or its row in the sheet, from 1
    faults  why a row, by its index, could not be split into the columns; its cells are all gaps
    notes   the guesses made and the lines skipped, as sentences
    form    the options that were used, whether given or guessed
    sheets  a workbook's sheet names
    """

    columns: tuple[TableColumn, ...]
    lines: Ints
    faults: Mapping[int, str] = field(default_factory=dict)
    notes: tuple[str, ...] = ()
    form: ReadOptions = ReadOptions()
    sheets: tuple[str, ...] = ()
    saved: ExportRecord | None = None

    def __len__(self) -> int:
        return len(self.lines)

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(column.name for column in self.columns)

    @property
    def sheet(self) -> str | None:
        """The sheet that was read."""
        return self.form.sheet

    def preview(self, rows: int = 20) -> list[list[str]]:
        """The first rows' cells as the file has them."""
        shown = range(min(rows, len(self)))
        return [[column.cells[row] for column in self.columns] for row in shown]
