"""The views of nearest neighbours."""

from engine.models.neighbours.family import NEIGHBOURS
from gui.models.family_view import FamilyView

NEIGHBOURS_VIEW = FamilyView(family=NEIGHBOURS)
