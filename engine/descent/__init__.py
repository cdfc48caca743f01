"""Linear models on polynomial terms, trained one step at a time.

To read it in order: terms, basis, criterion, objective, optimizers, stepping; then newton and
solver for Finish.
"""

from .frame import DescentFrame, Event
from .losses import PSI, Psi, propose_width
from .model import LinearModel
from .probability import CrossEntropySplit, sigmoid, softmax
from .settings import KINDS, LOSSES, OPTIMIZERS, DescentSettings, losses_for, max_degree
from .start_weights import StartWeights
from .terms import Term, all_terms, term_name
from .trainer import Descent, Update

__all__ = [
    "KINDS",
    "LOSSES",
    "OPTIMIZERS",
    "PSI",
    "CrossEntropySplit",
    "Descent",
    "DescentFrame",
    "DescentSettings",
    "Event",
    "LinearModel",
    "Psi",
    "StartWeights",
    "Term",
    "Update",
    "all_terms",
    "losses_for",
    "max_degree",
    "propose_width",
    "sigmoid",
    "softmax",
    "term_name",
]
