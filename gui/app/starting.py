"""When Qt cannot start, say what to do. By itself it would abort, or name only a file."""

import builtins
import ctypes
import gc
import importlib
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from engine.base.errors import InputError
from engine.command_line import BAD_INPUT
from engine.command_line.terminal import tell
from gui.launcher.alert import alert

_PACKAGES = (
    "On Debian or Ubuntu: sudo apt install libegl1 libgl1 libglib2.0-0 libfontconfig1 libdbus-1-3 "
    "libxkbcommon-x11-0 libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 libxcb-shape0"
)
_WITHOUT_A_WINDOW = "use “boundary-lab report” or “boundary-lab figure”, which need none."
# What Linux, Windows and macOS say of a library that they cannot load.
_UNLOADABLE = re.compile(r"shared object|version `.*' not found|DLL load failed|dlopen\(")


@contextmanager
def loading_qt(window: bool = False) -> Iterator[None]:
    """For the first import of Qt, which fails where a library of the system is missing.

    Whoever asked for a `window` may have double-clicked, and have no terminal.
    """
    gc.disable()  # imports make no garbage, but set off many collections
    try:
        importlib.import_module("PySide6.QtCore")
        # PySide reads the source of every later import, in search of an option that is not used.
        builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)
        yield
    except ImportError as error:
        if not _UNLOADABLE.search(str(error)):
            raise
        advice = _about_a_library(str(error))
        if window:
            alert(advice)
        raise InputError(advice) from None
    finally:
        gc.freeze()
        gc.enable()


@contextmanager
def reaching_the_display() -> Iterator[None]:
    """For making the application. Qt gives no way to go on from a failure, so this exits."""
    from PySide6.QtCore import QtMsgType, qInstallMessageHandler

    said: list[str] = []

    def listen(kind: QtMsgType, context: object, text: str) -> None:
        said.append(text)
        if kind == QtMsgType.QtFatalMsg:
            try:
                advice = _about_the_display(said)
                tell(advice)
                alert(advice)
            finally:
                os._exit(BAD_INPUT)

    earlier = qInstallMessageHandler(listen)
    try:
        yield
    finally:
        qInstallMessageHandler(earlier)
        for text in said:
            tell(text)


def _about_a_library(error: str) -> str:
    if missing := re.search(r"([^\s:]+): cannot open shared object", error):
        return f"Qt needs the system library {missing[1]}. {_PACKAGES}"
    return (
        f"A library could not be loaded: {error.strip().rstrip('.')}. This system may be older "
        "than this copy of Boundary Lab needs, or the copy may be incomplete: install it afresh."
    )


def _about_the_display(said: list[str]) -> str:
    unknown = [text for text in said if text.startswith("Could not find the Qt platform plugin")]
    asked = os.environ.get("QT_QPA_PLATFORM")
    if asked and len(unknown) > asked.count(";"):
        return f"QT_QPA_PLATFORM asks for “{asked}”, which this Qt does not have. Unset it."
    if sys.platform == "linux":
        display = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
        if not display:
            return (
                "There is no display to open a window on. Start Boundary Lab from a desktop, or "
                + _WITHOUT_A_WINDOW
            )
        if error := _why_x_does_not_load():
            return _about_a_library(error)
        if any("could not connect to display" in text for text in said):
            return (
                f"The display “{display}” does not answer, or does not let this user in. Start "
                f"Boundary Lab from your own desktop, or {_WITHOUT_A_WINDOW}"
            )
    return f"Qt cannot open a window: {said[0]}"


def _why_x_does_not_load() -> str:
    """Qt blames libxcb-cursor whatever is wrong. The system's loader names the real cause."""
    from PySide6.QtCore import QLibraryInfo

    plugins = Path(QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath))
    try:
        for plugin in plugins.glob("platforms/libqxcb.so"):
            ctypes.CDLL(str(plugin))
    except OSError as error:
        return str(error.__cause__ or error)  # PyInstaller wraps it in a guess of its own
    return ""
