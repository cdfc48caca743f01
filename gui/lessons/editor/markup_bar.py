"""Buttons that write markup into the field that was last typed in."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QFrame, QMenu

from engine.base.measures import Subject
from engine.lessons.descriptions import LiveNumber, live_numbers_of
from engine.lessons.state import LessonState
from gui.lessons.editor.form import TextField
from gui.lessons.editor.live_slide import LiveSlide
from gui.widgets.basics import button, row
from gui.widgets.menus import MenuButton, add_item

# What goes before the selection, an example for when nothing is selected, and what goes after.
_FORMULAS = {
    "In the line": ("$", "x_1^2", "$"),
    "On a line of its own": ("$$", "z = w_0 + w_1 x_1", "$$"),
    "Fraction": (r"$\frac{", "a", "}{b}$"),
    "Sum": (r"$$\sum_{i=1}^{n} ", "x_i", "$$"),
    "Underlined vector": (r"$\underline{", "w", "}$"),
    "Argmin": (r"$$\underset{w}{\operatorname{argmin}} \, ", "J(w)", "$$"),
    "Cases": (r"$$y = \begin{cases} ", r"1 & z \ge 0 \\ 0 & z < 0", r" \end{cases}$$"),
    "Matrix": (r"$$\begin{pmatrix} ", r"a & b \\ c & d", r" \end{pmatrix}$$"),
}


def add_live_numbers(
    menu: QMenu, state: LessonState, facts: Subject, choose: Callable[[LiveNumber], object]
) -> None:
    """A submenu for each group, with the present values."""
    groups: dict[str, QMenu] = {}
    for number, value in live_numbers_of(state, facts).items():
        if number.group not in groups:
            groups[number.group] = menu.addMenu(number.group)
        add_item(groups[number.group], f"{number.label}: {value}", partial(choose, number))


class MarkupBar(QFrame):
    def __init__(self, live: LiveSlide) -> None:
        super().__init__()
        self._live, theme = live, live.app.theme
        self._field: TextField | None = None
        bold = button("Bold", "Make the selected words bold.", "quiet", self._embolden)
        bullets = button(
            "Bullets", "Turn lines into a list, or back.", "quiet", self._toggle_bullets
        )
        self.formulas = MenuButton(theme, "Write LaTeX.", self._fill_formulas, "Formula", "quiet")
        help = "A number that follows the picture."
        self.numbers = MenuButton(theme, help, self._fill_numbers, "Live number", "quiet")
        self.setLayout(row(bold, bullets, self.formulas, self.numbers, None, spacing=0))
        self.write_into(None)

    def write_into(self, field: TextField | None) -> None:
        if field is not self._field:
            if self._field is not None:
                self._field.destroyed.disconnect(self._forget)
            self._field = field
            if field is not None:
                field.destroyed.connect(self._forget)
        self.setEnabled(field is not None)

    def _forget(self) -> None:
        self._field = None
        self.setEnabled(False)

    def _embolden(self) -> None:
        self._wrap("**", "bold", "**")

    def _wrap(self, before: str, example: str, after: str) -> None:
        """Leaves what is between selected, to be typed over."""
        assert self._field is not None
        cursor = self._field.textCursor()
        inner = cursor.selectedText() or example
        start = cursor.selectionStart() + len(before)
        cursor.insertText(before + inner + after)
        end = cursor.position() - len(after)
        cursor.setPosition(start)
        cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
        self._field.setTextCursor(cursor)
        self._field.setFocus()

    def _toggle_bullets(self) -> None:
        assert self._field is not None
        cursor = self._field.textCursor()
        end = cursor.selectionEnd()
        cursor.setPosition(cursor.selectionStart())
        cursor.movePosition(QTextCursor.MoveOperation.StartOfBlock)
        cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
        cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)
        lines = cursor.selectedText().split("\N{PARAGRAPH SEPARATOR}")
        mark = "" if all(line.startswith("- ") for line in lines) else "- "
        cursor.insertText("\n".join(mark + line.removeprefix("- ") for line in lines))
        self._field.setFocus()

    def _fill_formulas(self, menu: QMenu) -> None:
        for name, parts in _FORMULAS.items():
            add_item(menu, name, partial(self._wrap, *parts), "".join(parts))

    def _fill_numbers(self, menu: QMenu) -> None:
        if opened := self._live.opened:
            prepared = self._live.prepared
            state = prepared.answered if opened.answered else prepared.after_builds(opened.built)
            add_live_numbers(menu, state, opened.facts(), self._insert)

    def _insert(self, number: LiveNumber) -> None:
        assert self._field is not None
        self._field.insertPlainText(number.markup)
        self._field.setFocus()
