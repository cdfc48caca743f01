"""How long the lecture has run, and the bar that shows it beside the time of day."""

from time import monotonic

from PySide6.QtCore import QTime, QTimer
from PySide6.QtWidgets import QMenu, QWidget

from engine.base.settings import Choice, Setting
from gui.state.preferences import prefer, preference
from gui.style.theme import Theme
from gui.widgets.basics import label, row
from gui.widgets.menus import MenuButton, add_choices, add_item

_LENGTHS = {"0": "No set length"} | {
    str(n): f"{n} minutes" for n in (10, 20, 30, 45, 50, 60, 75, 90)
}
LENGTH = Setting("lecture-length", "0", "Length", Choice(_LENGTHS), "")


class Stopwatch:
    def __init__(self) -> None:
        self._earlier = 0.0
        self._since: float | None = None

    @property
    def running(self) -> bool:
        return self._since is not None

    @property
    def seconds(self) -> int:
        return int(self._earlier + (0 if self._since is None else monotonic() - self._since))

    def start(self) -> None:
        if self._since is None:
            self._since = monotonic()

    def pause(self) -> None:
        if self._since is not None:
            self._earlier, self._since = self._earlier + monotonic() - self._since, None

    def reset(self) -> None:
        self._earlier, self._since = 0.0, monotonic() if self.running else None


def duration(seconds: int) -> str:
    hours, minutes = divmod(seconds // 60, 60)
    return (f"{hours}:{minutes:02}" if hours else f"{minutes}") + f":{seconds % 60:02}"


class TimeBar(QWidget):
    def __init__(self, theme: Theme, stopwatch: Stopwatch) -> None:
        super().__init__()
        self._theme, self._stopwatch = theme, stopwatch
        self._length = 60 * int(preference(LENGTH))
        self.elapsed, self.left, self.clock = label(""), label(""), label("")
        for each, name in ((self.elapsed, "Time so far"), (self.clock, "Time of day")):
            each.setToolTip(name)
            each.setStyleSheet(f"font-size: {theme.px(32)}px; font-weight: 600")
        self.elapsed.setMinimumWidth(theme.px(92))
        self.menu = MenuButton(
            theme, "Pause, reset or set the length.", self._fill, "Timer", "quiet"
        )
        self.setLayout(
            row(self.menu, self.elapsed, self.left, None, self.clock, spacing=theme.px(10))
        )
        self._ticking = QTimer(self, interval=250)
        self._ticking.timeout.connect(self.refresh)
        self._ticking.start()
        self.refresh()

    def refresh(self) -> None:
        seconds, colours = self._stopwatch.seconds, self._theme.colours
        self.elapsed.setText(duration(seconds))
        left = self._length - seconds
        notes = [f"{duration(abs(left))} {'left' if left >= 0 else 'over'}"] if self._length else []
        notes += [] if self._stopwatch.running else ["paused"]
        self.left.setText(", ".join(notes))
        style = f"color: {colours.wrong if self._length and left < 0 else colours.muted}"
        if style != self.left.styleSheet():
            self.left.setStyleSheet(style)
        self.clock.setText(QTime.currentTime().toString("HH:mm"))

    def _fill(self, menu: QMenu) -> None:
        stopwatch = self._stopwatch
        if stopwatch.running:
            add_item(menu, "Pause", stopwatch.pause)
        else:
            add_item(menu, "Go on", stopwatch.start)
        add_item(menu, "Reset", stopwatch.reset)
        menu.addSeparator()
        add_choices(menu, _LENGTHS, preference(LENGTH), self._set_length)

    def _set_length(self, minutes: str) -> None:
        prefer(LENGTH.name, minutes)
        self._length = 60 * int(minutes)
