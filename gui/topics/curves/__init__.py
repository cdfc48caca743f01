"""The loss curves, which every model has."""

from gui.panels.panel import PanelKind
from gui.topics.curves.loss import LossPanel
from gui.topics.topic import Topic

TOPIC = Topic(
    panels=(
        PanelKind(
            "loss",
            "Loss",
            "How far off the model is at each step, on its training points and on those held out.",
            LossPanel,
            lambda scene: True,
            position="curve",
            rank=0,
        ),
    )
)
