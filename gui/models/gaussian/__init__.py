"""The views of the Gaussian classifiers: their estimates, Bayes' rule, and LDA as a sigmoid."""

from engine.models.gaussian.family import GAUSSIAN
from gui.canvas.layers.layer import Overlay
from gui.models.family_view import FamilyView
from gui.models.gaussian.common import is_two_class_lda
from gui.models.gaussian.layers import MeansLayer, PosteriorBoundaryLayer, ShapesLayer
from gui.models.gaussian.logistic import DESCENT_LINE, DescentLineLayer
from gui.models.gaussian.remedies import remedy
from gui.panels.panel import Panel, PanelKind
from gui.state.app_state import AppState


def _estimates(app: AppState) -> Panel:
    from gui.models.gaussian.estimates import EstimatesPanel

    return EstimatesPanel(app)


def _explain(app: AppState) -> Panel:
    from gui.models.gaussian.explain import BayesExplainPanel

    return BayesExplainPanel(app)


def _as_logistic(app: AppState) -> Panel:
    from gui.models.gaussian.logistic_panel import LogisticPanel

    return LogisticPanel(app)


GAUSSIAN_VIEW = FamilyView(
    family=GAUSSIAN,
    remedy=remedy,
    stage_panel="estimates",
    panels=(
        PanelKind(
            "estimates",
            "Estimates",
            "Each class's prior, mean and covariance, as the model uses them.",
            _estimates,
            rank=10,
        ),
        PanelKind(
            "explain",
            "Explain",
            "Bayes' rule at one place: each prior times its density, over their sum.",
            _explain,
            rank=15,
        ),
        PanelKind(
            "as-logistic",
            "As logistic",
            "The logistic model that two-class LDA equals, beside the one that descent finds.",
            _as_logistic,
            is_two_class_lda,
            rank=20,
        ),
    ),
    layers=(ShapesLayer, PosteriorBoundaryLayer, MeansLayer),
    overlays=(
        Overlay(
            DESCENT_LINE,
            "Descent's line",
            "The boundary of logistic regression on the same points, beside LDA's.",
            DescentLineLayer,
        ),
    ),
)
