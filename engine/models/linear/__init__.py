"""Linear models on polynomial terms, trained one step at a time.

The algorithm is in ../descent/gradient_descent.py. docs/descent.md lists the other files.
"""

from ..descent.frame import StepEvent
from ..descent.settings import LOSS_LABELS, OPTIMIZERS
from ..losses import LOSSES, Loss, propose_width
from .frame import DescentFrame
from .model import CrossEntropySplit, LinearModel
from .settings import KINDS, DescentSettings, losses_for, max_degree
from .start_weights import StartWeights
from .terms import Term, all_terms, term_name
from .trainer import Descent, Update

__all__ = [
    "KINDS",
    "LOSSES",
    "LOSS_LABELS",
    "OPTIMIZERS",
    "CrossEntropySplit",
    "Descent",
    "DescentFrame",
    "DescentSettings",
    "LinearModel",
    "Loss",
    "StartWeights",
    "StepEvent",
    "Term",
    "Update",
    "all_terms",
    "losses_for",
    "max_degree",
    "propose_width",
    "term_name",
]
