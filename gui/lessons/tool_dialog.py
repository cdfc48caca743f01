"""A non-modal dialog that rebuilds its content when the theme changes."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QListWidget, QWidget

from gui.state.app_state import AppState
from gui.style.theme import Theme
from gui.widgets.basics import column
from gui.widgets.tab_order import move_focus


class ToolDialog(QDialog):
    def __init__(self, app: AppState, parent: QWidget, title: str, size: tuple[int, int]) -> None:
        super().__init__(parent)
        self.app, self._parent, self._size = app, parent, size
        self.setWindowTitle(title)
        self._layout = column()
        self.setLayout(self._layout)
        self._content: QWidget | None = None
        self._built_for: Theme | None = None
        self.app.theme_changed.connect(self._follow_theme)

    def build(self) -> QWidget:
        raise NotImplementedError

    def rebuild(self) -> None:
        if self._content is not None:
            self._content.hide()
            self._content.deleteLater()
        self._content = self.build()
        self._layout.addWidget(self._content)
        self._content.show()
        theme = self.app.theme
        if theme != self._built_for:
            self._built_for = theme
            width, height = map(theme.px, self._size)
            self.resize(min(width, self._parent.width()), min(height, self._parent.height() - 40))

    def bring_to_front(self) -> None:
        self.rebuild()
        self.show()
        self.raise_()
        self.activateWindow()

    def focusNextPrevChild(self, next: bool) -> bool:
        return move_focus(self, next)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter in a field must not press whichever button Qt took for the default."""
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)

    def _follow_theme(self) -> None:
        if self.isVisible():
            self.rebuild()


def plain_list(theme: Theme, name: str) -> QListWidget:
    made, colours = QListWidget(), theme.colours
    made.setAccessibleName(name)
    made.setWordWrap(True)
    made.setStyleSheet(
        f"""QListWidget {{ background: {colours.card}; border: 1px solid {colours.line};
            border-radius: {theme.px(5)}px; outline: none; }}
        QListWidget:focus {{ border-color: {colours.focus}; }}
        QListWidget::item {{ padding: {theme.px(4)}px; }}
        QListWidget::item:selected {{ background: {colours.well}; color: {colours.ink}; }}"""
    )
    return made
