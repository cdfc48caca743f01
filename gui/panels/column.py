"""The column of slots. While things move, it refreshes one panel a frame, in turn."""

from collections.abc import Sequence
from time import perf_counter

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QWidget

from gui.controls.basics import column
from gui.lab import Lab
from gui.panels.slot import ENLARGED, Place, Slot

DESK_PLACES = (
    Place("curve", "curve", stretch=27),
    Place("score", "score", stretch=28),
    Place("choice", "choice", stretch=45),
)
STAGE_PLACES = (Place("upper", "curve", any_panel=True), Place("lower", "score", any_panel=True))
_CALM_MS = 45  # changes further apart than this are shown by every panel at once


class PanelColumn(QWidget):
    rearranged = Signal()

    def __init__(self, lab: Lab, places: Sequence[Place]) -> None:
        super().__init__()
        self.lab = lab
        self.slots = [Slot(lab, place) for place in places]
        layout = column(spacing=lab.theme.px(14 if lab.theme.presenting else 10))
        for slot in self.slots:
            layout.addWidget(slot, slot.place.stretch)
        self.setLayout(layout)
        self.enlarged = False
        self._waiting: list[Slot] = []
        self._last_change = 0.0
        self._catching_up = QTimer(self, interval=_CALM_MS, singleShot=True)
        self._catching_up.timeout.connect(self._refresh_waiting)
        lab.document.scene_changed.connect(self._arrange)
        lab.document.view_changed.connect(self._show_view)
        lab.document.changed.connect(self._show_change)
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
        self._refresh_waiting()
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
        self.rearranged.emit()

    def _show_view(self) -> None:
        document = self.lab.document
        options = (document.view.options, document.pinned)
        if options == self._options:
            self._show_change()  # only a zoom or a pan
            return
        self._options = options
        self._arrange()
        self._waiting = list(self.slots)
        self._refresh_waiting()

    def _show_change(self) -> None:
        self._waiting += [slot for slot in self.slots if slot not in self._waiting]
        now = perf_counter()
        hurried, self._last_change = now - self._last_change < _CALM_MS / 1000, now
        document, player = self.lab.document, self.lab.player
        moving = document.in_gesture or (player.playing and not document.moment.frame.at_rest)
        if hurried and moving:
            self._waiting.pop(0).refresh()
            self._catching_up.start()
        else:
            self._refresh_waiting()

    def _refresh_waiting(self) -> None:
        self._catching_up.stop()
        while self._waiting:
            self._waiting.pop(0).refresh()
