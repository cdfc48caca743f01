"""The column of panel hosts."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from gui.state.app_state import AppState
from gui.state.refresh import RefreshScheduler
from gui.widgets.basics import column
from gui.workspace.panel_host import ENLARGED, PanelHost, PanelPlace

MAIN_PLACES = (
    PanelPlace("curve", "curve", stretch=27),
    PanelPlace("score", "score", stretch=28),
    PanelPlace("choice", "choice", stretch=45),
)
PRESENTATION_PLACES = (
    PanelPlace("upper", "curve", any_panel=True),
    PanelPlace("lower", "score", any_panel=True, follows="choice"),
)


class PanelColumn(QWidget):
    rearranged = Signal()

    def __init__(self, app: AppState, places: Sequence[PanelPlace]) -> None:
        super().__init__()
        self.app = app
        self.hosts = [PanelHost(app, place) for place in places]
        self._column = column(*self.hosts, spacing=app.theme.px(14 if app.theme.presenting else 10))
        self.setLayout(self._column)
        self.enlarged = False
        self._scheduler = RefreshScheduler(app, self.hosts, self)
        app.document.scene_changed.connect(self._arrange)
        app.document.view_changed.connect(self._show_view)
        app.panel_wanted.connect(self.show_panel)
        self._options: object = None
        self._show_view()

    @property
    def empty(self) -> bool:
        return all(host.kind is None for host in self.hosts)

    def show_panel(self, name: str) -> None:
        """Bring a panel into sight, if it suits the scene."""
        if not any(host.kind and host.kind.name == name for host in self.hosts):
            for host in reversed(self.hosts):
                if name in host.offered:
                    host.choose(name)
                    if self.app.document.option(ENLARGED) != name:
                        self.app.document.set_option(ENLARGED.name, "none")
                    return

    def settle(self) -> None:
        for host in self.hosts:
            if host.panel is not None:
                host.panel.settle()

    def retire(self) -> None:
        for host in self.hosts:
            host.show_panel(None)

    def _arrange(self) -> None:
        wanted = [None if self.app.document.wall_fills else host.wanted() for host in self.hosts]
        names = [kind and kind.name for kind in wanted]
        enlarged = self.app.document.option(ENLARGED)
        self.enlarged = enlarged in names
        for index, (host, kind) in enumerate(zip(self.hosts, wanted, strict=True)):
            earlier = host.panel
            host.show_panel(None if self.enlarged and index != names.index(enlarged) else kind)
            if host.panel is not earlier:
                host.refresh()
            share = host.panel.height_share() if host.panel else 1
            self._column.setStretch(index, round(host.place.stretch * share))
        self.rearranged.emit()

    def _show_view(self) -> None:
        document = self.app.document
        options = (document.view.options, document.pinned)
        chosen = options != self._options  # else it was only a zoom or a pan
        if chosen:
            self._options = options
            self._arrange()
        self._scheduler.outdate(at_once=chosen)
