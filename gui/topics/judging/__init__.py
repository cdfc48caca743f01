"""Judging a classifier: its matrix, its scores and curves, and the rule that decides."""

from engine.training.scene import Scene
from gui.panels.panel import Panel, PanelKind
from gui.state.app_state import AppState
from gui.topics.judging.layers import NoDecisionLayer, ThresholdLayer
from gui.topics.judging.matrix import MatrixPanel
from gui.topics.topic import Topic


def _classifies(scene: Scene) -> bool:
    return bool(scene.data.classes)


def _roc(app: AppState) -> Panel:
    from gui.topics.judging.roc import RocPanel

    return RocPanel(app)


def _scores(app: AppState) -> Panel:
    from gui.topics.judging.scores import ScoresPanel

    return ScoresPanel(app)


def _no_decision(app: AppState) -> Panel:
    from gui.topics.judging.no_decision import NoDecisionPanel

    return NoDecisionPanel(app)


def _score_table(app: AppState) -> Panel:
    from gui.topics.judging.score_working import ScoreWorkingPanel

    return ScoreWorkingPanel(app)


def _calculator(app: AppState) -> Panel:
    from gui.topics.judging.calculator import CalculatorPanel

    return CalculatorPanel(app)


TOPIC = Topic(
    panels=(
        PanelKind(
            "matrix",
            "Confusion matrix",
            "How many points of each true class (rows) get each predicted class (columns).",
            MatrixPanel,
            _classifies,
            position="score",
            rank=1,
        ),
        PanelKind(
            "roc",
            "ROC",
            "ROC and precision–recall curves: the trade that the threshold makes.",
            _roc,
            _classifies,
            rank=30,
        ),
        PanelKind(
            "scores",
            "Scores",
            "Accuracy, precision, recall and the rest on each set, with their formulas.",
            _scores,
            _classifies,
            rank=40,
        ),
        PanelKind(
            "no-decision",
            "No decision",
            "Let the model abstain where it is unsure, and see the error against the coverage.",
            _no_decision,
            _classifies,
            rank=55,
        ),
        PanelKind(
            "score-table",
            "Scores by hand",
            "Every score, worked out from the matrix. Point at one to see its cells and points.",
            _score_table,
            _classifies,
            rank=72,
        ),
        PanelKind(
            "calculator",
            "Type a matrix",
            "A calculator: all the scores of a confusion matrix that you type or paste.",
            _calculator,
            _classifies,
            rank=60,
        ),
    ),
    layers=(NoDecisionLayer, ThresholdLayer),
)
