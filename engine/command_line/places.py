"""A place to predict at, from the text of --at."""

import csv
import math

from ..base.errors import InputError
from ..base.sentence import counted
from ..data.column_types import NUMBER
from ..data.dataset import Dataset


def read_place(data: Dataset, text: str) -> tuple[float, ...]:
    """A value for each axis. A level with a comma in it goes in double quotes, as in CSV."""
    parts = next(csv.reader([" ".join(text.splitlines())], skipinitialspace=True), [])
    if len(parts) != len(data.axes):
        noun = "number" if set(data.axis_types) == {NUMBER} else "value"
        raise InputError(
            f"--at: A place to predict at needs {counted(len(data.axes), noun)} "
            f"({', '.join(data.axis_names)}), not {len(parts)}."
        )
    columns = zip(data.axis_types, parts, data.axis_names, strict=True)
    try:
        place = tuple(kind.read(part.strip(), name) for kind, part, name in columns)
    except InputError as error:
        raise InputError(f"--at: {error}") from None
    if not all(map(math.isfinite, place)):
        raise InputError(f"--at: “{text}” is not finite numbers with commas between them.")
    return place
