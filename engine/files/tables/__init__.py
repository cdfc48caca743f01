"""Tables in and out: `read_table` or `read_text`, then `select`, then `to_dataset`."""

from .background import in_background
from .export import points_csv
from .guessing import likely_targets
from .importing import DroppedRow, Imported, to_dataset
from .protection import protect, unprotect
from .reading import SUFFIXES, SheetError, read_table, read_text
from .selection import ColumnSelection, feature_fault, propose, select
from .table import ReadOptions, Table, TableColumn

__all__ = [
    "SUFFIXES",
    "ColumnSelection",
    "DroppedRow",
    "Imported",
    "ReadOptions",
    "SheetError",
    "Table",
    "TableColumn",
    "feature_fault",
    "in_background",
    "likely_targets",
    "points_csv",
    "propose",
    "protect",
    "read_table",
    "read_text",
    "select",
    "to_dataset",
    "unprotect",
]
