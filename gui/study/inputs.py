"""A widget for each type of answer."""

from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from engine.base.measures import Subject
from engine.base.sentence import number
from engine.lessons.answers import typed_numbers
from engine.lessons.markup import read
from engine.practice.parts import (
    Answer,
    ChoicePart,
    CutPart,
    LinePart,
    NumberPart,
    OrderPart,
    Part,
    letter,
)
from gui.lessons.questions import OptionButton
from gui.style.painting import tooltip
from gui.style.theme import Theme
from gui.widgets.accessible import announce
from gui.widgets.basics import column, label, prepare, row
from gui.widgets.segmented import Segmented

_LONGEST_TYPED = 200
_MOVES = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}


class AnswerInput(QWidget):
    """`help` adds to the part's own instruction."""

    edited = Signal(object)  # the Answer
    entered = Signal()  # the student has finished it

    help = ""

    def __init__(self, theme: Theme, part: Part[Any], facts: Subject) -> None:
        super().__init__()
        self.theme, self.part, self.facts = theme, part, facts
        self.build()

    def build(self) -> None:
        raise NotImplementedError

    def show_answer(self, answer: Answer, locked: bool) -> None:
        raise NotImplementedError

    def _field(self, name: str, help: str) -> QLineEdit:
        made = QLineEdit()
        made.setAccessibleName(name)
        made.setToolTip(tooltip(help))
        made.setMaxLength(_LONGEST_TYPED)
        made.returnPressed.connect(self.entered)
        return made


class NumberInput(AnswerInput):
    def build(self) -> None:
        self.field = self._field("Your answer", "A number, or arithmetic such as 15/17 or ln 3.")
        self.field.setPlaceholderText("Your answer")
        self.field.setMaximumWidth(self.theme.px(320))
        self.field.textEdited.connect(self._edit)
        self.setFocusProxy(self.field)
        layout = row(self.field, None)
        layout.setStretch(0, 100)
        self.setLayout(layout)

    def show_answer(self, answer: Answer, locked: bool) -> None:
        text = answer if isinstance(answer, str) else ""
        if text.strip() != self.field.text().strip():
            self.field.setText(text)
        self.field.setReadOnly(locked)
        self.setHidden(locked and not text)

    def _edit(self, text: str) -> None:
        self.edited.emit(text.strip() or None)


class ChoiceInput(AnswerInput):
    part: ChoicePart

    def build(self) -> None:
        self.buttons = [
            OptionButton(self.theme, letter(i), self.theme.notation)
            for i in range(len(self.part.options))
        ]
        for index, each in enumerate(self.buttons):
            prepare(each, f"Give this answer ({each.letter}).", "", partial(self._choose, index))
            each.setCheckable(True)
        self.setLayout(column(*self.buttons, spacing=self.theme.px(5)))
        for each, text in zip(self.buttons, self.part.options, strict=True):
            each.show_option(read(text, self.facts), None)

    def show_answer(self, answer: Answer, locked: bool) -> None:
        self._answer, self._locked = answer, locked
        for index, each in enumerate(self.buttons):
            each.setChecked(index == answer)
            each.mark.setText("●" if index == answer else each.letter)

    def _choose(self, index: int) -> None:
        if self._locked:
            self.show_answer(self._answer, True)
        else:
            self.show_answer(index, False)
            self.edited.emit(index)
            self.entered.emit()


class OrderInput(AnswerInput):
    part: OrderPart
    help = "Drag a line, or move it with ↑ and ↓."

    def build(self) -> None:
        self.order, self._locked = list(range(len(self.part.items))), False
        self.buttons = [
            OptionButton(self.theme, letter(index), self.theme.notation) for index in self.order
        ]
        self._column = column(*self.buttons, spacing=self.theme.px(5))
        self.setLayout(self._column)
        for each, text in zip(self.buttons, self.part.items, strict=True):
            prepare(each, self.help)
            each.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
            each.setCursor(Qt.CursorShape.SizeVerCursor)
            each.show_option(read(text, self.facts), None)
            each.installEventFilter(self)

    def show_answer(self, answer: Answer, locked: bool) -> None:
        self._locked = locked
        for order in self.part.read(answer):
            self._arrange(list(order))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if self._locked or not isinstance(watched, OptionButton):
            return False
        item = self.buttons.index(watched)
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            if event.key() in _MOVES:
                self._move(item, self.order.index(item) + _MOVES[Qt.Key(event.key())])
                return True
            if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
                self.edited.emit(tuple(self.order))
                self.entered.emit()
                return True
        elif (
            isinstance(event, QMouseEvent)
            and event.type() == QEvent.Type.MouseMove
            and event.buttons() & Qt.MouseButton.LeftButton
        ):
            y = watched.mapToParent(event.position()).y()
            others = (each for each in self.buttons if each is not watched)
            self._move(item, sum(each.geometry().center().y() < y for each in others))
        return False

    def _move(self, item: int, to: int) -> None:
        order = [each for each in self.order if each != item]
        order.insert(max(to, 0), item)
        if order != self.order:
            self._arrange(order)
            self.edited.emit(tuple(order))
            announce(self, f"Place {order.index(item) + 1} of {len(order)}")

    def _arrange(self, order: list[int]) -> None:
        if order != self.order:
            self.order = order
            for item in order:
                self._column.removeWidget(self.buttons[item])
                self._column.addWidget(self.buttons[item])
            self._column.activate()


class _CoordinateInput(AnswerInput):
    """The numbers of what is drawn on the canvas, which may also be typed."""

    def _make_fields(self, *names: str) -> list[QLineEdit]:
        self.fields = [self._field(name, "Type it, or draw on the picture.") for name in names]
        for each in self.fields:
            each.setFixedWidth(self.theme.px(52))
            each.textEdited.connect(self._edit)
        self.setFocusProxy(self.fields[0])
        return self.fields

    def _typed(self) -> tuple[float, ...] | None:
        meant = [typed_numbers(each.text()) for each in self.fields]
        return tuple(each[0] for each in meant) if all(meant) else None

    def _show_numbers(self, values: tuple[float, ...] | None, locked: bool) -> None:
        differs = values != self._typed()
        for index, field in enumerate(self.fields):
            field.setReadOnly(locked)
            if differs:
                field.setText(number(values[index]) if values else "")

    def _edit(self) -> None:
        self.edited.emit(self._typed())


class LineInput(_CoordinateInput):
    help = "Drag on the picture, or type the points."

    def build(self) -> None:
        names = (f"{x} of the {n} point" for n in ("first", "second") for x in ("x₁", "x₂"))
        a, b, c, d = self._make_fields(*names)
        parts = (label("("), a, label(","), b, label(") and ("), c, label(","), d, label(")"))
        self.setLayout(row(*parts, None, spacing=self.theme.px(3)))

    def show_answer(self, answer: Answer, locked: bool) -> None:
        whole = isinstance(answer, tuple) and len(answer) == len(self.fields)
        self._show_numbers(answer if isinstance(answer, tuple) and whole else None, locked)


class CutInput(_CoordinateInput):
    part: CutPart
    help = "Draw the cut on the picture, or type it."

    def build(self) -> None:
        names = {"0": "x₁", "1": "x₂"} if len(self.part.x) > 1 else {"0": "x"}
        self.feature = Segmented(self.theme, names, "The feature that the cut tests.")
        self.feature.show_value("0")
        self.feature.chosen.connect(self._edit)
        self.setLayout(row(self.feature, label("≤"), *self._make_fields("Threshold"), None))

    def show_answer(self, answer: Answer, locked: bool) -> None:
        cut = next(iter(self.part.read(answer)), None)
        if cut:
            self.feature.show_value(str(cut[0]))
        self.feature.setEnabled(not locked)
        self._show_numbers(cut[1:] if cut else None, locked)

    def _edit(self) -> None:
        typed = self._typed()
        self.edited.emit((int(self.feature.value), *typed) if typed else None)


INPUTS: dict[type, type[AnswerInput]] = {
    NumberPart: NumberInput,
    ChoicePart: ChoiceInput,
    OrderPart: OrderInput,
    LinePart: LineInput,
    CutPart: CutInput,
}
