"""A row of buttons of which one is chosen."""

from collections.abc import Mapping

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QPushButton, QSizePolicy

from gui.style.painting import tooltip
from gui.style.theme import Theme
from gui.widgets.basics import button, row


class Segmented(QFrame):
    """`options` maps values to labels. `help` is one tooltip for all, or one for each value."""

    chosen = Signal(str)  # by the user

    def __init__(
        self, theme: Theme, options: Mapping[str, str], help: str | Mapping[str, str]
    ) -> None:
        super().__init__()
        self.setProperty("role", "well")
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.value = ""
        self.buttons: dict[str, QPushButton] = {}
        self._row = row(margin=theme.px(2), spacing=0)
        self.setLayout(self._row)
        for value, text in options.items():
            self.put_last(value, text, help if isinstance(help, str) else help[value])

    def put_last(self, value: str, text: str, help: str) -> QPushButton:
        """Move a value's button to the end of the row, making it if there is none."""
        if value not in self.buttons:
            made = self.buttons[value] = button(text, "", "segment", lambda: self._choose(value))
            made.setCheckable(True)
        self.buttons[value].setToolTip(tooltip(help))
        self._row.addWidget(self.buttons[value])
        return self.buttons[value]

    def show_value(self, value: str) -> None:
        self.value = value
        for each, made in self.buttons.items():
            made.setChecked(each == value)

    def _choose(self, value: str) -> None:
        self.show_value(value)
        self.chosen.emit(value)
