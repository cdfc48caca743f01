"""Library calls that cannot yield, run so that the caller can."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from typing import TypeVar

from ...base.work import Work

T = TypeVar("T")


def in_background(call: Callable[[], T]) -> Work[T]:
    """Run `call` on a worker thread, yielding until it ends. Cancelling discards the result."""
    pool = ThreadPoolExecutor(1, "table reader")
    future = pool.submit(call)
    pool.shutdown(wait=False)
    while wait([future], 0.003).not_done:
        yield
    return future.result()
