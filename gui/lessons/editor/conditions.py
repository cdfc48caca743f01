"""Rows for conditions, each a live number, a comparison and a value."""

import re
from functools import partial

from PySide6.QtWidgets import QMenu

from engine.base.measures import Subject
from engine.lessons.descriptions import LiveNumber, live_numbers_of
from engine.lessons.expressions import evaluate
from engine.lessons.recording import literal
from engine.lessons.state import LessonState
from gui.lessons.editor.form import SlideForm, line_field
from gui.lessons.editor.markup_bar import add_live_numbers
from gui.lessons.editor.slide_edits import FieldPath, value_at
from gui.widgets.basics import Part, row
from gui.widgets.menus import MenuButton, add_choices

_SIGNS = {">=": "≥", ">": ">", "==": "=", "!=": "≠", "<": "<", "<=": "≤"}
_COMPARISON = re.compile(r"(\S+) (>=|>|==|!=|<|<=) (\S+)")
_VALUE = "A number, with a share as 0.95, or words in single quotes."


class ConditionRows:
    """The conditions at `path`, of which `fewest` must stay. `facts` are those of `state`."""

    def __init__(
        self, form: SlideForm, path: FieldPath, state: LessonState, facts: Subject, fewest: int = 1
    ) -> None:
        self._form, self._path, self._state, self._facts = form, path, state, facts
        self._fewest = fewest

    def parts(self, noun: str) -> list[Part]:
        form = self._form
        conditions = value_at(form.live.slide, self._path)
        numbers = live_numbers_of(self._state, self._facts) if conditions else {}
        labels = {each.expression: each.name for each in numbers}
        rows: list[Part] = []
        for index, condition in enumerate(conditions):
            name = f"{noun} {index + 1}"
            made = row(*self._fields(name, index, condition, labels), spacing=form.theme.px(3))
            if len(conditions) > self._fewest:
                made.addWidget(form.remover(name, self._path, index))
            rows.append(made)
        fill = partial(self._fill_numbers, len(conditions))
        add = MenuButton(form.theme, "All of them must hold.", fill, f"Add a {noun}", "quiet")
        return [*rows, row(add, None)]

    def _fields(self, name: str, index: int, condition: str, labels: dict[str, str]) -> list[Part]:
        """Any other condition than a comparison of a listed number is shown as it is written."""
        form, path = self._form, (*self._path, index)
        match = _COMPARISON.fullmatch(condition)
        if match is None or match[1] not in labels:
            whole = line_field(name.capitalize(), "An expression that must be true.", condition)
            whole.setCursorPosition(0)
            whole.textEdited.connect(partial(form.typed_expression, path, "{}"))
            return [whole]
        number, sign, value = match.groups()

        def fill_signs(menu: QMenu) -> None:
            now = value_at(form.live.slide, path).split(" ", 2)[2]
            add_choices(
                menu, _SIGNS, sign, lambda new: form.live.set(path, f"{number} {new} {now}")
            )

        fill = partial(self._fill_numbers, index)
        chosen = MenuButton(form.theme, "The number to compare.", fill, labels[number], widest=170)
        signs = MenuButton(form.theme, "The comparison.", fill_signs, _SIGNS[sign])
        signs.setAccessibleName(f"Comparison of {name}: {_SIGNS[sign]}")
        field = line_field(f"Value of {name}", _VALUE, value)
        field.setFixedWidth(form.theme.px(76))
        field.textEdited.connect(partial(form.typed_expression, path, f"{number} {sign} {{}}"))
        return [chosen, signs, field, None]

    def _fill_numbers(self, index: int, menu: QMenu) -> None:
        add_live_numbers(menu, self._state, self._facts, partial(self._choose, index))

    def _choose(self, index: int, number: LiveNumber) -> None:
        """It begins as a condition that holds."""
        value = evaluate(number.expression, self._facts)
        if isinstance(value, float) and not value.is_integer():
            test = f">= {value * 100 // 1 / 100:g}"
        else:
            test = f"== {value:g}" if isinstance(value, float) else f"== {literal(value)}"
        old = value_at(self._form.live.slide, self._path)
        self._form.live.set(
            self._path, (*old[:index], f"{number.expression} {test}", *old[index + 1 :])
        )
