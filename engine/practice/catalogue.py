"""Every kind of question, in the order of the course."""

from ..base.errors import unknown
from .kinds import (
    bayes,
    descent,
    ensembles,
    examples,
    gaussian,
    lasso,
    linear,
    losses,
    many_classes,
    margins,
    matrices,
    neighbours,
    networks,
    overfitting,
    polynomials,
    pruning,
    splits,
    tables,
    thresholds,
)
from .question import QuestionKind, Skill

_FILES = (
    examples,
    linear,
    polynomials,
    descent,
    losses,
    many_classes,
    overfitting,
    matrices,
    thresholds,
    splits,
    pruning,
    bayes,
    gaussian,
    neighbours,
    networks,
    ensembles,
    margins,
    lasso,
    tables,
)

KINDS: dict[str, QuestionKind] = {
    kind.name: kind
    for file in _FILES
    for kind in vars(file).values()
    if isinstance(kind, QuestionKind)
}
SKILLS: dict[str, Skill] = {kind.skill.name: kind.skill for kind in KINDS.values()}


def kind_named(name: str) -> QuestionKind:
    if name not in KINDS:
        raise unknown("kind of question", name, KINDS)
    return KINDS[name]


def kinds_of(skill: Skill) -> list[QuestionKind]:
    return [kind for kind in KINDS.values() if kind.skill == skill]
