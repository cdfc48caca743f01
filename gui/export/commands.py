"""The commands that export. What they need is imported on use, to keep start-up fast."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QDeadlineTimer, QObject
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtWidgets import QMenu, QWidget

from engine.base.settings import Choice, Setting
from engine.base.work import Work
from engine.files.atomic import write_atomically
from engine.training.run import RunState, can_learn
from engine.training.snapshot import Position, Snapshot
from gui.export.destination import ExportPathChooser
from gui.export.offscreen import CANVAS, WINDOW, subjects
from gui.export.task import ExportTask, wait_until
from gui.state.app_state import AppState
from gui.state.jobs import Job
from gui.state.preferences import prefer, preference
from gui.storage.io_queue import in_thread
from gui.widgets.actions import action
from gui.widgets.menus import add_choices, add_item

Captured = tuple[RunState, Snapshot]

_QUIT_TIMEOUT_MS = 10_000  # how long quitting waits for an export to end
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
    """Each exports the state at the time it was chosen, even if training plays on meanwhile."""

    def __init__(self, window: QWidget, app: AppState, open_slide: Callable[[], object]) -> None:
        """`open_slide` gives the state of the open lesson, which msgspec can encode, or None."""
        super().__init__(window)
        self._window, self._app = window, app
        self._open_slide = open_slide
        self._path_chooser = ExportPathChooser(window, app)
        self._tasks: list[ExportTask] = []
        application = QGuiApplication.instance()
        assert application is not None
        application.aboutToQuit.connect(self._finish_before_quitting)
        make = partial(action, window)
        save, copy = partial(self._save, CANVAS), partial(self._copy, CANVAS)
        self.actions = [  # those that have keys
            make("Save the canvas…", save, ("Ctrl+E",), "As PNG, SVG or PDF."),
            make("Copy the canvas", copy, ("Ctrl+Shift+C",), "As an image, to paste into a slide."),
        ]

    @property
    def busy(self) -> bool:
        return bool(self._tasks)

    def fill_menu(self, menu: QMenu) -> None:
        scene = self._app.document.scene
        menu.setToolTipsVisible(True)
        menu.addActions(self.actions)
        menu.addSeparator()
        self._add_subject_menu(menu, "Save a figure", self._save, "As PNG, SVG or PDF.", "…")
        self._add_subject_menu(
            menu, "Copy a figure", self._copy, "As an image, to paste into a slide."
        )
        if any(task.animation for task in self._tasks):
            add_item(
                menu, "Cancel the animation", self._cancel_animations, "Stop, and write no file."
            )
        else:
            help = "A GIF of the run up to the present step; at its start, of the whole run."
            animations = self._add_subject_menu(menu, "Save an animation", self._animate, help, "…")
            stepless = self._app.document.run_state.run.schedule.stepless
            animations.setEnabled(can_learn(scene) and not stepless)
            if stepless:
                animations.menuAction().setToolTip("This model has no steps to animate.")
        sizes = menu.addMenu(SIZE.label)
        sizes.setToolTipsVisible(True)
        helps = dict.fromkeys(_SIZES, SIZE.help)
        add_choices(sizes, _SIZES, preference(SIZE), partial(prefer, SIZE.name), helps)
        menu.addSeparator()
        help = "Every point with its set and the model's prediction. It opens here again."
        add_item(menu, "Points as CSV…", self._save_points, help).setEnabled(len(scene.data.y) > 0)
        help = "Python that fits the same model, with the points in a CSV beside it."
        add_item(menu, "scikit-learn script…", self._save_script, help).setEnabled(can_learn(scene))

    def _add_subject_menu(
        self, menu: QMenu, title: str, run: Callable[[str], None], help: str, ending: str = ""
    ) -> QMenu:
        submenu = menu.addMenu(title)
        submenu.setToolTipsVisible(True)
        for name, text in subjects(self._app.document.scene).items():
            add_item(submenu, text + ending, partial(run, name), help)
            if name == WINDOW:
                submenu.addSeparator()
        return submenu

    def write_figure(self, subject: str, path: Path, captured: Captured | None = None) -> None:
        """A still or an animation, by the path's suffix. `captured` is by default the present."""
        suffix = path.suffix.lower()
        task = self.new_task(f"Drawing “{path.name}”…", animation=suffix == ".gif")
        drawing = self._drawing(captured or self._capture(), subject, suffix, task)

        def work() -> Work[str]:
            yield from in_thread(partial(write_atomically, path, (yield from drawing)))
            return f"Saved “{path.name}”."

        task.start(work())

    def write_points(self, path: Path, captured: Captured | None = None) -> None:
        from gui.export.tables import write_points

        def work(captured: Captured) -> Work[str]:
            run_state, _ = yield from self._trained(captured)
            yield from write_points(run_state, path)
            return f"Saved “{path.name}”."

        self.new_task(f"Writing “{path.name}”…").start(work(captured or self._capture()))

    def write_script(self, path: Path, captured: Captured | None = None) -> None:
        from gui.export.tables import write_script

        def work(captured: Captured) -> Work[str]:
            run_state, _ = yield from self._trained(captured)
            table = yield from write_script(run_state, path)
            return f"Saved “{path.name}”, which reads “{table.name}” beside it."

        self.new_task(f"Writing “{path.name}”…").start(work(captured or self._capture()))

    def _save(self, subject: str) -> None:
        write = partial(self.write_figure, subject, captured=self._capture())
        self._path_chooser.ask(subject, (".png", ".svg", ".pdf"), write)

    def _animate(self, subject: str) -> None:
        write = partial(self.write_figure, subject, captured=self._capture())
        self._path_chooser.ask(subject, (".gif",), write)

    def _save_points(self) -> None:
        self._path_chooser.ask(
            "points", (".csv",), partial(self.write_points, captured=self._capture())
        )

    def _save_script(self) -> None:
        self._path_chooser.ask(
            "model", (".py",), partial(self.write_script, captured=self._capture())
        )

    def _copy(self, subject: str) -> None:
        task = self.new_task("Drawing the figure…")
        drawing = self._drawing(self._capture(), subject, ".png", task)

        def work() -> Work[str]:
            contents = yield from drawing
            image = yield from in_thread(lambda: QImage.fromData(contents))
            QGuiApplication.clipboard().setImage(image)
            return "Copied the figure. Paste it into a slide."

        task.start(work())

    def _drawing(
        self, captured: Captured, subject: str, suffix: str, task: ExportTask
    ) -> Work[bytes]:
        from gui.export.request import FigureRequest, draw

        (width, height), theme = map(int, preference(SIZE).split("x")), self._app.theme
        request = FigureRequest(
            subject, suffix, (width, height), theme.dark, theme.presenting, theme.notation
        )
        slide = self._open_slide() if subject == WINDOW else None
        yield
        run_state, snapshot = yield from self._trained(captured)
        if snapshot.position is None and not run_state.provisional:
            yield from run_state.run.catch_up(run_state)
            snapshot = replace(snapshot, position=Position.of(run_state))
        return (yield from draw(snapshot, request, self._app, slide, task.progress.count))

    def _capture(self) -> Captured:
        """The snapshot has no position while its curve is still being brought up to date."""
        run_state, snapshot = self._app.document.run_state, self._app.document.snapshot()
        return run_state, snapshot if run_state.run.caught_up else replace(snapshot, position=None)

    def _trained(self, captured: Captured) -> Work[Captured]:
        """If an edit is still being trained, wait for it and capture the result."""
        if not captured[0].provisional:
            return captured
        document = self._app.document
        jobs = document.present.findChildren(Job)
        yield from wait_until(
            lambda: not (document.run_state.provisional and any(j.busy for j in jobs))
        )
        return self._capture()

    def new_task(self, text: str, animation: bool = False) -> ExportTask:
        task = ExportTask(self._window, self._app, text, animation)
        self._tasks.append(task)
        task.ended.connect(lambda: self._tasks.remove(task))
        return task

    def _cancel_animations(self) -> None:
        for task in [each for each in self._tasks if each.animation]:
            task.cancel()

    def _finish_before_quitting(self) -> None:
        self._cancel_animations()
        deadline = QDeadlineTimer(_QUIT_TIMEOUT_MS)
        while self._tasks and not deadline.hasExpired():
            QGuiApplication.processEvents()
        for task in [*self._tasks]:
            task.cancel()
