"""Judging a classifier: its matrix, its scores and curves, and the rule that decides."""

from engine.scene import Scene
from gui.topic import PanelKind, Topic
from gui.topics.judging.matrix import MatrixPanel


def _classifies(scene: Scene) -> bool:
    return bool(scene.data.classes)


TOPIC = Topic(
    panels=(
        PanelKind(
            "matrix",
            "Confusion matrix",
            "How many points of each true class (rows) get each predicted class (columns).",
            MatrixPanel,
            _classifies,
            slot="score",
            rank=1,
        ),
    )
)
