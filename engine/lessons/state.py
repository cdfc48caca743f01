"""What a slide shows, and looking up its classes, points and nodes by name."""

from dataclasses import dataclass, field
from operator import attrgetter

from ..base.errors import InputError
from ..data.dataset import Dataset
from ..training.run import RunState
from ..training.snapshot import Position, Snapshot, View
from ..training.wall import TrainedMember


@dataclass(frozen=True, eq=False)
class LessonState:
    """`tool` None forbids editing the points. `node` is the id of the chosen tree node.

    `played_from` has the steps from which a build plays up to this state: the present run's, and
    then each wall member's.
    """

    run_state: RunState
    view: View = field(default_factory=View)
    pinned: RunState | None = None
    tool: str | None = None
    in_hand: int = 0
    probe: tuple[float, ...] | None = None
    node: int | None = None
    playing: bool = False
    wall: tuple[TrainedMember, ...] = ()
    played_from: tuple[int, ...] = ()

    def has_facts_of(self, other: "LessonState") -> bool:
        """Whether every expression has the same value in both."""
        parts = attrgetter("run_state", "pinned", "wall", "view.options", "probe", "node")
        return parts(self) == parts(other)

    def snapshot(self) -> Snapshot:
        now, kept = self.run_state, self.pinned
        pinned = Snapshot(kept.scene, Position.of(kept), run=kept.run) if kept else None
        wall = tuple(member.stored() for member in self.wall)
        return Snapshot(now.scene, Position.of(now), self.view, pinned, now.run, wall)


def point_index(data: Dataset, number: float) -> int:
    """Points count from 1, or from −1 for the last."""
    count = len(data.points)
    if abs(number) not in range(1, count + 1):
        raise InputError(f"There is no point {number:g} among {count}. The first is 1.")
    return int(number) - 1 if number > 0 else count + int(number)
