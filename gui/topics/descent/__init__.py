"""The views of the descent topic."""

from gui.topic import PanelKind, Topic
from gui.topics.descent.linear import is_linear
from gui.topics.descent.weights import WeightsPanel

TOPIC = Topic(
    panels=(
        PanelKind(
            "weights",
            "Weights",
            "The model's equation, with a bar for each weight that you can set by hand.",
            WeightsPanel,
            is_linear,
            rank=10,
        ),
    ),
)
