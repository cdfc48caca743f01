"""The eight losses ψ(ε) of an error ε = d − y, with width b and even order n."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..base.arrays import Floats
from ..data.points import Points

Formula = Callable[[Floats, float, int], NDArray[Any]]


@dataclass(frozen=True)
class Loss:
    """A loss. Each formula takes (ε, b, n) and works on arrays of any shape.

    slope      dψ/dε, and 0 at a corner or a jump
    curvature  the curvature of a parabola that approximates ψ near ε: ψ″ where ψ is smooth and
               strictly convex, else ψ′/ε
    uses       which of the settings `loss_width` and `loss_order` it depends on
    """

    label: str
    formula: str
    value: Formula
    slope: Formula
    curvature: Formula
    convex: bool
    uses: tuple[str, ...] = ()
    jumps: bool = False


def _power(error: Floats, exponent: int) -> Floats:
    limit = 1e300 ** (1 / max(exponent, 1)) / 10
    held = np.clip(error, -limit, limit)
    result = np.ones_like(held)
    for _ in range(exponent):  # many times faster than a general power
        result *= held
    return result


def _huber(error: Floats, b: float, n: int) -> Floats:
    inner = np.minimum(np.abs(error), b)
    return np.asarray(inner * (np.abs(error) - inner / 2))


def _reciprocal(error: Floats) -> Floats:
    """1/|ε|, kept finite at the corner."""
    size = np.abs(error)
    return np.asarray(1 / np.maximum(size, 1e-6 * float(size.mean()) + 1e-300))


_WIDTH = ("loss_width",)

LOSSES: Mapping[str, Loss] = {
    "squared": Loss(
        "Squared",
        "ε²/2",
        value=lambda e, b, n: e * e / 2,
        slope=lambda e, b, n: e,
        curvature=lambda e, b, n: np.ones_like(e),
        convex=True,
    ),
    "absolute": Loss(
        "Absolute",
        "|ε|",
        value=lambda e, b, n: np.abs(e),
        slope=lambda e, b, n: np.sign(e),
        curvature=lambda e, b, n: _reciprocal(e),
        convex=True,
    ),
    "high-order": Loss(
        "High-order",
        "εⁿ",
        value=lambda e, b, n: _power(e, n),
        slope=lambda e, b, n: n * _power(e, n - 1),
        curvature=lambda e, b, n: n * (n - 1) * _power(e, n - 2),
        convex=True,
        uses=("loss_order",),
    ),
    "huber": Loss(
        "Huber",
        "ε²/2 if |ε| ≤ b, else b|ε| − b²/2",
        value=_huber,
        slope=lambda e, b, n: np.clip(e, -b, b),
        curvature=lambda e, b, n: b / np.maximum(np.abs(e), b),
        convex=True,
        uses=_WIDTH,
    ),
    "saturated-squared": Loss(
        "Saturated squared",
        "min(ε², b²)",
        value=lambda e, b, n: np.minimum(np.abs(e), b) ** 2,
        slope=lambda e, b, n: 2 * e * (np.abs(e) < b),
        curvature=lambda e, b, n: 2.0 * (np.abs(e) < b),
        convex=False,
        uses=_WIDTH,
    ),
    "saturated-absolute": Loss(
        "Saturated absolute",
        "min(|ε|, b)",
        value=lambda e, b, n: np.minimum(np.abs(e), b),
        slope=lambda e, b, n: np.sign(e) * (np.abs(e) < b),
        curvature=lambda e, b, n: _reciprocal(np.clip(e, -b, b)) * (np.abs(e) < b),
        convex=False,
        uses=_WIDTH,
    ),
    "thresholded": Loss(
        "Thresholded",
        "0 if |ε| ≤ b, else |ε|",
        value=lambda e, b, n: np.abs(e) * (np.abs(e) > b),
        slope=lambda e, b, n: np.sign(e) * (np.abs(e) > b),
        curvature=lambda e, b, n: 1 / np.maximum(np.abs(e), b),
        convex=False,
        uses=_WIDTH,
        jumps=True,
    ),
    "thresholded-binary": Loss(
        "Thresholded binary",
        "0 if |ε| ≤ b, else 1",
        value=lambda e, b, n: 1.0 * (np.abs(e) > b),
        slope=lambda e, b, n: np.zeros_like(e),
        curvature=lambda e, b, n: np.zeros_like(e),
        convex=False,
        uses=_WIDTH,
        jumps=True,
    ),
}

# |ε| with its corner rounded over a width b. The solver narrows it step by step.
ROUNDED_ABSOLUTE = Loss(
    "Rounded absolute",
    "√(ε² + b²)",
    value=lambda e, b, n: np.sqrt(e * e + b * b),
    slope=lambda e, b, n: e / np.sqrt(e * e + b * b),
    curvature=lambda e, b, n: b * b / (square := e * e + b * b) / np.sqrt(square),
    convex=True,
)


def propose_width(points: Points) -> float:
    """A b that suits the data: half the targets' robust deviation, to two digits.

    The robust deviation is 1.4826 × the median distance from the median, so outliers do not
    widen it. A classifier's errors lie within ±1, and one beyond ½ is a wrong decision.
    """
    if points.classes:
        return 0.499  # at ½ itself, answering ½ everywhere would cost nothing
    if not len(points):
        return 1.0
    distances = np.abs(points.y - np.median(points.y))
    spread = 1.4826 * np.median(distances) or distances.mean() or abs(points.y[0]) / 5 or 2.0
    return float(f"{np.clip(spread / 2, 1e-100, 1e100):.2g}")
