"""Two views of any model's score: the losses of the margin, and the lift into three dimensions."""

from engine.training.scene import Scene
from gui.panels.panel import Panel, PanelKind
from gui.state.app_state import AppState
from gui.topics.topic import Topic


def _losses(app: AppState) -> Panel:
    from gui.topics.margins.losses import MarginLossesPanel

    return MarginLossesPanel(app)


def _lift(app: AppState) -> Panel:
    from gui.topics.margins.lift import LiftPanel

    return LiftPanel(app)


def _has_a_plane(scene: Scene) -> bool:
    return len(scene.data.axes) == 2 and not any(each.levels for each in scene.data.axis_types)


TOPIC = Topic(
    panels=(
        PanelKind(
            "lift",
            "Lift",
            "The points raised into three dimensions, where a plane cuts them. Drag to turn it.",
            _lift,
            _has_a_plane,
            rank=56,
        ),
        PanelKind(
            "margin-losses",
            "Margins",
            "The 0/1, hinge, logistic and exponential losses of the margin, with the points.",
            _losses,
            lambda scene: bool(scene.data.classes),
            rank=57,
        ),
    ),
)
