"""Points to predict at, out of whatever holds them."""

from typing import Any

import numpy as np

from ..base.arrays import Floats
from ..base.errors import InputError
from ..base.sentence import counted
from ..data.column_types import NUMBER
from ..data.dataset import Dataset
from ..files.tables.phrases import listed, quoted
from .columns import cells_of, flat_columns, named_columns, numbers_in
from .typed_columns import values_of


def places_of(points: Any, data: Dataset) -> Floats:
    """(n, axes) finite values. Columns go by name if any has a feature's name, else by position."""
    features, numeric = data.axis_names, set(data.axis_types) == {NUMBER}
    columns = named_columns(points)
    if not columns and hasattr(points, "keys") and any(name in points for name in features):
        columns = named_columns(dict(points))  # one row of a data frame
    if columns and not columns.keys().isdisjoint(features):
        if lacking := [quoted(name) for name in features if name not in columns]:
            raise InputError(f"The points lack {listed(lacking)}.")
        columns = {name: columns[name] for name in features}
    width = len(features)
    if columns:
        parts = flat_columns(columns)
        shape: tuple[int, ...] = len(parts[0]), len(parts)
    else:
        cells = (numbers_in if numeric else cells_of)(points, "The array of points")
        shape = cells.shape
        if cells.ndim < 2 and (width == 1 or cells.size in (0, width)):
            cells = cells.reshape(-1, width)
        parts = list(cells.T) if cells.ndim == 2 else []
    if len(parts) != width:
        raise InputError(
            f"Each point needs {counted(width, 'number' if numeric else 'value')} "
            f"({listed([*map(quoted, features)])}), and the points have the shape {shape}."
        )
    places = np.column_stack([*map(values_of, parts, data.axis_types, features)])
    if not (finite := np.isfinite(places).all(axis=1)).all():
        raise InputError(f"The point at index {finite.argmin()} has a missing or infinite value.")
    return places
