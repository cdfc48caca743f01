"""Whether each column's dates have the day or the month first."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from ...base.arrays import Ints, frozen
from ...base.spelling import option
from ...data.column_types import write_date
from .dates import ORDERS, DateReadings, has_short_year
from .phrases import quoted
from .table import TableColumn


def with_dates(
    columns: list[TableColumn],
    readings: Mapping[int, DateReadings],
    chosen: str | None,
    lines: Ints,
    notes: list[str],
) -> tuple[list[TableColumn], str | None]:
    """The columns with their dates as values, and the order if one mattered and is known.

    `readings` go by a column's position. Its own cells decide, else those of the other columns.
    """
    shown = set().union(*(each.orders for each in readings.values()))
    dated, used = [], None
    for column in columns:
        if reading := readings.get(column.position):
            orders = {chosen} if chosen else reading.orders or shown
            order = next(iter(orders)) if len(orders) == 1 else None
            column = replace(column, values=frozen(reading.read(order or ORDERS[0]).copy()))
            row = reading.doubtful_row
            if row is not None and order is None:
                column = replace(column, ambiguity=_doubt(column, reading, row, lines[row]))
            else:
                used = order if row is not None else used
                notes += _remark(column, None if chosen else row, lines)
        dated.append(column)
    return dated, used


def _doubt(column: TableColumn, reading: DateReadings, row: int, line: int) -> str:
    if reading.orders:
        cause = f"{quoted(column.name)} has dates with the day first and dates with the month first"
    else:
        either = " or ".join(write_date(reading.read(order)[row]) for order in ORDERS)
        cause = f"{quoted(column.cells[row])} on line {line} could be {either}"
    flags = " or ".join(option("dates", order) for order in ORDERS)
    return f"{cause}. Choose the order of day and month ({flags})."


def _remark(column: TableColumn, doubtful: int | None, lines: Ints) -> list[str]:
    """An example, if the order or the century was guessed."""
    row = int(np.argmax(~np.isnan(column.values))) if doubtful is None else doubtful
    text, days = column.cells[row], column.values[row]
    if np.isnan(days) or (doubtful is None and not has_short_year(text)):
        return []
    return [
        f"Read {quoted(text)} on line {lines[row]} as {write_date(days)}, and its column likewise."
    ]
