"""The ordinary window: controls on the left, the canvas in the middle, panels on the right."""

from gui.state.app_state import AppState
from gui.widgets.basics import column, frame, row
from gui.workspace.canvas_bar import CanvasBar
from gui.workspace.model_card import ModelCard
from gui.workspace.panel_column import MAIN_PLACES
from gui.workspace.points_card import PointsCard
from gui.workspace.sidebar import WIDTH, Sidebar
from gui.workspace.top_bar import TopBar
from gui.workspace.view_commands import ViewCommands
from gui.workspace.workspace import Workspace

_NARROWEST_CANVAS = 600  # the controls fold away before it gets narrower


class MainView(Workspace):
    def __init__(self, app: AppState, commands: ViewCommands) -> None:
        super().__init__(app, MAIN_PLACES)
        gap = app.theme.px(10)
        self.top_bar, self.canvas_bar = TopBar(app, commands), CanvasBar(app, commands)
        self.points, self.model = PointsCard(app), ModelCard(app)
        self.sidebar = Sidebar(app, self.points, self.model)
        card = frame("card", column(self.canvas_bar, self.picture, margin=gap, spacing=gap // 3))
        middle = column(card, self.player, spacing=gap)
        body = row(self.sidebar, middle, self.panels, margin=gap, spacing=gap)
        body.setStretch(1, 1)
        self.setLayout(column(self.top_bar, body, spacing=0))

    def share_width(self) -> None:
        px, width = self.app.theme.px, self.width()
        usual = min(max(px(372), round(width * 0.27)), px(560), round(width * 0.42))
        panels = round(width * 0.48) if self.panels.enlarged else usual
        folded = width - panels - px(WIDTH + 40) < px(_NARROWEST_CANVAS)
        self.panels.setFixedWidth(panels)
        self.panels.setVisible(not self.panels.empty)
        self.sidebar.setVisible(not folded)
        self.top_bar.show_folded(folded)
