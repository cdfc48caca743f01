"""The export worker: a second process that draws the one figure requested in a folder."""

from collections.abc import Callable
from pathlib import Path

import msgspec
import numpy as np
from PySide6.QtCore import QSize

from engine.base.errors import InputError
from engine.base.work import complete
from engine.files import scene_file
from gui.export.animation import encode_gif
from gui.export.figure import encode_still
from gui.export.offscreen import WindowFactory, build_figure
from gui.export.request import FIGURE, REFUSED, REQUEST, SCENE, FigureRequest, SelectionState
from gui.export.steps import with_run_to_animate, with_skipped_steps
from gui.state.selection import PointerTarget, Selection


def main(folder: Path, draw: Callable[[], bytes]) -> int:
    try:
        contents, status = draw(), 0
    except InputError as error:
        contents, status = str(error).encode(errors="replace"), REFUSED
    except MemoryError:
        contents, status = b"There is not enough memory to export this.", REFUSED
    (folder / FIGURE).write_bytes(contents)
    return status


def draw_figure(folder: Path, make_window: WindowFactory) -> bytes:
    given = (folder / REQUEST).read_bytes()
    request, selection = msgspec.json.decode(
        given, type=tuple[FigureRequest, SelectionState | None]
    )
    snapshot, animated = scene_file.load(folder / SCENE), request.suffix == ".gif"
    if animated:
        snapshot = complete(with_skipped_steps(complete(with_run_to_animate(snapshot))))
    size = QSize(*request.size)
    with build_figure(snapshot, request.subject, size, request.theme, make_window) as figure:
        if selection is not None:
            _select(selection, figure.app.selection)
        return (
            complete(encode_gif(figure, report_progress))
            if animated
            else encode_still(figure, request.suffix)
        )


def _select(stored: SelectionState, selection: Selection) -> None:
    selection.take_tool(stored.tool)
    selection.take_class(stored.label)
    selection.choose_node(stored.node)
    if stored.held is not None:
        held = np.array(stored.held, dtype=np.intp)
        selection.hold(lambda _: held)
    if stored.place is not None:
        selection.ask_about(PointerTarget(stored.point, np.array(stored.place)))


def report_progress(done: int, due: int) -> None:
    print(done, due, flush=True)
