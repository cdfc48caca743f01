"""Scores of a regression, from the (n,) residuals ε = d − y: target less prediction."""

import math

import numpy as np

from ..base.arrays import Floats
from ..base.sentence import amount, number
from .confusion import NO_POINTS
from .score import Score, Working

_TOO_LARGE = "The errors are too large to add up."


def mse(residuals: Floats) -> Score:
    """Σ ε² / n."""
    with np.errstate(over="ignore"):
        return _mean("Σ (d − y)² / n", float(np.square(residuals).sum()), len(residuals))


def mae(residuals: Floats) -> Score:
    """Σ |ε| / n."""
    with np.errstate(over="ignore"):
        return _mean("Σ |d − y| / n", float(np.abs(residuals).sum()), len(residuals))


def r2(residuals: Floats, targets: Floats) -> Score:
    """1 − Σ ε² / Σ (d − mean d)². Undefined for a constant target, which has no variance."""
    formula = "1 − Σ (d − y)² / Σ (d − mean)²"
    if not len(targets):
        return _undefined(formula, NO_POINTS)
    # The mean of equal numbers can be off by rounding, so the variance is no test of this.
    if targets.min() == targets.max():
        return _undefined(formula, "The target does not vary, so there is nothing to explain.")
    with np.errstate(over="ignore", invalid="ignore"):
        deviations = targets - targets.mean()
        unit = float(np.abs(deviations).max())  # keeps the squares within range
        missed = float(np.square(residuals / unit).sum())
        spread = float(np.square(deviations / unit).sum())
    value = 1 - missed / spread
    if not math.isfinite(value):
        return _undefined(formula, _TOO_LARGE)

    def explain() -> Working:
        above, below = number(missed * unit * unit), number(spread * unit * unit)
        return Working(f"{formula} = 1 − {above} / {below} = {number(value)}", "")

    return Score(value, explain)


def scores(residuals: Floats, targets: Floats) -> dict[str, Score]:
    """All three, by name."""
    return {"mse": mse(residuals), "mae": mae(residuals), "r2": r2(residuals, targets)}


def _mean(formula: str, total: float, count: int) -> Score:
    if not count or not math.isfinite(total):
        return _undefined(formula, _TOO_LARGE if count else NO_POINTS)
    value = total / count
    return Score(
        value,
        lambda: Working(f"{formula} = {number(total)} / {amount(count)} = {number(value)}", ""),
    )


def _undefined(formula: str, reason: str) -> Score:
    return Score(None, lambda: Working(formula, reason))
