"""A "More" button that shows and hides a section."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from gui.style.theme import Theme
from gui.widgets.basics import button, column, row, scroll_to
from gui.widgets.layouts import lay_out_now


class CollapsibleSection(QWidget):
    """`make` is called when it first opens, to keep start-up fast."""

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
        if opening:  # at the bottom of a column it would otherwise open outside the viewport
            lay_out_now()
            scroll_to(self)
