"""The loss curves, which every model has."""

from gui.topic import PanelKind, Topic
from gui.topics.curves.loss import LossPanel

TOPIC = Topic(
    panels=(
        PanelKind(
            "loss",
            "Loss",
            "How far off the model is at each step, on its training points and on those held out.",
            LossPanel,
            lambda scene: True,
            slot="curve",
            rank=0,
        ),
    )
)
