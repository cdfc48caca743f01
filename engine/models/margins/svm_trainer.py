"""The SVM as a `Trainer`: one-vs-all, its limits, following an edit, and storage."""

from dataclasses import replace
from typing import Any, Self

import numpy as np

from ...base.arrays import Floats
from ...base.sentence import Sentence, Strong, counted, number
from ...base.work import Work
from ...data.dataset import Dataset
from .. import saved_step
from ..descent.limits import HUGE
from ..learning import Schedule
from . import solver, svm
from .problem import Problem
from .settings import MarginSpec, kernel_of
from .svm import Dual
from .svm_frame import Pair, SvmFrame

MOST_POINTS = 10_000
_LARGEST_KERNEL = 1e60  # so that C² × its square is finite


class SvmTrainer:
    schedule = replace(Schedule.open_ended("step"), trail=False)

    def __init__(self, spec: MarginSpec) -> None:
        self.kernel, self.c = kernel_of(spec), spec.settings.c
        self.problem = Problem(spec.training, spec.settings.scale, self.kernel.name == "rbf")
        self.refusal = self._refusal()
        if self.refusal:
            self.problem = self.problem.emptied()
        self._diagonal = self.kernel.diagonal(self.problem.x)

    def prepare(self) -> Work[object]:
        yield
        return self.problem.t

    def start(self) -> SvmFrame:
        duals = tuple(svm.start(t, self.c) for t in self.problem.t)
        return SvmFrame(0, self.problem, self.kernel, duals)

    def step(self, frame: SvmFrame) -> SvmFrame | None:
        """Of several classifiers, the one that is furthest from its optimum takes the step."""
        if frame.converged:
            return None
        row, duals, x = int(np.argmax(frame.violations)), list(frame.duals), self.problem.x
        duals[row], i, j = svm.step(duals[row], lambda i: self.kernel(x[[i]], x)[0], self._diagonal)
        pair = Pair(row, i, j, float(duals[row].a[i] - frame.duals[row].a[i]))
        return replace(frame, step=frame.step + 1, duals=tuple(duals), last=pair)

    def finish(self, frame: SvmFrame) -> Work[SvmFrame]:
        """From zero, so that the answer does not depend on how far the steps had come."""
        found = []
        for t in self.problem.t:
            found.append((yield from solver.solve_afresh(self.kernel, self.problem.x, t, self.c)))
        return self._solved(frame.step, found)

    def carry(self, earlier: Self, frame: SvmFrame) -> Work[SvmFrame | None]:
        """Each point keeps its multiplier, as far as the constraints allow."""
        same = (earlier.kernel, earlier.problem.scale) == (self.kernel, self.problem.scale)
        if not same or len(frame.duals) != len(self.problem.t) or not len(frame.support):
            return None if frame.solved else self.start()
        if frame.solved and earlier.c != self.c:
            return None
        duals, x = [], self.problem.x
        for t, a in zip(self.problem.t, self._inherited(frame), strict=True):
            a = _feasible(a, t, self.c)
            duals.append((yield from solver.with_coefficients(self.kernel, x, t, self.c, a)))
        if not frame.solved:
            return SvmFrame(frame.step, self.problem, self.kernel, tuple(duals))
        found = []
        for dual in duals:
            found.append((yield from solver.solve(self.kernel, x, dual)))
        return self._solved(frame.step, found)

    def describe(self, frame: SvmFrame, data: Dataset) -> Sentence:
        if self.refusal:
            return (self.refusal,)
        vectors = Strong(counted(len(frame.support), "support vector"))
        if frame.solved and not frame.optimal:
            return ("Rounding stopped the solver early: scale the features, or lower C or γ.",)
        if frame.converged:
            margin = frame.margins[0] if len(frame.duals) == 1 else None
            width = (". The margin is ", Strong(number(margin, 3))) if margin else ()
            return (vectors, f", {frame.violators:,} with slack", *width, ".")
        if frame.last is None:
            if frame.step:
                return ("After the change, the steps go on from the present multipliers.",)
            return ("Every multiplier α starts at zero. Each step will change two of them.",)
        row, i, j, amount = frame.last
        t = self.problem.t[row]
        moved = (
            "One α rose and one fell" if t[i] == t[j] else f"Two α {'rose' if t[i] > 0 else 'fell'}"
        )
        whose = f" for {data.classes[row]}" if len(frame.duals) > 1 else ""
        cost = f". The cost is {number(frame.cost)}, with "
        return (f"{moved} by ", Strong(number(amount, 3)), whose, cost, vectors, ".")

    def dump(self, frame: SvmFrame) -> dict[str, Any]:
        """The slopes are stored too: summing them again would round differently."""
        return {
            "step": frame.step,
            "coefficients": [dual.a.tolist() for dual in frame.duals],
            "slopes": [dual.g.tolist() for dual in frame.duals],
            "last": frame.last and list(frame.last),
            "rounds": frame.rounds,
        }

    def load(self, stored: dict[str, Any]) -> SvmFrame:
        t = self.problem.t
        a, g = (
            saved_step.table(stored.get(name), name, t.shape, HUGE)
            for name in ("coefficients", "slopes")
        )
        if ((a * t < 0) | (a * t > self.c)).any():
            raise saved_step.damaged("multipliers", "from 0 to C")
        if (last := stored.get("last")) is not None:
            row, i, j, amount = saved_step.items(last, "last pair", 4)
            i, j = (saved_step.count(each, "point", t.shape[1]) for each in (i, j))
            amount = float(saved_step.table([amount], "amount", (1,), HUGE)[0])
            last = Pair(saved_step.count(row, "row", len(t)), i, j, amount)
        return SvmFrame(
            saved_step.count(stored.get("step"), "step"),
            self.problem,
            self.kernel,
            tuple(Dual(t[row], self.c, a[row], g[row]) for row in range(len(t))),
            last,
            saved_step.optional_count(stored.get("rounds"), "rounds"),
        )

    def _refusal(self) -> str | None:
        if (count := len(self.problem.points)) > MOST_POINTS:
            return (
                f"An SVM takes at most {MOST_POINTS:,} training points, and there are {count:,}. "
                "Use a sample of them, or hold more out."
            )
        with np.errstate(all="ignore"):
            if self.kernel.diagonal(self.problem.x).max(initial=0) < _LARGEST_KERNEL:
                return None
        return "The kernel's values are too large. Scale the features, or lower γ or the degree."

    def _solved(self, step: int, found: list[solver.SvmSolution]) -> SvmFrame:
        duals, rounds = zip(*found, strict=True)
        return SvmFrame(step, self.problem, self.kernel, duals, rounds=sum(rounds))

    def _inherited(self, frame: SvmFrame) -> Floats:
        """(rows, m) by position if a point was only moved or relabelled, else by place."""
        before, now = frame.problem.points.x, self.problem.points.x
        if len(before) == len(now):
            return np.array([dual.a for dual in frame.duals])
        a, index = np.zeros_like(self.problem.t), {x.tobytes(): i for i, x in enumerate(now)}
        for x, own in zip(before[frame.support], frame.coefficients.T, strict=True):
            if x.tobytes() in index:
                a[:, index[x.tobytes()]] = own
        return a


def _feasible(a: Floats, t: Floats, c: float) -> Floats:
    """With 0 ≤ α ≤ C, and the least α of the heavier class taken away until Σ a = 0."""
    alpha = (a * t).clip(0, c)
    excess = float(alpha @ t)
    if abs(excess) > 1e-7 * alpha.max(initial=0):
        heavier = np.flatnonzero(t == np.sign(excess))
        heavier = heavier[np.argsort(alpha[heavier], kind="stable")]
        alpha[heavier] = (alpha[heavier].cumsum() - abs(excess)).clip(0, alpha[heavier])
    return np.asarray(t * alpha + 0.0)
