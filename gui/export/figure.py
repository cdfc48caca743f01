"""Encodes a figure as a file, for the Export menu and the `figure` command."""

from pathlib import Path

import numpy as np
from PySide6.QtCore import QSize

from engine.base.work import complete
from engine.command_line.progress import set_status
from engine.files.atomic import write_atomically
from engine.training.snapshot import Snapshot
from gui.export.animation import check_size, encode_gif
from gui.export.offscreen import CANVAS, OffscreenFigure, WindowFactory, build_figure, check_subject
from gui.export.pdf import encode_pdf
from gui.export.recording import record_painting
from gui.export.steps import with_skipped_steps
from gui.export.svg import encode_png, encode_svg
from gui.state.selection import PointerTarget


def encode_still(figure: OffscreenFigure, suffix: str) -> bytes:
    """The contents of a .png, .svg or .pdf file."""
    figure.settle()
    if suffix == ".png":
        return encode_png(figure.image())
    encode = {".svg": encode_svg, ".pdf": encode_pdf}[suffix]
    title = figure.app.document.scene.title or "Boundary Lab"
    return encode(record_painting(figure.widget, figure.size), figure.size, title)


def write_figure(
    snapshot: Snapshot,
    path: Path,
    panel: str,
    size: tuple[int, int],
    place: tuple[float, ...] | None = None,
    make_window: WindowFactory | None = None,
) -> None:
    """Raises InputError, leaving any old file whole, if it cannot be done."""
    suffix = path.suffix.lower()
    check_subject(snapshot.scene, panel)
    if suffix == ".gif":
        check_size(QSize(*size))
    if suffix == ".gif" or panel != CANVAS:
        snapshot = complete(with_skipped_steps(snapshot))
    with build_figure(snapshot, panel, QSize(*size), make_window=make_window) as figure:
        if place is not None:
            figure.app.selection.take_tool("explain")
            figure.app.selection.ask_about(
                PointerTarget(place=snapshot.scene.data.encoding.encode(np.array(place)))
            )
        if suffix == ".gif":
            contents = complete(encode_gif(figure, _report_progress))
        else:
            contents = encode_still(figure, suffix)
    write_atomically(path, contents)


def _report_progress(done: int, frames: int) -> None:
    set_status(f"Drawing frame {done + 1} of {frames}")
