"""Recovery files. Each window locks one for its scene and one for its deck."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

from PySide6.QtCore import QLockFile

from engine.base.errors import InputError
from gui.state.preferences import user_folder
from gui.storage.stamps import stamp_of

_MOST_WINDOWS = 50


@dataclass(frozen=True)
class RecoveryInfo:
    """Stored inside the recovery file, so that a crash cannot pair it with other work.

    path, stamp  the user's own file, and its `stamp_of` when it was last read or written
    unsaved      whether the work differs from that file
    precious     whether the work deserves a backup if it is not the one that is restored
    own_points   for a scene, `Origin.own_points`
    playing      for a scene, whether it was playing
    """

    path: str = ""
    stamp: str = ""
    unsaved: bool = True
    own_points: bool = True
    precious: bool = True
    playing: bool = False

    @classmethod
    def of(cls, stored: Mapping[str, Any]) -> "RecoveryInfo":
        """A missing value, or one of the wrong type, takes its default."""
        valid = (each.name for each in fields(cls) if type(stored.get(each.name)) is each.type)
        return cls(**{name: stored[name] for name in valid})


class RecoveryFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.lock = QLockFile(str(path.with_suffix(".lock")))
        self.lock.setStaleLockTime(0)  # only a lock whose process is gone is stale


def recovery_folder() -> Path:
    return user_folder() / "recovery"


def recovery_paths(stem: str, suffix: str) -> list[Path]:
    folder = recovery_folder()
    return [folder / f"{stem}-{number}{suffix}" for number in range(1, _MOST_WINDOWS + 1)]


def claim(paths: Sequence[Path]) -> list[RecoveryFile]:
    """Lock the files that closed windows have left, the newest first, or else one unused path."""
    folder = recovery_folder()
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"The folder “{folder}” cannot be made.") from error
    files = [RecoveryFile(path) for path in paths]
    if left := [file for file in files if stamp_of(file.path) and file.lock.tryLock(0)]:
        return sorted(left, key=lambda file: stamp_of(file.path), reverse=True)
    for file in files:
        if not stamp_of(file.path) and file.lock.tryLock(0):
            return [file]
    raise InputError(f"Nothing can be written in “{folder}”.")
