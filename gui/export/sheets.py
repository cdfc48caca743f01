"""A sheet: the canvas, a panel or the window, built anew out of sight at a figure's size.

It has a lab of its own, so nothing that is done to it reaches the user's window.
"""

from PySide6.QtCore import QCoreApplication, QEvent, QSize, Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QFrame, QSizePolicy, QWidget

from engine.errors import InputError
from engine.run import Moment
from engine.scene import Scene
from engine.snapshot import Snapshot
from gui.appearance import stage_scale
from gui.canvas.view import CanvasView
from gui.controls.basics import column, label, row
from gui.export.buttons import Unbuttoned
from gui.lab import Lab
from gui.links import Links
from gui.look.stylesheet import palette, stylesheet
from gui.look.theme import Theme
from gui.topic import PanelKind
from gui.topics import PANELS, panels_for

CANVAS, WINDOW = "canvas", "window"

_ALONE = 1.25  # one picture alone has room for larger text than the stage
_SMALLEST_SCALE = 0.7
_DESK = QSize(1024, 720)  # the least that a figure of the window holds, in the theme's units
_SMALLEST_WINDOW = QSize(640, 360)
_LAYOUT_PASSES = 3


def subjects(scene: Scene) -> dict[str, str]:
    """The titles of all that a figure of this scene can show, by name."""
    panels = {name: kind.title for name, kind in panels_for(scene).items()}
    return {CANVAS: "Canvas", WINDOW: "Window", **panels}


def check_subject(scene: Scene, name: str) -> None:
    if name not in (offered := subjects(scene)):
        known = any(kind.name == name for kind in PANELS)
        fault = "does not suit this model and data" if known else "does not exist"
        raise InputError(f"The panel “{name}” {fault}; choose from {', '.join(offered)}.")


class Sheet:
    """Use it in a `with`. `widget` is the whole figure."""

    def __init__(self, lab: Lab, widget: QWidget, size: QSize) -> None:
        self.lab, self.widget = lab, widget
        widget.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        widget.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        widget.setFixedSize(size)

    def __enter__(self) -> "Sheet":
        self.widget.show()
        return self

    def __exit__(self, *_: object) -> None:
        self._retire()
        self.widget.hide()  # closing a window would offer to save it
        self.widget.deleteLater()

    def mirror(self, links: Links) -> None:
        """Show what the user has chosen or lit by a click, but not what is merely pointed at."""
        own = self.lab.links
        own.take_tool(links.tool)
        own.take_class(links.label)
        own.hold(links.held)
        own.choose_node(links.node)
        own.ask_about(links.probe)

    def number_step(self) -> None:
        """Name the present step in the picture."""

    def begin(self) -> None:
        """Start the background work that `settle` would otherwise do all at once."""
        self._lay_out()

    def settle(self) -> None:
        """Lay everything out and finish all background work."""
        self.lab.player.settle()
        self._lay_out()
        for _ in range(2):  # what a panel first shows may change its room, and so what it shows
            self._finish()
            self._lay_out()

    def image(self) -> QImage:
        size, ratio = self.widget.size(), self.widget.devicePixelRatioF()
        # Views cache pixmaps for the screen's ratio, which look rough at any other.
        image = QImage(size * ratio, QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(ratio)
        self.widget.render(image)
        image.setDevicePixelRatio(1)
        return image.scaled(size, mode=Qt.TransformationMode.SmoothTransformation)

    def _lay_out(self) -> None:
        for _ in range(_LAYOUT_PASSES):
            QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)

    def _finish(self) -> None:
        raise NotImplementedError

    def _retire(self) -> None:
        pass


def sheet_of(snapshot: Snapshot, subject: str, size: QSize, like: Theme | None = None) -> Sheet:
    """It is light or dark, and a window is on stage or at the desk, as in the theme `like`."""
    check_subject(snapshot.scene, subject)
    like = like or Theme()
    if subject == WINDOW:
        return _WindowSheet(snapshot, size, like)
    theme = Theme(like.dark, max(stage_scale(size) * _ALONE, _SMALLEST_SCALE), presenting=True)
    if subject == CANVAS:
        return _CanvasSheet(snapshot, size, theme)
    return _PanelSheet(snapshot, size, theme, panels_for(snapshot.scene)[subject])


def step_name(moment: Moment) -> str:
    run, frame = moment.run, moment.frame
    if frame.jumped:
        return "Finished"
    name = f"{run.trainer.unit.capitalize()} {frame.step:,}"
    return name if run.length is None else f"{name} of {run.length:,}"


class _PlainSheet(Sheet):
    def __init__(self, snapshot: Snapshot, size: QSize, theme: Theme) -> None:
        page = QFrame()
        super().__init__(Lab(snapshot, theme, page), page, size)
        page.setProperty("role", "desk")
        page.setPalette(palette(theme))
        page.setStyleSheet(stylesheet(theme))
        self._step = label("", "title")
        self._parts = column(self._step, margin=theme.px(10), spacing=theme.px(4))
        page.setLayout(self._parts)
        self._step.hide()

    def number_step(self) -> None:
        self._step.setText(step_name(self.lab.document.moment))
        self._step.show()


class _CanvasSheet(_PlainSheet):
    def __init__(self, snapshot: Snapshot, size: QSize, theme: Theme) -> None:
        super().__init__(snapshot, size, theme)
        self._canvas = CanvasView(self.lab, names_classes=True)
        self._parts.insertWidget(0, self._canvas, 1)

    def _finish(self) -> None:
        self._canvas.settle()


class _PanelSheet(_PlainSheet):
    def __init__(self, snapshot: Snapshot, size: QSize, theme: Theme, kind: PanelKind) -> None:
        super().__init__(snapshot, size, theme)
        self._panel, self._title = kind.make(self.lab), label(kind.title, "brand")
        self._panel.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._beside, self._below = row(self._title, None), row(None)
        self._parts.insertLayout(0, self._beside)
        self._parts.insertLayout(1, self._below)
        self._parts.insertWidget(2, self._panel, 1)
        if self._panel.header is not None:
            self._beside.addWidget(self._panel.header)
        self._unbuttoned = Unbuttoned(self.widget, theme)

    def begin(self) -> None:
        super().begin()
        self._panel.refresh(self.lab.document.moment)

    def _finish(self) -> None:
        self._panel.refresh(self.lab.document.moment)
        self._panel.settle()
        self._unbuttoned.refresh()
        self._lay_out()
        header = self._panel.header
        room = self.widget.width() - self._title.sizeHint().width() - self.lab.theme.px(32)
        if header is not None and header.sizeHint().width() > room:
            self._below.addWidget(header)

    def _retire(self) -> None:
        self._panel.retire()


class _WindowSheet(Sheet):
    def __init__(self, snapshot: Snapshot, size: QSize, like: Theme) -> None:
        from gui.window import Window  # which imports the commands that import this

        if size.expandedTo(_SMALLEST_WINDOW) != size:
            least = f"{_SMALLEST_WINDOW.width()}x{_SMALLEST_WINDOW.height()}"
            raise InputError(f"A figure of the window needs a size of at least {least}.")
        desk = min(size.width() / _DESK.width(), size.height() / _DESK.height())
        scale = stage_scale(size) if like.presenting else desk
        self._window = Window(snapshot, Theme(like.dark, scale, like.presenting))
        super().__init__(self._window.lab, self._window, size)

    def _finish(self) -> None:
        self._window.room.settle()
        self._window.room.notice.hide()

    def _retire(self) -> None:
        self._window.room.panels.retire()
