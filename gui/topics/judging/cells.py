"""Highlighted cells of a confusion matrix, and the points that fall in them."""

from dataclasses import dataclass

from engine.base.arrays import Ints
from engine.data.points import Set
from engine.scoring import Cell, Score
from engine.training.run import RunState


@dataclass(frozen=True)
class CellSelection:
    """The cells that a score counts. A single chosen cell has no `denominator`."""

    numerator: frozenset[Cell]
    denominator: frozenset[Cell] = frozenset()

    @classmethod
    def one(cls, cell: Cell) -> "CellSelection":
        return cls(frozenset([cell]))

    @classmethod
    def of(cls, score: Score) -> "CellSelection | None":
        return cls(score.numerator, score.denominator) if score.denominator else None

    @property
    def all(self) -> frozenset[Cell]:
        return self.numerator | self.denominator


@dataclass(frozen=True)
class PointsInCells:
    """A `PointPicker` of one set's points in some cells of the model's matrix, or the dummy's."""

    which: Set
    cells: CellSelection
    dummy: bool = False

    def __call__(self, run_state: RunState) -> Ints:
        return run_state.evaluation.of(self.which).in_cells(self.cells.all, self.dummy)
