"""Numbers out of whatever holds them: lists, arrays, dicts of columns and data frames."""

from collections.abc import Mapping
from reprlib import repr as shortly
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..base.arrays import Floats
from ..base.errors import InputError
from ..files.tables.phrases import listed, quoted


def cells_of(values: Any, what: str) -> NDArray[Any]:
    """As an array. Plain lists keep their objects: numpy would make "nan" of a gap among words."""
    if isinstance(values, np.ma.MaskedArray):
        return np.where(np.ma.getmaskarray(values), np.array(None), values.data.astype(object))
    if hasattr(values, "toarray"):
        raise InputError(f"{what} is a sparse matrix. Pass its .toarray().")
    try:
        cells = np.asarray(values, dtype=None if hasattr(values, "__array__") else object)
    except ValueError:
        raise InputError(f"{what} has rows of different lengths.") from None
    if cells.dtype == object and {list, tuple, np.ndarray} & set(map(type, cells.flat)):
        raise InputError(f"{what} has rows of different lengths.")
    return cells


def is_gap(cell: Any) -> bool:
    try:
        return cell is None or bool(cell != cell) or (isinstance(cell, str) and not cell.strip())
    except TypeError:  # pandas.NA is neither equal nor unequal to anything
        return True


def numbers_in(values: Any, what: str) -> Floats:
    """A copy in the same shape, with NaN for a gap."""
    cells = cells_of(values, what)
    if cells.dtype.kind in "biuf" or not cells.size:
        return np.array(cells.real, dtype=np.float64)
    if cells.dtype.kind not in "OUT":
        raise InputError(f"{what} must hold real numbers, not {cells.dtype}.")
    numbers = [_number(cell, what) for cell in cells.ravel().tolist()]
    return np.array(numbers).reshape(cells.shape)


def _number(cell: Any, what: str) -> float:
    try:
        if not isinstance(cell, np.complexfloating):
            return np.nan if is_gap(cell) else float(cell)
    except OverflowError:
        return np.inf
    except (TypeError, ValueError):
        pass
    raise InputError(f"{what} must hold numbers, and it has {shortly(cell)}.")


def named_columns(table: Any) -> dict[str, Any] | None:
    """The columns of a dict, a data frame or a record array; None for anything without names."""
    if isinstance(table, Mapping):
        keys = list(table)
    elif isinstance(table, np.ndarray):
        keys = list(table.dtype.names or ())
    else:
        keys = list(getattr(table, "column_names", getattr(table, "columns", ())))
    names = [str(key) for key in keys]
    if len(set(names)) < len(names):
        twice = next(name for name in names if names.count(name) > 1)
        raise InputError(f"Two columns are named {quoted(twice)}.")
    return {name: table[key] for name, key in zip(names, keys, strict=True)} or None


def flat_columns(columns: Mapping[str, Any]) -> list[NDArray[Any]]:
    """The (n,) cells of each named column."""
    parts = [cells_of(cells, f"The column {quoted(name)}") for name, cells in columns.items()]
    if len({part.shape for part in parts}) > 1 or parts[0].ndim > 1:
        shapes = listed([str(part.shape) for part in parts])
        raise InputError(f"The columns must be flat and of one length. Their shapes are {shapes}.")
    return [part.ravel() for part in parts]
