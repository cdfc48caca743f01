"""What neural networks add to the window."""

from engine.models.network.family import NETWORK
from gui.models.family_view import FamilyView

NETWORK_VIEW = FamilyView(family=NETWORK)
