"""The base of the editor's forms, and the fields that write into the chosen slide."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QFocusEvent, QResizeEvent
from PySide6.QtWidgets import QCheckBox, QLineEdit, QPlainTextEdit, QSizePolicy, QWidget
from shiboken6 import isValid

from engine.base.errors import InputError
from engine.base.typed_numbers import read_number
from engine.lessons.expressions import parse
from engine.lessons.format import LONGEST_TEXT, Slide
from gui.lessons.editor.live_slide import LiveSlide
from gui.lessons.editor.slide_edits import FieldPath, value_at, with_value, without_private_notes
from gui.style.painting import caption, tooltip
from gui.widgets.basics import IconButton, Part, column, frame, label, row


class TextField(QPlainTextEdit):
    """It grows with its text, from `lines` lines, and takes no more than a slide can hold."""

    edited = Signal(str)
    entered = Signal()

    def __init__(self, name: str, lines: int = 1, placeholder: str = "") -> None:
        super().__init__()
        self._lines = lines
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder or name)
        self.setToolTip(tooltip(placeholder or name))
        self.setTabChangesFocus(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.document().setDocumentMargin(2)
        self.textChanged.connect(self._report)

    def show_text(self, text: str) -> None:
        if text != self.toPlainText():
            self.blockSignals(True)
            self.setPlainText(text)
            self.blockSignals(False)
            self.updateGeometry()

    def sizeHint(self) -> QSize:
        layout, block, lines = self.document().documentLayout(), self.document().begin(), 0
        while block.isValid():
            layout.blockBoundingRect(block)  # lays the block out
            lines, block = lines + block.layout().lineCount(), block.next()
        line = self.fontMetrics().lineSpacing() + 1
        return QSize(line, max(lines, self._lines) * line + 2 * self.frameWidth() + 6)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.updateGeometry()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.entered.emit()

    def _report(self) -> None:
        self.updateGeometry()
        text = self.toPlainText()
        if len(text) > LONGEST_TEXT:
            self.show_text(text[:LONGEST_TEXT])
            self.moveCursor(self.textCursor().MoveOperation.End)
        self.edited.emit(text[:LONGEST_TEXT])


def line_field(name: str, help: str, text: str = "", longest: int = 300) -> QLineEdit:
    made = QLineEdit(text)
    made.setAccessibleName(name)
    made.setToolTip(tooltip(help))
    made.setMaxLength(longest)
    return made


class SlideForm(QWidget):
    """Built anew for every change of the slide, except for those typed into it."""

    markup_entered = Signal(object, int, bool)  # the field, and the builds and answer it follows

    def __init__(self, live: LiveSlide) -> None:
        super().__init__()
        self.live, self.theme = live, live.app.theme
        self._content: QWidget | None = None
        self._built_for: tuple[int, Slide] | None = None
        self._column = column()
        self.setLayout(self._column)

    def parts(self, slide: Slide) -> list[Part]:
        raise NotImplementedError

    def refresh(self) -> None:
        draft = self.live.draft
        if draft is None or self._built_for == self._subject(draft.slide):
            return
        focused = self.window().focusWidget()
        name = focused.accessibleName() if focused and self.isAncestorOf(focused) else None
        earlier, self._built_for = self._content, self._subject(draft.slide)
        self._content = frame("", column(*self.parts(draft.slide), None, spacing=self.theme.px(6)))
        self._column.addWidget(self._content)
        self._content.show()
        if name is not None:
            self.focus_on(name)
        if earlier is not None:
            earlier.hide()
            earlier.deleteLater()

    def _subject(self, slide: Slide) -> tuple[int, Slide]:
        """No form shows the private notes, so typing them rebuilds none."""
        return self.live.deck.index, without_private_notes(slide)

    def focus_on(self, name: str) -> None:
        """On the control of this accessible name, or else on the form."""
        if not isValid(self):  # a new theme has replaced the form during a recording
            return
        parts = self._content.findChildren(QWidget) if self._content and name else []
        next((each for each in parts if each.accessibleName() == name), self).setFocus()

    def typed(self, path: FieldPath, value: object) -> None:
        """Change the slide, and leave the form as it is."""
        self._built_for = self._subject(with_value(self.live.slide, path, value))
        self.live.set(path, value, typing=True)

    def typed_expression(self, path: FieldPath, template: str, text: str) -> None:
        """The text goes into the template. What cannot be parsed is refused, and not kept."""
        with suppress(ValueError):
            read_number(text)  # in an expression, a comma separates arguments
            text = text.replace(",", ".")
        expression = template.replace("{}", text.strip())
        try:
            parse(expression)
        except InputError as error:
            self.live.refused.emit(f"Not kept yet. {error}")
        else:
            self.typed(path, expression)

    def markup(
        self,
        name: str,
        path: FieldPath,
        placeholder: str = "",
        lines: int = 1,
        built: int = 0,
        answered: bool = False,
    ) -> TextField:
        """A field of text. Entering it shows the slide after these builds, and perhaps answered."""
        made = TextField(name, lines, placeholder)
        made.show_text(value_at(self.live.slide, path))
        made.edited.connect(partial(self.typed, path))
        made.entered.connect(partial(self.markup_entered.emit, made, built, answered))
        return made

    def check_box(
        self, text: str, help: str, checked: bool, change: Callable[[bool], object], name: str = ""
    ) -> QCheckBox:
        made = QCheckBox(caption(text))
        made.setAccessibleName(name or text)
        made.setToolTip(tooltip(help))
        made.setChecked(checked)
        made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        made.clicked.connect(lambda checked: change(checked))
        return made

    def remover(self, name: str, path: FieldPath, index: int) -> IconButton:
        """A button that takes an item out of the tuple at `path`."""

        def remove() -> None:
            items = value_at(self.live.slide, path)
            self.live.set(path, items[:index] + items[index + 1 :])

        return self.icon("close", f"Remove {name}", remove)

    def icon(self, symbol: str, name: str, run: Callable[[], object]) -> IconButton:
        return IconButton(symbol, name, f"{name}.", self.theme, on_click=run)

    def append(self, path: FieldPath, item: object) -> None:
        self.live.set(path, (*value_at(self.live.slide, path), item))

    def heading(self, text: str, *beside: QWidget) -> QWidget:
        made = frame("", row(label(text, "note"), None, *beside))
        made.setContentsMargins(0, self.theme.px(4), 0, 0)
        return made

    def group(self, *parts: Part) -> QWidget:
        px = self.theme.px
        return frame("well", column(*parts, margin=px(6), spacing=px(4)))
