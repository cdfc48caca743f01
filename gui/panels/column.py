"""The column of slots."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from gui.controls.basics import column
from gui.lab import Lab
from gui.pacer import PANEL_TURNS, Pacer
from gui.panels.slot import ENLARGED, Place, Slot

DESK_PLACES = (
    Place("curve", "curve", stretch=27),
    Place("score", "score", stretch=28),
    Place("choice", "choice", stretch=45),
)
STAGE_PLACES = (
    Place("upper", "curve", any_panel=True),
    Place("lower", "score", any_panel=True, follows="choice"),
)


class PanelColumn(QWidget):
    rearranged = Signal()

    def __init__(self, lab: Lab, places: Sequence[Place]) -> None:
        super().__init__()
        self.lab = lab
        self.slots = [Slot(lab, place) for place in places]
        self._column = column(*self.slots, spacing=lab.theme.px(14 if lab.theme.presenting else 10))
        self.setLayout(self._column)
        self.enlarged = False
        self._pacer = Pacer(lab, dict(zip(PANEL_TURNS, self.slots, strict=False)), self)
        lab.document.scene_changed.connect(self._arrange)
        lab.document.view_changed.connect(self._show_view)
        lab.panel_wanted.connect(self.show_panel)
        self._options: object = None
        self._show_view()

    @property
    def empty(self) -> bool:
        return all(slot.kind is None for slot in self.slots)

    def show_panel(self, name: str) -> None:
        """Bring a panel into sight, if it suits the scene."""
        if not any(slot.kind and slot.kind.name == name for slot in self.slots):
            for slot in reversed(self.slots):
                if name in slot.offered:
                    slot.choose(name)
                    if self.lab.document.option(ENLARGED) != name:
                        self.lab.document.set_option(ENLARGED.name, "none")
                    return

    def settle(self) -> None:
        for slot in self.slots:
            if slot.panel is not None:
                slot.panel.settle()

    def retire(self) -> None:
        for slot in self.slots:
            slot.show_panel(None)

    def _arrange(self) -> None:
        wanted = [slot.wanted() for slot in self.slots]
        names = [kind and kind.name for kind in wanted]
        enlarged = self.lab.document.option(ENLARGED)
        self.enlarged = enlarged in names
        for index, (slot, kind) in enumerate(zip(self.slots, wanted, strict=True)):
            earlier = slot.panel
            slot.show_panel(None if self.enlarged and index != names.index(enlarged) else kind)
            if slot.panel is not earlier:
                slot.refresh()
            share = slot.panel.height_share() if slot.panel else 1
            self._column.setStretch(index, round(slot.place.stretch * share))
        self.rearranged.emit()

    def _show_view(self) -> None:
        document = self.lab.document
        options = (document.view.options, document.pinned)
        chosen = options != self._options  # else it was only a zoom or a pan
        if chosen:
            self._options = options
            self._arrange()
        self._pacer.outdate(at_once=chosen)
