"""The small scenes that questions show."""

from collections.abc import Iterable, Sequence
from typing import Any

from msgspec.structs import replace

from ..lessons.format import Change, ListedCut

CLASSES = ("A", "B", "C")
BINARY = ("class 0", "class 1")


def scene(
    rows: Iterable[Sequence[Any]],
    classes: Sequence[str] = (),
    features: int = 2,
    *,
    weights: Iterable[float] | None = None,
    **fields: Any,
) -> Change:
    """Rows are the features and the label. Without `classes` it is a regression.

    Given `weights` are used unscaled, as on paper. The `fields` are those of `Change`.
    """
    if weights is not None:
        fields["weights"] = tuple(map(float, weights))
        fields["settings"] = {"scale": False, **fields.get("settings", {})}
    return Change(
        points=tuple(map(tuple, rows)),
        classes=tuple(classes) or None,
        target=None if classes else "target",
        columns=("x",) if features == 1 else None,
        **fields,
    )


def square(reach: float) -> tuple[float, float, float, float]:
    """Bounds around the origin."""
    return (-reach, reach, -reach, reach)


def on_a_line(
    x: Iterable[float], labels: Iterable[float], classes: Sequence[str] = (), **fields: Any
) -> Change:
    """A scene with one feature."""
    return scene(zip(x, labels, strict=True), classes, 1, **fields)


def by_score(z: Iterable[float], labels: Iterable[int], **fields: Any) -> Change:
    """A sigmoid, and points at the scores that it gives them."""
    return replace(on_a_line(z, labels, BINARY, weights=(0, 1), **fields), columns=("score z",))


def two_leaves(left: Sequence[int], right: Sequence[int], **settings: Any) -> Change:
    """A tree with one cut, and so many points of each class on either side."""
    rows = [
        (side * 6 + 1 + index % 5, 4 * label + 1 + index // 5, label)
        for side, counts in enumerate((left, right))
        for label, count in enumerate(counts)
        for index in range(count)
    ]
    tree = {"model": "tree", "greedy": False, **settings}
    return scene(rows, CLASSES[: len(left)], settings=tree, cuts=(ListedCut(0, 6),))
