"""Boundary Lab: opens the window, or carries out a command."""

import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Sequence

    from engine.lessons.format import Lesson
    from engine.lessons.preparation import PreparedSlide
    from engine.practice.sheet import SheetQuestion
    from engine.training.snapshot import Snapshot


def main() -> int:
    sys.path.insert(0, str(Path(__file__).resolve().parent))
    # Set before numpy loads: a second BLAS thread only slows the window.
    for name in ("OPENBLAS_NUM", "OMP_NUM", "MKL_NUM", "VECLIB_MAXIMUM"):
        os.environ.setdefault(f"{name}_THREADS", "1")
    os.environ.setdefault("QT_NO_GUI_THREADPOOL", "1")  # Qt's painting threads gain nothing here
    if folder := os.environ.pop("_BOUNDARY_LAB_EXPORT_WORKER", None):
        from gui.app.entry_points import run_export_worker

        return run_export_worker(Path(folder))
    from engine.command_line import run
    from engine.command_line.interrupt import exiting_on_interrupt

    with exiting_on_interrupt():
        return run(sys.argv[1:], _open_window, _write_figure, _draw_handout, _draw_sheet)


def _open_window(source: str | None) -> int:
    from gui.app.starting import loading_qt

    with loading_qt(window=True):
        from gui.app.entry_points import run

    return run(source)


def _write_figure(
    snapshot: "Snapshot",
    path: Path,
    panel: str,
    size: tuple[int, int],
    place: tuple[float, ...] | None,
) -> None:
    from gui.app.starting import loading_qt

    with loading_qt():
        from gui.app.entry_points import run_figure_command

    run_figure_command(snapshot, path, panel, size, place)


def _draw_handout(lesson: "Lesson", slides: "Sequence[PreparedSlide]", answers: bool) -> bytes:
    from gui.app.starting import loading_qt

    with loading_qt():
        from gui.app.entry_points import run_handout_command

    return run_handout_command(lesson, slides, answers)


def _draw_sheet(
    questions: "Sequence[SheetQuestion]", suffix: str, seed: int, answers: bool
) -> bytes:
    from gui.app.starting import loading_qt

    with loading_qt():
        from gui.app.entry_points import run_questions_command

    return run_questions_command(questions, suffix, seed, answers)


if __name__ == "__main__":
    sys.exit(main())
