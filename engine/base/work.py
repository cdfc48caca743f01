"""Long work that can be run in slices and cancelled."""

from collections.abc import Generator
from concurrent.futures import CancelledError
from contextvars import ContextVar
from threading import Event
from typing import TypeVar

T = TypeVar("T")

# Long work is a generator that yields every few milliseconds and returns its result. The window
# runs it in slices between frames, and cancels it by dropping it.
Work = Generator[None, None, T]

# A worker thread puts an event here. Setting the event stops `complete` on that thread.
CANCELLED: ContextVar[Event | None] = ContextVar("cancelled", default=None)


def stop_if_cancelled() -> None:
    if (cancelled := CANCELLED.get()) is not None and cancelled.is_set():
        raise CancelledError


def complete(work: Work[T]) -> T:
    """Do all of a piece of work now."""
    while True:
        stop_if_cancelled()
        try:
            next(work)
        except StopIteration as done:
            result: T = done.value
            return result
