"""Runs Qt without a display, and without the user's preferences and recovered work."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtCore import QCoreApplication, QEvent, qInstallMessageHandler
from PySide6.QtGui import QFontDatabase

_HOME = "BOUNDARY_LAB_HOME"
# Settings of the desktop that would ask for a display, or change a figure's size or look.
_DESKTOP = ("QT_QPA_", "QT_SCALE_", "QT_SCREEN_", "QT_FONT_", "QT_STYLE_", "QT_IM_", "QT_USE_")
_HARMLESS_WARNINGS = (
    "OpenType support missing",
    "This plugin does not support",
    "QFontDatabase: Cannot find font directory",
)


@contextmanager
def headless(start_application: Callable[[], object]) -> Iterator[None]:
    """Start the application off screen, with an empty folder in place of the user's own."""
    environment = dict(os.environ)
    collections: list[Path] = []
    if QCoreApplication.instance() is None:
        for name in environment:
            if name.startswith(_DESKTOP) and not name.endswith(("_PATH", "_FONTDIR")):
                del os.environ[name]
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
        if sys.platform == "win32":  # off screen, Qt finds fonts there only in this one folder
            os.environ.setdefault("QT_QPA_FONTDIR", str(Path(os.environ["WINDIR"], "Fonts")))
            # Even there it skips collections, which is how the Chinese and Japanese fonts come.
            collections += Path(os.environ["QT_QPA_FONTDIR"]).glob("*.ttc")
        qInstallMessageHandler(_print_warning)
    with TemporaryDirectory(prefix="boundary-lab-", ignore_cleanup_errors=True) as home:
        os.environ[_HOME] = home
        try:
            start_application()
            for each in collections:
                QFontDatabase.addApplicationFont(str(each))
            yield
        finally:
            QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
            del os.environ[_HOME]
            os.environ.update(environment)


def _print_warning(kind: object, context: object, text: str) -> None:
    if not text.startswith(_HARMLESS_WARNINGS):
        print(text, file=sys.stderr)
