"""What a table of scores holds: a row for each score, and a column for each matrix."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from engine.base.sentence import UNDEFINED, decimals, percent
from engine.data.points import Set
from engine.scoring import AVERAGES, CLASS_SCORES, MATRIX_SCORES, SCORES, Confusion, Score
from engine.scoring.confusion import Priors
from engine.scoring.score import Working


@dataclass(frozen=True, eq=False)
class ScoreColumn:
    """A typed matrix has no `auc` and no set. Faulty `priors` are a `Working` that says why."""

    title: str
    colour: str
    help: str
    confusion: Confusion
    priors: Priors | Working
    auc: Callable[[int], Score] | None = None
    which: Set | None = None
    dummy: bool = False


@dataclass(frozen=True, eq=False)
class ScoreRow:
    """`name` is the score's, and `part` a class's index or an average's name.

    A score of each class has a heading too, which has no `part` and no values.
    """

    name: str
    title: str
    part: int | str | None = None

    @property
    def is_heading(self) -> bool:
        return self.part is None and (self.name in CLASS_SCORES or self.name == "auc")

    @property
    def full_title(self) -> str:
        label = SCORES[self.name].label
        if isinstance(self.part, int):
            return f"{label} of {self.title}"
        return label if self.part is None else f"{label}, {self.part}"

    @property
    def help(self) -> str:
        return (AVERAGES[self.part] if isinstance(self.part, str) else SCORES[self.name]).help

    def score(self, column: ScoreColumn) -> Score:
        confusion, priors = column.confusion, column.priors
        if self.name == "p_error":
            if isinstance(priors, Working):
                return Score(None, lambda: priors)
            return confusion.p_error(priors)
        if self.name == "auc":
            assert column.auc is not None
            assert isinstance(self.part, int)
            return column.auc(self.part)
        found = getattr(confusion, self.part if isinstance(self.part, str) else self.name)
        if isinstance(self.part, str):
            found = found(self.name)
        score: Score = found[self.part] if isinstance(self.part, int) else found
        return score

    def text(self, column: ScoreColumn) -> str:
        value = self.score(column).value
        if value is None:
            return UNDEFINED
        return decimals(value) if self.name in ("f1", "auc") else percent(value)


def rows_for(classes: tuple[str, ...], abstains: bool, ranks: bool) -> list[ScoreRow]:
    """Coverage is listed only under a rule that `abstains`, and AUC for a model that `ranks`."""
    whole = [name for name in (*MATRIX_SCORES, "p_error") if abstains or name != "coverage"]
    rows = [ScoreRow(name, SCORES[name].label) for name in whole]
    for name in (*CLASS_SCORES, *(["auc"] if ranks else [])):
        row = partial(ScoreRow, name)
        rows.append(row(SCORES[name].label))
        rows += [row(title, label) for label, title in enumerate(classes)]
        if name != "auc":
            rows += [row(average.label.lower(), average.name) for average in AVERAGES.values()]
    return rows
