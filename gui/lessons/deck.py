"""The lecturer's deck: its slides, its file and its autosaved copy."""

import json
from collections.abc import Callable, Sequence
from dataclasses import asdict
from functools import partial
from pathlib import Path

import msgspec
from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from engine.base.errors import InputError
from engine.files import scene_file
from engine.lessons import lesson_file
from engine.lessons.format import FORMAT, MOST_SLIDES, SUFFIX, VERSION, Change, Lesson, Slide
from engine.training.snapshot import Snapshot
from gui.state.app_state import AppState
from gui.state.preferences import store, user_folder
from gui.state.selection import Selection
from gui.storage.autosave import Autosave, Recovered
from gui.storage.backups import discard
from gui.storage.io_queue import Failed
from gui.storage.recovery_files import RecoveryInfo, recovery_paths
from gui.storage.stamps import CONFLICT, changed_elsewhere, stamp_of

_EMPTY = Lesson(FORMAT, VERSION, "My deck")
_INFO = "# recovery: "  # starts the first line of an autosaved copy, before a RecoveryInfo as JSON
_AFTER_TYPING_MS = 400
_PROGRESS_DELAY = 0.3  # seconds


def slide_of(snapshot: Snapshot, title: str, panels: Sequence[str], selection: Selection) -> Slide:
    """If the Explain tool is selected, the slide stores it and the place that it explains."""
    scene = Change(snapshot=scene_file.encode(snapshot).decode(), tool="place")
    if selection.tool == "explain":
        place = None if selection.probe is None else selection.probe.place
        scene = replace(
            scene, tool=selection.tool, probe=None if place is None else tuple(place.tolist())
        )
    controls = (*snapshot.scene.kind.main[:2], "player")
    return Slide(title, panels=tuple(panels), controls=controls, scene=scene)


class Deck(Autosave[Lesson]):
    noun = "deck"
    replaced = Signal()  # by another deck, or an empty one

    def __init__(self, app: AppState, parent: QWidget) -> None:
        super().__init__(app, parent)
        self.lesson = _EMPTY
        self.file: Path | None = None
        self._stamp, self._edited = "", False
        self._backup: Path | None = None  # the file under “Unsaved work” that it came from
        self.restore([user_folder() / f"deck{SUFFIX}", *recovery_paths("deck", SUFFIX)])

    @property
    def unsaved(self) -> bool:
        return self._edited or self.file is None or stamp_of(self.file) != self._stamp

    @property
    def worth_keeping(self) -> bool:
        return self.unsaved and bool(self.lesson.slides)

    @property
    def changed_elsewhere(self) -> bool:
        return self.file is not None and changed_elsewhere(self.file, self._stamp)

    def insert(self, index: int, slide: Slide) -> None:
        slides = self.lesson.slides
        if len(slides) >= MOST_SLIDES:
            raise InputError(f"A deck holds at most {MOST_SLIDES} slides.")
        self._arrange((*slides[:index], slide, *slides[index:]))

    def remove(self, index: int) -> Slide:
        slides = self.lesson.slides
        self._arrange(slides[:index] + slides[index + 1 :])
        return slides[index]

    def move(self, index: int, to: int) -> None:
        slides = list(self.lesson.slides)
        slides.insert(to, slides.pop(index))
        self._arrange(slides)

    def edit_slide(self, index: int, title: str, notes: str) -> None:
        slides = list(self.lesson.slides)
        slides[index] = replace(slides[index], title=title.strip() or "Untitled", notes=notes)
        self._change(replace(self.lesson, slides=tuple(slides)))

    def rename(self, title: str) -> None:
        self._change(replace(self.lesson, title=title.strip() or _EMPTY.title))

    def save(self, path: Path) -> None:
        if self.file and self.changed_elsewhere and path.resolve() == self.file.resolve():
            raise InputError(f"{CONFLICT.format(path.name)} Choose another name.")
        lesson_file.save(self.lesson, path)
        if self._backup is not None:
            discard(self._backup)
        self._set_file(path, stamp_of(path))

    def open(self, path: Path, failed: Failed, backup: bool = False) -> None:
        """A `backup` is the app's own copy of an unsaved deck, which `save` deletes."""
        stamp = stamp_of(path)

        def done(lesson: Lesson) -> None:
            if not lesson.is_deck:
                failed("Its slides build on one another, so edit it in a text editor.")
                return
            self._replace(lesson, None if backup else path, stamp)
            self._backup = path if backup else None

        read = partial(lesson_file.load, path)
        self.loader.load(f"Opening “{path.name}”…", read, done, failed, _PROGRESS_DELAY)

    def clear(self) -> None:
        self._replace(_EMPTY, None, "")

    def _replace(self, lesson: Lesson, file: Path | None, stamp: str) -> None:
        self.lesson = lesson
        self._set_file(file, stamp)
        self.replaced.emit()

    def _set_file(self, file: Path | None, stamp: str) -> None:
        self.file, self._stamp, self._edited = file, stamp, False
        self._backup, self.report = None, ""
        self.schedule(0)

    def _arrange(self, slides: Sequence[Slide]) -> None:
        self._change(replace(self.lesson, slides=tuple(slides)), delay_ms=0)

    def _change(self, lesson: Lesson, delay_ms: int = _AFTER_TYPING_MS) -> None:
        self.lesson, self._edited = lesson, True
        self.schedule(delay_ms)

    def _read(self, path: Path) -> Recovered[Lesson]:
        lesson = lesson_file.load(path)
        with path.open(encoding="utf-8-sig") as file:
            first = file.readline()
        try:
            info = RecoveryInfo.of(msgspec.json.decode(first.removeprefix(_INFO), type=dict))
        except msgspec.MsgspecError:
            info = _info_in_preferences(path)
        return Recovered(lesson, lesson.title, info)

    def _open(self, recovered: Recovered[Lesson]) -> None:
        self.lesson, info = recovered.work, recovered.info
        self.file = Path(info.path) if info.path else None
        self._stamp, self._edited = info.stamp, info.unsaved

    def _writer(self) -> Callable[[Path], None]:
        if self.lesson == _EMPTY:
            return discard
        file = str(self.file or "")
        info = RecoveryInfo(file, self._stamp, self._edited, precious=self.worth_keeping)
        preamble = f"{_INFO}{json.dumps(asdict(info))}\n"
        return partial(lesson_file.save, self.lesson, preamble=preamble)


def _info_in_preferences(copy: Path) -> RecoveryInfo:
    """Version 0.1 kept the deck's file name in the preferences, and no stamp."""
    file, unsaved = str(store().value("deck-file", "")), store().value("deck-unsaved") != "no"
    stamp = stamp_of(Path(file))
    known_to_match = not unsaved and stamp <= stamp_of(copy)
    return RecoveryInfo(file, stamp if known_to_match else "", unsaved)
