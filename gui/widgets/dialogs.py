"""The small dialogs. None of them blocks: the answer goes to a callback."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QFileDialog, QProgressBar, QWidget

from gui.style.stylesheet import palette
from gui.style.theme import Theme
from gui.widgets.basics import button, column, label, row

Answer = tuple[str, str, Callable[[], object] | None]  # a button's text, tooltip and effect


def style_dialog(dialog: QDialog, title: str, theme: Theme) -> None:
    """Apply the theme to the widgets that the main window's stylesheet does not cover."""
    c, px = theme.colours, theme.px
    dialog.setWindowTitle(title)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setPalette(palette(theme))
    dialog.setStyleSheet(f"""
        QAbstractItemView {{
            background: {c.card}; border: 1px solid {c.line}; gridline-color: {c.line};
            selection-background-color: {c.well}; selection-color: {c.ink};
        }}
        QAbstractItemView:focus {{ border-color: {c.focus}; }}
        QHeaderView {{ background: {c.card}; border: none; }}
        QHeaderView::section, QTableCornerButton::section {{
            background: {c.desk}; border: none; padding: {px(3)}px {px(6)}px;
            border-right: 1px solid {c.line}; border-bottom: 1px solid {c.line};
        }}
        QComboBox, QToolButton {{ background: {c.well}; }}
        QProgressBar {{
            background: {c.well}; border: none; border-radius: {px(4)}px; max-height: {px(8)}px;
        }}
        QProgressBar::chunk {{ background: {c.focus}; border-radius: {px(4)}px; }}
        QMenu {{ menu-scrollable: 1; }}
        QLabel[role="problem"] {{
            background: {theme.tint(c.wrong, 0.1).name()}; border: 1px solid {c.wrong};
            border-radius: {px(7)}px; padding: {px(6)}px;
        }}
        QPushButton[wanted="true"] {{ border: {px(2)}px solid {c.wrong}; }}
    """)


def choose_file(
    parent: QWidget,
    theme: Theme,
    start: Path,
    filters: Sequence[str],
    chosen: Callable[[Path], object],
    saving: bool = False,
) -> None:
    """`start` is a folder, or for saving the proposed file, whose suffix is the default."""
    dialog = QFileDialog(parent)
    style_dialog(dialog, "Save as" if saving else "Open", theme)
    dialog.setNameFilters(list(filters))
    dialog.setDirectory(str((start.parent if saving else start).absolute()))
    if saving:
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(start.suffix)
        dialog.selectFile(start.name)
    else:
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.accepted.connect(lambda: chosen(Path(dialog.selectedFiles()[0])))
    dialog.open()


def progress_bar(steps: int) -> QProgressBar:
    """Zero steps gives a busy indicator."""
    bar = QProgressBar()
    bar.setAccessibleName("Progress")
    bar.setRange(0, steps)
    bar.setTextVisible(False)
    return bar


def ask(
    parent: QWidget, theme: Theme, text: str, answers: Sequence[Answer], waiting: bool = False
) -> QDialog:
    """The last answer is the default. `waiting` adds a busy indicator."""
    dialog = QDialog(parent)
    style_dialog(dialog, "Boundary Lab", theme)
    buttons = []
    for words, help, effect in answers:
        buttons.append(button(words, help, on_click=dialog.reject))
        if effect is not None:
            buttons[-1].clicked.connect(lambda _, effect=effect: effect())
    buttons[-1].setDefault(True)
    message = label(text, wrap=True)
    message.setMinimumWidth(theme.px(400))
    parts = [message, progress_bar(0)] if waiting else [message]
    dialog.setLayout(column(*parts, row(None, *buttons), margin=theme.px(16), spacing=theme.px(14)))
    dialog.open()
    buttons[-1].setFocus()
    return dialog
