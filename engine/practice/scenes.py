"""The small scenes that questions show."""

from collections.abc import Iterable, Sequence
from typing import Any

from ..lessons.format import Change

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
        columns=("x",) if features == 1 else None,
        **fields,
    )


def square(reach: float) -> tuple[float, float, float, float]:
    """Bounds around the origin."""
    return (-reach, reach, -reach, reach)
