"""The guesses at a table's target, features and task."""

import numpy as np

from ...base.arrays import Floats
from ...base.errors import InputError
from ...base.spelling import option
from ...data.points import MAX_CLASSES
from .levels import feature_values, fits_as_feature
from .names import is_class_name, is_remark_name, is_target_name, mentions_target
from .numerals import is_number
from .phrases import quoted
from .table import Table, TableColumn

Columns = dict[int, TableColumn]  # by index

_YES_OR_NO = {"yes", "no", "y", "n", "true", "false", "t", "f", "0", "1", "0.0", "1.0"}


def guess_target(table: Table, features: tuple[int, ...], task: str | None) -> int:
    free = {index: each for index, each in enumerate(table.columns) if index not in features}
    for index, column in free.items():
        if column.role == "target":
            return index
    usable = {index: column for index, column in free.items() if _is_usable(column)}
    if task == "regress":
        usable = {index: column for index, column in usable.items() if column.kind == "numeric"}
    if not usable:
        raise InputError(f"No column is left to be the target. Choose one ({option('target')}).")
    if named := _named_targets(usable):
        return max(named, key=lambda index: (usable[index].kind == "text", index))
    # Among x1, x2 and y, y is the target; among x, y and z it is an axis.
    lowered = [name.lower() for name in table.names]
    if "y" in lowered and "x" not in lowered and lowered.index("y") in usable:
        others = [name for name in lowered if name != "y"]
        if all(name.startswith("x") for name in others) and not _with_few_words(usable):
            return lowered.index("y")
    first = _leading_label(table)
    if first in usable and task != "regress":
        return first
    return _last_suitable(table, usable, bool(features), task)


def likely_targets(table: Table) -> tuple[int, ...]:
    """The columns that could well be the target, the likeliest first."""
    usable = {index: each for index, each in enumerate(table.columns) if _is_usable(each)}
    if not usable:
        return ()
    two = [index for index, column in usable.items() if _count_values(column) == 2]
    yes_or_no = [i for i in two if {*map(str.lower, usable[i].labels or ())} <= _YES_OR_NO]
    last = _last_suitable(table, usable, has_features=True, task=None)
    likely = (guess_target(table, (), None), *_named_targets(usable), *yes_or_no, last, *two)
    return tuple(dict.fromkeys(likely))


def possible_features(table: Table, target: int) -> tuple[int, ...]:
    """All that could be guessed. Constants, copies of the target and ids are a last resort."""
    goal = table.columns[target]
    others = {
        index: column
        for index, column in enumerate(table.columns)
        if index != target and column.filled and fits_as_feature(column)
    }
    usable = [index for index, column in others.items() if _is_usable(column)]
    useful = [index for index in usable if not _is_useless(others[index], goal)]
    numeric = [index for index in usable if others[index].kind == "numeric"]
    ids = [index for index, column in others.items() if column.role == "id"]
    if found := useful or numeric or usable or ids:
        return tuple(found)
    raise InputError(
        f"No column besides the target {quoted(goal.name)} can be a feature, and a model needs "
        "one. " + " ".join(note for note in table.notes if note.startswith("Took"))
    )


def guess_features(table: Table, target: int) -> tuple[int, ...]:
    """The first two of numbers; if there are none, of dates, and then of text."""
    if table.saved and table.saved.target not in table.saved.features:
        kept = tuple(index for index in table.saved.features if index != target)
        if kept:
            return kept
    possible = possible_features(table, target)
    kinds = [table.columns[index].kind for index in possible]
    best = min(kinds, key=("numeric", "date", "text").index)
    return tuple(index for index, kind in zip(possible, kinds, strict=True) if kind == best)[:2]


def guess_task(column: TableColumn) -> str:
    if column.kind != "numeric" or column.discrete or np.isnan(column.values).all():
        return "classify"
    if column.discrete is False or column.labels is None:
        return "regress"
    return task_for(column.numbers, column.filled, column.name)


def task_for(values: Floats, rows: int, name: str) -> str:
    """The likelier task for a target that takes these different values in so many rows."""
    whole = bool((values == np.floor(values)).all())
    repeats = rows / len(values)
    if whole and is_class_name(name):
        # Too many classes should be refused, not treated as a regression target.
        return "classify" if len(values) <= MAX_CLASSES or repeats >= 3 else "regress"
    if len(values) > MAX_CLASSES:
        return "regress"
    if whole:
        return "classify" if len(values) <= 2 or repeats >= 2 else "regress"
    return "classify" if len(values) > 1 and repeats >= 5 else "regress"


def _named_targets(usable: Columns) -> list[int]:
    exact = [index for index, column in usable.items() if is_target_name(column.name)]
    alike = (index for index, column in usable.items() if mentions_target(column.name))
    return exact or [index for index in alike if _count_values(usable[index]) <= MAX_CLASSES]


def _leading_label(table: Table) -> int:
    """With no header and a measurement last, a first column of a few repeating labels; else −1."""
    indexes = [index for index, column in enumerate(table.columns) if column.role != "id"]
    if table.form.header or len(table.columns) < 3 or not indexes:
        return -1
    first, last = table.columns[indexes[0]], table.columns[indexes[-1]]
    few = 2 <= _count_values(first) <= min(MAX_CLASSES, first.filled / 2)
    labels = few and (first.kind == "text" or (first.numbers == first.numbers.round()).all())
    return indexes[0] if labels and guess_task(last) == "regress" else -1


def _with_few_words(usable: Columns) -> list[int]:
    text = (index for index, column in usable.items() if column.kind == "text")
    words = [index for index in text if _count_values(usable[index]) <= MAX_CLASSES]
    # A short table's column of people's names has few values too, but none of them repeats.
    return [index for index in words if not _never_repeats(usable[index])] or words


def _last_suitable(table: Table, usable: Columns, has_features: bool, task: str | None) -> int:
    words = _with_few_words(usable)
    numeric = [index for index, column in usable.items() if column.kind == "numeric"]
    suitable = words + numeric
    if task == "classify":
        suitable = [i for i in usable if _count_values(usable[i]) <= MAX_CLASSES] or suitable
    if not has_features and len(numeric) == 1 and words:
        suitable = words
    return max(suitable or usable, key=lambda index: (2 * usable[index].filled > len(table), index))


def _is_usable(column: TableColumn) -> bool:
    if column.kind == "text" and is_remark_name(column.name):
        return False
    return column.role in ("", "target") and column.filled > 0


def _is_useless(column: TableColumn, target: TableColumn) -> bool:
    """A constant, a column of names, or a copy of the target."""
    names = column.kind == "text" and _never_repeats(column)
    return names or _is_constant(column) or _copies(column, target)


def _is_constant(column: TableColumn) -> bool:
    if column.labels is None:
        return False
    return len(column.labels if column.kind == "text" else column.numbers) < 2


def _never_repeats(column: TableColumn) -> bool:
    return _count_values(column) >= column.filled


def _copies(column: TableColumn, target: TableColumn) -> bool:
    """The same numbers, or the same few groups under other names."""
    count = _count_values(column)
    if count != _count_values(target):
        return False
    if count > MAX_CLASSES or len(column.gaps) < 3 * count:
        # Species_No beside Species_name needs no more evidence.
        named = count <= MAX_CLASSES and all(mentions_target(c.name) for c in (column, target))
        both = ~np.isnan(column.values) & ~np.isnan(target.values)
        return named or (both.sum() > 4 and (column.values == target.values)[both].all())
    pairs = feature_values(column) + 1j * feature_values(target)
    pairs = np.unique(pairs[~np.isnan(pairs)])
    return len(pairs) == len(np.unique(pairs.real)) == len(np.unique(pairs.imag)) > 1


def _count_values(column: TableColumn) -> float:
    if column.labels is None:
        return np.inf
    if column.kind != "numeric":
        return len(column.labels)
    return len(column.numbers) + sum(not is_number(label) for label in column.labels)
