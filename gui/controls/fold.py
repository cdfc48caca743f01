"""A "More" button, and what it unfolds."""

from collections.abc import Callable

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication, QWidget

from gui.controls.basics import button, column, row, scroll_to
from gui.look.theme import Theme

_NESTING = 4  # a new size goes up by one layout at a time


class Fold(QWidget):
    """`make` is called when it first opens, so that start-up does not pay for it."""

    def __init__(self, theme: Theme, help: str, make: Callable[[], QWidget]) -> None:
        super().__init__()
        self._make = make
        self.content: QWidget | None = None
        self.button = button("More…", help, "quiet", self.toggle)
        self._column = column(row(self.button, None), spacing=theme.px(4))
        self.setLayout(self._column)

    def toggle(self) -> None:
        opening = self.content is None or self.content.isHidden()
        if self.content is None:
            self.content = self._make()
            self._column.addWidget(self.content)
        self.content.setVisible(opening)
        self.button.setText("Less" if opening else "More…")
        if opening:  # or, at the foot of a column, it would open out of sight
            for _ in range(_NESTING):
                QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
            scroll_to(self)
