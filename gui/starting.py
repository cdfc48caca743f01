"""When Qt cannot start, say what to do. By itself it would abort, or name only a file."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from engine.errors import InputError

_PACKAGES = (
    "On Debian or Ubuntu: sudo apt install libegl1 libgl1 libglib2.0-0 libfontconfig1 libdbus-1-3 "
    "libxkbcommon-x11-0 libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 libxcb-shape0"
)


@contextmanager
def loading_qt() -> Iterator[None]:
    """For the first import of Qt, which fails where a library of the system is missing."""
    try:
        yield
    except ImportError as error:
        if "shared object" not in str(error):
            raise
        missing = str(error).partition(":")[0]
        raise InputError(f"Qt needs the system library {missing}. {_PACKAGES}") from None


@contextmanager
def reaching_the_display() -> Iterator[None]:
    """For making the application. Qt gives no way to go on from a failure, so this exits."""
    from PySide6.QtCore import QtMsgType, qInstallMessageHandler

    said: list[str] = []

    def listen(kind: QtMsgType, context: object, text: str) -> None:
        said.append(text)
        if kind == QtMsgType.QtFatalMsg:
            print(_advice(said), file=sys.stderr, flush=True)
            os._exit(2)

    earlier = qInstallMessageHandler(listen)
    try:
        yield
    finally:
        qInstallMessageHandler(earlier)
        for text in said:
            print(text, file=sys.stderr)


def _advice(said: list[str]) -> str:
    if any("could not connect to display" in text for text in said):
        return (
            "There is no display to open a window on. Start Boundary Lab from a desktop, or use "
            "“boundary-lab report” or “boundary-lab figure”, which need none."
        )
    hint = f" A system library may be missing. {_PACKAGES}" * (sys.platform == "linux")
    return f"Qt cannot open a window: {said[0]}{hint}"
