"""What the Gaussian classifiers add to the window."""

from engine.models.gaussian.family import GAUSSIAN
from gui.models.family_view import FamilyView
from gui.models.gaussian.layers import MeansLayer, PosteriorBoundaryLayer, ShapesLayer

GAUSSIAN_VIEW = FamilyView(
    family=GAUSSIAN, layers=(ShapesLayer, PosteriorBoundaryLayer, MeansLayer)
)
