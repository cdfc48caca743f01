"""A row of buttons of which one is chosen."""

from collections.abc import Mapping

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QPushButton, QSizePolicy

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
        for value, text in options.items():
            made = button(text, help if isinstance(help, str) else help[value], "segment")
            made.setCheckable(True)
            made.clicked.connect(lambda _, value=value: self._choose(value))
            self.buttons[value] = made
        self.setLayout(row(*self.buttons.values(), margin=theme.px(2), spacing=0))

    def show_value(self, value: str) -> None:
        self.value = value
        for each, made in self.buttons.items():
            made.setChecked(each == value)

    def _choose(self, value: str) -> None:
        self.show_value(value)
        self.chosen.emit(value)
