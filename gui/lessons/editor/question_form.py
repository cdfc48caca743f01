"""The form for a slide's question, and for what its answer shows."""

from contextlib import suppress
from functools import partial
from typing import Any

from msgspec import structs
from PySide6.QtWidgets import QMenu

from engine.base.errors import InputError
from engine.base.typed_numbers import read_number
from engine.lessons.descriptions import described
from engine.lessons.facts import facts_of
from engine.lessons.format import (
    MOST_OPTIONS,
    Build,
    Change,
    ChoiceOption,
    ChoiceQuestion,
    NumberQuestion,
    Slide,
    Task,
    WrongNumber,
    WrongSolution,
)
from engine.lessons.recording import as_change, conditions_between
from engine.lessons.state import LessonState
from gui.lessons.editor.conditions import ConditionRows
from gui.lessons.editor.form import SlideForm, line_field
from gui.lessons.editor.markup_bar import add_live_numbers
from gui.lessons.editor.slide_edits import FieldPath, hideable, value_at, with_means
from gui.widgets.basics import Part, button, label, row
from gui.widgets.menus import MenuButton
from gui.widgets.segmented import Segmented

_KINDS = {"none": "None", "choice": "Choice", "number": "Number", "task": "Task"}
_HELPS = {
    "none": "No question. An explanation can still be revealed.",
    "choice": "The learner picks one of several options.",
    "number": "The learner works out a number.",
    "task": "The learner changes the picture. You solve it once, and that is recorded.",
}
_NUMBER = "A number, arithmetic such as 15/17, or a live number."


class QuestionForm(SlideForm):
    def parts(self, slide: Slide) -> list[Part]:
        kind = next((name for name in _KINDS if getattr(slide, name, None)), "none")
        self.kinds = Segmented(self.theme, _KINDS, _HELPS)
        self.kinds.show_value(kind)
        self.kinds.buttons["task"].setEnabled(slide.shows_scene or kind == "task")
        self.kinds.chosen.connect(partial(self._choose_kind, kind))
        parts: list[Part] = [row(self.kinds, None)]
        if kind != "none":
            parts.append(self._asked("Question", (kind, "question"), lines=2))
        if slide.choice:
            parts += self._choice_parts(slide.choice)
        if slide.number:
            parts += self._number_parts(slide.number)
        if slide.task:
            parts += self._task_parts(slide.task)
        return [*parts, *self._answer_parts(slide), *self._claim_parts(slide)]

    @property
    def _start(self) -> LessonState:
        """The state in which the question is asked."""
        return self.live.prepared.after_builds(len(self.live.prepared.built))

    def _asked(self, name: str, path: FieldPath, placeholder: str = "", lines: int = 1) -> Part:
        return self.markup(name, path, placeholder, lines, built=len(self.live.slide.builds))

    def _choose_kind(self, present: str, kind: str) -> None:
        asks = self.live.slide.asks
        question = asks.question if asks else ""
        if kind == present:
            return
        if kind == "task":
            self.kinds.show_value(present)
            self._record_solution()
        elif kind == "choice":
            self._ask(choice=ChoiceQuestion(question, (ChoiceOption("", True), ChoiceOption(""))))
        else:
            self._ask(number=NumberQuestion(question, 0.0, "") if kind == "number" else None)

    def _ask(self, slide: Slide | None = None, **asked: Any) -> None:
        none: dict[str, Any] = dict.fromkeys(("choice", "number", "task"))
        self.live.put(structs.replace(slide or self.live.slide, **none | asked))
        self.focus_on("Question")

    def _choice_parts(self, choice: ChoiceQuestion) -> list[Part]:
        path, options = ("choice", "options"), choice.options
        parts: list[Part] = []
        for index, (letter, option) in enumerate(zip("ABCDEF", options, strict=False)):
            change, name = partial(self.live.set, (*path, index, "right")), f"option {letter}"
            help = "At least one option is right."
            right = self.check_box("Right", help, option.right, change, f"Option {letter} is right")
            right.setStyleSheet("QCheckBox:!focus { background: transparent; }")
            right.setEnabled(not option.right or sum(each.right for each in options) > 1)
            top = row(label(letter, "title"), None, right)
            if len(options) > 2 and right.isEnabled():
                top.addWidget(self.remover(name, path, index))
            fields = [self._asked(f"Option {letter}", (*path, index, "text"))]
            if not option.right:
                fields.append(self._asked(f"Hint for {name}", (*path, index, "hint")))
            parts.append(self.group(top, *fields))
        add = button("Add an option", "One more.", "quiet", partial(self._add_option, len(options)))
        return [*parts, row(add, None)] if len(options) < MOST_OPTIONS else parts

    def _add_option(self, index: int) -> None:
        self.append(("choice", "options"), ChoiceOption(""))
        self.focus_on(f"Option {'ABCDEF'[index]}")

    def _number_parts(self, number: NumberQuestion) -> list[Part]:
        tolerance = line_field("Tolerance", "How far off is still right.", f"{number.tolerance:g}")
        tolerance.textEdited.connect(self._set_tolerance)
        help, change = "0.882 is shown as 88.2%.", partial(self.live.set, ("number", "percent"))
        percent = self.check_box("A percentage", help, number.percent, change)
        parts: list[Part] = [
            self._number_row("Answer", ("number", "answer")),
            row(label("Within ±"), tolerance, percent),
            self._asked("Hint", ("number", "hint"), "A hint for any other number"),
        ]
        path = ("number", "wrong")
        for index in range(len(number.wrong)):
            name = f"slip {index + 1}"
            remove = self.remover(name, path, index)
            value = self._number_row(name.capitalize(), (*path, index, "value"), remove)
            parts.append(self.group(value, self._asked(f"Hint for {name}", (*path, index, "hint"))))
        add = partial(self._add_slip, len(number.wrong) + 1)
        help = "A wrong number that gets a hint of its own."
        return [*parts, row(button("Add a typical slip", help, "quiet", add), None)]

    def _add_slip(self, number: int) -> None:
        self.append(("number", "wrong"), WrongNumber(0.0, ""))
        self.focus_on(f"Slip {number}")

    def _number_row(self, name: str, path: FieldPath, *beside: Part) -> Part:
        def fill(menu: QMenu) -> None:
            facts = self.live.prepared.asking
            add_live_numbers(menu, self._start, facts, lambda n: self.live.set(path, n.expression))

        value = value_at(self.live.slide, path)
        field = line_field(name, _NUMBER, value if isinstance(value, str) else f"{value:.12g}")
        field.textEdited.connect(partial(self.typed_expression, path, "{}"))
        pick = MenuButton(self.theme, f"A live number for: {name}.", fill, "Pick", "quiet")
        return row(label(name), field, pick, *beside, spacing=self.theme.px(4))

    def _set_tolerance(self, text: str) -> None:
        with suppress(ValueError):
            if 0 <= (tolerance := read_number(text)) < 1e100:
                self.typed(("number", "tolerance"), tolerance)

    def _task_parts(self, task: Task) -> list[Part]:
        prepared, path = self.live.prepared, ("task", "wrong")
        solved = prepared.solved, facts_of(prepared.solved, prepared.opening)
        again = button("Record again…", "Solve it another way.", "quiet", self._record_solution)
        parts: list[Part] = [
            self.heading("Solution", again),
            self._said(task.solution, self._start),
            self.heading("It is done when"),
            self.group(*ConditionRows(self, ("task", "done"), *solved).parts("condition")),
            self._asked("Hint", ("task", "hint")),
        ]
        for index in range(len(task.wrong)):
            name = f"wrong turn {index + 1}"
            top = row(label(f"The hint of {name} shows when", "note"), None)
            top.addWidget(self.remover(name, path, index))
            when = ConditionRows(self, (*path, index, "when"), *solved).parts("condition")
            hint = self._asked(f"Hint for {name}", (*path, index, "hint"))
            parts.append(self.group(top, *when, hint))
        request = "Make a typical mistake, as a learner would."
        record = partial(self.live.record, request, self._keep_mistake, self._start)
        return [*parts, row(button("Record a wrong turn…", request, "quiet", record), None)]

    def _record_solution(self) -> None:
        self.live.record("Solve the task, as a learner would.", self._keep_solution, self._start)

    def _keep_solution(self, before: LessonState, after: LessonState) -> None:
        slide, solution = self.live.slide, as_change(self.live.build_between(before, after))
        if slide.task:
            task = structs.replace(slide.task, solution=solution)
        else:
            question = slide.asks.question if slide.asks else ""
            task = Task(question, _conditions(before, after, scored=True), solution, "")
        self._ask(with_means(slide, before, after), task=task)

    def _keep_mistake(self, before: LessonState, after: LessonState) -> None:
        mistake = as_change(self.live.build_between(before, after))
        when = _conditions(before, after, scored=False)
        self.append(("task", "wrong"), WrongSolution(when, "", mistake))
        self.focus_on(f"Hint for wrong turn {len(value_at(self.live.slide, ('task', 'wrong')))}")

    def _answer_parts(self, slide: Slide) -> list[Part]:
        built, said = len(slide.builds), "Shown with the answer"
        explanation = self.markup("Explanation", ("explanation",), said, 2, built, answered=True)
        parts: list[Part] = [self.heading("Explanation"), explanation]
        if not slide.shows_scene:
            return parts
        parts.append(self.heading("With the answer"))
        for name, text in hideable(slide).items():
            if not any(name in build.show for build in slide.builds):
                help, hide = "It is hidden until then.", partial(self._hide, name)
                parts.append(self.check_box(f"Reveal {text}", help, name in slide.hide, hide))
        if slide.reveal:
            remove = self.icon(
                "close", "Remove the change", partial(self.live.set, ("reveal",), None)
            )
            return [
                *parts,
                self.group(row(self._said(slide.reveal, self.live.prepared.solved), remove)),
            ]
        request, solved = "Change the picture to what the answer shows.", self.live.prepared.solved
        record = partial(self.live.record_build, request, solved, self._keep_reveal)
        return [*parts, row(button("Record a change…", request, "quiet", record), None)]

    def _hide(self, name: str, hidden: bool) -> None:
        others = tuple(each for each in self.live.slide.hide if each != name)
        self.live.set(("hide",), (*others, name) if hidden else others)

    def _keep_reveal(self, build: Build) -> None:
        self.live.set(("reveal",), as_change(build))
        self.focus_on("Explanation")

    def _claim_parts(self, slide: Slide) -> list[Part]:
        if not (slide.shows_scene or slide.claims or slide.claims_after):
            return []
        prepared = self.live.prepared
        opening = ConditionRows(self, ("claims",), prepared.opening, prepared.before, 0)
        ending = ConditionRows(self, ("claims_after",), prepared.answered, prepared.after, 0)
        return [
            self.heading("Warn me unless these hold"),
            *opening.parts("claim at the start"),
            *ending.parts("claim at the end"),
        ]

    def _said(self, change: Change, before: LessonState) -> Part:
        said = ", ".join(described(change, before.run_state.scene)) or "no change"
        return label(said[0].upper() + said[1:], wrap=True)


def _conditions(before: LessonState, after: LessonState, scored: bool) -> tuple[str, ...]:
    if conditions := conditions_between(before, after, scored):
        return conditions
    raise InputError("A slide cannot notice that. Change a setting, the points or the step.")
