"""The cards of controls, at the side of a wide window or in a popup over a narrow one."""

from PySide6.QtCore import QPoint, QSize, Qt
from PySide6.QtWidgets import QScrollArea, QWidget

from gui.state.app_state import AppState
from gui.widgets.basics import column, frame, row
from gui.widgets.popup import Popup

WIDTH = 244


class Sidebar(QScrollArea):
    """Scrolls when its cards are taller than the window."""

    def __init__(self, app: AppState, *cards: QWidget) -> None:
        super().__init__()
        self.setWidgetResizable(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFixedWidth(app.theme.px(WIDTH))
        self._content = frame("", column(*cards, None, spacing=app.theme.px(10)))
        self.setWidget(self._content)

    def sizeHint(self) -> QSize:
        return QSize(self.width(), self._content.sizeHint().height() + self.width() // 6)


class ControlsPopup(Popup):
    """Cards side by side."""

    def __init__(self, app: AppState, parent: QWidget, *cards: QWidget) -> None:
        super().__init__(parent)
        self.setLayout(row(*(Sidebar(app, card) for card in cards), margin=app.theme.px(8)))

    def open_at(self, opener: QWidget) -> None:
        self.pop_up(opener.mapToGlobal(QPoint(-12, opener.height() - 8)))
