"""A figure for the Export menu, drawn so that the window goes on answering.

A widget's paint cannot be cut into slices, and takes seconds for many points as vectors. So only a
small scene is drawn here, and any other by the app in a second process: `gui.export.studio`.
"""

from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec
from PySide6.QtCore import QProcess, QProcessEnvironment, QSize

from engine.errors import InputError
from engine.files import scene_file
from engine.learning import Work
from engine.snapshot import Snapshot
from gui.export.animation import gif_of
from gui.export.figure import still_of
from gui.export.sheets import check_subject, sheet_of
from gui.export.steps import with_a_run, with_descent
from gui.export.svg import png_of
from gui.export.task import Count, until
from gui.files.io_queue import in_thread
from gui.jobs import Job
from gui.lab import Lab
from gui.launcher.programs import own_command
from gui.look.theme import Theme

SCENE, ORDER, FIGURE = "scene.blab", "order.json", "figure"  # what the two processes exchange
REFUSED = 2  # the studio's exit status when FIGURE holds a sentence instead

_FEW_POINTS = 500
_STUDIO = "_BOUNDARY_LAB_STUDIO"  # `main` looks for it: a bundle has no Python to give -m to


@dataclass(frozen=True)
class Order:
    subject: str
    suffix: str
    size: tuple[int, int]
    dark: bool
    presenting: bool

    @property
    def theme(self) -> Theme:
        return Theme(self.dark, presenting=self.presenting)


@dataclass(frozen=True)
class Chosen:
    """What `Sheet.mirror` shows, as plain values."""

    tool: str
    label: int
    node: int | None
    held: list[int] | None
    place: list[float] | None
    point: int | None

    @classmethod
    def of(cls, lab: Lab) -> "Chosen":
        links, probe = lab.links, lab.links.probe
        held = links.held(lab.document.moment).tolist() if links.held else None
        place = None if probe is None or probe.place is None else probe.place.tolist()
        point = None if probe is None or probe.point is None else int(probe.point)
        node = None if links.node is None else int(links.node)
        return cls(links.tool, int(links.label), node, held, place, point)


def drawn(snapshot: Snapshot, order: Order, lab: Lab, count: Count) -> Work[bytes]:
    """The file's contents. It needs the event loop to run between its slices."""
    check_subject(snapshot.scene, order.subject)
    scenes = [each.scene for each in (snapshot, snapshot.pinned) if each is not None]
    small = all(len(scene.data.y) <= _FEW_POINTS for scene in scenes)
    return (yield from (_here if small else _elsewhere)(snapshot, order, lab, count))


def _here(snapshot: Snapshot, order: Order, lab: Lab, count: Count) -> Work[bytes]:
    if order.suffix == ".gif":
        snapshot = yield from with_descent((yield from with_a_run(snapshot)))
    yield
    with sheet_of(snapshot, order.subject, QSize(*order.size), order.theme) as sheet:
        if lab.document.scene is snapshot.scene:
            sheet.mirror(lab.links)
        yield
        sheet.begin()
        jobs = sheet.widget.findChildren
        yield from until(lambda: not any(job.busy for job in jobs(Job)))
        if order.suffix == ".gif":
            return (yield from gif_of(sheet, count))
        sheet.settle()
        yield
        if order.suffix != ".png":
            return still_of(sheet, order.suffix)
        image = sheet.image()
    return (yield from in_thread(partial(png_of, image)))


def _elsewhere(snapshot: Snapshot, order: Order, lab: Lab, count: Count) -> Work[bytes]:
    chosen = Chosen.of(lab) if lab.document.scene is snapshot.scene else None
    scene = yield from in_thread(partial(scene_file.encode, snapshot))
    try:
        with TemporaryDirectory(prefix="boundary-lab-", ignore_cleanup_errors=True) as name:
            folder = Path(name)
            (folder / ORDER).write_bytes(msgspec.json.encode((order, chosen)))
            yield from in_thread(partial((folder / SCENE).write_bytes, scene))
            status = yield from _studio(folder, count)
            contents = yield from in_thread((folder / FIGURE).read_bytes)
    except OSError as error:
        cause = (error.strerror or str(error)).lower()
        raise InputError(f"The figure needs a temporary folder: {cause}.") from error
    if status == REFUSED:
        raise InputError(contents.decode())
    return contents


def _studio(folder: Path, count: Count) -> Work[int]:
    process, environment = QProcess(), QProcessEnvironment.systemEnvironment()
    for name in ("TMPDIR", "TEMP", "TMP"):  # so that nothing is left behind if it is killed
        environment.insert(name, str(folder))
    environment.insert(_STUDIO, str(folder))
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
        said = bytes(process.readAllStandardError().data()).decode(errors="replace").splitlines()
        cause = said[-1] if said else process.errorString()
        raise InputError(f"The figure could not be drawn: {cause.rstrip('.')}.")
    return process.exitCode()
