"""Models whose answers are given outright, so that scoring is tested apart from any learning."""

from dataclasses import dataclass

import numpy as np
import pytest
from scipy.special import expit

from engine.data.dataset import Dataset, default_classes
from engine.models.learning import Prediction
from engine.scoring import DecisionRule, Evaluation


@dataclass
class Given:
    prediction: Prediction
    calls: int = 0

    def predict(self, x):
        self.calls += 1
        return self.prediction

    def losses(self, prediction, points):
        return np.square(points.targets - prediction.outputs).sum(axis=0)


@pytest.fixture
def outputs():
    """A prediction from one row a point, whose scores are its outputs, as a tree's are."""

    def make(rows, probable=True):
        values = np.array(rows, dtype=float).T
        return Prediction(values, values, values.argmax(axis=0), probable)

    return make


@pytest.fixture
def logistic():
    """A logistic model's prediction from its logits. A tie goes to the second class."""

    def make(logits):
        z = np.array(logits, dtype=float)
        scores = np.stack([np.zeros_like(z), z])
        return Prediction(
            np.stack([1 - expit(z), expit(z)]), scores, (z >= 0).astype(np.intp), True
        )

    return make


@pytest.fixture
def judge():
    """An evaluation of a prediction. `edit` changes the data, whose points all train at first."""

    def make(prediction, y, edit=lambda data: data, **rule):
        size = len(prediction.outputs)
        data = Dataset.of(np.zeros((len(y), 2)), y, default_classes(size) if size > 1 else ())
        return Evaluation(Given(prediction), edit(data), DecisionRule(**rule))

    return make
