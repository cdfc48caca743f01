"""The stacks of undo and redo."""

from collections import deque
from dataclasses import dataclass

from engine.training.snapshot import Snapshot

_MOST_STEPS = 500
_MOST_BYTES = 400e6


@dataclass(frozen=True)
class UndoStep:
    """The state that undo or redo restores. `with_view` is for edits that moved the axes.

    Undoing a step that is `only_ink` leaves the training where it is.
    """

    snapshot: Snapshot
    text: str
    with_view: bool = False
    only_ink: bool = False


class UndoStack:
    """Drops its oldest steps when there are very many, or their data is very large."""

    def __init__(self) -> None:
        self._steps: deque[UndoStep] = deque(maxlen=_MOST_STEPS)

    @property
    def top(self) -> UndoStep | None:
        return self._steps[-1] if self._steps else None

    def push(self, step: UndoStep) -> None:
        self._steps.append(step)
        while len(self._steps) > 1 and self._bytes() > _MOST_BYTES:
            self._steps.popleft()

    def pop(self) -> UndoStep:
        return self._steps.pop()

    def clear(self) -> None:
        self._steps.clear()

    def _bytes(self) -> int:
        # Besides its table, a data set holds its points and their subsets: about as much again.
        datasets = {step.snapshot.scene.data for step in self._steps}
        return sum(3 * (data.table.nbytes + data.y.nbytes) for data in datasets)
