"""Voronoi cells, as a model whose answer at a place is the row of the nearest training point."""

from dataclasses import dataclass

import numpy as np

from ...base.arrays import Floats
from ...data.points import Points
from ..learning import Model, Prediction
from .model import NeighboursModel


@dataclass(frozen=True, eq=False)
class VoronoiCells(Model):
    """`numbered` is a regression with k = 1 whose targets are the points' own rows."""

    numbered: NeighboursModel

    @classmethod
    def of(cls, model: NeighboursModel) -> "VoronoiCells":
        """Of a model with k = 1, under its distance and its scaling."""
        rows = np.arange(len(model.points), dtype=np.float64)
        return cls(NeighboursModel(Points(model.points.x, rows, 0), model.settings, model.tree))

    @property
    def parameters(self) -> int:
        return self.numbered.parameters

    @property
    def loss_name(self) -> str:
        return self.numbered.loss_name

    @property
    def cost_per_place(self) -> int:
        return self.numbered.cost_per_place

    def predict(self, x: Floats) -> Prediction:
        rows = self.numbered.predict(x).outputs
        return Prediction(rows, rows, rows[0].astype(np.intp), probable=False)
