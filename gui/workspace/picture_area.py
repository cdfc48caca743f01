"""The place of the canvas and its sliders. The wall takes over from the canvas when enlarged."""

from PySide6.QtWidgets import QSizePolicy, QWidget

from gui.canvas.canvas import Canvas
from gui.state.app_state import AppState
from gui.state.refresh import RefreshScheduler
from gui.state.wall import WALL_PANEL
from gui.topics.features.slice_bar import SliceBar
from gui.widgets.basics import column
from gui.workspace.panel_host import PanelHost, PanelPlace

_PLACE = PanelPlace("picture", "", only=WALL_PANEL)


class PictureArea(QWidget):
    """`host` is made when the wall is first enlarged."""

    def __init__(self, app: AppState, canvas: Canvas) -> None:
        super().__init__()
        self._app, self._canvas = app, canvas
        self.host: PanelHost | None = None
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.slice_bar = SliceBar(app)
        self._column = column(canvas, self.slice_bar)
        self.slice_bar.allow(True)
        self.setLayout(self._column)
        app.document.view_changed.connect(self._arrange)
        self._arrange()

    def settle(self) -> None:
        if self.host is not None and self.host.panel is not None:
            self.host.panel.settle()

    def retire(self) -> None:
        if self.host is not None:
            self.host.show_panel(None)

    def _arrange(self) -> None:
        fills = self._app.document.wall_fills
        if fills and self.host is None:
            self.host = PanelHost(self._app, _PLACE)
            self._column.insertWidget(1, self.host)
            RefreshScheduler(self._app, [self.host], self)
        if self.host is None:
            return
        swapped = fills != self._canvas.isHidden()
        self.host.show_panel(self.host.wanted() if fills else None)
        self.host.refresh()
        self._canvas.setVisible(not fills)
        # While the canvas is hidden, the focus that is given to it goes to the wall.
        self._canvas.setFocusProxy(self.host if fills else None)  # type: ignore[arg-type]
        if swapped:
            self._canvas.setFocus()
