"""Judging a model: the decision rule, the confusion matrix, curves and regression scores."""

from .bayes import BayesRule, bayes
from .confusion import Confusion, Outcomes
from .coverage import CoverageCurve, error_against_coverage
from .curves import Curve, precision_recall, ranking, roc
from .decision import NO_DECISION, DecisionRule
from .evaluation import Evaluation, SetEvaluation
from .regression import mae, mse, r2
from .score import (
    AVERAGES,
    CLASS_SCORES,
    MATRIX_SCORES,
    REGRESSION_SCORES,
    SCORES,
    Cell,
    Score,
    ScoreKind,
)
from .typed import PRESETS, Preset, read_matrix, read_priors, write_matrix

__all__ = [
    "AVERAGES",
    "CLASS_SCORES",
    "MATRIX_SCORES",
    "NO_DECISION",
    "PRESETS",
    "REGRESSION_SCORES",
    "SCORES",
    "BayesRule",
    "Cell",
    "Confusion",
    "CoverageCurve",
    "Curve",
    "DecisionRule",
    "Evaluation",
    "Outcomes",
    "Preset",
    "Score",
    "ScoreKind",
    "SetEvaluation",
    "bayes",
    "error_against_coverage",
    "mae",
    "mse",
    "precision_recall",
    "r2",
    "ranking",
    "read_matrix",
    "read_priors",
    "roc",
    "write_matrix",
]
