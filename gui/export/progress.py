"""The progress bar of an export, with Cancel. It floats over the window and is not modal."""

from collections.abc import Callable

from PySide6.QtWidgets import QFrame, QProgressBar, QWidget

from gui.style.theme import Theme
from gui.widgets.basics import button, column, label, row


class ExportProgress(QFrame):
    """Hidden until `place` is called. The bars of several exports are stacked."""

    def __init__(
        self, window: QWidget, theme: Theme, text: str, cancel: Callable[[], object]
    ) -> None:
        super().__init__(window)
        self._theme = theme
        self._row = 0
        self.setProperty("role", "notice")
        self.text = label(text)
        self.bar = QProgressBar(textVisible=False, maximum=0)
        self.bar.setAccessibleName("Export")
        self.bar.setFixedHeight(theme.px(6))
        self.bar.setMinimumWidth(theme.px(220))
        self.bar.setStyleSheet(
            f"QProgressBar {{ background: {theme.colours.well}; border: none; }}"
            f"QProgressBar::chunk {{ background: {theme.colours.focus}; }}"
        )
        stop = button("Cancel", "Stop, and write no file.", on_click=cancel)
        report = column(self.text, self.bar, spacing=theme.px(5))
        self.setLayout(row(report, stop, margin=theme.px(10), spacing=theme.px(12)))
        self.hide()

    def count(self, done: int, frames: int, noun: str = "frame") -> None:
        self.text.setText(f"Drawing {noun} {done + 1} of {frames}…")
        self.bar.setRange(0, frames)
        self.bar.setValue(done)
        self.place()

    def place(self) -> None:
        self.adjustSize()
        room = self.window().size() - self.size()
        others = [each for each in self.window().findChildren(ExportProgress) if each.isVisible()]
        taken = {each._row for each in others if each is not self}
        self._row = min(set(range(len(taken) + 1)) - taken)
        rise = self._theme.px(130) + self._row * (self.height() + self._theme.px(6))
        self.move(room.width() // 2, room.height() - rise)
        self.show()
        self.raise_()
