"""The output weights αᵢ of a loss Σ αᵢ ψ(dᵢ − yᵢ). They are above zero, and sum to one."""

import numpy as np

from ...base.arrays import Floats
from ...base.errors import InputError
from ...base.sentence import counted
from ...data.points import Points

Given = tuple[float, ...] | None  # in any proportion; None for equal ones


def check_count(given: Given, points: Points) -> None:
    if given is not None and len(given) != points.outputs:
        needed = counted(points.outputs, "output weight")
        raise InputError(f"This model needs {needed}, not {len(given)}.")


def normalised(given: Given, rows: int) -> Floats:
    """(rows, 1) αᵢ."""
    alpha = np.array(given) / max(given) if given and rows > 1 else np.ones(rows)
    return np.asarray(alpha[:, np.newaxis] / alpha.sum())


def with_output_weight(given: Given, rows: int, row: int, share: float) -> tuple[float, ...]:
    """With one of them set. The others keep their proportions."""
    alpha = normalised(given, rows)[:, 0]
    alpha[row] = 0.0
    alpha *= (1 - share) / alpha.sum()
    alpha[row] = share
    return tuple(alpha.tolist())
