"""A status line on standard error, for a command that takes more than a second.

A thread draws it, so work needs only to call `set_status` whenever it has something new to say.
"""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Thread

from . import terminal

FIRST_ON_SCREEN = 1.0  # seconds
FIRST_IN_A_LOG = 5.0  # seconds of processor time, doubled after each line
_TICK = 0.2  # seconds

_status = ""


def set_status(text: str) -> None:
    """Say what is being done, such as "Drawing frame 3 of 40". Cheap enough for any loop."""
    global _status
    _status = text


@contextmanager
def showing_progress() -> Iterator[None]:
    """A terminal gets one line, redrawn and erased at the end. A file or a pipe gets a few."""
    set_status("Starting")
    done = Event()
    thread = Thread(target=_tick, args=(done,), daemon=True)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()
        terminal.show_status("")


def _tick(done: Event) -> None:
    on_screen = sys.stderr is not None and sys.stderr.isatty()
    start, used, due = time.monotonic(), time.process_time(), FIRST_IN_A_LOG
    while not done.wait(_TICK):
        elapsed = time.monotonic() - start
        line = f"{_status} ({elapsed:.0f} s). Ctrl+C cancels."
        if on_screen and elapsed >= FIRST_ON_SCREEN:
            terminal.show_status(line)
        elif not on_screen and time.process_time() - used >= due:
            terminal.tell(line)
            due *= 2
