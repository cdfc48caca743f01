"""What the desk and the stage have in common: a canvas, a column of panels and a player."""

from collections.abc import Sequence

from PySide6.QtGui import QResizeEvent

from gui.canvas.canvas import Canvas
from gui.controls.basics import KeyboardFrame
from gui.lab import Lab
from gui.pacer import Pacer
from gui.panels.column import PanelColumn
from gui.panels.slot import Place
from gui.parts.catalogue import layers_for, tools_for
from gui.parts.notice import Notice
from gui.parts.player_bar import PlayerBar


class Room(KeyboardFrame):
    """The whole content of the window. It is built for one theme, and holds no state of its own."""

    def __init__(self, lab: Lab, places: Sequence[Place]) -> None:
        super().__init__()
        self.lab = lab
        self.setProperty("role", "desk")
        self.canvas = Canvas(lab, layers_for, tools_for)
        self.notice = Notice(lab, self.canvas)
        self.player = PlayerBar(lab)
        self.panels = PanelColumn(lab, places)
        self.panels.rearranged.connect(self.share_width)

    def settle(self) -> None:
        """Finish all background work and animation, as for a figure."""
        self.canvas.settle()
        for pacer in self.findChildren(Pacer):
            pacer.catch_up()
        self.panels.settle()

    def retire(self) -> None:
        """Stop all background work, as the room is about to go."""
        self.canvas.retire()
        self.panels.retire()

    def share_width(self) -> None:
        raise NotImplementedError

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.share_width()
