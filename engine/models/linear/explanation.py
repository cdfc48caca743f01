"""A linear model's terms, products, scores and outputs at one place."""

from dataclasses import dataclass

import numpy as np

from ...base.arrays import Floats
from ...base.sentence import Sentence, Strong, contrasted, number
from ...data.points import Points
from ..descent.limits import bounded
from ..learning import Prediction
from .by_hand import read_weights
from .model import LinearModel


@dataclass(frozen=True, eq=False)
class Explanation:
    """terms (terms,); weights and their products with the terms (rows, terms); z and y (rows,)."""

    model: LinearModel
    terms: Floats
    weights: Floats
    products: Floats
    scores: Floats
    outputs: Floats
    prediction: Prediction

    @classmethod
    def at(cls, model: LinearModel, place: Floats, data_units: bool) -> "Explanation":
        x = np.array(place, dtype=np.float64)[np.newaxis]
        prediction, weights = model.predict(x), read_weights(model, data_units)
        with np.errstate(all="ignore"):
            terms = (model.data_terms_at(x) if data_units else model.terms_at(x))[:, 0]
            products = bounded(weights * terms)
        scores, outputs = prediction.scores[-model.rows :, 0], model.own_outputs(prediction)[:, 0]
        return cls(model, terms, weights, products, scores, outputs, prediction)

    def output(self, row: int, threshold: float = 0.5) -> Sentence:
        """From the sum of one row's products to its output, told apart from the threshold."""
        criterion, z = self.model.criterion, number(self.scores[row], 3)
        output, y = self.outputs[row], number(self.outputs[row], 3)
        for other in (1.0, threshold):  # or the output would look certain, or tied
            if y == number(other, 3) and output != other:
                y = contrasted(output, other, 5 if other == 1 else 3)[0]
        y = Strong(y)
        total = ("Sum: wᵀx = ", y if criterion.link == "identity" else Strong(z))
        if criterion.link == "identity":
            return (*total, ", which is the output y.")
        if criterion.coupled:
            return (*total, ", and softmax gives p = ", y, ".")
        return (*total, f", so {'y' if self.model.rows > 1 else 'p'} = σ(wᵀx) = ", y, ".")

    def loss(self, point: Points) -> Sentence:
        """The loss of the one labelled point that lies at the place."""
        model, prediction = self.model, self.prediction
        loss = _strong(model.losses(prediction, point))
        if model.criterion.loss is None:
            split = model.split_cross_entropy(prediction, point)
            parts = (_strong(split.divergence), " + ", _strong(split.entropy))
            return ("Loss H(d, y) = KL + H(d) = ", *parts, " = ", loss)
        if model.rows > 1:
            return ("Loss Σ αᵢ ψ(dᵢ − yᵢ) = ", loss)
        error = _strong(model.errors(prediction, point)[0])
        return ("Error ε = d − y = ", error, ", so the loss ψ(ε) = ", loss)


def _strong(values: Floats) -> Strong:
    return Strong(number(float(values[0]) if abs(values[0]) > 1e-290 else 0.0, 3))
