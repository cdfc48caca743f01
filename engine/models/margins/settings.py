"""The settings of the perceptron and the SVM."""

from dataclasses import dataclass

from ...base.settings import Choice, Number, Settings, Switch, setting
from ..family import ModelSpec
from .kernels import Kernel

C_STOPS = (0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100, 300, 1000, 3000, 10_000)
GAMMA_STOPS = (0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100)


@dataclass(frozen=True)
class MarginSettings(Settings):
    kernel: str = setting(
        "rbf",
        "Kernel",
        Choice({"linear": "Linear", "poly": "Polynomial", "rbf": "RBF"}),
        "A straight street, one that bends like a polynomial, or one that can go round any group.",
    )
    c: float = setting(
        1.0,
        "Price of slack C",
        Number(1e-8, 1e8, C_STOPS),
        "What a point pays for entering the street. A higher price makes the street narrower.",
    )
    gamma: float | None = setting(
        None,
        "Kernel’s γ",
        Number(1e-12, 1e12, (None, *GAMMA_STOPS), none="automatic"),
        "The higher it is, the more tightly the boundary can bend. Automatic is 1 / features.",
        only_if=("kernel", ("poly", "rbf")),
    )
    degree: int = setting(
        3,
        "Degree",
        Number(1, 15, tuple(range(1, 11)), whole=True),
        "The power of the polynomial kernel. Degree 2 can draw an ellipse.",
        only_if=("kernel", ("poly",)),
    )
    scale: bool = setting(
        True,
        "Scale the features",
        Switch(),
        "Gives every feature the same spread. Without it, the one with large numbers decides.",
    )


MarginSpec = ModelSpec[MarginSettings]


def kernel_of(spec: MarginSpec) -> Kernel:
    settings = spec.settings
    gamma = settings.gamma or 1 / max(len(spec.data.features), 1)
    return Kernel(settings.kernel, gamma, settings.degree)
