"""Recovery files: one for each open window, which locks it."""

from dataclasses import asdict, dataclass, fields, replace
from datetime import datetime
from pathlib import Path
from typing import Any

from PySide6.QtCore import QLockFile

from engine.errors import InputError
from engine.files import scene_file
from engine.snapshot import Snapshot
from gui.files.origins import stamp_of
from gui.preferences import user_folder

_MOST_WINDOWS = 50
_PREFIX = "recovery."


@dataclass(frozen=True)
class Circumstances:
    """What the window knew of the work. It is stored among the view's options: in a second file,
    a crash could pair one scene with another's path."""

    path: str = ""
    stamp: str = ""
    unsaved: bool = True
    own_points: bool = True
    precious: bool = True
    playing: bool = False


class Slot:
    def __init__(self, folder: Path, number: int) -> None:
        self.path = folder / f"window-{number}{scene_file.SUFFIX}"
        self.lock = QLockFile(str(self.path.with_suffix(".lock")))
        self.lock.setStaleLockTime(0)  # only a lock whose process is gone is stale

    def write(self, snapshot: Snapshot, known: Circumstances) -> None:
        extra = {_PREFIX + name: value for name, value in asdict(known).items()}
        view = replace(snapshot.view, options={**snapshot.view.options, **extra})
        scene_file.save(replace(snapshot, view=view), self.path)

    def read(self) -> tuple[Snapshot, Circumstances]:
        snapshot = scene_file.load(self.path)
        options = dict(snapshot.view.options)
        stored = {each: options.pop(_PREFIX + each.name, None) for each in fields(Circumstances)}
        sound: dict[str, Any] = {
            each.name: value for each, value in stored.items() if type(value) is each.type
        }
        view = replace(snapshot.view, options=options)
        return replace(snapshot, view=view), Circumstances(**sound)

    def set_aside(self) -> Path:
        """Give the file a name that nothing will write to."""
        name = f"damaged {datetime.now():%Y-%m-%d %H.%M.%S} {self.path.name}"
        try:
            return self.path.rename(self.path.with_name(name))
        except OSError as error:
            raise InputError(f"“{self.path}” can be neither read nor renamed.") from error


def claim() -> list[Slot]:
    """Lock the files that closed windows have left, the newest first, or else an empty slot."""
    folder = user_folder() / "recovery"
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"The folder “{folder}” cannot be made.") from error
    slots = [Slot(folder, number) for number in range(1, _MOST_WINDOWS + 1)]
    if left := [slot for slot in slots if stamp_of(slot.path) and slot.lock.tryLock(0)]:
        return sorted(left, key=lambda slot: stamp_of(slot.path), reverse=True)
    if empty := next((slot for slot in slots if slot.lock.tryLock(0)), None):
        return [empty]
    raise InputError(f"Nothing can be written in “{folder}”.")
