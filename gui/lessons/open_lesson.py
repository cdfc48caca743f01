"""The state of an open lesson: the current slide, and the answer to its question."""

from contextlib import suppress
from dataclasses import replace

from PySide6.QtCore import QObject, QTimer, Signal

from engine.base.errors import InputError
from engine.base.measures import Subject
from engine.base.notation import AS_WRITTEN, Notation
from engine.base.settings import Setting
from engine.base.work import Work
from engine.lessons.answers import Verdict, answer_text, judge_number, judge_task
from engine.lessons.changes import apply
from engine.lessons.format import Lesson, Slide
from engine.lessons.markup import Prose, read
from engine.lessons.preparation import PreparedSlide
from engine.lessons.state import LessonState
from engine.lessons.stops import Stop, following, preceding
from engine.training.ink import Ink
from engine.training.snapshot import Option, View
from gui.canvas.tools.pen import INK_TOOLS
from gui.lessons.auto_finish import AutoFinish
from gui.lessons.build_playback import BuildPlayback
from gui.lessons.live_numbers import LiveNumbers
from gui.lessons.progress import LessonProgress
from gui.lessons.slide_ink import SlideInk
from gui.lessons.slide_options import hiding_option, off_script_options, panel_options, shown_panels
from gui.lessons.window_state import select_as_in, shown_state
from gui.state.app_state import AppState
from gui.workspace.catalogue import TOOLS

_REFRESH_MS = 100
_BLOCKING = 0.1  # seconds that live numbers may block the GUI thread


class OpenLesson(QObject):
    """It outlives the LessonView, which is rebuilt for each theme."""

    slide_changed = Signal()  # another slide or build, or the same one as prepared
    changed = Signal()  # the answer, the hint or a live number
    off_script_changed = Signal()
    ended = Signal()

    browsable = True  # whether the clicker, the overview and handouts may show its answers

    def __init__(
        self,
        app: AppState,
        lesson: Lesson,
        slides: tuple[PreparedSlide, ...],
        progress: LessonProgress,
        built_in: bool,
    ) -> None:
        super().__init__(app)
        self.app, self.lesson, self.slides, self.progress = app, lesson, slides, progress
        self.built_in = built_in
        self.index = 0
        self.built = 0  # how many of the slide's builds have been taken
        self.answered = False
        self.earned = False  # answered by the learner, not shown
        self.hint = ""
        self.tried: list[int] = []  # the options that were chosen
        self.typed = ""
        self.notes_presented = False
        self._hint_requested = False
        self._last_trained = slides[0].opening
        self.revealed = False  # whether the clicker has revealed a hidden model or panel
        self.off_script = False
        self.playback = BuildPlayback(app, self)
        self._auto_finish = AutoFinish(app, self)
        self._ink = SlideInk(app.document)
        self._numbers = LiveNumbers(app, self._last_trained, slides[0].before, self)
        self.computing = self._numbers.job
        self.computing.reported.connect(self.changed)
        self._refresh_timer = QTimer(self, interval=_REFRESH_MS, singleShot=True)
        self._refresh_timer.timeout.connect(self.refresh)
        document = app.document
        for signal in (document.changed, document.view_changed, app.selection.pointed_changed):
            signal.connect(self._refresh_soon)
        document.wall.stepped.connect(self._refresh_soon)
        app.theme_changed.connect(self._place_panels)

    @property
    def prepared(self) -> PreparedSlide:
        return self.slides[self.index]

    @property
    def slide(self) -> Slide:
        return self.prepared.slide

    @property
    def notation(self) -> Notation:
        """A teacher's own formulas stay as they were typed."""
        return self.app.theme.notation if self.built_in else AS_WRITTEN

    @property
    def notes(self) -> str:
        """The notes to show. Presentation mode hides them until they are switched on."""
        return self.slide.notes if self.notes_presented or not self.app.theme.presenting else ""

    @property
    def waiting(self) -> bool:
        """Whether the builds are done, and the slide still has something to reveal."""
        return self.slide.has_answer and not (self.answered or self.building)

    @property
    def building(self) -> bool:
        """Whether the slide has builds left."""
        return self.built < len(self.slide.builds)

    @property
    def stop(self) -> Stop:
        return Stop(self.index, self.built, self.answered, self.revealed)

    @property
    def editable(self) -> bool:
        """Whether the canvas takes clicks, which would otherwise spoil a question by accident."""
        offered = {"tools", "classes"} & set(self.slide.controls)
        return self._prepared_state().tool is not None or bool(offered)

    def facts(self) -> Subject:
        """The facts of the live state. They are frozen once a question is answered."""
        return self._numbers.facts

    def computed_facts(self) -> Subject:
        return self._numbers.computed

    def prose(self) -> Prose:
        """The slide's text, and what its builds have added. Those keep their own numbers."""
        slide, prepared = self.slide, self.prepared
        facts = prepared.before if slide.text_is_fixed(self.answered) else self.computed_facts()
        added = zip(slide.builds[: self.built], prepared.built_facts, strict=False)
        return sum((read(build.text, own) for build, own in added), read(slide.text, facts))

    def go_to(
        self, index: int, answered: bool = False, built: int = 0, revealed: bool = False
    ) -> None:
        """Show a slide as prepared, after so many builds. An answer comes after all of them."""
        self._open(Stop(index, built, answered, revealed))
        self.slide_changed.emit()

    def next_stop(self) -> Stop | None:
        """Where the clicker's next press leads; None at the end."""
        hides_more = not self.off_script and bool(self._hidden())
        return following(self.lesson.slides, self.stop, hides_more)

    def turn(self, direction: int) -> None:
        """Forward takes the builds, the answer and then the next slide. Back reverses that.

        From off script, back leads to the slide as it was left.
        """
        if direction < 0:
            stop = self.stop if self.off_script else preceding(self.lesson.slides, self.stop)
        else:
            stop = self.next_stop()
        if stop is None:
            return
        onward = direction > 0 and stop.slide == self.index
        if onward and stop.revealed:
            self._reveal()
            self.changed.emit()
        elif onward and stop.answered:
            if self.off_script:
                self.go_to(self.index, built=self.built)
            self.show_answer()
        else:
            self._open(stop)
            self.slide_changed.emit()
            if onward:
                self.playback.play_from(self._prepared_state().played_from)

    def new_ink(self) -> dict[int, Ink]:
        """The ink of each slide on which it differs from the file's, by index."""
        drawn = enumerate(map(self._ink.of, self.slides))
        return {index: ink for index, ink in drawn if ink != self.lesson.slides[index].ink}

    def go_off_script(self) -> None:
        """Leave the slide's scene on screen, with every control, until the next turn."""
        for name, value in off_script_options(self.prepared).items():
            self.app.document.set_option(name, value)
        self._auto_finish.stop()
        self._set_off_script(True)

    def restore(self) -> None:
        """Undo whatever was changed or drawn, and stay at the same build."""
        self._ink.forget(self.prepared)
        self.app.selection.take_tool(TOOLS[0].name)
        self.go_to(self.index, self.answered, self.built, self.revealed)

    def choose(self, option: int) -> None:
        assert self.slide.choice is not None
        chosen = self.slide.choice.options[option]
        self.tried.append(option)
        self._apply_verdict(
            Verdict(chosen.right, chosen.hint or "Not that one. Look at the picture again.")
        )

    def submit(self, typed: str) -> None:
        assert self.slide.number is not None
        self.typed = typed
        self._apply_verdict(judge_number(self.slide.number, typed, self.prepared.asking))

    def number(self) -> str:
        assert self.slide.number is not None
        return answer_text(self.slide.number, self.prepared.asking)

    def show_hint(self) -> None:
        """Show the general hint of a number or a task."""
        asked = self.slide.number or self.slide.task
        self._hint_requested, self.hint = True, asked.hint if asked else ""
        self.changed.emit()
        self.refresh()

    def toggle_notes(self) -> None:
        self.notes_presented = not self.notes_presented
        self.changed.emit()

    def show_answer(self) -> None:
        self._answer(self.prepared.answered, earned=False)

    def refresh(self) -> None:
        """Bring the live numbers up to date, and judge the task unless a drag is under way."""
        self._refresh_timer.stop()
        state, earlier = self._state(), self._numbers.state
        scene, frozen = state.run_state.scene, self.answered and self.slide.asks is not None
        if self.computing.busy and (frozen or scene is earlier.run_state.scene):
            self._refresh_timer.start()  # restarting at every step of play would never finish
            return
        if not frozen:
            self._numbers.follow(state, self.prepared.opening)
        if self._numbers.cancelled:
            self.changed.emit()
        else:
            self.computing.start(self._checking(), self._checked, _BLOCKING)

    def settle(self) -> None:
        """Finish what `refresh` leaves in the background."""
        self.computing.wait()
        self.refresh()
        self.computing.wait()

    def end(self) -> None:
        self._refresh_timer.stop()
        self._refresh_timer.timeout.disconnect()
        self.computing.cancel()
        self.playback.stop()
        self._auto_finish.stop()
        self.app.theme_changed.disconnect(self._place_panels)
        self.ended.emit()
        self.deleteLater()

    def _prepared_state(self) -> LessonState:
        return self.prepared.answered if self.answered else self.prepared.after_builds(self.built)

    def _open(self, stop: Stop) -> None:
        same_slide, self.index = stop.slide == self.index, stop.slide
        self.answered, self.earned = stop.answered and self.slide.has_answer, False
        self.built = len(self.slide.builds) if stop.answered else stop.built
        self.hint, self.tried, self.typed, self._hint_requested = "", [], "", False
        self._show(self._prepared_state(), keep_pen=same_slide)
        self.revealed = False
        if stop.revealed:
            self._reveal()
        prepared = self.prepared
        self._renew_facts(prepared.after if self.answered else prepared.facts_after(self.built))
        self.computing.start(self._computing_texts(), lambda _: self._refresh_soon(), _BLOCKING)
        self.progress.record(self.index, done=not (self.slide.has_answer or self.building))
        self._set_off_script(False)

    def _refresh_soon(self) -> None:
        if not self._refresh_timer.isActive():
            self._refresh_timer.start()

    def _renew_facts(self, recorded: Subject | None) -> None:
        self._numbers.renew(self._state(), self.prepared.opening, recorded)

    def _computing_texts(self) -> Work[None]:
        slide = self.slide
        texts = [slide.explanation] if self.answered else []
        if not slide.text_is_fixed(self.answered):
            texts.append(slide.text)
        if slide.task and not self.answered:
            texts += [slide.task.question, self.hint]
        return self._numbers.working_out(texts)

    def _checking(self) -> Work[LessonState | None]:
        """If the task is done, returns the state that its answer shows."""
        document, task, state = self.app.document, self.slide.task, self._numbers.state
        judging = self.waiting and not (self.off_script or self.playback.playing)
        if task and judging and document.in_gesture:
            self._refresh_timer.start()
        elif task and judging and not document.run_state.provisional:
            verdict = yield from judge_task(task, self._numbers.facts)
            if verdict.right:
                with suppress(InputError):  # the learner's solution may lack what the reveal names
                    return (
                        (yield from apply(self.slide.reveal, state)) if self.slide.reveal else state
                    )
                return self.prepared.answered
            self.hint = verdict.hint or (task.hint if self._hint_requested else "")
        yield from self._computing_texts()
        return None

    def _checked(self, solved: LessonState | None) -> None:
        if solved is None:
            self.changed.emit()
        else:
            self._answer(solved if self.slide.reveal else None, earned=True)

    def _apply_verdict(self, verdict: Verdict) -> None:
        if verdict.right:
            self._answer(self.prepared.answered, earned=True)
        else:
            self.hint = verdict.hint
            self.changed.emit()

    def _answer(self, state: LessonState | None, earned: bool) -> None:
        """With no state, the learner's own scene stays on screen."""
        self.answered, self.earned, self.hint = True, earned, ""
        self.built = len(self.slide.builds)
        self.playback.finish()
        if state and (state is not self.prepared.after_builds(self.built) or self.slide.asks):
            self._show(state, keep_pen=True)
        for name, value in self._hiding_options().items():
            self.app.document.set_option(name, value)
        self._renew_facts(self.prepared.after if state is self.prepared.answered else None)
        self.progress.record(self.index, done=earned or not self.slide.asks)
        self.computing.start(self._computing_texts(), lambda _: self._refresh_soon(), _BLOCKING)
        self.changed.emit()

    def _state(self) -> LessonState:
        if not self.app.document.run_state.provisional:
            self._last_trained = shown_state(self.app)
        return self._last_trained

    def _show(self, state: LessonState, keep_pen: bool) -> None:
        app, selection = self.app, self.app.selection
        panels = panel_options(self.prepared, app.theme.presenting)
        options = {**state.view.options, **panels, **self._hiding_options()}
        pen = selection.tool if keep_pen and selection.tool in INK_TOOLS else None
        app.player.pause()
        app.document.end_gesture()
        selection.forget()
        ink = self._ink.turn_to(self.prepared, state.run_state.scene)
        app.document.visit(replace(state, view=View(state.view.bounds, options, ink)).snapshot())
        self._auto_finish.watch(self.slide, state.run_state)
        select_as_in(state, selection, pen or state.tool or TOOLS[0].name)
        self._place_panels()  # selecting a tool may have opened its panel
        if state.playing:
            app.player.play()

    def _place_panels(self) -> None:
        for name, value in panel_options(self.prepared, self.app.theme.presenting).items():
            self.app.document.set_option(name, value)

    def _set_off_script(self, off: bool) -> None:
        if off != self.off_script:
            self.off_script = off
            self.off_script_changed.emit()

    def _reveal(self) -> None:
        hidden = self._hidden()
        self.revealed = bool(hidden)
        for option in hidden:
            self.app.document.set_option(option.name, False)

    def _hidden(self) -> list[Setting]:
        """The options that now hide the model or one of the slide's panels."""
        names = ("model", *shown_panels(self.prepared, self.app.theme.presenting))
        options = map(hiding_option, names if self.slide.shows_scene else ())
        return [option for option in options if self.app.document.option(option)]

    def _hiding_options(self) -> dict[str, Option]:
        hidden = () if self.answered else self.slide.hidden(self.built)
        return {hiding_option(name).name: name in hidden for name in self.slide.hide}
