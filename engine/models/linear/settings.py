"""What the user can choose about a linear model and its training."""

from collections.abc import Mapping
from dataclasses import dataclass

from ...base.settings import Choice, Number, setting
from ..descent.settings import LOSS_LABELS, GradientSettings
from ..family import ModelSpec
from .start_weights import MAX_DEGREE, StartWeights

KINDS: Mapping[str, str] = {
    "logistic": "Logistic regression",
    "one-vs-all": "One-vs-all",
    "softmax": "Softmax",
    "linear": "Linear regression",
}


def max_degree(features: int) -> int:
    return MAX_DEGREE if features == 1 else 10


def losses_for(kind: str) -> tuple[str, ...]:
    """The losses that suit a model. Cross-entropy needs probabilities."""
    return tuple(name for name in LOSS_LABELS if (kind, name) != ("linear", "cross-entropy"))


@dataclass(frozen=True)
class DescentSettings(GradientSettings):
    """The declared settings, and two that are set by gestures.

    terms_off       the exponents of the terms that are switched off
    weights         the start, if it was set by hand
    """

    degree: int = setting(
        1,
        "Degree",
        Number(1, MAX_DEGREE, tuple(range(1, MAX_DEGREE + 1)), whole=True),
        "Degree 1 draws a straight line; each higher degree lets it bend more.",
    )
    l1: float = setting(
        0.0,
        "Lasso λ₁",
        Number(0, 1e100, (0, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100, 300, 1000)),
        "Sets the weights that help least to exactly zero, so that their terms drop out.",
    )
    start: str = setting(
        "zero",
        "Start",
        Choice({"zero": "Zero", "random": "Random"}),
        "Zero weights begin with a blank picture; random ones with a boundary anywhere.",
    )
    terms_off: tuple[tuple[int, ...], ...] = ()
    weights: StartWeights | None = None

    @property
    def penalised(self) -> bool:
        return bool(self.l2 or self.l1)


LinearSpec = ModelSpec[DescentSettings]
