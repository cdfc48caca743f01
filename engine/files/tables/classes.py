"""From a column's cells to sorted classes."""

import math
from collections.abc import Sequence
from unicodedata import normalize

import numpy as np

from ...base.arrays import Floats
from ...base.errors import InputError
from ...base.spelling import option
from ...data.dataset import default_classes
from ...data.points import MAX_CLASSES
from .numerals import read_number
from .phrases import listed, quoted
from .table import TableColumn


def read_classes(
    column: TableColumn, recorded: Sequence[str], notes: list[str]
) -> tuple[tuple[str, ...], Floats]:
    """The names, and each row's index among them (NaN if it has none).

    `recorded` are an exported table's classes, which keep their order and their spelling.
    """
    if column.labels is None or column.codes is None:
        raise _too_many(column, "over 100")
    if recorded:
        spelling = {name.strip(): name for name in recorded}
        names = [spelling.get(label.strip(), label) for label in column.labels]
        classes = [*recorded, *sorted(set(names).difference(recorded))]
    else:
        values = np.empty(len(column.labels) + 1)
        values[column.codes] = np.nan if column.kind == "date" else column.values
        names, classes = _sorted_classes(column.labels, values[:-1].tolist())
        _note_odd_classes(column, classes, notes)
    if len(classes) > MAX_CLASSES:
        raise _too_many(column, str(len(classes)))
    if len(classes) == 1:
        classes.append(next(name for name in default_classes(2)[::-1] if name not in classes))
        notes.append(f"There is only one class, so an empty one was added: {quoted(classes[1])}.")
    indexes = [classes.index(name) if name in classes else np.nan for name in names]
    return tuple(classes), np.array([*indexes, np.nan])[column.codes]


def _sorted_classes(labels: Sequence[str], values: list[float]) -> tuple[list[str], list[str]]:
    """Each label's class, and the classes. Equal numbers are one class; infinity is none."""
    value_of: dict[str, float] = {}
    names = []
    mostly_numbers = 2 * sum(not math.isnan(value) for value in values) >= len(values)
    for label, value in zip(labels, values, strict=True):
        name = normalize("NFC", label) if math.isnan(value) else _numeral(label, value)
        if mostly_numbers and read_number(label, "point") in (math.inf, -math.inf):
            name = ""
        else:
            value_of[name] = value
        names.append(name)
    if any(map(math.isnan, value_of.values())):
        return names, sorted(value_of)
    return names, sorted(value_of, key=value_of.__getitem__)


def _numeral(label: str, value: float) -> str:
    if abs(value) >= 2**53 and label.isdigit():
        return label
    return repr(value + 0.0).removesuffix(".0")


def _note_odd_classes(column: TableColumn, classes: list[str], notes: list[str]) -> None:
    """Add a note on classes that may be typing errors."""
    words = [quoted(name) for name in classes if read_number(name, "point") is None]
    if column.kind == "numeric" and words:
        notes.append(
            f"Among the numbers in {quoted(column.name)}, took {listed(words)} as a class."
        )
    note_alike("classes", classes, notes)


def note_alike(what: str, names: Sequence[str], notes: list[str]) -> None:
    bare = [_bare(name) for name in names]
    if alike := [quoted(name) for name in names if bare.count(_bare(name)) > 1]:
        notes.append(f"The {what} {listed(alike)} are spelled almost alike, and were kept apart.")


def _bare(name: str) -> str:
    return "".join(normalize("NFKC", name).casefold().split()).rstrip(".")


def _too_many(column: TableColumn, count: str) -> InputError:
    fix = f", or regression ({option('task', 'regress')})" if column.kind == "numeric" else ""
    return InputError(
        f"{quoted(column.name)} has {count} different values, and there can be at most "
        f"{MAX_CLASSES} classes. Choose another target ({option('target')}){fix}."
    )
