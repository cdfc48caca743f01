"""Carrying out a command. `report` and `figure` open, train, then print or draw."""

from collections.abc import Sequence

from ..api.keywords import KEYWORDS, checked
from ..api.overrides import overridden
from ..api.source import open_source
from ..api.training import trained
from ..base.errors import InputError
from ..files import scene_file
from ..report import as_json, as_text
from . import DrawHandout, DrawSheet, WriteFigure
from .flags import Flags, parse
from .places import read_place
from .progress import set_status, showing_progress
from .terminal import show, tell


def carry_out(
    arguments: Sequence[str],
    write_figure: WriteFigure,
    draw_handout: DrawHandout | None,
    draw_sheet: DrawSheet | None,
) -> int:
    """Gives the exit status."""
    flags = parse(arguments)
    if flags is None:
        return 0
    if "lesson" in flags:
        from . import lesson_commands  # late, so that a report starts without the lessons

        if arguments[0] == "check":
            return lesson_commands.check(flags)
        assert draw_handout is not None
        return lesson_commands.handout(flags, draw_handout)
    if arguments[0] in ("questions", "grade"):
        from .practice_commands import grade, questions

        return grade(flags) if arguments[0] == "grade" else questions(flags, draw_sheet)
    with showing_progress():
        text = _output(arguments[0], flags, write_figure)
    if text is not None:
        show(text)
    return 0


def _output(command: str, flags: Flags, write_figure: WriteFigure) -> str | None:
    """Write the command's files, and return the text that it prints."""
    given = checked({name: value for name, value in flags.items() if name in KEYWORDS})
    set_status("Reading")
    source = open_source(flags["source"], given, tell)
    scene = overridden(source, given, tell)
    places = flags.get("at", ())
    if command == "figure" and len(places) > 1:
        raise InputError("A figure explains one place, so give --at once.")
    places = [read_place(scene.data, text) for text in places]  # before training, which is slow
    set_status("Training")
    result = trained(scene, source, given.get("steps"), tell, _count_steps)
    if "save" in flags:
        set_status("Saving")
        scene_file.save(result.snapshot(), flags["save"])
    if command == "figure":
        set_status("Drawing")
        place = places[0] if places else None
        write_figure(result.snapshot(), flags["output"], flags["panel"], flags["size"], place)
        return None
    set_status("Scoring")
    return (as_json if "json" in flags else as_text)(result.report(places))


def _count_steps(reached: str) -> None:
    set_status(f"Training: {reached}")
