"""The commands that export. What they need is imported on use, so that start-up does not pay."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QSize, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMenu
from shiboken6 import isValid

from engine.errors import InputError
from engine.files.atomic import write_atomically
from engine.learning import Work
from engine.run import Moment, can_learn
from engine.settings import Choice, Setting
from engine.snapshot import Snapshot
from gui.actions import action
from gui.controls.menus import add_choices, add_item
from gui.export.destination import Destination
from gui.export.progress import Progress
from gui.export.sheets import CANVAS, WINDOW, Sheet, sheet_of, subjects
from gui.jobs import Job
from gui.preferences import prefer, preference

if TYPE_CHECKING:
    from gui.window import Window

_SIZES = {
    "1280x720": "Small slide, 1280 × 720",
    "1920x1080": "Slide, 1920 × 1080",
    "3840x2160": "Sharp slide, 3840 × 2160",
    "1440x1080": "4:3 slide, 1440 × 1080",
    "1080x1080": "Square, 1080 × 1080",
}
SIZE = Setting(
    "figure-size",
    "1920x1080",
    "Size",
    Choice(_SIZES),
    "Of figures and animations. Text and lines grow with it.",
)


class ExportCommands(QObject):
    """Each exports the moment at which it was chosen, even if training plays on meanwhile."""

    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self._window, self._lab = window, window.lab
        self._destination = Destination(window, window.lab)
        self.animating = Job(self)
        self.animating.failed.connect(self._lab.notify)
        self._animation: Work[None] | None = None
        application = QGuiApplication.instance()
        assert application is not None
        application.aboutToQuit.connect(self._cancel)
        make = partial(action, window)
        save, copy = partial(self._save, CANVAS), partial(self._copy, CANVAS)
        self.actions = [  # those that have keys
            make("Save the canvas…", save, ("Ctrl+E",), "As PNG, SVG or PDF."),
            make("Copy the canvas", copy, ("Ctrl+Shift+C",), "As an image, to paste into a slide."),
        ]

    def fill_menu(self, menu: QMenu) -> None:
        scene = self._lab.document.scene
        menu.setToolTipsVisible(True)
        menu.addActions(self.actions)
        menu.addSeparator()
        self._offer(menu, "Save a figure", self._save, "As PNG, SVG or PDF.", "…")
        self._offer(menu, "Copy a figure", self._copy, "As an image, to paste into a slide.")
        if self.animating.busy:
            add_item(menu, "Cancel the animation", self._cancel, "Stop, and write no file.")
        else:
            help = "A GIF of the run up to the present step; at its start, of the whole run."
            films = self._offer(menu, "Save an animation", self._animate, help, "…")
            films.setEnabled(can_learn(scene))
        sizes = menu.addMenu(SIZE.label)
        sizes.setToolTipsVisible(True)
        helps = dict.fromkeys(_SIZES, SIZE.help)
        add_choices(sizes, _SIZES, preference(SIZE), partial(prefer, SIZE.name), helps)
        menu.addSeparator()
        help = "Every point with its set and the model's prediction. It opens here again."
        add_item(menu, "Points as CSV…", self._save_points, help).setEnabled(len(scene.data.y) > 0)
        help = "Python that fits the same model, with the points in a CSV beside it."
        add_item(menu, "scikit-learn script…", self._save_script, help).setEnabled(can_learn(scene))

    def _offer(
        self, menu: QMenu, title: str, run: Callable[[str], None], help: str, ending: str = ""
    ) -> QMenu:
        submenu = menu.addMenu(title)
        submenu.setToolTipsVisible(True)
        for name, text in subjects(self._lab.document.scene).items():
            add_item(submenu, text + ending, partial(run, name), help)
            if name == WINDOW:
                submenu.addSeparator()
        return submenu

    def _save(self, subject: str) -> None:
        from gui.export.figure import still_of

        snapshot = self._snapshot()

        def write(path: Path) -> None:
            with self._attempt():
                with self._sheet(snapshot, subject) as sheet:
                    write_atomically(path, still_of(sheet, path.suffix.lower()))
                self._lab.notify(f"Saved “{path.name}”.")

        self._destination.ask(subject, (".png", ".svg", ".pdf"), write)

    def _copy(self, subject: str) -> None:
        with self._attempt(), self._sheet(self._snapshot(), subject) as sheet:
            sheet.settle()
            QGuiApplication.clipboard().setImage(sheet.image())
            self._lab.notify("Copied the figure. Paste it into a slide.")

    def _animate(self, subject: str) -> None:
        snapshot = self._snapshot()

        def start(path: Path) -> None:
            self._cancel()
            self._animation = self._film(snapshot, subject, path)
            self.animating.start(self._animation)

        self._destination.ask(subject, (".gif",), start)

    def _film(self, snapshot: Snapshot, subject: str, path: Path) -> Work[None]:
        from gui.export.animation import gif_of
        from gui.export.steps import with_a_run, with_descent

        progress = Progress(self._window, self._lab.theme, self._cancel)
        try:
            snapshot = yield from with_descent((yield from with_a_run(snapshot)))
            with self._sheet(snapshot, subject) as sheet:
                write_atomically(path, (yield from gif_of(sheet, progress.count)))
        finally:
            if isValid(progress):  # the window may have gone meanwhile
                progress.hide()
                progress.deleteLater()
        self._lab.notify(f"Saved “{path.name}”.")

    def _cancel(self) -> None:
        self.animating.cancel()
        if self._animation is not None:
            self._animation.close()

    def _save_points(self) -> None:
        from gui.export.tables import write_points

        moment = self._moment()

        def write(path: Path) -> None:
            with self._attempt():
                write_points(moment, path)
                self._lab.notify(f"Saved “{path.name}”.")

        self._destination.ask("points", (".csv",), write)

    def _save_script(self) -> None:
        from gui.export.tables import write_script

        moment = self._moment()

        def write(path: Path) -> None:
            with self._attempt():
                table = write_script(moment, path)
                self._lab.notify(f"Saved “{path.name}”, which reads “{table.name}” beside it.")

        self._destination.ask("model", (".py",), write)

    def _moment(self) -> Moment:
        self._lab.document.settle()
        return self._lab.document.moment

    def _snapshot(self) -> Snapshot:
        self._lab.document.settle()
        return self._lab.document.snapshot()

    def _sheet(self, snapshot: Snapshot, subject: str) -> Sheet:
        size = QSize(*map(int, preference(SIZE).split("x")))
        sheet = sheet_of(snapshot, subject, size, self._lab.theme)
        if self._lab.document.scene is snapshot.scene:
            sheet.mirror(self._lab.links)
        return sheet

    @contextmanager
    def _attempt(self) -> Iterator[None]:
        QGuiApplication.setOverrideCursor(Qt.CursorShape.WaitCursor)
        try:
            yield
        except InputError as error:
            self._lab.notify(str(error))
        except MemoryError:
            self._lab.notify("There is not enough memory to export this.")
        finally:
            QGuiApplication.restoreOverrideCursor()
