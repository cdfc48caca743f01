"""The base of the window's views: a canvas, a column of panels and a player."""

from collections.abc import Sequence

from PySide6.QtGui import QResizeEvent

from gui.canvas.canvas import Canvas
from gui.state.app_state import AppState
from gui.state.refresh import RefreshScheduler
from gui.widgets.tab_order import KeyboardFrame
from gui.workspace.catalogue import layers_for, tools_for
from gui.workspace.notice import Notice
from gui.workspace.panel_column import PanelColumn
from gui.workspace.panel_host import PanelPlace
from gui.workspace.picture_area import PictureArea
from gui.workspace.player_bar import PlayerBar


class Workspace(KeyboardFrame):
    """The whole content of the window. It is built for one theme, and holds no state of its own."""

    def __init__(self, app: AppState, places: Sequence[PanelPlace]) -> None:
        super().__init__()
        self.app = app
        self.setProperty("role", "desk")
        self.canvas = self.make_canvas()
        self.picture = PictureArea(app, self.canvas)
        self.notice = Notice(app, self.canvas)
        self.player = PlayerBar(app)
        self.panels = PanelColumn(app, places)
        self.panels.rearranged.connect(self.share_width)

    def make_canvas(self) -> Canvas:
        return Canvas(self.app, layers_for, tools_for)

    def settle(self) -> None:
        """Finish all background work and animation, as for a figure."""
        self.canvas.settle()
        for scheduler in self.findChildren(RefreshScheduler):
            scheduler.catch_up()
        self.panels.settle()
        self.picture.settle()

    def retire(self) -> None:
        """Stop all background work, before the workspace is deleted."""
        self.canvas.retire()
        self.panels.retire()
        self.picture.retire()

    def share_width(self) -> None:
        raise NotImplementedError

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.share_width()
