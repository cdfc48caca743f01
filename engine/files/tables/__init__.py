"""Tables in and out: `read_table` or `read_text`, then `select`, then `to_dataset`."""

from .export import points_csv
from .importing import DroppedRow, Imported, to_dataset
from .protection import protect, unprotect
from .reading import SUFFIXES, SheetError, read_table, read_text
from .selection import Selection, propose, select
from .table import Column, ReadOptions, Table

__all__ = [
    "SUFFIXES",
    "Column",
    "DroppedRow",
    "Imported",
    "ReadOptions",
    "Selection",
    "SheetError",
    "Table",
    "points_csv",
    "propose",
    "protect",
    "read_table",
    "read_text",
    "select",
    "to_dataset",
    "unprotect",
]
