"""The command line. See docs/commands.md.

The engine knows nothing of the window, so the things that need one are handed in.
"""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from ..base.errors import OUT_OF_MEMORY, InputError
from . import terminal

if TYPE_CHECKING:
    from ..lessons.format import Lesson
    from ..lessons.preparation import PreparedSlide
    from ..practice.sheet import SheetQuestion
    from ..training.snapshot import Snapshot

OpenWindow = Callable[[str | None], int]
WriteFigure = Callable[["Snapshot", Path, str, tuple[int, int], tuple[float, ...] | None], None]
DrawHandout = Callable[["Lesson", Sequence["PreparedSlide"], bool], bytes]
DrawSheet = Callable[[Sequence["SheetQuestion"], str, int, bool], bytes]  # suffix, seed, answers

COMMANDS = ("report", "figure", "check", "handout", "questions", "grade")
FAULTY = 1
BAD_INPUT = 2
INTERRUPTED = 130


def run(
    arguments: Sequence[str],
    open_window: OpenWindow,
    write_figure: WriteFigure,
    draw_handout: DrawHandout | None = None,
    draw_sheet: DrawSheet | None = None,
) -> int:
    """Do what the arguments ask, and give the exit status."""
    try:
        if _only_a_source(arguments):
            return open_window(arguments[0] if arguments else None)
        # Imported late, so that the window opens without the table reader and the report.
        from .commands import carry_out

        return carry_out(arguments, write_figure, draw_handout, draw_sheet)
    except InputError as error:
        terminal.tell(str(error))
        return BAD_INPUT
    except MemoryError:
        terminal.tell(OUT_OF_MEMORY)
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED


def _only_a_source(arguments: Sequence[str]) -> bool:
    plain = all(each not in COMMANDS and not each.startswith("-") for each in arguments)
    return plain and len(arguments) <= 1
