"""Shows a message box without Qt, for a start that has no terminal."""

import ctypes
import subprocess
import sys
import textwrap

from engine.command_line.terminal import legible
from gui.launcher.programs import outside_environment

_TITLE = "Boundary Lab cannot start"
_FAILURE_TIMEOUT = 2  # seconds within which a program that cannot show its box has ended
_ERROR_ICON = 0x10


def alert(text: str) -> None:
    """On Linux and macOS the box outlives the app, so that no script ever waits for a click."""
    if sys.platform == "win32":
        if sys.stderr is None:
            ctypes.windll.user32.MessageBoxW(None, text, _TITLE, _ERROR_ICON)
    elif sys.stderr is None or not sys.stderr.isatty():
        any(_shows(command) for command in _commands(text))


def _commands(text: str) -> list[list[str]]:
    if sys.platform == "darwin":
        script = f'on run argv\ndisplay alert "{_TITLE}" message (item 1 of argv)\nend run'
        return [["osascript", "-e", script, text]]
    narrow = "\n".join(textwrap.fill(line, break_on_hyphens=False) for line in text.splitlines())
    return [
        ["zenity", "--error", "--no-markup", "--title", _TITLE, "--text", text],
        ["kdialog", "--title", _TITLE, "--error", text],
        ["xmessage", "-center", "-title", _TITLE, legible(narrow, "ascii")],
        ["notify-send", "--urgency=critical", _TITLE, text],
    ]


def _shows(command: list[str]) -> bool:
    nothing = subprocess.DEVNULL
    try:
        box = subprocess.Popen(
            command, stdin=nothing, stdout=nothing, stderr=nothing, env=outside_environment()
        )
        return box.wait(_FAILURE_TIMEOUT) == 0
    except subprocess.TimeoutExpired:
        return True
    except OSError:
        return False
