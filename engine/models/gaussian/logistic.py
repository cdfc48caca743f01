"""Logistic regression on the same points, to set beside the logistic model that LDA equals."""

from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np

from ...base.arrays import Floats
from ...base.work import Work
from ...data.dataset import Dataset
from ...data.points import Points, Set
from ..family import ModelSpec
from ..linear import LinearModel, StepEvent
from ..linear.family import LINEAR


@dataclass(frozen=True, eq=False)
class DescentFit:
    """`unbounded` is true if the cost has no minimum, so that the weights could grow for ever."""

    model: LinearModel
    unbounded: bool

    @property
    def weights(self) -> Floats:
        """(1 + d,) in the data's units."""
        return np.asarray(self.model.data_weights[0])


_FITS: WeakKeyDictionary[Points, DescentFit] = WeakKeyDictionary()  # several views ask for one


def descent_fit(data: Dataset) -> Work[DescentFit]:
    """Where descent ends, with degree 1 and no penalty. Both classes must have training points."""
    points = data.subset(Set.TRAINING)
    if points not in _FITS:
        trainer = LINEAR.trainer(ModelSpec(data, "logistic", LINEAR.defaults, seed=0))
        yield from trainer.prepare()
        frame = yield from trainer.finish(trainer.start())
        unbounded = frame.event in (StepEvent.SEPARABLE, StepEvent.UNBOUNDED)
        _FITS[points] = DescentFit(frame.model, unbounded)
    return _FITS[points]
