"""Keys as each system and each keyboard layout has them."""

import re
import sys

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence

# On a Mac the function keys are media keys, so each has a second key. That of F1 is “?”.
SECOND_KEYS = {
    "Shift+F1": "Ctrl+Shift+K",
    "F2": "Ctrl+R",
    "F5": "Ctrl+Shift+Return",
    "Shift+F5": "Ctrl+Return",
    "F10": "Ctrl+Shift+M",
}
_IN_TEXT = re.compile(r"(?:(?:Ctrl|Shift)\+)+\w+|\bF(?:5|10)\b|\bCtrl\b")
_NATIVE = QKeySequence.SequenceFormat.NativeText
# The codes of the keys 1 to 9 and 0 above the letters, which are the same in every layout.
_DIGIT_ROWS = {
    "win32": tuple(range(2, 12)),
    "darwin": (18, 19, 20, 21, 23, 22, 26, 28, 25, 29),
    "linux": tuple(range(10, 20)),
}


def with_second_keys(keys: tuple[str, ...]) -> list[QKeySequence]:
    """On a Mac the second keys come first, as a menu shows only one."""
    second = tuple(SECOND_KEYS[key] for key in keys if key in SECOND_KEYS)
    ordered = second + keys if sys.platform == "darwin" else keys
    return [QKeySequence(key) for key in ordered]


def native_keys(text: str) -> str:
    """The app's own text, with the keys that it names written as the system does: ⌘S on a Mac."""

    def written(match: re.Match[str]) -> str:
        if match[0] == "Ctrl":
            return "⌘" if sys.platform == "darwin" else "Ctrl"
        return with_second_keys((match[0],))[0].toString(_NATIVE)

    return _IN_TEXT.sub(written, text)


def digit_of(event: QKeyEvent) -> str:
    """The digit on a key above the letters, even if typing it takes Shift, as in French. Or ""."""
    code = event.nativeVirtualKey() if sys.platform == "darwin" else event.nativeScanCode()
    row = _DIGIT_ROWS.get(sys.platform, _DIGIT_ROWS["linux"])
    plain = event.modifiers() in (
        Qt.KeyboardModifier.NoModifier,
        Qt.KeyboardModifier.ControlModifier,
    )
    return "1234567890"[row.index(code)] if plain and code in row else ""


def pressed(event: QKeyEvent) -> str:
    """Such as "Ctrl+S". The keys above the letters are named by their digits."""
    if digit := digit_of(event):
        return f"Ctrl+{digit}" if event.modifiers() else digit
    return QKeySequence(event.keyCombination()).toString()


def claims_key(event: QEvent, keys: tuple[Qt.Key, ...]) -> bool:
    """Keep these keys from the window's shortcuts while a view has the focus."""
    mine = (
        isinstance(event, QKeyEvent)
        and event.type() == QEvent.Type.ShortcutOverride
        and event.key() in keys
        and not event.modifiers() & Qt.KeyboardModifier.ControlModifier
    )
    if mine:
        event.accept()
    return mine
