"""Bayes' rule at one place, with its numbers."""

import math
from dataclasses import dataclass

import numpy as np

from ...base.arrays import Floats
from ...base.sentence import UNDEFINED, Sentence, Strong, number, percent
from ..learning import Prediction
from .model import GaussianModel

_LEAST_POWER = -999


@dataclass(frozen=True, eq=False)
class BayesWorking:
    """Densities are kept as logarithms: far from the points, they are too small for a float.

    log_densities  (K,) ln p(x | k); NaN before the covariances, or for a class with no points
    log_products   (K,) ln πₖ p(x | k)
    """

    model: GaussianModel
    prediction: Prediction
    log_densities: Floats
    log_products: Floats

    @classmethod
    def at(cls, model: GaussianModel, place: Floats) -> "BayesWorking":
        logs = model.log_densities(place[np.newaxis])[:, 0]
        with np.errstate(divide="ignore"):
            products = np.where(model.priors == 0, -np.inf, np.log(model.priors) + logs)
        return cls(model, model.predict(place[np.newaxis]), logs, products)

    def row(self, label: int) -> tuple[str, str, str, str]:
        """A class's prior, density, product and posterior; – for what is not known yet."""
        prior, density = number(self.model.priors[label], 3), from_log(self.log_densities[label])
        if not self.model.complete:
            return prior, density, UNDEFINED, UNDEFINED
        posterior = percent(self.prediction.outputs[label, 0])
        return prior, density, from_log(self.log_products[label]), posterior

    def quotient(self, label: int) -> Sentence:
        """How a class's posterior follows from the products."""
        if not len(self.model.estimates.labels):
            return ("With no training points, every class is equally likely.",)
        if not self.model.complete:
            return ("Bayes' rule comes at the last step.",)
        posterior = Strong(percent(self.prediction.outputs[label, 0]))
        if self.log_products[label] < _LEAST_POWER * math.log(10):
            return "The products are tiny. Their logarithms give ", posterior, "."
        total = from_log(np.logaddexp.reduce(self.log_products))
        return f"Product ÷ sum = {from_log(self.log_products[label])} ÷ {total} = ", posterior

    def sigmoid(self) -> Sentence:
        """For two classes, the second's posterior as the sigmoid of the log-odds."""
        usable = self.model.complete and self.model.classes == 2 and self.model.priors.min() > 0
        if not usable:
            return ()
        first, second = self.prediction.scores[:, 0]
        z, posterior = number(second - first, 3), percent(self.prediction.outputs[1, 0])
        return (f"Log-odds z = {z}, and σ(z) = {posterior}",)


def from_log(logarithm: float) -> str:
    """eˣ in a few characters: 0.0312, 4.2e−7, 3e−412."""
    if math.isnan(logarithm):
        return UNDEFINED
    power = logarithm / math.log(10)
    if power < _LEAST_POWER:
        return "0" if math.isinf(power) else "≈ 0"
    if -3 <= power < 4:
        return number(math.exp(logarithm), 3 if power >= -2 else 2)
    digits, carry = f"{10 ** (power % 1):.{int(abs(power) < 9)}e}".split("e")
    return f"{digits}e{math.floor(power) + int(carry)}".replace("-", "−")
