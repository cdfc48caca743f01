"""The lecturer's deck. A copy in the user's folder follows every change, to outlast a quit."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QObject, QTimer, Signal

from engine.errors import InputError
from engine.files import scene_file
from engine.lessons import lesson_file
from engine.lessons.format import FORMAT, MOST_SLIDES, VERSION, Change, Lesson, Slide
from engine.snapshot import Snapshot
from gui.links import Links
from gui.preferences import prefer, store, user_folder

_EMPTY = Lesson(FORMAT, VERSION, "My deck")
_UNSAVED, _FILE = "deck-unsaved", "deck-file"
_PAUSE_MS = 400  # in typing


def slide_of(snapshot: Snapshot, title: str, panels: Sequence[str], links: Links) -> Slide:
    """With the Explain tool in hand, the slide keeps it and the place that it explains."""
    scene = Change(snapshot=scene_file.encode(snapshot).decode(), tool="place")
    if links.tool == "explain":
        place = None if links.probe is None else links.probe.place
        scene = replace(
            scene, tool=links.tool, probe=None if place is None else tuple(place.tolist())
        )
    controls = (*snapshot.scene.kind.main[:2], "player")
    return Slide(title, panels=tuple(panels), controls=controls, scene=scene)


class Deck(QObject):
    failed = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._draft = user_folder() / "deck.blesson"
        self.lesson, self.trouble = _EMPTY, ""
        self.file = str(store().value(_FILE, ""))
        self.unsaved = str(store().value(_UNSAVED, "")) == "yes"
        self._writing = QTimer(self, interval=_PAUSE_MS, singleShot=True)
        self._writing.timeout.connect(self._keep)
        if self._draft.exists():
            try:
                self.lesson = lesson_file.load(self._draft)
            except InputError as error:
                aside = self._draft.with_name("damaged-deck.blesson")
                self.trouble = f"Your last deck cannot be opened, and is kept as {aside}. {error}"
                with suppress(OSError):
                    self._draft.replace(aside)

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

    def reword(self, index: int, title: str, notes: str) -> None:
        slides = list(self.lesson.slides)
        slides[index] = replace(slides[index], title=title.strip() or "Untitled", notes=notes)
        self._change(replace(self.lesson, slides=tuple(slides)))

    def rename(self, title: str) -> None:
        self._change(replace(self.lesson, title=title.strip() or _EMPTY.title))

    def save(self, path: Path) -> None:
        lesson_file.save(self.lesson, path)
        self._take(self.lesson, str(path))

    def open(self, path: Path) -> None:
        lesson = lesson_file.load(path)
        if not lesson.is_deck:
            raise InputError("Its slides build on one another, so edit it in a text editor.")
        self._take(lesson, str(path))

    def clear(self) -> None:
        self._take(_EMPTY, "")

    def flush(self) -> None:
        if self._writing.isActive():
            self._keep()

    def _take(self, lesson: Lesson, file: str) -> None:
        self.lesson, self.file, self.unsaved = lesson, file, False
        self._keep()

    def _arrange(self, slides: Sequence[Slide]) -> None:
        self._change(replace(self.lesson, slides=tuple(slides)))
        self._keep()

    def _change(self, lesson: Lesson) -> None:
        self.lesson, self.unsaved = lesson, True
        self._writing.start()

    def _keep(self) -> None:
        self._writing.stop()
        try:
            self._draft.parent.mkdir(parents=True, exist_ok=True)
            lesson_file.save(self.lesson, self._draft)
        except (InputError, OSError) as error:
            self.failed.emit(f"Save this deck before you quit: no copy can be kept. {error}")
        prefer(_FILE, self.file)
        prefer(_UNSAVED, "yes" if self.unsaved else "no")
