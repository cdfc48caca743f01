"""Unsaved work that something else has replaced. Undo brings it back only until the app quits."""

import re
from contextlib import suppress
from datetime import datetime
from itertools import count
from pathlib import Path

from engine.files import scene_file
from engine.snapshot import Snapshot
from gui.files.origins import stamp_of
from gui.preferences import user_folder

MOST = 10


def file_name(title: str) -> str:
    """A scene's title as the name of a file, on any system."""
    return (re.sub(r"[^\w,()+-]+", " ", title)[:50].strip() or "Untitled") + scene_file.SUFFIX


class Shelf:
    def __init__(self) -> None:
        self.folder = user_folder() / "unsaved"
        self._promised: set[Path] = set()

    def files(self) -> list[Path]:
        """The newest first."""
        found = {path: stamp_of(path) for path in self.folder.glob(f"*{scene_file.SUFFIX}")}
        return sorted(found, key=lambda path: (found[path], path), reverse=True)

    def place_for(self, title: str) -> Path:
        now = f"{datetime.now():%Y-%m-%d %H.%M.%S}"
        marks = (f" ({number})" * (number > 1) for number in count(1))
        places = (self.folder / f"{now}{mark} {file_name(title)}" for mark in marks)
        place = next(each for each in places if each not in self._promised and not stamp_of(each))
        self._promised.add(place)
        return place

    def put(self, snapshot: Snapshot, place: Path) -> None:
        with suppress(OSError):  # saving names the cause
            self.folder.mkdir(parents=True, exist_ok=True)
        scene_file.save(snapshot, place)
        for oldest in self.files()[MOST:]:
            discard(oldest)


def discard(path: Path) -> None:
    with suppress(OSError):
        path.unlink()
