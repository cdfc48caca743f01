"""The ordinary window: controls on the left, the canvas in the middle, panels on the right."""

from gui.controls.basics import column, frame, row
from gui.lab import Lab
from gui.panels.column import DESK_PLACES
from gui.parts.canvas_bar import CanvasBar
from gui.parts.model_card import ModelCard
from gui.parts.points_card import PointsCard
from gui.parts.room import Room
from gui.parts.sidebar import WIDTH, Sidebar
from gui.parts.top_bar import TopBar
from gui.parts.view_commands import ViewCommands

_NARROWEST_CANVAS = 600  # the controls fold away before it gets narrower


class Desk(Room):
    def __init__(self, lab: Lab, commands: ViewCommands) -> None:
        super().__init__(lab, DESK_PLACES)
        gap = lab.theme.px(10)
        self.top_bar, self.canvas_bar = TopBar(lab, commands), CanvasBar(lab, commands)
        self.points, self.model = PointsCard(lab), ModelCard(lab)
        self.sidebar = Sidebar(lab, self.points, self.model)
        card = frame("card", column(self.canvas_bar, self.canvas, margin=gap, spacing=gap // 3))
        middle = column(card, self.player, spacing=gap)
        body = row(self.sidebar, middle, self.panels, margin=gap, spacing=gap)
        body.setStretch(1, 1)
        self.setLayout(column(self.top_bar, body, spacing=0))

    def share_width(self) -> None:
        px, width = self.lab.theme.px, self.width()
        usual = min(max(px(372), round(width * 0.27)), px(560), round(width * 0.42))
        panels = round(width * 0.48) if self.panels.enlarged else usual
        folded = width - panels - px(WIDTH + 40) < px(_NARROWEST_CANVAS)
        self.panels.setFixedWidth(panels)
        self.sidebar.setVisible(not folded)
        self.top_bar.show_folded(folded)
