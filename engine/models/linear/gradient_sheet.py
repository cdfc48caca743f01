"""One step of descent by hand: each point's part of the gradient, summed into the new weights."""

from collections.abc import Sequence

import numpy as np

from ...base.arrays import Floats
from ...base.sentence import Sentence, Strong, counted, number
from ...base.worksheet import Column, Worksheet
from ..losses import LOSSES
from .frame import DescentFrame
from .model import LinearModel
from .trainer import Descent, Update


class GradientSheet:
    """The step that leaves a frame, for one row of its weights. There must be training points."""

    @np.errstate(all="ignore")
    def __init__(self, trainer: Descent, frame: DescentFrame, row: int) -> None:
        self._trainer, self._frame, self._row = trainer, frame, row
        self._update = update = trainer.update(frame)
        objective, self._points = trainer.objective, np.arange(len(trainer.points))
        if update is not None and update.batch is not None:
            self._points = np.sort(update.batch)
            objective = objective.sample(self._points)
        model, m = frame.model, len(objective)
        z = model.logits(trainer.points.x[self._points])
        slopes = model.criterion.losses_and_slopes(z, objective.targets)[1][row]
        self._terms, self._slopes = objective.terms, slopes * objective.shares * m

        output = "p" if model.criterion.link == "sigmoid" and model.rows == 1 else "y"
        self._slope_name, self._rule = _slope(model, output)
        self._middle = [Column(("d",), objective.targets[row], given=True)]
        if model.criterion.link != "identity":
            self._middle.append(Column(("z",), z[row]))
        self._middle.append(Column((output,), model.criterion.outputs(z)[row]))
        if trainer.settings.balance_classes and trainer.points.classes:
            self._middle.append(Column(("weight",), objective.shares * m))
            self._slope_name, self._rule = "slope", f"{self._rule} Each slope is weighted."
        self._totals = self._sum_up(self._terms @ self._slopes)

    @property
    def terms(self) -> list[int]:
        """The indexes of those that are not constant."""
        return [j for j, powers in enumerate(self._frame.model.exponents) if any(powers)]

    @np.errstate(all="ignore")
    def worksheet(self, terms: Sequence[int]) -> Worksheet:
        """With some of the `terms`. The constant is 1, so its column is that of the slopes."""
        model, name = self._frame.model, self._slope_name
        names, factor = model.term_names(), name if name == "slope" else f"({name})"
        scaled = self._trainer.settings.scale
        constant = {} if any(model.exponents[0]) else self._below(0)
        columns = [
            *(Column((names[j],), self._terms[j], given=not scaled) for j in terms),
            *self._middle,
            Column((name,), self._slopes, constant),
            *(
                Column((factor, f"· {names[j]}"), self._slopes * self._terms[j], self._below(j))
                for j in terms
            ),
        ]
        rule = self._rule + (" The terms are scaled." if scaled else "")
        if constant:
            rule += f" The sum of {name} is for w₀."
        return Worksheet((rule,), self._points, columns, [*self._totals], [self._note()])

    def _below(self, term: int) -> dict[str, float]:
        return {title: float(values[term]) for title, values in self._totals.items()}

    def _sum_up(self, sums: Floats) -> dict[str, Floats]:
        """The lines below the table, each (terms,), by their titles."""
        update, row, m = self._update, self._row, len(self._points)
        gradient = (update.gradient if update else self._trainer.gradient(self._frame))[row]
        if self._trainer.settings.penalised:
            lines = {f"sum / {m:,}": sums / m, "penalty": gradient - sums / m, "∇J": gradient}
        else:
            lines = {f"∇J = sum / {m:,}": gradient}
        lines = {"sum": sums, **lines, "w": self._frame.model.weights[row]}
        if self._frame.solved and not self._trainer.settings.l1:
            return lines | {"new w = w − α∇J": lines["w"] - self._frame.rate * gradient}
        if update is None:
            return lines
        if _is_plain(update):
            return lines | {"new w = w − α∇J": update.after[row]}
        return lines | {"move": update.move[row], "new w": update.after[row]}

    def _note(self) -> Sentence:
        update, frame = self._update, self._frame
        if frame.solved:
            return (
                "The solver jumped here. At a smooth minimum ∇J is 0, so a step leaves w as it is.",
            )
        if update is None:
            return ("Descent takes no step from here.",)
        step = f"Step {frame.step + 1:,} comes next"
        if update.batch is not None:
            step += f", on a batch of {counted(len(update.batch), 'point')}"
        if not _is_plain(update):
            return (f"{step}. Its move is not just −α∇J: see Update.",)
        return (f"{step}, with α = ", Strong(number(update.rate, 3)), ".")


def _is_plain(update: Update) -> bool:
    return bool(np.abs(update.extra).max() <= 1e-9 * np.abs(update.after).max())


def _slope(model: LinearModel, output: str) -> tuple[str, str]:
    """The name of ∂loss/∂z, and the sentence that defines the columns."""
    link, loss = model.criterion.link, model.criterion.loss
    function = "softmax" if link == "softmax" else "σ"
    rule = "y = wᵀx." if link == "identity" else f"z = wᵀx and {output} = {function}(z)."
    if loss is None or (loss is LOSSES["squared"] and link == "identity" and model.rows == 1):
        return f"{output} − d", rule
    return "slope", f"{rule} The slope is ∂loss/∂{'y' if link == 'identity' else 'z'}."
