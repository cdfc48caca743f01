"""A figure as a file: for the Export menu, and for the `figure` command."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from PySide6.QtCore import QCoreApplication, QEvent, QSize, qInstallMessageHandler

from engine.files.atomic import write_atomically
from engine.learning import complete
from engine.snapshot import Snapshot
from gui.export.animation import check_size, gif_of
from gui.export.marks import marks_of
from gui.export.pdf import pdf_of
from gui.export.sheets import CANVAS, Sheet, check_subject, sheet_of
from gui.export.steps import with_descent
from gui.export.svg import png_of, svg_of
from gui.links import Pointed

_HOME = "BOUNDARY_LAB_HOME"
# Settings of the desktop that would ask for a display, or change a figure's size or look.
_DESKTOP = ("QT_QPA_", "QT_SCALE_", "QT_SCREEN_", "QT_FONT_", "QT_STYLE_", "QT_IM_", "QT_USE_")
_SMALL_TALK = ("This plugin does not support", "QFontDatabase: Cannot find font directory")


def still_of(sheet: Sheet, suffix: str) -> bytes:
    """The contents of a .png, .svg or .pdf file."""
    sheet.settle()
    if suffix == ".png":
        return png_of(sheet.image())
    write = {".svg": svg_of, ".pdf": pdf_of}[suffix]
    title = sheet.lab.document.scene.title or "Boundary Lab"
    return write(marks_of(sheet.widget), sheet.widget.size(), title)


def write_figure(
    snapshot: Snapshot,
    path: Path,
    panel: str,
    size: tuple[int, int],
    place: tuple[float, ...] | None = None,
) -> None:
    """Needs no display. Raises InputError, leaving any old file whole, if it cannot be done."""
    suffix = path.suffix.lower()
    check_subject(snapshot.scene, panel)
    if suffix == ".gif":
        check_size(QSize(*size))
    if suffix == ".gif" or panel != CANVAS:
        snapshot = complete(with_descent(snapshot))
    with apart_from_the_desktop(), sheet_of(snapshot, panel, QSize(*size)) as sheet:
        if place is not None:
            sheet.lab.links.take_tool("explain")
            sheet.lab.links.ask_about(Pointed(place=np.array(place)))
        contents = complete(gif_of(sheet)) if suffix == ".gif" else still_of(sheet, suffix)
    write_atomically(path, contents)


@contextmanager
def apart_from_the_desktop() -> Iterator[None]:
    """An application that draws off screen, and has an empty folder for the user's own files."""
    from gui.app import application  # which imports the commands that import this

    environment = dict(os.environ)
    if QCoreApplication.instance() is None:
        for name in environment:
            if name.startswith(_DESKTOP) and not name.endswith("_PATH"):
                del os.environ[name]
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
        qInstallMessageHandler(_pass_on)
    with TemporaryDirectory(prefix="boundary-lab-", ignore_cleanup_errors=True) as home:
        os.environ[_HOME] = home
        try:
            application()
            yield
        finally:
            QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
            del os.environ[_HOME]
            os.environ.update(environment)


def _pass_on(kind: object, context: object, text: str) -> None:
    if not text.startswith(_SMALL_TALK):
        print(text, file=sys.stderr)
