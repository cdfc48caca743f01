"""Scene files as the window reads them: resumed on the worker thread, with any recovery info."""

from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

from engine.files import scene_file
from engine.training.run import RunState
from engine.training.snapshot import Position, Snapshot
from gui.state.picture import with_bounds
from gui.storage.recovery_files import RecoveryInfo

_PREFIX = "recovery."  # of the view options that hold a RecoveryInfo


@dataclass(frozen=True, eq=False)
class _ResumedSnapshot(Snapshot):
    """Holds the result of `resume`, which for a large scene would block the GUI thread."""

    run_state: RunState = field(kw_only=True)

    @classmethod
    def of(cls, saved: Snapshot) -> Snapshot:
        run_state = saved.resume()
        _ = run_state.reading
        pinned = saved.pinned and cls.of(saved.pinned)
        position = saved.position or Position.of(run_state)  # without one it would begin again
        return cls(saved.scene, position, saved.view, pinned, wall=saved.wall, run_state=run_state)

    def resume(self) -> RunState:
        return self.run_state


def read_scene(path: Path) -> tuple[Snapshot, RecoveryInfo]:
    saved = scene_file.load(path)
    options = dict(saved.view.options)
    names = [name for name in options if name.startswith(_PREFIX)]
    info = RecoveryInfo.of({name.removeprefix(_PREFIX): options.pop(name) for name in names})
    view = with_bounds(replace(saved.view, options=options), saved.scene)
    return _ResumedSnapshot.of(replace(saved, view=view)), info


def write_recovery_copy(snapshot: Snapshot, info: RecoveryInfo, path: Path) -> None:
    extra = {_PREFIX + name: value for name, value in asdict(info).items()}
    view = replace(snapshot.view, options={**snapshot.view.options, **extra})
    scene_file.save(replace(snapshot, view=view), path)
