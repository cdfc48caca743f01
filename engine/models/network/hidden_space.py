"""The points as the last hidden layer sees them, on a plane."""

from dataclasses import dataclass

import numpy as np

from ...base.arrays import Floats
from ..descent.limits import HUGE, bounded
from ..learning import Prediction
from .model import Network


@dataclass(frozen=True, eq=False)
class HiddenSpace:
    """A plane through the mean of the last hidden layer's outputs.

    axes  (2, neurons) perpendicular unit directions; a zero row if there is only one neuron
    mean  (neurons,) over the points
    """

    model: Network
    axes: Floats
    mean: Floats

    @classmethod
    def of(cls, model: Network, x: Floats, neurons: tuple[int, int] | None) -> "HiddenSpace":
        """The plane of two neurons, or with None the plane that matters most to the output.

        That holds the output's own weights, so up to three classes its boundary there is exact.
        Any direction that is left is the one in which the (n, d) points x spread most.
        """
        hidden = bounded(model.activations(x)[-2], 1e100)
        mean, count = hidden.sum(axis=1) / max(len(x), 1), len(hidden)
        if neurons is not None:
            return cls(model, np.eye(count + 1, count)[list(neurons)], mean)
        output = bounded(model.layers[-1][:, 1:], 1e100)
        axes = _perpendicular(output if len(output) == 1 else output[1:] - output[0])
        rest = hidden - mean[:, np.newaxis]
        rest -= axes.T @ (axes @ rest)
        widest = np.linalg.eigh(rest @ rest.T)[1][:, -1]
        widest *= np.sign(widest.sum()) or 1.0  # so that the picture does not flip as it trains
        axes = _perpendicular(np.vstack([axes, widest, np.eye(count)]))
        return cls(model, np.pad(axes, ((0, 2 - len(axes)), (0, 0))), mean)

    def positions(self, x: Floats) -> Floats:
        """(n, 2) where the (n, d) places x land."""
        return (self.axes @ self.model.activations(x)[-2]).T

    @np.errstate(all="ignore")
    def predict(self, positions: Floats) -> Prediction:
        """The output at (n, 2) positions, with all other directions held at the mean."""
        away = positions.T - (self.axes @ self.mean)[:, np.newaxis]
        hidden = self.mean[:, np.newaxis] + self.axes.T @ away
        return self.model.from_scores(bounded(self.model.scores(-1, hidden), HUGE))


def _perpendicular(rows: Floats) -> Floats:
    """The first two independent rows, made perpendicular and of length one (Gram–Schmidt)."""
    axes = np.empty((0, rows.shape[1]))
    for row in rows:
        rest = row - axes.T @ (axes @ row)
        if len(axes) < 2 and (length := np.linalg.norm(rest)) > 1e-6 * np.linalg.norm(row):
            axes = np.vstack([axes, rest / length])
    return axes
