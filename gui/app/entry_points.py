"""Starting the application."""

import gc
import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize
from PySide6.QtGui import QIcon

from engine.training.snapshot import Snapshot
from gui.app.faults import FaultLog
from gui.app.menu_bar import add_menu_bar
from gui.app.starting import reaching_the_display
from gui.app.window import Window
from gui.launcher.application import Application
from gui.style.theme import RESOURCES, Theme
from gui.widgets.overrides import guard_overrides
from gui.widgets.placing import room_on
from gui.workspace.examples import FIRST, example_scene
from gui.workspace.view_commands import ViewCommands
from gui.workspace.workspace import Workspace

if TYPE_CHECKING:
    from engine.lessons.format import Lesson
    from engine.lessons.preparation import PreparedSlide
    from engine.practice.sheet import SheetQuestion

_FIRST_SIZE = QSize(1600, 900)


def application() -> Application:
    """The one application, made if there is none yet."""
    guard_overrides()
    existing = Application.instance()
    made = existing if isinstance(existing, Application) else Application()
    made.setApplicationName("Boundary Lab")
    made.setDesktopFileName("boundary-lab")
    made.setStyle("Fusion")
    made.setWindowIcon(QIcon(str(RESOURCES / "icon.svg")))
    return made


def run(source: str | None) -> int:
    with reaching_the_display():
        app = application()
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Qt's loop would not notice Ctrl+C
    window = Window(Snapshot(example_scene(FIRST["classify"])))
    sys.excepthook = FaultLog(window.app).record
    if app.platformName() == "cocoa":
        add_menu_bar(window, window.commands)
    show_first(window)
    window.app.player.play()
    window.study.welcome()
    window.commands.files.begin(source, window.study.offer_to_resume)
    app.open_files_with(window.commands.files.open_source)
    gc.freeze()  # or each full collection would look through all the libraries, for 90 ms
    return app.exec()


def show_first(window: Window) -> None:
    """Maximised on a screen that has no room for the usual size."""
    window.resize(_FIRST_SIZE.boundedTo(room_on(window.screen()).size()))
    window.show() if window.size() == _FIRST_SIZE else window.showMaximized()


def run_figure_command(
    snapshot: Snapshot,
    path: Path,
    panel: str,
    size: tuple[int, int],
    place: tuple[float, ...] | None,
) -> None:
    from gui.export.figure import write_figure
    from gui.export.headless import headless

    with headless(application):
        write_figure(snapshot, path, panel, size, place, figure_window)


def run_handout_command(
    lesson: "Lesson", slides: Sequence["PreparedSlide"], answers: bool
) -> bytes:
    from engine.command_line.progress import set_status
    from gui.export.headless import headless
    from gui.lecture.handout import encode_handout

    def count(done: int, due: int) -> None:
        set_status(f"Drawing page {done + 1} of {due}")

    with headless(application), _view_commands() as commands:
        return encode_handout(lesson, slides, answers, commands, count)


def run_questions_command(
    questions: Sequence["SheetQuestion"], suffix: str, seed: int, answers: bool
) -> bytes:
    from engine.command_line.progress import set_status
    from gui.export.headless import headless
    from gui.lecture.question_sheet import encode_sheet

    def count(done: int, due: int) -> None:
        set_status(f"Drawing question {done + 1} of {due}")

    with headless(application):
        return encode_sheet(questions, suffix, seed, answers, count)


@contextmanager
def _view_commands() -> Iterator[ViewCommands]:
    """A slide's buttons need the commands of some window, which is never shown."""
    window = Window(Snapshot(example_scene("empty")), Theme())
    try:
        yield window.commands.for_views
    finally:
        window.deleteLater()


def run_export_worker(folder: Path) -> int:
    from gui.export import worker
    from gui.export.headless import headless
    from gui.export.request import HANDOUT, SLIDE
    from gui.lecture.handout_export import draw_requested

    slide = (folder / SLIDE).read_bytes() if (folder / SLIDE).exists() else None

    def draw() -> bytes:
        if (folder / HANDOUT).exists():
            with _view_commands() as commands:
                return draw_requested((folder / HANDOUT).read_bytes(), commands)
        return worker.draw_figure(folder, partial(figure_window, slide=slide))

    with headless(application):
        return worker.main(folder, draw)


def figure_window(snapshot: Snapshot, theme: Theme, slide: bytes | None = None) -> Workspace:
    """The content of a new window for a figure, at a lesson's slide if one is given."""
    window = Window(snapshot, theme)
    if slide is not None:
        from gui.lessons.slide_state import restore_slide

        restore_slide(window.lessons.loader, slide, snapshot)
    return window.workspace
