"""One sitting at a lesson: which slide is open, and how its question stands."""

from contextlib import suppress
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QObject, QTimer, Signal

from engine.errors import InputError
from engine.learning import complete
from engine.lessons.answers import Verdict, answer_text, judge_number, judge_task
from engine.lessons.changes import apply
from engine.lessons.expressions import Subject
from engine.lessons.facts import facts_of
from engine.lessons.format import Lesson, Slide
from engine.lessons.staging import Staged
from engine.lessons.state import State
from engine.snapshot import Option
from gui.canvas.sight import MODEL_HIDDEN
from gui.lab import Lab
from gui.links import Pointed
from gui.panels.slot import Place, hidden_option
from gui.teaching.progress import Progress
from gui.topics import TOOLS

PLACES = tuple(Place(key, "curve", any_panel=True) for key in ("first", "second", "third"))
_MOST_ON_STAGE = 2
_GLANCE_MS = 100


class Sitting(QObject):
    """It outlives the classroom, which is built anew for each theme."""

    turned = Signal()  # another slide, or the same from its beginning
    changed = Signal()  # the answer, the hint or a live number

    def __init__(
        self, lab: Lab, lesson: Lesson, slides: tuple[Staged, ...], progress: Progress
    ) -> None:
        super().__init__(lab)
        self.lab, self.lesson, self.slides, self.progress = lab, lesson, slides, progress
        self.index = 0
        self.answered = False
        self.earned = False  # answered by the learner, not shown
        self.hint = ""
        self.tried: list[int] = []  # the options that were chosen
        self.typed = ""
        self.notes_on_stage = False
        self._nudged = False
        self._settled = slides[0].opening
        self._when_answered = self._settled
        self._glance = QTimer(self, interval=_GLANCE_MS, singleShot=True)
        self._glance.timeout.connect(self.look)
        document = lab.document
        for signal in (document.changed, document.view_changed, lab.links.pointed_changed):
            signal.connect(self._look_soon)
        lab.theme_changed.connect(self._place_panels)

    @property
    def staged(self) -> Staged:
        return self.slides[self.index]

    @property
    def slide(self) -> Slide:
        return self.staged.slide

    @property
    def notes(self) -> str:
        """Those in sight. The audience sees a lecturer's notes only when they are put up."""
        return self.slide.notes if self.notes_on_stage or not self.lab.theme.presenting else ""

    @property
    def waiting(self) -> bool:
        """Whether the slide still has something to reveal."""
        return self.slide.has_answer and not self.answered

    @property
    def editable(self) -> bool:
        """Whether the canvas takes clicks, which would otherwise spoil a question by accident."""
        state = self.staged.answered if self.answered else self.staged.opening
        return state.tool is not None or bool({"tools", "classes"} & set(self.slide.controls))

    def facts(self) -> Subject:
        """What the words speak of. An explanation would turn false if it followed later play."""
        past = self.answered and self.slide.asks is not None
        return facts_of(self._when_answered if past else self._state(), self.staged.opening)

    def go_to(self, index: int, answered: bool = False) -> None:
        self.index = index
        self.answered, self.earned = answered and self.slide.has_answer, False
        self.hint, self.tried, self.typed, self._nudged = "", [], "", False
        self._show(self.staged.answered if self.answered else self.staged.opening)
        self._when_answered = self._state()
        self.progress.note(index, done=not self.slide.has_answer)
        self.turned.emit()

    def turn(self, direction: int) -> None:
        """As a clicker does: on to the answer and then the next slide, or back the same way."""
        if direction > 0 and self.waiting:
            self.show_answer()
        elif direction < 0 and self.answered:
            self.go_to(self.index)
        elif 0 <= self.index + direction < len(self.slides):
            self.go_to(self.index + direction, answered=direction < 0)

    def choose(self, option: int) -> None:
        assert self.slide.choice is not None
        chosen = self.slide.choice.options[option]
        self.tried.append(option)
        self._take(Verdict(chosen.right, chosen.hint or "Not that one. Look at the picture again."))

    def submit(self, typed: str) -> None:
        assert self.slide.number is not None
        self.typed = typed
        self._take(judge_number(self.slide.number, typed, facts_of(self.staged.opening)))

    def number(self) -> str:
        assert self.slide.number is not None
        return answer_text(self.slide.number, facts_of(self.staged.opening))

    def nudge(self) -> None:
        """Show the general hint of a number or a task."""
        asked = self.slide.number or self.slide.task
        self._nudged, self.hint = True, asked.hint if asked else ""
        self.changed.emit()

    def toggle_notes(self) -> None:
        self.notes_on_stage = not self.notes_on_stage
        self.changed.emit()

    def show_answer(self) -> None:
        self._answer(self.staged.answered, earned=False)

    def look(self) -> None:
        """Hold the live state against the task, once the learner has let go of the mouse."""
        self._glance.stop()
        document, task = self.lab.document, self.slide.task
        if task and not self.answered:
            if document.in_gesture:
                self._glance.start()
            elif not document.moment.provisional:
                verdict = judge_task(task, self.facts())
                self._take(Verdict(verdict.right, verdict.hint or task.hint * self._nudged))
                return
        self.changed.emit()

    def end(self) -> None:
        self._glance.stop()
        self._glance.timeout.disconnect()
        self.lab.theme_changed.disconnect(self._place_panels)
        self.deleteLater()

    def _look_soon(self) -> None:
        if not self._glance.isActive():
            self._glance.start()

    def _take(self, verdict: Verdict) -> None:
        if not verdict.right:
            self.hint = verdict.hint
            self.changed.emit()
        elif self.slide.task is None:
            self._answer(self.staged.answered, earned=True)
        elif self.slide.reveal is None:
            self._answer(None, earned=True)
        else:
            state = self.staged.answered
            with suppress(InputError):  # the learner's own solution may lack what the reveal names
                state = complete(apply(self.slide.reveal, self._state()))
            self._answer(state, earned=True)

    def _answer(self, state: State | None, earned: bool) -> None:
        """With no state, the picture stays the learner's."""
        self.answered, self.earned, self.hint = True, earned, ""
        if state is not None and (state is not self.staged.opening or self.slide.asks):
            self._show(state)
        for name, value in self._covers().items():
            self.lab.document.set_option(name, value)
        self._when_answered = self._state()
        self.progress.note(self.index, done=True)
        self.changed.emit()

    def _state(self) -> State:
        document, links = self.lab.document, self.lab.links
        if not document.moment.provisional:
            place = None if links.probe is None else links.probe.place
            probe = None if place is None else tuple(place.tolist())
            hand = (links.tool, links.label, probe, links.node)
            self._settled = State(document.moment, document.view, document.pinned, *hand)
        return self._settled

    def _show(self, state: State) -> None:
        lab, links = self.lab, self.lab.links
        options = {**state.view.options, **self._panels(), **self._covers()}
        lab.player.pause()
        lab.document.end_gesture()
        links.forget()
        lab.document.visit(replace(state, view=replace(state.view, options=options)).snapshot())
        links.take_tool(state.tool or TOOLS[0].name)
        links.take_class(state.in_hand)
        links.choose_node(state.node)
        if state.probe is not None:
            links.ask_about(Pointed(place=np.array(state.probe)))
        self._place_panels()  # a tool may have brought its own
        if state.playing:
            lab.player.play()

    def _place_panels(self) -> None:
        for name, value in self._panels().items():
            self.lab.document.set_option(name, value)

    def _panels(self) -> dict[str, Option]:
        names = self.slide.panels
        if self.lab.theme.presenting and len(names) > _MOST_ON_STAGE:
            # A view kept from the desk shows what the plain stage would have shown.
            state, from_desk = self.staged.opening, self.slide.scene.snapshot is not None
            chosen = f"panels.choice.{state.moment.scene.kind.family}" in state.view.options
            names = (names[0], names[1 if from_desk and not chosen and names[-1] != "tree" else -1])
        return {
            f"panels.{place.key}.{family}": name
            for place, name in zip(PLACES, (*names, *["none"] * len(PLACES)), strict=False)
            for family in ("descent", "tree")
        }

    def _covers(self) -> dict[str, Option]:
        covers = (MODEL_HIDDEN if n == "model" else hidden_option(n) for n in self.slide.hide)
        return {cover.name: not self.answered for cover in covers}
