"""Shows how far an animation has come, over the window, without stopping anything."""

from collections.abc import Callable

from PySide6.QtWidgets import QFrame, QProgressBar, QWidget

from gui.controls.basics import button, column, label, row
from gui.look.theme import Theme


class Progress(QFrame):
    def __init__(self, window: QWidget, theme: Theme, cancel: Callable[[], object]) -> None:
        super().__init__(window)
        self._theme = theme
        self.setProperty("role", "notice")
        self.text = label("Preparing the animation…")
        self.bar = QProgressBar(textVisible=False, maximum=0)
        self.bar.setAccessibleName("Animation")
        self.bar.setFixedHeight(theme.px(6))
        self.bar.setMinimumWidth(theme.px(220))
        self.bar.setStyleSheet(
            f"QProgressBar {{ background: {theme.colours.well}; border: none; }}"
            f"QProgressBar::chunk {{ background: {theme.colours.focus}; }}"
        )
        stop = button("Cancel", "Stop, and write no file.", on_click=cancel)
        report = column(self.text, self.bar, spacing=theme.px(5))
        self.setLayout(row(report, stop, margin=theme.px(10), spacing=theme.px(12)))
        self._place()

    def count(self, done: int, frames: int) -> None:
        self.text.setText(f"Drawing frame {done + 1} of {frames}…")
        self.bar.setRange(0, frames)
        self.bar.setValue(done)
        self._place()

    def _place(self) -> None:
        self.adjustSize()
        room = self.window().size() - self.size()
        self.move(room.width() // 2, room.height() - self._theme.px(130))
        self.show()
        self.raise_()
