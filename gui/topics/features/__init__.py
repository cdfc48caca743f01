"""Many features: the slice through them, the features two by two, and which of them matter."""

from gui.panels.panel import Panel, PanelKind
from gui.state.app_state import AppState
from gui.topics.features.tool import SliceTool
from gui.topics.topic import Topic


def _pairs(app: AppState) -> Panel:
    from gui.topics.features.pairs import PairsPanel

    return PairsPanel(app)


def _importance(app: AppState) -> Panel:
    from gui.topics.features.importance import ImportancePanel

    return ImportancePanel(app)


TOPIC = Topic(
    panels=(
        PanelKind(
            "pairs",
            "Pairs",
            "The table's columns two by two. A click puts a pair on the canvas.",
            _pairs,
            lambda scene: len(scene.data.columns) > 2,
            rank=40,
        ),
        PanelKind(
            "importance",
            "Importance",
            "Which features the model relies on: how far its score falls when one is shuffled.",
            _importance,
            lambda scene: len(scene.data.columns) > 2 and len(scene.data.axes) > 1,
            rank=41,
        ),
    ),
    tools=(SliceTool,),
)
