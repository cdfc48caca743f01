"""The wall as the document holds it: a live run for each member, following the present scene."""

from collections.abc import Sequence

from PySide6.QtCore import QObject, QTimer, Signal

from engine.base.work import Work
from engine.training.run import RunState, can_learn
from engine.training.scene import Scene
from engine.training.snapshot import Snapshot, WallMember
from engine.training.wall import MOST_MEMBERS, TrainedMember, following, in_step, refitted, resuming
from gui.state.jobs import Job
from gui.state.live_run import LiveRun

WALL_PANEL = "wall"
ENLARGED_OPTION = "panels.enlarged"
_REST_MS = 400


class MemberRun(LiveRun):
    """A member that was trained to its end stays so through every edit."""

    wait_share = 1 / MOST_MEMBERS

    def __init__(self, member: WallMember, parent: QObject) -> None:
        scene = member.snapshot.scene
        self._resting = QTimer(interval=_REST_MS, singleShot=True)
        super().__init__(Snapshot(scene.with_data(scene.data.cleared())), parent)
        self._resting.setParent(self)
        self._resting.timeout.connect(self._judge_now)
        self.title, self._finishing = "", False
        self._newest, self._following = scene, False  # the last edit, and whether it trains for one
        self.restore(member)

    @property
    def ends(self) -> bool:
        """Whether it is at the end of training, or will be when it has caught up."""
        state = self.run_state
        if self._training.busy or not can_learn(state.scene):
            return self._finishing
        return state.finished

    def settle(self) -> None:
        super().settle()
        self._judge_now()
        self._judging.wait()

    def restore(self, member: WallMember) -> None:
        self.title, self._finishing, self._following = member.title, member.finish, False
        self.train(member.snapshot.scene, resuming(member))

    def stored(self) -> WallMember:
        snapshot = Snapshot(self.run_state.scene) if self._training.busy else self.snapshot()
        return WallMember(snapshot, self.title, self.ends)

    def move_to(self, scene: Scene) -> None:
        """`scene` has this member's design. New features drop the title."""
        earlier = self.run_state.scene
        if scene.data.features != earlier.data.features:
            self.title = ""
        self._finishing, self._newest = self.ends, scene
        alike = scene.predicts_like(earlier) and len(scene.data.y) == len(earlier.data.y)
        if (
            self._training.busy
            and self._following
            and alike
            and scene.predicts_like(self.trained.scene)
        ):
            self.show(RunState(scene, self.trained.run, self.trained.frame))
        else:
            self._following = True
            self.train(scene, self._follow_newest())

    def _follow_newest(self) -> Work[RunState]:
        """Each training is completed and shown, or a slow model would stand still during a drag."""
        while True:
            scene = self._newest
            state = yield from following(self.trained, scene, self._finishing)
            if scene is self._newest:
                return state
            self.trained = state
            self.show(RunState(self._newest, state.run, state.frame))

    def _judge(self, run_state: RunState) -> None:
        """The wall shows no curves, so they are brought up to date only when nothing moves."""
        self._judging.cancel()
        self._resting.start()

    def _judge_now(self) -> None:
        if not self.run_state.provisional:
            self._judging.start(self.trained.run.catch_up(self.trained), at_once=0)


class Wall(QObject):
    """`choosing` is the search for the members of a new wall. Any change of members cancels it."""

    changed = Signal()  # other members, or the wall came into sight or left it
    stepped = Signal()  # a member shows another step or edit
    failed = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.members: list[MemberRun] = []
        self.choosing = Job(self)
        self.choosing.failed.connect(self.failed)
        self._viewers: set[int] = set()

    @property
    def in_sight(self) -> bool:
        return bool(self._viewers and self.members)

    def set_seen_by(self, viewer: QObject, seen: bool) -> None:
        self._viewers = self._viewers | {id(viewer)} if seen else self._viewers - {id(viewer)}
        self.changed.emit()

    def stored(self) -> tuple[WallMember, ...]:
        return tuple(run.stored() for run in self.members)

    def trained(self) -> tuple[TrainedMember, ...]:
        return tuple(TrainedMember(run.trained, run.title) for run in self.members)

    def restore(self, members: Sequence[WallMember], scene: Scene) -> None:
        """A run whose design stays is kept, so that its picture does not blink."""
        self.choosing.cancel()
        if not (members or self.members):
            return
        spare, runs = list(self.members), []
        for member in members:
            design = member.snapshot.scene.design
            if run := next((each for each in spare if each.run_state.scene.design == design), None):
                spare.remove(run)
                run.restore(member)
            else:
                run = MemberRun(member, self)
                run.changed.connect(self.stepped)
                run.failed.connect(self.failed)
            runs.append(run)
        self._keep(runs)
        self.follow(scene)

    def follow(self, scene: Scene) -> None:
        """Give the members the scene's points. One that cannot take on its task leaves."""
        for run in list(self.members):
            if in_step(run.run_state.scene, scene):
                continue
            if (own := refitted(run.run_state.scene, scene)) is None:
                self._keep([each for each in self.members if each is not run])
            else:
                run.move_to(own)

    def _keep(self, runs: list[MemberRun]) -> None:
        gone, self.members = set(self.members) - set(runs), runs
        self.changed.emit()
        for run in gone:
            run.retire()
