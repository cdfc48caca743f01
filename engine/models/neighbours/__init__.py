"""k nearest neighbours, for classification and regression. Start reading at `knn`."""

from .model import Neighbourhood, NeighboursModel
from .settings import NeighboursSettings

__all__ = ["Neighbourhood", "NeighboursModel", "NeighboursSettings"]
