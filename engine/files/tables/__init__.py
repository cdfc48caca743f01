"""Tables in and out: `read_table` or `read_text`, then `select`, then `to_dataset`."""

from .export import points_csv
from .guessing import likely_targets, possible_features
from .importing import DroppedRow, Imported, to_dataset
from .protection import protect, unprotect
from .reading import SUFFIXES, SheetError, read_table, read_text
from .selection import ColumnSelection, check_feature, propose, select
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
    "check_feature",
    "likely_targets",
    "points_csv",
    "possible_features",
    "propose",
    "protect",
    "read_table",
    "read_text",
    "select",
    "to_dataset",
    "unprotect",
]
