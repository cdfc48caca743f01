"""The files under “Unsaved work”: scenes and decks that were replaced before they were saved."""

import re
from contextlib import suppress
from datetime import datetime
from itertools import count
from pathlib import Path

from engine.files import scene_file
from engine.files.atomic import rename
from engine.training.snapshot import Snapshot
from gui.state.preferences import user_folder
from gui.storage.stamps import stamp_of

MOST = 10  # of each suffix


def file_name(title: str, suffix: str = scene_file.SUFFIX) -> str:
    """A title as a file name that is valid on any system."""
    return (re.sub(r"[^\w,()+-]+", " ", title)[:50].strip() or "Untitled") + suffix


class UnsavedBackups:
    def __init__(self) -> None:
        self.folder = user_folder() / "unsaved"
        self._reserved: set[Path] = set()

    def files(self, suffix: str = "") -> list[Path]:
        """The newest first."""
        found = self.folder.glob(f"[!.]*{suffix}")
        return sorted(found, key=lambda path: (stamp_of(path), path), reverse=True)

    def reserve(self, title: str, suffix: str = scene_file.SUFFIX) -> Path:
        """A path for a new backup."""
        now = f"{datetime.now():%Y-%m-%d %H.%M.%S}"
        numbers = (f" ({number})" if number > 1 else "" for number in count(1))
        paths = (self.folder / f"{now}{each} {file_name(title, suffix)}" for each in numbers)
        path = next(each for each in paths if each not in self._reserved and not stamp_of(each))
        self._reserved.add(path)
        return path

    def save(self, snapshot: Snapshot, path: Path) -> None:
        with suppress(OSError):  # the save then fails, and names the cause
            self.folder.mkdir(parents=True, exist_ok=True)
        scene_file.save(snapshot, path)
        self._prune(path.suffix)

    def move_in(self, path: Path, title: str) -> Path:
        """Rename a file into the folder, which needs no free space. Raises OSError."""
        self.folder.mkdir(parents=True, exist_ok=True)
        path.touch()  # so that it is not pruned as the oldest
        moved = rename(path, self.reserve(title, path.suffix))
        self._prune(path.suffix)
        return moved

    def _prune(self, suffix: str) -> None:
        for oldest in self.files(suffix)[MOST:]:
            discard(oldest)


def discard(path: Path) -> None:
    with suppress(OSError):
        path.unlink()
