"""The canvas, a panel or the window, built off screen at a figure's size.

A figure has its own `AppState`, so nothing that is done to it reaches the user's window.
"""

from collections.abc import Callable
from typing import Self

from PySide6.QtCore import QPoint, QSize, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QFrame, QSizePolicy, QWidget

from engine.base.errors import InputError
from engine.training.run import RunState
from engine.training.scene import Scene
from engine.training.snapshot import Snapshot
from gui.canvas.view import CanvasView
from gui.export.controls import ControlReplacer
from gui.export.overflow import has_cut_text, hidden_height
from gui.panels.panel import PanelKind
from gui.state.app_state import AppState
from gui.state.selection import Selection
from gui.style.stylesheet import palette, stylesheet
from gui.style.theme import Theme, stage_scale
from gui.widgets.basics import column, label, row
from gui.widgets.layouts import lay_out_now
from gui.widgets.overrides import raising_override_errors
from gui.workspace.catalogue import PANELS, layers_for, panels_for
from gui.workspace.workspace import Workspace

CANVAS, WINDOW = "canvas", "window"

# Builds a window that is not shown yet, and returns its content.
WindowFactory = Callable[[Snapshot, Theme], Workspace]

_SINGLE_VIEW_SCALE = 1.25  # relative to the stage, where several views share the screen
_SMALLEST_SCALE = 0.7
_SMALLEST_DESK = QSize(1024, 720)  # in the theme's units
_SMALLEST_WINDOW = QSize(640, 360)
_FITTING_PASSES = 16
_GROWTH_FOR_TEXT, _MOST_GROWTH_FOR_TEXT = 1.1, 1.6  # a longer text stays shortened


def subjects(scene: Scene) -> dict[str, str]:
    """The titles of all that a figure of this scene can show, by name."""
    panels = {name: kind.title for name, kind in panels_for(scene).items()}
    return {CANVAS: "Canvas", WINDOW: "Window", **panels}


def check_subject(scene: Scene, name: str) -> None:
    if name not in (offered := subjects(scene)):
        known = any(kind.name == name for kind in PANELS)
        fault = "does not suit this model and data" if known else "does not exist"
        raise InputError(f"The panel “{name}” {fault}; choose from {', '.join(offered)}.")


class OffscreenFigure:
    """A context manager. `widget` may be larger than `size`, and is then painted scaled down."""

    def __init__(self, app: AppState, widget: QWidget, size: QSize) -> None:
        self.app, self.widget, self.size = app, widget, size
        self._top_level = widget.window()
        self._top_level.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        self._top_level.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self._top_level.setFixedSize(size)
        widget.setFixedSize(size)

    def __enter__(self) -> Self:
        self._top_level.show()
        return self

    def __exit__(self, *_: object) -> None:
        self._stop_background_work()
        self._top_level.hide()  # closing a window would offer to save it
        self._top_level.deleteLater()

    def copy_selection(self, selection: Selection) -> None:
        """Show what the user has selected by a click, but not what the pointer is over."""
        own = self.app.selection
        own.take_tool(selection.tool)
        own.take_class(selection.label)
        own.hold(selection.held)
        own.choose_node(selection.node)
        own.ask_about(selection.probe)

    def show_step_label(self) -> None:
        """Name the present step in the picture."""

    def start_background_work(self) -> None:
        """Start the work that `settle` would otherwise do all at once."""
        lay_out_now()

    def settle(self) -> None:
        """Lay everything out and finish all background work."""
        self.app.player.settle()
        lay_out_now()
        for _ in range(2):  # what a panel first shows may change its size, and so what it shows
            self._refresh()
            lay_out_now()

    def image(self) -> QImage:
        # Views cache pixmaps for the screen's pixel ratio, which look rough at any other.
        ratio = self.widget.devicePixelRatioF()
        image = QImage(self.size * ratio, QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(ratio)
        image.fill(self.app.theme.colours.card)
        scale = self.size.height() / self.widget.height()
        with raising_override_errors(), QPainter(image) as painter:
            painter.scale(scale, scale)
            self.widget.render(painter, QPoint())
        image.setDevicePixelRatio(1)
        return image.scaled(self.size, mode=Qt.TransformationMode.SmoothTransformation)

    def _refresh(self) -> None:
        raise NotImplementedError

    def _stop_background_work(self) -> None:
        pass


def build_figure(
    snapshot: Snapshot,
    subject: str,
    size: QSize,
    like: Theme | None = None,
    make_window: WindowFactory | None = None,
    scale: float | None = None,
) -> OffscreenFigure:
    """It is light or dark, and a window is presenting or not, as in the theme `like`.

    Only a figure of the window needs `make_window`. Any other may be given its type's `scale`.
    """
    check_subject(snapshot.scene, subject)
    like = like or Theme()
    if subject == WINDOW:
        assert make_window is not None
        return _WindowFigure(make_window(snapshot, _window_theme(size, like)), size)
    scale = scale or max(stage_scale(size) * _SINGLE_VIEW_SCALE, _SMALLEST_SCALE)
    theme = Theme(like.dark, scale, presenting=True, interactive=False, notation=like.notation)
    if subject == CANVAS:
        return _CanvasFigure(snapshot, size, theme)
    return _PanelFigure(snapshot, size, theme, panels_for(snapshot.scene)[subject])


def step_name(run_state: RunState) -> str:
    run, frame = run_state.run, run_state.frame
    if frame.solved:
        return "Finished"
    name = f"{run.schedule.unit.capitalize()} {frame.step:,}"
    return name if run.length is None else f"{name} of {run.length:,}"


class _SingleViewFigure(OffscreenFigure):
    def __init__(self, snapshot: Snapshot, size: QSize, theme: Theme) -> None:
        # As a child, the page can grow without Qt allocating a backing store of its size.
        top_level = QWidget()
        page = QFrame(top_level)
        super().__init__(AppState(snapshot, theme, page), page, size)
        page.setProperty("role", "desk")
        page.setPalette(palette(theme))
        page.setStyleSheet(stylesheet(theme))
        self._step = label("", "title")
        self._parts = column(self._step, margin=theme.px(10), spacing=theme.px(4))
        page.setLayout(self._parts)
        self._step.hide()

    def show_step_label(self) -> None:
        self._step.setText(step_name(self.app.document.run_state))
        self._step.show()


class _CanvasFigure(_SingleViewFigure):
    def __init__(self, snapshot: Snapshot, size: QSize, theme: Theme) -> None:
        super().__init__(snapshot, size, theme)
        self._canvas = CanvasView(self.app, layers_for, names_classes=True)
        self._parts.insertWidget(0, self._canvas, 1)

    def _refresh(self) -> None:
        self._canvas.settle()


class _PanelFigure(_SingleViewFigure):
    def __init__(self, snapshot: Snapshot, size: QSize, theme: Theme, kind: PanelKind) -> None:
        super().__init__(snapshot, size, theme)
        self._panel, self._title = kind.make(self.app), label(kind.title, "brand")
        self._panel.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._beside, self._below = row(self._title, None), row(None)
        self._parts.insertLayout(0, self._beside)
        self._parts.insertLayout(1, self._below)
        self._parts.insertWidget(2, self._panel, 1)
        if self._panel.header is not None:
            self._beside.addWidget(self._panel.header)
        self._controls = ControlReplacer(self.widget, theme)

    def start_background_work(self) -> None:
        super().start_background_work()
        self._panel.refresh(self.app.document.run_state)

    def settle(self) -> None:
        """Also enlarge the page until nothing is cut off. It never shrinks, so a GIF is steady."""
        super().settle()
        for _ in range(_FITTING_PASSES):
            height = self.widget.height()
            if hidden := hidden_height(self.widget):
                height += hidden + self.app.theme.px(4)
            elif height < _MOST_GROWTH_FOR_TEXT * self.size.height() and has_cut_text(self.widget):
                height = round(height * _GROWTH_FOR_TEXT)
            else:
                return
            self.widget.setFixedSize(self.size * (height / self.size.height()))
            super().settle()

    def _refresh(self) -> None:
        self._panel.refresh(self.app.document.run_state)
        self._panel.settle()
        self._controls.refresh()
        lay_out_now()
        header = self._panel.header
        room = self.widget.width() - self._title.sizeHint().width() - self.app.theme.px(32)
        if header is not None and header.sizeHint().width() > room:
            self._below.addWidget(header)

    def _stop_background_work(self) -> None:
        self._panel.retire()


class _WindowFigure(OffscreenFigure):
    def __init__(self, room: Workspace, size: QSize) -> None:
        super().__init__(room.app, room.window(), size)
        self._room = room

    def _refresh(self) -> None:
        self._room.settle()
        self._room.notice.hide()

    def _stop_background_work(self) -> None:
        self._room.panels.retire()


def _window_theme(size: QSize, like: Theme) -> Theme:
    if size.expandedTo(_SMALLEST_WINDOW) != size:
        least = f"{_SMALLEST_WINDOW.width()}x{_SMALLEST_WINDOW.height()}"
        raise InputError(f"A figure of the window needs a size of at least {least}.")
    desk = min(size.width() / _SMALLEST_DESK.width(), size.height() / _SMALLEST_DESK.height())
    scale = stage_scale(size) if like.presenting else desk
    return Theme(like.dark, scale, like.presenting, notation=like.notation)
