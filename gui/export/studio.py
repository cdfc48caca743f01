"""The second process, which draws one figure of a large scene. A folder holds its order."""

from pathlib import Path

import msgspec
import numpy as np
from PySide6.QtCore import QSize

from engine.errors import InputError
from engine.files import scene_file
from engine.learning import complete
from gui.export.animation import gif_of
from gui.export.drawing import FIGURE, ORDER, REFUSED, SCENE, Chosen, Order
from gui.export.figure import apart_from_the_desktop, still_of
from gui.export.sheets import sheet_of
from gui.export.steps import with_a_run, with_descent
from gui.links import Links, Pointed


def main(folder: Path) -> int:
    try:
        contents, status = _draw(folder), 0
    except InputError as error:
        contents, status = str(error).encode(errors="replace"), REFUSED
    except MemoryError:
        contents, status = b"There is not enough memory to export this.", REFUSED
    (folder / FIGURE).write_bytes(contents)
    return status


def _draw(folder: Path) -> bytes:
    given = (folder / ORDER).read_bytes()
    order, chosen = msgspec.json.decode(given, type=tuple[Order, Chosen | None])
    snapshot, animated = scene_file.load(folder / SCENE), order.suffix == ".gif"
    if animated:
        snapshot = complete(with_descent(complete(with_a_run(snapshot))))
    size = QSize(*order.size)
    with apart_from_the_desktop(), sheet_of(snapshot, order.subject, size, order.theme) as sheet:
        if chosen is not None:
            _show(chosen, sheet.lab.links)
        return complete(gif_of(sheet, _count)) if animated else still_of(sheet, order.suffix)


def _show(chosen: Chosen, links: Links) -> None:
    links.take_tool(chosen.tool)
    links.take_class(chosen.label)
    links.choose_node(chosen.node)
    if chosen.held is not None:
        held = np.array(chosen.held, dtype=np.intp)
        links.hold(lambda _: held)
    if chosen.place is not None:
        links.ask_about(Pointed(chosen.point, np.array(chosen.place)))


def _count(done: int, due: int) -> None:
    print(done, due, flush=True)
