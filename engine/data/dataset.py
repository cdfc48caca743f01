"""The user's data: a table of numbers with names, labels and sets, and the edits made to it."""

from dataclasses import dataclass, replace
from functools import cached_property
from string import ascii_uppercase

import numpy as np

from ..base.arrays import Floats, Ints, frozen
from ..base.errors import InputError
from ..base.sentence import subscript
from .column_types import NUMBER, ColumnType
from .encoding import Encoding
from .points import MAX_CLASSES, MAX_TARGETS, Points, Set
from .sets import Shares, sets_for_new_points, stratified_split


@dataclass(frozen=True, eq=False)
class Dataset:
    """Every usable column is kept, so that the axes can be switched at any time.

    A row with a gap in one of the `axes` is left out of `points` until other axes are chosen.
    Indexes given to the methods count `points`, not rows.

    The user sees and edits `values`, one for each axis. A model sees `points.x`, one for each of
    `features`. They differ only where an axis is text, and `encoding` turns one into the other.

    table    (rows, c) numbers, NaN for a gap
    columns  the c names
    axes     the columns that the model learns from
    target   the name of what is predicted
    y        (rows,) as in `Points`
    classes  the K names; none for regression
    sets     (rows,) each row's `Set`
    soft     (rows, K) as in `Points`
    types    the c columns' types; none if all are numbers
    all_levels  as in `Encoding`; a scene sets it to suit its model
    also     the columns that a regression predicts besides the target
    output   which of the `targets` is shown, scored and edited. Training does not depend on it.
    """

    table: Floats
    columns: tuple[str, ...]
    axes: tuple[int, ...]
    target: str
    y: Floats
    classes: tuple[str, ...]
    sets: Ints
    soft: Floats | None = None
    types: tuple[ColumnType, ...] = ()
    all_levels: bool = False
    also: tuple[int, ...] = ()
    output: int = 0

    def __post_init__(self) -> None:
        for array in (self.table, self.y, self.sets, self.soft):
            if array is not None:
                frozen(array)

    @classmethod
    def of(
        cls,
        table: Floats,
        y: Floats | Ints,
        classes: tuple[str, ...] = (),
        columns: tuple[str, ...] | None = None,
        axes: tuple[int, ...] | None = None,
        target: str | None = None,
    ) -> "Dataset":
        """Data with every point in the training set. By default all columns are axes: x₁, x₂, …"""
        table = np.array(table, dtype=np.float64)
        width = table.shape[1]
        return cls(
            table=table,
            columns=columns or default_columns(width),
            axes=axes or tuple(range(width)),
            target=target or ("class" if classes else "y"),
            y=np.array(y, dtype=np.float64),
            classes=classes,
            sets=np.zeros(len(table), dtype=np.intp),
        )

    @property
    def task(self) -> str:
        return "classify" if self.classes else "regress"

    @property
    def targets(self) -> tuple[str, ...]:
        return self.target, *(self.columns[each] for each in self.also)

    @property
    def shown_target(self) -> str:
        return self.targets[self.output]

    @property
    def output_names(self) -> tuple[str, ...]:
        return self.classes or self.targets

    def type_of(self, column: int) -> ColumnType:
        return self.types[column] if self.types else NUMBER

    @property
    def axis_names(self) -> tuple[str, ...]:
        return tuple(self.columns[axis] for axis in self.axes)

    @property
    def axis_types(self) -> tuple[ColumnType, ...]:
        return tuple(map(self.type_of, self.axes))

    @cached_property
    def encoding(self) -> Encoding:
        return Encoding(self.axis_names, self.axis_types, self.all_levels)

    @property
    def features(self) -> tuple[str, ...]:
        """The names of the columns of `points.x`, such as age and sky=sun."""
        return self.encoding.features

    def same_axes(self, other: "Dataset") -> bool:
        """Whether the two have the same features, however their text is encoded."""
        return (self.axis_names, self.axis_types) == (other.axis_names, other.axis_types)

    def write_place(self, x: Floats, digits: int) -> list[str]:
        """The number, level or date on each axis, at a place of (d,) features."""
        values = zip(self.axis_types, self.encoding.decode(x), strict=True)
        return [kind.write(value, digits) for kind, value in values]

    def encoded(self, all_levels: bool) -> "Dataset":
        """The same data, with or without the first levels; the same object every time."""
        matters = any(len(kind.levels) > 2 for kind in self.axis_types)
        return self._other_encoding if matters and all_levels != self.all_levels else self

    @cached_property
    def _other_encoding(self) -> "Dataset":
        return replace(self, all_levels=not self.all_levels)

    @cached_property
    def rows(self) -> Ints:
        """(n,) the row of each point."""
        gaps = np.array([np.isnan(self.table[:, axis]) for axis in (*self.axes, *self.also)])
        return np.flatnonzero(~gaps.any(axis=0))

    @cached_property
    def values(self) -> Floats:
        """(n, axes) each point's numbers, dates and indexes of levels."""
        values = self.table.take(self.axes, axis=1)
        return frozen(values if len(self.rows) == len(values) else values.take(self.rows, axis=0))

    @cached_property
    def points(self) -> Points:
        soft = None if self.soft is None else self.soft.take(self.rows, axis=0)
        x = self.encoding.encode(self.values)
        if self.also:
            vector = np.column_stack([self.y, self.table[:, self.also]]).take(self.rows, axis=0)
            return Points(x, vector[:, self.output].copy(), 0, vector=vector)
        return Points(x, self.y.take(self.rows), len(self.classes), soft)

    @cached_property
    def point_sets(self) -> Ints:
        """(n,) the set of each point."""
        return frozen(self.sets[self.rows])

    @cached_property
    def _subsets(self) -> dict[Set, Points]:
        return {}

    def subset(self, which: Set) -> Points:
        """The points of one set, in their order; the same object every time."""
        if which not in self._subsets:
            self._subsets[which] = self.points.take(self.members(which))
        return self._subsets[which]

    def members(self, which: Set) -> Ints:
        """The indexes of one set's points."""
        return self._members[which]

    @cached_property
    def _members(self) -> list[Ints]:
        return [frozen(np.flatnonzero(self.point_sets == which)) for which in Set]

    def resplit(self, shares: Shares, seed: int) -> "Dataset":
        """Split again. Rows with gaps are split separately, so the points get the exact shares."""
        groups = self.y.astype(np.intp) if self.classes else np.zeros(len(self.y), dtype=np.intp)
        sets = np.empty_like(self.sets)
        for part in (self.rows, np.delete(np.arange(len(sets)), self.rows)):
            sets[part] = stratified_split(groups[part], shares, seed)
        return replace(self, sets=sets)

    def added(self, x: Floats, y: float | Floats, shares: Shares) -> "Dataset":
        """With points of the (k, axes) values x last: all of class y, or with the targets y.

        Of several targets, y is the one that is shown, and each other one gets its mean.
        """
        table = np.full((len(x), len(self.columns)), np.nan)
        table[:, self.axes] = self._nearest(x)
        new_y = np.broadcast_to(np.asarray(y, dtype=np.float64), len(x))
        if self.also:
            known = self.subset(Set.TRAINING).targets
            vector = np.tile((known / known.shape[1]).sum(axis=1), (len(x), 1))
            vector[:, self.output] = new_y
            new_y, table[:, self.also] = vector[:, 0], vector[:, 1:]
        same_class_sets = self.point_sets[self.points.y == y] if self.classes else self.point_sets
        soft = self.soft
        if soft is not None:
            soft = np.vstack([soft, np.eye(len(self.classes))[new_y.astype(np.intp)]])
        return replace(
            self,
            table=np.vstack([self.table, table]),
            y=np.concatenate([self.y, new_y]),
            sets=np.concatenate([self.sets, sets_for_new_points(same_class_sets, len(x), shares)]),
            soft=soft,
        )

    def removed(self, indexes: Ints | int) -> "Dataset":
        return self._without_rows(self.rows[indexes])

    def cleared(self) -> "Dataset":
        return self._without_rows(np.arange(len(self.y)))

    def moved(self, index: int, x: Floats) -> "Dataset":
        table = self.table.copy()
        table[self.rows[index], self.axes] = self._nearest(x)
        return replace(self, table=table)

    def relabelled(self, index: int, y: float, output: int | None = None) -> "Dataset":
        """With one point given another class or target value; by default, of the shown target."""
        if output := self.output if output is None else output:
            table = self.table.copy()
            table[self.rows[index], self.also[output - 1]] = y
            return replace(self, table=table)
        if self.soft is not None:
            return self.with_soft_label(index, np.eye(len(self.classes))[int(y)])
        values = self.y.copy()
        values[self.rows[index]] = y
        return replace(self, y=values)

    def with_soft_label(self, index: int, shares: Floats) -> "Dataset":
        """With one point's label a distribution in proportion to the (K,) shares."""
        if not np.isfinite(shares).all() or shares.min() < 0 or shares.max() == 0:
            raise InputError("A label needs a share above zero in at least one class.")
        one_hot = np.eye(len(self.classes))
        soft = one_hot[self.y.astype(np.intp)] if self.soft is None else self.soft.copy()
        shares = shares / shares.max()  # or their sum could overflow
        soft[self.rows[index]] = shares / shares.sum()
        return self._with_labels(soft)

    def reassigned(self, index: int, which: Set) -> "Dataset":
        sets = self.sets.copy()
        sets[self.rows[index]] = which
        return replace(self, sets=sets)

    def with_axes(self, axes: tuple[int, ...]) -> "Dataset":
        return replace(self, axes=axes)._without_overlap()

    def with_targets(self, also: tuple[int, ...]) -> "Dataset":
        """With these columns predicted too. The first target is shown."""
        if also and self.classes:
            raise InputError(
                f"Only a regression has several targets, and “{self.target}” has classes."
            )
        if len(also) >= MAX_TARGETS:
            raise InputError(f"There can be at most {MAX_TARGETS} targets.")
        if len(set(also)) < len(also):
            raise InputError("A column is chosen twice as a target.")
        for each in also:
            if self.type_of(each) != NUMBER:
                raise InputError(
                    f"A further target must be numbers, and “{self.columns[each]}” is not."
                )
        return replace(self, also=also, output=0)._without_overlap()

    def with_new_class(self) -> "Dataset":
        if len(self.classes) >= MAX_CLASSES:
            raise InputError(f"There can be at most {MAX_CLASSES} classes.")
        name = next(name for name in default_classes(MAX_CLASSES) if name not in self.classes)
        soft = None if self.soft is None else np.pad(self.soft, ((0, 0), (0, 1)))
        return replace(self, classes=(*self.classes, name), soft=soft)

    def without_class(self, label: int) -> "Dataset":
        """Without a class and its points. Soft labels that have other classes keep those."""
        if len(self.classes) <= 2:
            raise InputError("A classifier needs at least two classes.")
        own = self.y == label if self.soft is None else self.soft[:, label] == self.soft.sum(axis=1)
        rest = self._without_rows(np.flatnonzero(own))
        rest = replace(rest, classes=self.classes[:label] + self.classes[label + 1 :])
        if rest.soft is None:
            return replace(rest, y=rest.y - (rest.y > label))
        soft = np.delete(rest.soft, label, axis=1)
        return rest._with_labels(soft / soft.sum(axis=1, keepdims=True))

    def with_class_name(self, label: int, name: str) -> "Dataset":
        name = " ".join(name.split())
        before, after = self.classes[:label], self.classes[label + 1 :]
        if not name:
            raise InputError("A class needs a name.")
        if name in before + after:
            raise InputError(f"There is already a class named “{name}”.")
        return replace(self, classes=(*before, name, *after))

    def _without_overlap(self) -> "Dataset":
        if both := set(self.axes) & set(self.also):
            raise InputError(f"“{self.columns[min(both)]}” cannot be both a feature and a target.")
        return self

    def _nearest(self, values: Floats) -> Floats:
        """With each value moved to the nearest that its column can hold."""
        values = np.array(values, dtype=np.float64)
        for axis, kind in enumerate(self.axis_types):
            values[..., axis] = kind.nearest(values[..., axis])
        return values

    def _with_labels(self, soft: Floats) -> "Dataset":
        y = soft.argmax(axis=1).astype(np.float64)
        return replace(self, y=y, soft=soft if (soft.max(axis=1) < 1).any() else None)

    def _without_rows(self, rows: Ints) -> "Dataset":
        return replace(
            self,
            table=np.delete(self.table, rows, axis=0),
            y=np.delete(self.y, rows),
            sets=np.delete(self.sets, rows),
            soft=None if self.soft is None else np.delete(self.soft, rows, axis=0),
        )


def default_classes(count: int) -> tuple[str, ...]:
    return tuple(f"Class {letter}" for letter in ascii_uppercase[:count])


def default_columns(count: int) -> tuple[str, ...]:
    return ("x",) if count == 1 else tuple(f"x{subscript(index + 1)}" for index in range(count))
