"""The commands `report` and `figure`: open, override, train, then print or draw."""

from collections.abc import Sequence
from dataclasses import replace

from ..errors import InputError
from ..files import scene_file
from ..learning import complete
from ..report import as_json, as_text, check_place, facts
from ..run import Moment
from ..snapshot import Position, Snapshot
from . import WriteFigure
from .flags import parse
from .overrides import overridden
from .source import open_source
from .terminal import show
from .training import trained


def carry_out(arguments: Sequence[str], write_figure: WriteFigure) -> None:
    given = parse(arguments)
    if given is None:
        return
    source = open_source(given)
    scene = overridden(source, given)
    places = given.get("at", ())
    if arguments[0] == "figure" and len(places) > 1:
        raise InputError("A figure explains one place, so give --at once.")
    for place in places:  # before training, which may take long
        check_place(scene.data, place)
    moment = trained(scene, given.get("steps"), source.saved)
    if "save" in given:
        scene_file.save(_snapshot(moment, source.saved), given["save"])
    if arguments[0] == "figure":
        snapshot = _snapshot(moment, source.saved)
        write_figure(
            snapshot, given["output"], given["panel"], given["size"], places[0] if places else None
        )
    else:
        found = facts(moment, places, source.dropped)
        show(as_json(found) if "json" in given else as_text(found))


def _snapshot(moment: Moment, saved: Snapshot | None) -> Snapshot:
    """With the whole curve so far, and what still fits of a saved scene's view."""
    scene = moment.scene
    complete(moment.run.catch_up(moment))
    if saved is None:
        return Snapshot(scene, Position.of(moment))
    if scene.data.axes == saved.scene.data.axes:
        return Snapshot(scene, Position.of(moment), saved.view, saved.pinned)
    return Snapshot(scene, Position.of(moment), replace(saved.view, bounds=None))
