"""The loss curves and the cost as a sum, which every model has."""

from gui.panels.panel import Panel, PanelKind
from gui.state.app_state import AppState
from gui.topics.curves.loss import LossPanel
from gui.topics.topic import Topic


def _cost_table(app: AppState) -> Panel:
    from gui.topics.curves.cost_table import CostTablePanel

    return CostTablePanel(app)


TOPIC = Topic(
    panels=(
        PanelKind(
            "loss",
            "Mean loss",
            "How far off the model is at each step, on its training points and on those held out.",
            LossPanel,
            lambda scene: True,
            position="curve",
            rank=0,
        ),
        PanelKind(
            "cost-table",
            "Cost by hand",
            "The cost as a sum: the loss of each training point, and their mean.",
            _cost_table,
            rank=70,
        ),
    )
)
