"""What the Gaussian classifiers add to the window."""

from engine.models.gaussian.family import GAUSSIAN
from gui.models.family_view import FamilyView

GAUSSIAN_VIEW = FamilyView(family=GAUSSIAN)
