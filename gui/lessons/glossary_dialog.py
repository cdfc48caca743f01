"""The glossary in the window: a popup for one term, and a dialog to search them all."""

from PySide6.QtCore import QPoint, QPointF, QSize, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QLineEdit, QWidget

from engine.lessons.glossary import GlossaryEntry, look_up, search, term_in
from engine.lessons.markup import read
from gui.canvas.canvas import Canvas
from gui.lessons.painted_words import words_at
from gui.lessons.prose_label import ProseLabel
from gui.lessons.tool_dialog import ToolDialog, plain_list
from gui.panels.setting_rows import SettingRow
from gui.state.app_state import AppState
from gui.style.theme import Theme
from gui.widgets.basics import button, column, frame, label, row
from gui.widgets.popup import Popup
from gui.workspace.panel_host import PanelHost


class DefinitionView(QWidget):
    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.term, self.also = label("", "brand", wrap=True), label("", "note", wrap=True)
        self.meaning = ProseLabel(theme, notation=theme.notation)
        self.setLayout(column(self.term, self.also, self.meaning, spacing=theme.px(6)))

    def show_entry(self, entry: GlossaryEntry | None) -> None:
        others = ", ".join(entry.names[1:]) if entry else ""
        self.term.setText(entry.term if entry else "No such term")
        self.also.setText(f"Also: {others}")
        self.also.setVisible(bool(others))
        self.meaning.show_prose(read(entry.text if entry else "Try a shorter word."))


class TermPopup(Popup):
    def __init__(self, glossary: "GlossaryDialog", entry: GlossaryEntry, parent: QWidget) -> None:
        super().__init__(parent)
        self._glossary, self._theme = glossary, glossary.app.theme
        self.definition = DefinitionView(self._theme)
        self.definition.meaning.term_chosen.connect(self._follow)
        more = button("Open the glossary", "Search all the terms.", "quiet", self._browse)
        self._column = column(self.definition, row(None, more), margin=self._theme.px(12))
        self.setLayout(self._column)
        self.definition.show_entry(entry)

    def sizeHint(self) -> QSize:
        width = self._theme.px(360)
        return QSize(width, self._column.totalHeightForWidth(width))

    def _follow(self, term: str) -> None:
        corner = self.pos() - QPoint(12, 12)
        self.close()
        self._glossary.define(term, corner)

    def _browse(self) -> None:
        term = self.definition.term.text()
        self.close()
        self._glossary.browse(term)


class GlossaryDialog(ToolDialog):
    def __init__(self, app: AppState, parent: QWidget) -> None:
        super().__init__(app, parent, "Glossary", (680, 460))
        self._found: list[GlossaryEntry] = []

    def browse(self, term: str = "") -> None:
        self.bring_to_front()
        self._show_term(term)
        self.query.setFocus()

    def define(self, term: str, near: QPoint) -> None:
        if entry := look_up(term):
            TermPopup(self, entry, self._parent).pop_up(near)

    def define_at(self, at: QPoint) -> bool:
        """Define the term written at a screen position, or else the name of the widget there."""
        top = QApplication.activePopupWidget() or self._parent
        widget = top.childAt(top.mapFromGlobal(at))
        if widget is None:
            return False
        within = widget.mapFromGlobal(at)
        if isinstance(widget, Canvas) and widget.context().viewport.rect.contains(QPointF(within)):
            return False  # there a right-click removes a point
        found = words_at(widget, within)
        if entry := (found and term_in(*found)) or entry_for(widget):
            self.define(entry.term, at)
        return entry is not None

    def define_focus(self) -> None:
        widget = QApplication.focusWidget()
        if widget is not None and (entry := entry_for(widget)):
            self.define(entry.term, widget.mapToGlobal(widget.rect().center()))
        else:
            self.browse()

    def build(self) -> QWidget:
        theme = self.app.theme
        self.query = QLineEdit()
        self.query.setAccessibleName("Search")
        self.query.setPlaceholderText("Search")
        self.query.textChanged.connect(self._search)
        self.terms = plain_list(theme, "Terms")
        self.terms.currentRowChanged.connect(self._select)
        for each in (self.query, self.terms):
            each.setFixedWidth(theme.px(240))
        self.definition = DefinitionView(theme)
        self.definition.meaning.term_chosen.connect(self._show_term)
        tip = label("Right-click any term in the window to see what it means.", "note", wrap=True)
        sides = (column(self.query, self.terms), column(self.definition, None, tip))
        layout = row(*sides, margin=theme.px(14), spacing=theme.px(16))
        layout.setStretch(1, 1)
        made = frame("", layout)
        self._search("")
        return made

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self.terms.keyPressEvent(event)
        else:
            super().keyPressEvent(event)

    def _show_term(self, term: str) -> None:
        if entry := look_up(term):
            self.query.clear()
            self.terms.setCurrentRow(self._found.index(entry))

    def _search(self, query: str) -> None:
        self.terms.clear()
        self._found = search(query)
        self.terms.addItems([entry.term for entry in self._found])
        self.terms.setCurrentRow(0)
        self._select(0)

    def _select(self, index: int) -> None:
        self.definition.show_entry(self._found[index] if 0 <= index < len(self._found) else None)


def entry_for(widget: QWidget | None) -> GlossaryEntry | None:
    """The entry for a control, or for its nearest ancestor that has one."""
    while widget is not None:
        names = [widget.accessibleName()]
        if isinstance(widget, QAbstractButton):
            names.append(widget.text())
        elif isinstance(widget, SettingRow):
            names.append(widget.setting.label)
        elif isinstance(widget, PanelHost) and widget.kind:
            names.append(widget.kind.title)
        if entry := next(filter(None, map(look_up, names)), None):
            return entry
        widget = widget.parentWidget()
    return None
