"""A known process: building one, its densities, and the three paths from it to a classifier."""

from engine.studies.floor import true_process
from engine.training.scene import Scene
from gui.panels.panel import Panel, PanelKind
from gui.state.app_state import AppState
from gui.topics.process.layers import GaussiansLayer, LiveBayesLayer
from gui.topics.process.tool import ProcessTool
from gui.topics.topic import Topic


def _builder(app: AppState) -> Panel:
    from gui.topics.process.builder import ProcessPanel

    return ProcessPanel(app)


def _densities(app: AppState) -> Panel:
    from gui.topics.process.densities import DensitiesPanel

    return DensitiesPanel(app)


def _paths(app: AppState) -> Panel:
    from gui.topics.process.paths import PathsPanel

    return PathsPanel(app)


def _on_one_feature(scene: Scene) -> bool:
    return len(scene.data.axes) == 1 and true_process(scene) is not None


TOPIC = Topic(
    panels=(
        PanelKind(
            "process",
            "Process",
            "The Gaussians that the points are drawn from, and each class's prior.",
            _builder,
            ProcessTool.suits,
            rank=80,
        ),
        PanelKind(
            "densities",
            "Densities",
            "Each class's density times its prior, the posteriors, and the overlap that is the "
            "Bayes error.",
            _densities,
            _on_one_feature,
            rank=15,
        ),
        PanelKind(
            "paths",
            "Three paths",
            "Error against the number of training points: the Bayes rule, an estimated process "
            "and a data-driven model.",
            _paths,
            ProcessTool.suits,
            rank=81,
        ),
    ),
    layers=(LiveBayesLayer, GaussiansLayer),
    tools=(ProcessTool,),
)
