"""Finish for the SVM. Pairs crawl at a large C, so this solves for many multipliers at a time.

Each round frees the multipliers that are between their bounds and those that most want to move,
holds the rest, and solves for them exactly. No m × m matrix is ever made.
"""

from typing import NamedTuple

import numpy as np

from ...base.arrays import Floats, Ints
from ...base.work import Work
from ..descent.limits import slices
from . import svm
from .interior_point import least_quadratic
from .kernels import Kernel
from .svm import Dual

_TOLERANCE = 1e-6  # of the violation
_FEWEST_NEW, _MOST_NEW, _MOST_FREE = 36, 200, 700  # multipliers in one round
_MOST_ROUNDS = 1000
_FEW_POINTS, _EASY = 500, 10.0  # no softer start is needed below either; C × k(x, x) for the second
_RATIO = 4  # a power of two, so that α = C stays exact
_PATIENCE = 3  # rounds in which the dual does not rise, as rounding has the upper hand


class SvmSolution(NamedTuple):
    dual: Dual
    rounds: int


def kernel_sums(kernel: Kernel, x: Floats, rows: Ints, amounts: Floats) -> Work[Floats]:
    """(m,) Σ amount · k(x[row], x)."""
    sums, moved = np.zeros(len(x)), x[rows]
    for part in slices(len(x), len(rows) * (1 + x.shape[1] // 16)):
        sums[part] = kernel(x[part], moved) @ amounts
        yield
    return sums


def with_coefficients(kernel: Kernel, x: Floats, t: Floats, c: float, a: Floats) -> Work[Dual]:
    rows = np.flatnonzero(a)
    return Dual(t, c, a, t - (yield from kernel_sums(kernel, x, rows, a[rows])))


def solve_afresh(kernel: Kernel, x: Floats, t: Floats, c: float) -> Work[SvmSolution]:
    """On many points, by way of smaller values of C, each of which gives the next its start."""
    dual, rounds = svm.start(t, c), 0
    if len(t) > _FEW_POINTS and c * kernel.diagonal(x).mean() > _EASY:
        softer, rounds = yield from solve_afresh(kernel, x, t, c / _RATIO)
        dual = Dual(t, c, softer.a * _RATIO, t - (t - softer.g) * _RATIO)
    dual, more = yield from solve(kernel, x, dual)
    return SvmSolution(dual, rounds + more)


def solve(kernel: Kernel, x: Floats, dual: Dual) -> Work[SvmSolution]:
    """The optimum, from any feasible start; or as near to it as floating point allows."""
    best, idle = svm.dual_value(dual), 0
    for done in range(_MOST_ROUNDS):
        if svm.violation(dual) < _TOLERANCE or idle == _PATIENCE:
            break
        new = min(_FEWEST_NEW + 2 * done**2 + len(x) // 20, _MOST_NEW)
        dual = yield from _solved_for(_working_set(dual, new), kernel, x, dual)
        value = svm.dual_value(dual)
        best, idle = (value, 0) if value > best + 1e-13 * abs(best) else (best, idle + 1)
    return SvmSolution(dual, done)


def _working_set(dual: Dual, new: int) -> Ints:
    """The free multipliers, and up to `new` that are at a bound.

    Those are spread over all that want to move, from the keenest down, since the keenest alone
    are often neighbours that pull the same way. The rest are the nearest to wanting to.
    """
    order = np.argsort(dual.g, kind="stable")
    rises, falls = (dual.room_up > 0)[order], (dual.room_down > 0)[order]
    free, b = order[rises & falls], svm.constant(dual)
    if len(free) > _MOST_FREE:
        free = np.concatenate([free[:_MOST_NEW], free[-_MOST_NEW:]])
    chosen = [free]
    for sign, bound in ((-1, order[falls & ~rises]), (1, order[rises & ~falls][::-1])):
        keen = np.count_nonzero(sign * (dual.g[bound] - b) > 0)
        spread = np.unique(np.linspace(0, keen, new // 3, endpoint=False).astype(np.intp))[:keen]
        chosen += [bound[spread], bound[keen:][: new // 2 - len(spread)]]
    return np.concatenate(chosen)


def _solved_for(rows: Ints, kernel: Kernel, x: Floats, dual: Dual) -> Work[Dual]:
    """In the shares u = α / C, which run from 0 to 1."""
    t, c, before = dual.t[rows], dual.c, dual.a[rows]
    k = kernel(x[rows], x[rows])
    q, p = c * k * t * t[:, np.newaxis], -t * (dual.g[rows] + k @ before)
    shares = yield from least_quadratic(q, p, t, (before.sum() - dual.a.sum()) / c)
    a = dual.a.copy()
    a[rows] = c * t * shares + 0.0
    moved = rows[a[rows] != before]
    change = yield from kernel_sums(kernel, x, moved, a[moved] - dual.a[moved])
    return dual._replace(a=a, g=dual.g - change)
