"""Keeps the deck's chosen slide in the document, and records what the author does to it."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from PySide6.QtCore import QObject, Signal

from engine.base.errors import InputError
from engine.base.work import complete
from engine.files import scene_file
from engine.lessons.changes import apply
from engine.lessons.format import Build, Change, Slide
from engine.lessons.preparation import PreparedSlide
from engine.lessons.recording import build_between
from engine.lessons.state import LessonState
from gui.lessons.deck import Deck
from gui.lessons.editor.drafts import Draft, Drafts
from gui.lessons.editor.preview import PreviewLesson, PreviewState
from gui.lessons.editor.slide_edits import (
    FieldPath,
    slide_of,
    with_picture,
    with_value,
    without_private_notes,
    without_slide_options,
)
from gui.lessons.progress_job import ProgressJob
from gui.lessons.window_state import shown_state
from gui.state.app_state import AppState
from gui.state.wall import ENLARGED_OPTION, WALL_PANEL

_BLOCKING = 0.3  # seconds that preparing a slide may block the GUI thread


@dataclass(frozen=True)
class Recording:
    """`keep` is given the states before and after, and raises InputError to go on recording."""

    request: str
    keep: Callable[[LessonState, LessonState], object]
    before: LessonState


def state_of(app: AppState) -> LessonState:
    """What the window shows, once training has caught up."""
    app.player.settle()
    return shown_state(app)


class LiveSlide(QObject):
    """While it is `active`, the user's own work is set aside, as during a lesson."""

    view_changed = Signal()  # the window needs another view
    shown = Signal()  # another slide, or an edit of this one
    turned = Signal()  # to another build, or to the answer
    refused = Signal(str)

    def __init__(self, app: AppState, deck: Deck, parent: QObject) -> None:
        super().__init__(parent)
        self.app, self.deck = app, deck
        self.preview = PreviewState(app, self)
        self.drafts = Drafts(app, deck, self)
        self.active = False
        self.opened: PreviewLesson | None = None
        self.draft: Draft | None = None
        self.recording: Recording | None = None
        self._as_opened: tuple[object, ...] = ()
        self._own = ("", 0, False)  # the user's tool and class, and whether it was playing
        self.preparing = ProgressJob(self, app, lambda: "Preparing the slide")
        deck.changed.connect(self._follow)
        app.document.returned.connect(self._end)

    @property
    def slide(self) -> Slide:
        assert self.deck.slide is not None
        return self.deck.slide

    @property
    def prepared(self) -> PreparedSlide:
        assert self.draft is not None
        return self.draft.prepared

    @property
    def picture_changed(self) -> bool:
        """Whether the slide is at its opening, and its picture is no longer the stored one."""
        opened = self.opened
        if opened is None or opened.built or opened.answered or opened.revealed:
            return False
        return (
            not self.preparing.busy
            and opened.slide.shows_scene
            and self._picture() != self._as_opened
        )

    def nearby(self) -> Slide:
        """The latest slide with a picture up to the chosen one, or else the user's own work."""
        earlier = reversed(self.deck.lesson.slides[: self.deck.index + 1])
        return next((slide for slide in earlier if slide.shows_scene), None) or slide_of(
            self.own_state(), []
        )

    def own_state(self) -> LessonState:
        own = Change(snapshot=scene_file.encode(self.app.document.own_work()).decode())
        return complete(apply(own, None))

    def start(self) -> None:
        if not self.active:
            app, self.active = self.app, True
            self._own = app.selection.tool, app.selection.label, app.player.playing
            app.player.pause()
            app.document.set_aside()
            self._follow()
            if self.opened is None:
                self.view_changed.emit()

    def stop(self) -> None:
        if self.active:
            self.app.player.pause()
            self.app.document.bring_back()
            if self._own[2]:
                self.app.player.play()

    def put(self, slide: Slide, typing_in: object = None) -> None:
        try:
            self.deck.put(slide, typing_in)
        except InputError as error:
            self.refused.emit(str(error))

    def set(self, path: FieldPath, value: object, typing: bool = False) -> None:
        self.put(with_value(self.slide, path, value), path if typing else None)

    def look_at(self, built: int, answered: bool = False) -> None:
        """Show the slide after this many builds, unless it is there already."""
        if opened := self.opened:
            built = min(built, len(opened.slide.builds))
            answered = answered and opened.slide.has_answer
            if (built, answered) != (opened.built, opened.answered):
                opened.go_to(opened.index, answered, built)

    def update_picture(self) -> None:
        self._keep_picture(self.prepared.opening, state_of(self.app))

    def change_picture(self) -> None:
        request = "Set up this slide's picture: any points, model, step or view."
        self.record(
            request, self._keep_picture, None if self.picture_changed else self.prepared.opening
        )

    def record_build(
        self,
        request: str,
        start: LessonState,
        keep: Callable[[Build], object],
        played: bool = False,
    ) -> None:
        def finish(before: LessonState, after: LessonState) -> None:
            keep(self.build_between(before, after, played))

        self.record(request, finish, start)

    def build_between(self, before: LessonState, after: LessonState, played: bool = False) -> Build:
        """Raises InputError if nothing was done. The tabs of the main view do not count."""

        def plain(state: LessonState) -> LessonState:
            options = {k: v for k, v in state.view.options.items() if not k.startswith("panels.")}
            return replace(state, view=replace(state.view, options=options))

        build = complete(build_between(plain(before), plain(after), played))
        if build == Build():
            raise InputError("Nothing has changed yet.")
        return build

    def record(
        self,
        request: str,
        keep: Callable[[LessonState, LessonState], object],
        start: LessonState | None,
    ) -> None:
        """Give the author the main view, at `start` or else at what is on screen."""
        opened, document = self.opened, self.app.document
        assert opened is not None
        start = without_slide_options(start or state_of(self.app), self.slide)
        opened.playback.stop()
        opened.off_script = True
        self.app.player.pause()
        document.visit(start.snapshot())
        self.app.selection.choose_node(start.node)
        if self.slide.layout == "wall":
            document.set_option(ENLARGED_OPTION, WALL_PANEL)
        before = replace(state_of(self.app), tool=start.tool)
        self.recording, document.keeps_visit = Recording(request, keep, before), True
        self.view_changed.emit()

    def end_recording(self, keep: bool) -> None:
        recording = self.recording
        assert recording is not None
        try:
            if keep:
                recording.keep(recording.before, state_of(self.app))
        except InputError as error:
            self.app.notify(str(error))
            return
        if self.recording is not None:
            self._reopen()

    def _keep_picture(self, before: LessonState, after: LessonState) -> None:
        self.put(with_picture(self.slide, after, before.run_state.scene))

    def _follow(self) -> None:
        if not self.active:
            return
        self.drafts.update_soon()
        if self.deck.slide is not None:
            self.preparing.start(self.drafts.drafting(self.deck.slide), self._show, _BLOCKING)
        elif self.opened is not None:
            self._close_slide()
            self.view_changed.emit()

    def _show(self, draft: Draft) -> None:
        earlier, self.draft, deck = self.draft, draft, self.deck
        first = self.opened is None
        if self.opened is None:
            self.opened = PreviewLesson(self.preview, deck.lesson, draft.prepared)
            self.opened.slide_wanted.connect(deck.select)
            self.opened.slide_changed.connect(self.turned)
            self.opened.changed.connect(self.turned)
            self.opened.picture_wanted.connect(self.change_picture)
        same_place = self.opened.index == deck.index and not self.recording
        self.opened.load(deck.lesson, deck.index, draft.prepared)
        if same_place and earlier and _staging(earlier.prepared) == _staging(draft.prepared):
            if without_private_notes(earlier.slide) != without_private_notes(draft.slide):
                self.opened.show_edit_soon() if deck.typing else self.opened.show_edit()
        else:
            self._reopen()
        if first:
            self.view_changed.emit()
        self.shown.emit()

    def _reopen(self) -> None:
        assert self.opened is not None
        recording, self.recording = self.recording, None
        self.app.document.keeps_visit = False
        self.opened.restore_opening()
        self._as_opened = self._picture()
        self.turned.emit()
        if recording:
            self.view_changed.emit()

    def _picture(self) -> tuple[object, ...]:
        document, selection = self.app.document, self.app.selection
        state = LessonState(document.run_state, document.view)
        view = without_slide_options(state, self.prepared.slide).view
        frame, probe = document.run_state.frame, selection.probe
        wall = [(run.title, run.run_state.scene.design) for run in document.wall.members]
        place = None if probe is None or probe.place is None else probe.place.tolist()
        return document.scene, frame.step, frame.solved, view, wall, place, selection.node

    def _close_slide(self) -> None:
        self.preparing.cancel()
        if self.opened is not None:
            self.opened.end()
        self.opened = self.draft = self.recording = None
        self.app.document.keeps_visit = False

    def _end(self) -> None:
        if self.active:
            self.active = False
            self.drafts.stop()
            self._close_slide()
            self.app.player.pause()
            self.app.selection.forget()
            self.view_changed.emit()
            self.app.selection.take_tool(self._own[0])
            self.app.selection.take_class(self._own[1])


def _staging(prepared: PreparedSlide) -> tuple[object, ...]:
    """What cannot change without the slide being set up again."""
    return prepared.opening, prepared.slide.layout, prepared.slide.hide
