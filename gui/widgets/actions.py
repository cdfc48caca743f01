"""Making the actions behind menus, buttons and keys."""

from collections.abc import Callable

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QWidget

from gui.style.painting import tooltip
from gui.widgets.keys import with_second_keys


def action(
    window: QWidget,
    text: str,
    run: Callable[[], object],
    keys: tuple[str, ...] = (),
    help: str = "",
    checkable: bool = False,
) -> QAction:
    """An action whose keys work throughout a window. The list of keys shows all that have some."""
    made = QAction(text, window)
    made.setShortcuts(with_second_keys(keys))
    made.setCheckable(checkable)
    shown = made.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
    made.setToolTip(tooltip(f"{help or text} ({shown})" if shown else help))
    made.triggered.connect(lambda: run())
    window.addAction(made)
    return made
