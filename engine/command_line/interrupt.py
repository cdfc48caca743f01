"""Ctrl+C ends a command quietly, whatever it was doing."""

import os
import signal
from _thread import interrupt_main
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Timer

from . import INTERRUPTED, terminal

_RETRY = 1.0  # seconds


@contextmanager
def exiting_on_interrupt() -> Iterator[None]:
    """For the whole process. KeyboardInterrupt unwinds the stack, which removes any draft file.

    PySide discards an exception that is raised during some of its calls, so it is raised again
    until it gets through. Qt warns of a painter left open, so standard error is closed first.
    """
    interrupted = False

    def interrupt(*_: object) -> None:
        nonlocal interrupted
        interrupted = True
        terminal.show_status("")
        os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
        Timer(_RETRY, interrupt_main).start()
        raise KeyboardInterrupt

    if signal.getsignal(signal.SIGINT) is not signal.SIG_IGN:  # as for a job in the background
        signal.signal(signal.SIGINT, interrupt)
    try:
        yield
    finally:
        if interrupted:
            os._exit(INTERRUPTED)
