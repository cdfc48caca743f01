"""What the user can choose about gradient descent, whatever the model."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace

from ...base.errors import InputError
from ...base.settings import Choice, Number, Setting, Settings, Switch, setting
from ..losses import LOSSES

OPTIMIZERS: Mapping[str, str] = {
    "plain": "Plain",
    "mini-batch": "Mini-batch",
    "momentum": "Momentum",
    "adam": "Adam",
    "newton": "Newton",
    "search": "Random search",
}
LOSS_LABELS: Mapping[str, str] = {
    "standard": "Standard",
    "cross-entropy": "Cross-entropy",
    **{name: loss.label for name, loss in LOSSES.items()},
}
OPTIMIZER_SETTINGS = ("optimizer", "batch_size", "momentum")
LOSS_SHAPE = ("loss_width", "loss_order")


def _losses_using(name: str) -> tuple[str, tuple[object, ...]]:
    return "loss", tuple(key for key, loss in LOSSES.items() if name in loss.uses)


@dataclass(frozen=True)
class GradientSettings(Settings):
    """`output_weights` are the αᵢ of a loss ψ, one for each class or target, in any proportion."""

    rate: float | None = setting(
        None,
        "Learning rate α",
        Number(
            1e-300,
            math.inf,
            (None, 0.0001, 0.0003, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100, 1000),
            none="automatic",
        ),
        "The length of a step. Too low and the picture crawls; too high and it swings about.",
        only_if=("optimizer", ("plain", "mini-batch", "momentum", "adam")),
    )
    l2: float = setting(
        0.0,
        "Penalty λ",
        Number(0, 1e100, (0, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100, 300, 1000)),
        "Holds the weights small, which smooths the curve and softens the colours.",
    )
    scale: bool = setting(
        True,
        "Scale the terms",
        Switch(),
        "Gives every term the same spread. Without it, descent zigzags or crawls.",
    )
    optimizer: str = setting(
        "plain",
        "Optimizer",
        Choice(OPTIMIZERS),
        "How each step is chosen: it changes the path, and how soon the picture settles.",
    )
    batch_size: int = setting(
        16,
        "Batch size",
        Number(1, math.inf, (1, 2, 4, 8, 16, 32, 64, 128, 256), whole=True),
        "How many points each step looks at. Fewer make the picture jitter more.",
        only_if=("optimizer", ("mini-batch",)),
    )
    momentum: float = setting(
        0.9,
        "Momentum β",
        Number(0, 0.999, (0, 0.5, 0.7, 0.8, 0.9, 0.95, 0.98, 0.99)),
        "The share of a step that carries into the next. More is faster, but overshoots.",
        only_if=("optimizer", ("momentum",)),
    )
    loss: str = setting(
        "standard",
        "Loss",
        Choice(LOSS_LABELS),
        "How hard a far-off point pulls. Standard is cross-entropy, or squared for a linear fit.",
    )
    loss_width: float = setting(
        1.0,
        "Loss width b",
        Number(1e-100, 1e100, (0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 1, 2, 3, 5, 10, 20, 50, 100)),
        "The size of error at which the loss changes its shape, and a point its pull.",
        only_if=_losses_using("loss_width"),
    )
    loss_order: int = setting(
        4,
        "Loss order n",
        Number(2, 20, (2, 4, 6, 8, 10), whole=True),
        "An even power. The higher it is, the more the fit follows the worst point.",
        only_if=_losses_using("loss_order"),
    )
    balance_classes: bool = setting(
        False,
        "Balance the classes",
        Switch(),
        "Makes every class weigh the same, so that a rare class wins more ground.",
    )
    output_weights: tuple[float, ...] | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if not all(0 < alpha < math.inf for alpha in self.output_weights or ()):
            raise InputError("Every output weight must be a number above 0.")
        if self.loss_order % 2:
            raise InputError(f"Loss order n must be even, not {self.loss_order}.")


def offered_losses(declaration: Setting, chosen: str, probabilities: bool) -> Setting:
    """The losses that suit a model, with "standard" under the name of the one that it means."""
    usual = "cross-entropy" if probabilities else "squared"
    labels = {
        name: LOSS_LABELS[usual if name == "standard" else name]
        for name in LOSS_LABELS
        if (probabilities or name != "cross-entropy") and (name != usual or chosen == usual)
    }
    return replace(declaration, domain=Choice(labels))
