"""The lecturer's deck: its slides, their undo, its file and its autosaved copy."""

import json
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path

import msgspec
from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from engine.base.errors import InputError
from engine.base.work import complete
from engine.lessons import lesson_file
from engine.lessons.format import FORMAT, MOST_SLIDES, SUFFIX, VERSION, Lesson, Slide
from engine.lessons.recording import standalone_slides
from engine.training.ink import Ink
from gui.state.app_state import AppState
from gui.state.preferences import store, user_folder
from gui.storage.autosave import Autosave, Recovered
from gui.storage.backups import discard
from gui.storage.io_queue import Failed
from gui.storage.recovery_files import RecoveryInfo, recovery_paths
from gui.storage.stamps import CONFLICT, changed_elsewhere, stamp_of

_EMPTY = Lesson(FORMAT, VERSION, "My deck")
_INFO = "# recovery: "  # starts the first line of an autosaved copy, before a RecoveryInfo as JSON
_AFTER_TYPING_MS = 400
_MOST_UNDONE = 200
_PROGRESS_DELAY = 0.3  # seconds


@dataclass(frozen=True)
class _Version:
    """What undo restores: the deck, and the slide that was chosen."""

    lesson: Lesson
    index: int


class Deck(Autosave[Lesson]):
    noun = "deck"
    changed = Signal()  # the slides, the chosen one or the file

    def __init__(self, app: AppState, parent: QWidget) -> None:
        super().__init__(app, parent)
        self.lesson, self.index = _EMPTY, 0
        self.undoable: deque[_Version] = deque(maxlen=_MOST_UNDONE)
        self.redoable: deque[_Version] = deque()
        self._typing_in: object = None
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

    @property
    def slide(self) -> Slide | None:
        return self.lesson.slides[self.index] if self.lesson.slides else None

    @property
    def typing(self) -> bool:
        """Whether the latest change was a key in a field."""
        return self._typing_in is not None

    def is_file(self, path: Path) -> bool:
        return self.file is not None and path.resolve() == self.file.resolve()

    def select(self, index: int) -> None:
        if index != self.index and 0 <= index < len(self.lesson.slides):
            self.index, self._typing_in = index, None
            self.changed.emit()

    def insert(self, *added: Slide) -> None:
        """After the chosen slide. The last of them becomes the chosen one."""
        slides, at = self.lesson.slides, self.index + 1 if self.slide else 0
        if len(slides) + len(added) > MOST_SLIDES:
            raise InputError(f"A deck holds at most {MOST_SLIDES} slides.")
        self._arrange((*slides[:at], *added, *slides[at:]), at + len(added) - 1)

    def remove(self) -> None:
        slides, at = self.lesson.slides, self.index
        self._arrange(slides[:at] + slides[at + 1 :], max(min(at, len(slides) - 2), 0))

    def move(self, index: int, to: int) -> None:
        slides = list(self.lesson.slides)
        if to != index and 0 <= to < len(slides):
            slides.insert(to, slides.pop(index))
            self._arrange(slides, to)

    def put(self, slide: Slide, typing_in: object = None) -> None:
        """Replace the chosen slide. Edits in a row with one `typing_in` are undone together."""
        try:  # so that the file can always be read again
            msgspec.convert(msgspec.to_builtins(slide, builtin_types=(bytes,)), Slide)
        except msgspec.ValidationError as error:
            raise InputError(f"That is more than a slide can hold. {error}.") from error
        if slide != self.slide:
            slides = list(self.lesson.slides)
            slides[self.index] = slide
            self._change(replace(self.lesson, slides=tuple(slides)), self.index, typing_in)

    def set_ink(self, ink: Mapping[int, Ink]) -> None:
        """By the index of its slide."""
        slides = enumerate(self.lesson.slides)
        self._arrange([replace(s, ink=ink[n]) if n in ink else s for n, s in slides], self.index)

    def rename(self, title: str) -> None:
        self._change(replace(self.lesson, title=title.strip() or _EMPTY.title), self.index, "name")

    def undo(self) -> None:
        self._travel(self.undoable, self.redoable)

    def redo(self) -> None:
        self._travel(self.redoable, self.undoable)

    def save(self, path: Path) -> None:
        if self.is_file(path) and self.changed_elsewhere:
            raise InputError(f"{CONFLICT.format(path.name)} Choose another name.")
        lesson_file.save(self.lesson, path)
        if self._backup is not None:
            discard(self._backup)
        self._set_file(path, stamp_of(path))

    def open(self, path: Path, failed: Failed, backup: bool = False, copy: bool = False) -> None:
        """A `backup` is the app's own copy of an unsaved deck, which `save` deletes.

        A `copy` forgets its file. So does a lesson whose slides build on one another, as the
        editor gives each its own scene.
        """
        stamp = stamp_of(path)

        def done(lesson: Lesson, slides: tuple[Slide, ...]) -> None:
            own_file = lesson.is_deck and not (backup or copy)
            self._replace(replace(lesson, slides=slides), path if own_file else None, stamp)
            self._backup = path if backup else None

        self.read(path, done, failed)

    def read(
        self, path: Path, done: Callable[[Lesson, tuple[Slide, ...]], object], failed: Failed
    ) -> None:
        """Gives a file's lesson, and its slides made to stand alone."""

        def load() -> tuple[Lesson, tuple[Slide, ...]]:
            lesson = lesson_file.load(path)
            return lesson, complete(standalone_slides(lesson))

        text = f"Opening “{path.name}”…"
        self.loader.load(text, load, lambda read: done(*read), failed, _PROGRESS_DELAY)

    def clear(self) -> None:
        self._replace(_EMPTY, None, "")

    def _replace(self, lesson: Lesson, file: Path | None, stamp: str) -> None:
        self.lesson, self.index = lesson, 0
        self.undoable.clear()
        self.redoable.clear()
        self._set_file(file, stamp)

    def _set_file(self, file: Path | None, stamp: str) -> None:
        self.file, self._stamp, self._edited = file, stamp, False
        self._backup, self._typing_in, self.report = None, None, ""
        self.schedule(0)
        self.changed.emit()

    def _arrange(self, slides: Sequence[Slide], index: int) -> None:
        self._change(replace(self.lesson, slides=tuple(slides)), index)

    def _change(self, lesson: Lesson, index: int, typing_in: object = None) -> None:
        if typing_in is None or typing_in != self._typing_in:
            self.undoable.append(_Version(self.lesson, self.index))
        self.redoable.clear()
        self._show(_Version(replace(lesson, version=VERSION), index), typing_in)

    def _travel(self, source: deque[_Version], other: deque[_Version]) -> None:
        if source:
            other.append(_Version(self.lesson, self.index))
            self._show(source.pop())

    def _show(self, version: _Version, typing_in: object = None) -> None:
        self.lesson, self.index = version.lesson, version.index
        self._edited, self._typing_in = True, typing_in
        self.schedule(0 if typing_in is None else _AFTER_TYPING_MS)
        self.changed.emit()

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
        self.index = max(len(self.lesson.slides) - 1, 0)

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
