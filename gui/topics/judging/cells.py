"""Cells of a matrix that are lit. They travel through the links as a picker of their points."""

from dataclasses import dataclass

from engine.arrays import Ints
from engine.data.points import Set
from engine.run import Moment
from engine.scoring import Cell, Score


@dataclass(frozen=True)
class Cells:
    """Those that a score counts `above` its line, and `below`. A plain choice has only `above`."""

    above: frozenset[Cell]
    below: frozenset[Cell] = frozenset()

    @classmethod
    def one(cls, cell: Cell) -> "Cells":
        return cls(frozenset([cell]))

    @classmethod
    def of(cls, score: Score) -> "Cells | None":
        return cls(score.numerator, score.denominator) if score.denominator else None

    @property
    def all(self) -> frozenset[Cell]:
        return self.above | self.below


@dataclass(frozen=True)
class PointsIn:
    """A `Picker` of one set's points in some cells of the model's matrix, or the dummy's."""

    which: Set
    cells: Cells
    dummy: bool = False

    def __call__(self, moment: Moment) -> Ints:
        return moment.evaluation.of(self.which).in_cells(self.cells.all, self.dummy)
