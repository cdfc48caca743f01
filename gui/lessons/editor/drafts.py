"""What the editor works out for each slide: its states, its findings and its small picture."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from msgspec import structs
from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QImage

from engine.base.errors import InputError
from engine.base.work import Work
from engine.lessons.checking import Finding, check_slide
from engine.lessons.field_errors import FieldError
from engine.lessons.format import Change, Slide
from engine.lessons.preparation import PreparedSlide, check_fields, prepare_slide
from gui.lessons.deck import Deck
from gui.lessons.editor.thumbnails import PictureMaker
from gui.lessons.name_check import check_slide_names
from gui.state.app_state import AppState
from gui.state.jobs import Job

_AFTER_TYPING_MS = 350


@dataclass(eq=False)
class Draft:
    """With a `fault`, the deck would not open, and `prepared` leaves out the faulty parts."""

    slide: Slide
    prepared: PreparedSlide
    fault: Finding | None = None
    findings: list[Finding] | None = None
    pictures: list[QImage] | None = None


class Drafts(QObject):
    """Works through the deck in the background, from the chosen slide outwards."""

    progressed = Signal()

    def __init__(self, app: AppState, deck: Deck, parent: QObject) -> None:
        super().__init__(parent)
        self._app, self.deck = app, deck
        self._known: dict[int, Draft] = {}  # by the id of the slide, which the draft keeps alive
        self._maker: PictureMaker | None = None
        self._job = Job(self)
        self._timer = QTimer(self, interval=_AFTER_TYPING_MS, singleShot=True)
        self._timer.timeout.connect(self._start)

    def of(self, slide: Slide) -> Draft | None:
        return self._known.get(id(slide))

    def findings(self, slide: Slide) -> list[Finding]:
        draft = self.of(slide)
        return [draft.fault] if draft and draft.fault else (draft and draft.findings) or []

    def update_soon(self) -> None:
        self._job.cancel()
        self._timer.start()

    def stop(self) -> None:
        self._timer.stop()
        self._job.cancel()

    def settle(self) -> None:
        self._start()
        self._job.wait()

    def forget_pictures(self) -> None:
        if self._maker is not None:
            self._maker.deleteLater()
        self._maker = None
        for draft in self._known.values():
            draft.pictures = None
        if self._known:
            self.update_soon()

    def drafting(self, slide: Slide) -> Work[Draft]:
        """A slide that differs from a known one only in its words is not trained again."""
        if draft := self.of(slide):
            return draft
        alike = next((d for d in self._sound() if _training(d.slide) == _training(slide)), None)
        try:
            prepared = (
                replace(alike.prepared, slide=slide) if alike else (yield from prepare_slide(slide))
            )
            yield from check_fields(prepared)
            check_slide_names(prepared)
            draft = Draft(slide, prepared, pictures=alike.pictures if alike else None)
        except InputError as error:
            where = (error.path, error.cause) if isinstance(error, FieldError) else ("", str(error))
            draft = Draft(slide, (yield from _sound_part(slide)), Finding(0, slide.title, *where))
        self._known[id(slide)] = draft
        return draft

    def _sound(self) -> Iterator[Draft]:
        return (draft for draft in reversed(self._known.values()) if draft.fault is None)

    def _start(self) -> None:
        self._timer.stop()
        self._job.start(self._completing())

    def _completing(self) -> Work[None]:
        slides, chosen = self.deck.lesson.slides, self.deck.index
        for index in sorted(range(len(slides)), key=lambda index: abs(index - chosen)):
            draft = yield from self.drafting(slides[index])
            if draft.findings is None or draft.pictures is None:
                draft.findings = [] if draft.fault else (yield from check_slide(draft.prepared))
                yield
                if draft.pictures is None:
                    self._maker = self._maker or PictureMaker(self._app, self)
                    draft.pictures = self._maker.pictures(draft.prepared)
                self.progressed.emit()
                yield
        self._known = {id(slide): self._known[id(slide)] for slide in slides}


def _training(slide: Slide) -> tuple[object, ...]:
    """All that decides a slide's states and its picture."""
    builds = [structs.replace(build, text="") for build in slide.builds]
    solution = slide.task.solution if slide.task else None
    return slide.layout, slide.scene, builds, solution, slide.reveal, slide.ink, slide.image


def _sound_part(slide: Slide) -> Work[PreparedSlide]:
    """Its words and its scene, or else its words alone."""
    with suppress(InputError):
        plain = Slide(slide.title, slide.text, layout=slide.layout, scene=slide.scene)
        return (yield from prepare_slide(plain))
    return (yield from prepare_slide(Slide(slide.title, slide.text, scene=Change(example="empty"))))
