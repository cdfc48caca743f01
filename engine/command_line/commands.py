"""The commands `report` and `figure`: open, override, train, then print or draw."""

from collections.abc import Sequence

from ..errors import InputError
from ..files import scene_file
from ..report import as_json, as_text, check_place, facts
from . import WriteFigure
from .flags import Given, parse
from .overrides import overridden
from .progress import set_status, showing_progress
from .source import open_source
from .terminal import show, tell
from .training import snapshot_of, trained


def carry_out(arguments: Sequence[str], write_figure: WriteFigure) -> None:
    given = parse(arguments)
    if given is None:
        return
    with showing_progress():
        text = _result(arguments, given, write_figure)
    if text is not None:
        show(text)


def _result(arguments: Sequence[str], given: Given, write_figure: WriteFigure) -> str | None:
    set_status("Reading")
    source = open_source(given["source"], given, tell)
    scene = overridden(source, given, tell)
    places = given.get("at", ())
    if arguments[0] == "figure" and len(places) > 1:
        raise InputError("A figure explains one place, so give --at once.")
    for place in places:  # before training, which may take long
        check_place(scene.data, place)
    set_status("Training")
    moment = trained(scene, given.get("steps"), source.saved, tell)
    if "save" in given:
        scene_file.save(snapshot_of(moment, source.saved), given["save"])
    if arguments[0] == "figure":
        snapshot = snapshot_of(moment, source.saved)
        set_status("Drawing")
        write_figure(
            snapshot, given["output"], given["panel"], given["size"], places[0] if places else None
        )
        return None
    set_status("Scoring")
    found = facts(moment, places, source.dropped)
    return as_json(found) if "json" in given else as_text(found)
