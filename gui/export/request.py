"""Draws a figure for the Export menu while the window stays responsive.

Painting a widget cannot be split into slices. So only a single view of a small scene is drawn in
this process, and anything else by `gui.export.worker` in a second one.
"""

from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec
from PySide6.QtCore import QProcess, QProcessEnvironment, QSize

from engine.base.errors import InputError
from engine.base.notation import AS_WRITTEN, Notation
from engine.base.work import Work
from engine.files import scene_file
from engine.training.snapshot import Snapshot
from gui.export.animation import encode_gif
from gui.export.figure import encode_still
from gui.export.offscreen import WINDOW, build_figure, check_subject
from gui.export.steps import with_run_to_animate, with_skipped_steps
from gui.export.svg import encode_png
from gui.export.task import FrameProgress, wait_until
from gui.launcher.programs import own_command
from gui.state.app_state import AppState
from gui.state.jobs import Job
from gui.storage.io_queue import in_thread
from gui.style.theme import Theme

# The files that the two processes exchange.
SCENE, REQUEST, SLIDE, FIGURE = "scene.blab", "request.json", "slide.json", "figure"
HANDOUT = "handout.json"  # in place of the first three
REFUSED = 2  # the worker's exit status when FIGURE holds an error message

_FEW_POINTS = 500
_FEW_PARAMETERS = 100
_WORKER = "_BOUNDARY_LAB_EXPORT_WORKER"  # read by `main`, as a bundle cannot run `python -m`


@dataclass(frozen=True)
class FigureRequest:
    subject: str
    suffix: str
    size: tuple[int, int]
    dark: bool
    presenting: bool
    notation: Notation = AS_WRITTEN

    @property
    def theme(self) -> Theme:
        return Theme(self.dark, presenting=self.presenting, notation=self.notation)


@dataclass(frozen=True)
class SelectionState:
    """What `OffscreenFigure.copy_selection` copies, as plain values."""

    tool: str
    label: int
    node: int | None
    held: list[int] | None
    place: list[float] | None
    point: int | None

    @classmethod
    def of(cls, app: AppState) -> "SelectionState":
        selection, probe = app.selection, app.selection.probe
        held = selection.held(app.document.run_state).tolist() if selection.held else None
        place = None if probe is None or probe.place is None else probe.place.tolist()
        point = None if probe is None or probe.point is None else int(probe.point)
        node = None if selection.node is None else int(selection.node)
        return cls(selection.tool, int(selection.label), node, held, place, point)


def draw(
    snapshot: Snapshot, request: FigureRequest, app: AppState, slide: object, count: FrameProgress
) -> Work[bytes]:
    """The file's contents. The event loop must run between the slices."""
    check_subject(snapshot.scene, request.subject)
    scenes = [each.scene for each in (snapshot, snapshot.pinned) if each is not None]
    few_points = all(len(scene.data.y) <= _FEW_POINTS for scene in scenes)
    few_parameters = app.document.run_state.frame.model.parameters <= _FEW_PARAMETERS
    if few_points and few_parameters and request.subject != WINDOW:
        return (yield from _draw_in_process(snapshot, request, app, count))
    return (yield from _draw_elsewhere(snapshot, request, app, slide, count))


def _draw_in_process(
    snapshot: Snapshot, request: FigureRequest, app: AppState, count: FrameProgress
) -> Work[bytes]:
    if request.suffix == ".gif":
        snapshot = yield from with_skipped_steps((yield from with_run_to_animate(snapshot)))
    yield
    with build_figure(snapshot, request.subject, QSize(*request.size), request.theme) as figure:
        if app.document.scene is snapshot.scene:
            figure.copy_selection(app.selection)
        yield
        figure.start_background_work()
        jobs = figure.widget.findChildren
        yield from wait_until(lambda: not any(job.busy for job in jobs(Job)))
        if request.suffix == ".gif":
            return (yield from encode_gif(figure, count))
        figure.settle()
        yield
        if request.suffix != ".png":
            return encode_still(figure, request.suffix)
        image = figure.image()
    return (yield from in_thread(partial(encode_png, image)))


def _draw_elsewhere(
    snapshot: Snapshot, request: FigureRequest, app: AppState, slide: object, count: FrameProgress
) -> Work[bytes]:
    selection = SelectionState.of(app) if app.document.scene is snapshot.scene else None
    files = {REQUEST: msgspec.json.encode((request, selection))}
    files[SCENE] = yield from in_thread(partial(scene_file.encode, snapshot))
    if slide is not None:
        files[SLIDE] = yield from in_thread(partial(msgspec.json.encode, slide))
    return (yield from draw_in_worker(files, count))


def draw_in_worker(files: dict[str, bytes], count: FrameProgress) -> Work[bytes]:
    """Give the worker these files, by name, and return what it draws."""
    try:
        with TemporaryDirectory(prefix="boundary-lab-", ignore_cleanup_errors=True) as name:
            folder = Path(name)
            for file, given in files.items():
                yield from in_thread(partial((folder / file).write_bytes, given))
            status = yield from _run_worker(folder, count)
            contents = yield from in_thread((folder / FIGURE).read_bytes)
    except OSError as error:
        cause = (error.strerror or str(error)).lower()
        raise InputError(f"The figure needs a temporary folder: {cause}.") from error
    if status == REFUSED:
        raise InputError(contents.decode())
    return contents


def _run_worker(folder: Path, count: FrameProgress) -> Work[int]:
    process, environment = QProcess(), QProcessEnvironment.systemEnvironment()
    for name in ("TMPDIR", "TEMP", "TMP"):  # so that nothing is left behind if it is killed
        environment.insert(name, str(folder))
    environment.insert(_WORKER, str(folder))
    process.setProcessEnvironment(environment)
    program, *arguments = own_command()
    process.start(program, arguments)
    try:
        while process.state() != QProcess.ProcessState.NotRunning:
            process.waitForFinished(2)
            while process.canReadLine():
                count(*map(int, bytes(process.readLine().data()).split()))
            yield
    finally:
        if process.state() != QProcess.ProcessState.NotRunning:
            process.kill()
            process.waitForFinished()
    ended = process.exitStatus() == QProcess.ExitStatus.NormalExit
    if not (ended and process.exitCode() in (0, REFUSED) and (folder / FIGURE).exists()):
        output = bytes(process.readAllStandardError().data()).decode(errors="replace").splitlines()
        cause = output[-1] if output else process.errorString()
        raise InputError(f"The figure could not be drawn: {cause.rstrip('.')}.")
    return process.exitCode()
