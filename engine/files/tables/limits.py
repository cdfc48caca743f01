"""How large a table may be, and the refusals of one that is larger."""

from ...base.errors import InputError

MAX_ROWS = 1_000_000
MAX_COLUMNS = 1_000
MAX_BYTES = 250_000_000
MAX_CELLS = 50_000_000
MAX_XLSX_CELLS = 20_000_000
MAX_ODS_CELLS = 10_000_000
MAX_MATLAB_BYTES = 40_000_000


def check_rows(count: int) -> None:
    if count > MAX_ROWS:
        raise InputError(f"The table has more than {MAX_ROWS:,} rows. Use a sample of it.")


def check_columns(count: int) -> None:
    if count > MAX_COLUMNS:
        raise InputError(
            f"The table has {count:,} columns, and the limit is {MAX_COLUMNS:,}. "
            "Keep only those that you need."
        )


def check_cells(count: int) -> None:
    if count > MAX_CELLS:
        raise InputError(
            f"The table has more than {MAX_CELLS:,} cells. Use fewer of its rows or columns."
        )


def check_size(size: int, what: str = "The file") -> None:
    if size > MAX_BYTES:
        raise InputError(f"{what} is larger than {MAX_BYTES / 1e6:g} MB. Use a sample of it.")
