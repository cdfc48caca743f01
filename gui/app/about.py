"""The About box."""

from PySide6.QtCore import qVersion
from PySide6.QtWidgets import QWidget

from gui.style.theme import Theme
from gui.widgets.dialogs import ask

VERSION = "0.2.0"  # as in pyproject.toml, which an installed copy does not carry


def show_about(window: QWidget, theme: Theme) -> None:
    text = (
        f"Boundary Lab {VERSION}\n\n"
        "Teaches supervised learning by showing it. It never uses the network.\n\n"
        f"It runs on Qt {qVersion()}, under the LGPL. The font is Inter, under the SIL Open Font "
        "License."
    )
    ask(window, theme, text, [("Close", "Go back to the window.", None)])
