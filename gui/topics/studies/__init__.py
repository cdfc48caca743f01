"""The views that fit or compare several models."""

from gui.canvas.layers.layer import Overlay
from gui.panels.panel import Panel, PanelKind
from gui.state.app_state import AppState
from gui.topics.studies.bayes import BayesLayer
from gui.topics.studies.pinned import PinnedLayer
from gui.topics.studies.refits import RefitsLayer
from gui.topics.topic import Topic


def _complexity(app: AppState) -> Panel:
    from gui.topics.studies.complexity import ComplexityPanel

    return ComplexityPanel(app)


def _compare(app: AppState) -> Panel:
    from gui.topics.studies.compare import ComparePanel

    return ComparePanel(app)


TOPIC = Topic(
    panels=(
        PanelKind(
            "complexity",
            "Complexity",
            "Training and validation error as the model grows more flexible, or gets more points.",
            _complexity,
            lambda scene: True,
            rank=35,
        ),
        PanelKind(
            "compare",
            "Compare",
            "Pin a model, change anything, and see both on the same points.",
            _compare,
            lambda scene: True,
            rank=50,
        ),
    ),
    layers=(PinnedLayer,),
    overlays=(
        Overlay(
            "refits",
            "Refits on resampled points",
            "The same design, fitted to 20 resamples of the training points. "
            "The more the lines differ, the higher its variance.",
            RefitsLayer,
        ),
        Overlay(
            "bayes",
            "Bayes boundary",
            "The best boundary there is, worked out from the process that made the points. "
            "No model has a lower error on average.",
            BayesLayer,
        ),
    ),
)
