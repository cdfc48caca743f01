"""Pictures of slides other than the one on screen, drawn one at a time between frames."""

from collections.abc import Iterable

from PySide6.QtCore import QDeadlineTimer, QObject, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QImage

from engine.base.work import Work
from engine.lessons.stops import Stop
from gui.export.task import wait_until
from gui.lecture.slide_figure import SlideFigure
from gui.lessons.open_lesson import OpenLesson
from gui.state.jobs import Job
from gui.style.theme import Theme, stage_scale
from gui.workspace.view_commands import ViewCommands

THUMBNAIL_WIDTH = 400
_HEIGHT = 540
_DELAY_MS = 200  # so that a turn of the slide is painted first
_PATIENCE_MS = 3000  # for a panel's background work, after which it is drawn as far as it has come


class SlidePreviews(QObject):
    """The next stop is drawn first, and then the thumbnails that are wanted."""

    next_drawn = Signal(QImage)
    thumbnail_drawn = Signal(int)

    def __init__(self, opened: OpenLesson, commands: ViewCommands) -> None:
        super().__init__(opened)
        self._opened, self._commands = opened, commands
        self.thumbnails: dict[int, QImage] = {}
        self._next: Stop | None = None
        self._wanted: list[int] = []
        self._figure: SlideFigure | None = None
        self.size = QSize(_HEIGHT * 16 // 9, _HEIGHT)
        self.job = Job(self)
        self._delay = QTimer(self, interval=_DELAY_MS, singleShot=True)
        self._delay.timeout.connect(self._draw_one)
        opened.app.theme_changed.connect(self._start_over)

    def shape_like(self, screen: QSize) -> None:
        size = QSize(round(_HEIGHT * screen.width() / screen.height()), _HEIGHT)
        if size != self.size:
            self.size = size
            self._start_over()

    def draw_next(self, stop: Stop | None) -> None:
        self._next = stop
        self.job.cancel()
        self._delay.start(_DELAY_MS)

    def draw_thumbnails(self, indexes: Iterable[int]) -> None:
        self._wanted = list(indexes)
        self._delay.start(0)

    def end(self) -> None:
        self._delay.stop()
        self.job.cancel()
        if self._figure is not None:
            self._figure.__exit__()
            self._figure = None

    def _start_over(self) -> None:
        self.end()
        self.thumbnails.clear()
        self._delay.start(_DELAY_MS)

    def _draw_one(self) -> None:
        if self._opened.playback.playing or self._opened.app.document.in_gesture:
            self._delay.start(_DELAY_MS)
        elif not self.job.busy:
            self.job.start(self._drawing(), at_once=0)

    def _drawing(self) -> Work[None]:
        index = next((each for each in self._wanted if each not in self.thumbnails), None)
        if self._next is not None:
            image = yield from self._picture(self._next)
            self._next = None
            self.next_drawn.emit(image)
        elif index is not None:
            image = yield from self._picture(Stop(index))
            smooth = Qt.TransformationMode.SmoothTransformation
            self.thumbnails[index] = image.scaledToWidth(THUMBNAIL_WIDTH, smooth)
            self.thumbnail_drawn.emit(index)
        else:
            return
        self._delay.start(0)

    def _picture(self, stop: Stop) -> Work[QImage]:
        opened = self._opened
        if self._figure is None:
            like = opened.app.theme
            theme = Theme(like.dark, stage_scale(self.size), True, notation=like.notation)
            self._figure = SlideFigure(
                opened.lesson,
                opened.slides,
                stop,
                theme,
                self.size,
                self._commands,
                built_in=opened.built_in,
            )
            self._figure.__enter__()
            self.destroyed.connect(self._figure.widget.window().deleteLater)
        else:
            self._figure.go_to(stop)
        figure = self._figure
        yield
        figure.start_background_work()
        deadline = QDeadlineTimer(_PATIENCE_MS)

        def idle() -> bool:
            return not any(job.busy for job in figure.widget.findChildren(Job))

        yield from wait_until(lambda: idle() or deadline.hasExpired())
        if idle():
            figure.settle()
        yield
        return figure.image()
