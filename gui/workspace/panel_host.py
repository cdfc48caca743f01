"""The card that shows one panel, with its title or tabs and its menu."""

from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QEvent
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QMenu, QScrollArea, QSizePolicy, QStackedWidget

from engine.base.settings import Choice, Setting
from engine.training.scene import Scene
from engine.training.snapshot import Option
from gui.models.views import view_of
from gui.panels.panel import Panel, PanelKind, hidden_option
from gui.state.app_state import AppState
from gui.state.wall import ENLARGED_OPTION
from gui.style.painting import tooltip
from gui.widgets import accessible
from gui.widgets.accessible import Role, expose
from gui.widgets.arrows import ARROWS
from gui.widgets.basics import IconButton, button, column, frame, label, row
from gui.widgets.menus import MenuButton, add_choices, add_item, fresh_menu
from gui.widgets.segmented import Segmented
from gui.widgets.summary import lines_of, summary
from gui.workspace.catalogue import PANELS, panels_for

_MOST_TABS = 4
_NAMES = {panel.name: panel.title for panel in PANELS}
ENLARGED = Setting(ENLARGED_OPTION, "none", "Enlarged", Choice(_NAMES), "The one panel shown.")


@dataclass(frozen=True)
class PanelPlace:
    """Which panels a host offers: those of one `PanelKind.position`, which come first, or any."""

    key: str
    position: str
    any_panel: bool = False
    stretch: int = 30
    follows: str = ""  # the key of a host whose panel this one shows, until it is given its own
    only: str = ""  # the one panel of a slot that lies within another card


class PanelHost(QFrame):
    def __init__(self, app: AppState, place: PanelPlace) -> None:
        super().__init__()
        self.app, self.place = app, place
        self.setProperty("role", "" if place.only else "card")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        theme = app.theme
        self.kind: PanelKind | None = None
        self.panel: Panel | None = None  # None while hidden
        self._made: dict[PanelKind, Panel] = {}
        self._arranged: tuple[object, ...] = ()
        self._heard: list[str] = []

        self.heading = MenuButton(theme, "Choose the panel.", self._fill_panels, role="heading")
        self._title = label("", "title")
        self.tabs = Segmented(app.theme, {}, "")
        self.tabs.chosen.connect(self.choose)
        self.others = IconButton("down", "Other panels", "All the panels for this model.", theme)
        self.others.setMenu(fresh_menu(self.others, self._fill_panels))
        self.menu_button = IconButton("dots", "Panel options", "Options of this panel.", theme)
        self.menu_button.setMenu(fresh_menu(self.menu_button, self._fill_options))
        self.enlarge = IconButton(
            "enlarge", "Enlarge", "Enlarge this panel, or shrink it.", theme, on_click=self._resize
        )
        self.reveal = button("Reveal", "Show this panel (R).", on_click=partial(self._hide, False))
        self._cover = frame("well", column(None, row(None, self.reveal, None), None))
        self._stack = QStackedWidget()
        self._stack.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._wait = frame("", row(None, label("Training…", "note"), None))
        self._refreshed: tuple[Panel, Scene] | None = None
        self._stack.addWidget(self._cover)
        self._stack.addWidget(self._wait)
        self._beside, self._below = row(spacing=0), row(None, spacing=0)
        names = (self._title, self.heading, self.tabs, self.others)
        top = row(*names, None, self._beside, self.menu_button, self.enlarge, spacing=theme.px(2))
        layout = column(top, self._below, self._stack, spacing=theme.px(3))
        sides, ends = (
            (theme.px(2), 0) if theme.presenting or place.only else (theme.px(11), theme.px(7))
        )
        layout.setContentsMargins(sides, ends, sides, ends)
        layout.setStretch(2, 1)
        self.setLayout(layout)
        expose(self, Role.Grouping)

    def in_words(self) -> str:
        if self.kind is not None and self.panel is None:
            return "Hidden until it is revealed."
        return summary(self._lines()) or (self.kind.help if self.kind else "")

    @property
    def offered(self) -> dict[str, PanelKind]:
        suiting = panels_for(self.app.document.scene).values()
        own = [
            kind
            for kind in suiting
            if kind.position == self.place.position or kind.name == self.place.only
        ]
        rest = [kind for kind in suiting if self.place.any_panel and kind not in own]
        return {kind.name: kind for kind in (*own, *rest)}

    @property
    def _option(self) -> str:
        """Each family remembers its own choice."""
        return f"panels.{self.place.key}.{self.app.document.scene.family.name}"

    def choose(self, name: str) -> None:
        document = self.app.document
        enlarged = self.kind is not None and document.option(ENLARGED) == self.kind.name
        kind, lasting = self.offered.get(name), f"panels.{self.place.key}"
        if kind and kind.many_models:
            document.set_option(lasting, name)
        else:
            document.set_option(self._option, name)
            if lasting in document.view.options:
                document.set_option(lasting, None)
        if enlarged:
            document.set_option(ENLARGED.name, name)

    def wanted(self) -> PanelKind | None:
        offered, chosen = self.offered, self._chosen(self.place.key)
        if chosen == "none" and self.place.any_panel:
            return None
        if chosen is None and self.place.follows:
            usual = view_of(self.app.document.scene).stage_panel
            chosen = self._chosen(self.place.follows) or usual
        return offered.get(str(chosen)) or next(iter(offered.values()), None)

    def _chosen(self, key: str) -> Option:
        options, family = self.app.document.view.options, self.app.document.scene.family
        return options.get(f"panels.{key}") or options.get(f"panels.{key}.{family.name}")

    def show_panel(self, kind: PanelKind | None) -> None:
        """With None, the host itself is hidden."""
        earlier, self.kind = self.panel, kind
        self.panel = None
        if kind is not None and not self.app.document.option(hidden_option(kind.name)):
            if kind not in self._made:
                self._made[kind] = made = kind.make(self.app)
                for part in (made, *made.findChildren(QScrollArea)):
                    part.setAccessibleName(part.accessibleName() or kind.title)
                self._stack.addWidget(made)
            self.panel = self._made[kind]
        if earlier is not None and earlier is not self.panel:
            earlier.retire()
            if earlier.header is not None:
                earlier.header.hide()
                self._arranged = ()  # so that the header is shown again if its panel returns
        self._show_content()
        self.setEnabled(kind is not None)  # hiding alone leaves an inactive window's focus here
        self.setVisible(kind is not None)
        self._arrange_header()

    def refresh(self) -> None:
        run_state = self.app.document.run_state
        if self.panel is not None and not run_state.provisional:
            self.panel.refresh(run_state)
            self._refreshed = self.panel, run_state.scene
        self._show_content()

    def _show_content(self) -> None:
        """While training catches up, a panel stays only if it shows a model of the same sort."""
        panel, scene = self._refreshed or (None, None)
        present = self.app.document.scene
        fit = panel is self.panel and scene is not None and scene.predicts_like(present)
        waiting = self.app.document.run_state.provisional and not fit
        self._stack.setCurrentWidget(
            self._cover if self.panel is None else self._wait if waiting else self.panel
        )

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        """Announce what an arrow key has changed in the panel."""
        if accessible.listening() and not event.isAutoRepeat():
            earlier, self._heard = self._heard, self._lines()
            if event.key() in ARROWS:
                accessible.announce(self, summary(s for s in self._heard if s not in earlier))
        event.ignore()

    def _lines(self) -> list[str]:
        parts = (self._stack, self.panel and self.panel.header)
        return [line for part in parts if part for line in lines_of(part)]

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange_header()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self._arrange_header()
        return super().event(event)

    def _arrange_header(self) -> None:
        """Show as many tabs as fit, and the panel's own header beside them if there is room."""
        if self.kind is None:
            return
        offered, theme = self.offered, self.app.theme
        header = self.panel.header if self.panel else None
        enlarged = self.app.document.option(ENLARGED) == self.kind.name
        wish = header.sizeHint().width() if header else 0
        arrangement = (self.kind, *offered.values(), self.width(), header, wish, enlarged)
        if arrangement == self._arranged:
            return
        self._arranged = arrangement
        self.enlarge.symbol = "shrink" if enlarged else "enlarge"
        self.enlarge.update()
        self.setAccessibleName(self.kind.title)
        self._title.setText(self.kind.title)
        self._title.setToolTip(tooltip(self.kind.help))
        self.heading.show_text(self.kind.title)
        room = self.width() - theme.px(62 if theme.presenting else 82)
        tabbed = len(offered) > 1 and not self.place.any_panel
        name = self.tabs if tabbed else self.heading if self.place.any_panel else self._title
        for each in (self._title, self.heading, self.tabs):
            each.setVisible(each is name)
        room -= self._show_tabs(offered, room) if tabbed else name.sizeHint().width()
        shown = sum(not tab.isHidden() for tab in self.tabs.buttons.values())
        self.others.setVisible(tabbed and shown < len(offered))
        if header is not None:
            (self._beside if wish <= room else self._below).addWidget(header)
            header.show()

    def _show_tabs(self, offered: dict[str, PanelKind], room: int) -> int:
        """Returns the width that they take."""
        assert self.kind is not None
        present, theme = self.kind.name, self.app.theme
        for count in range(min(_MOST_TABS, len(offered)), 0, -1):
            names = list(offered)[:count]
            if present not in names:
                names[-1] = present
            kinds = [offered.get(name, self.kind) for name in names]
            tabs = [self.tabs.put_last(kind.name, kind.title, kind.help) for kind in kinds]
            width = sum(tab.sizeHint().width() for tab in tabs)
            width += theme.px(4 if count == len(offered) else 30)
            if width <= room:
                break
        for name, tab in self.tabs.buttons.items():
            tab.setVisible(name in names)
        self.tabs.show_value(present)
        return width

    def _fill_panels(self, menu: QMenu) -> None:
        offered = self.offered
        titles = {name: kind.title for name, kind in offered.items()}
        helps = {name: kind.help for name, kind in offered.items()}
        add_choices(menu, titles, self.kind.name if self.kind else None, self.choose, helps)
        if self.place.any_panel:
            menu.addSeparator()
            add_item(menu, "No panel here", partial(self.choose, "none"))

    def _fill_options(self, menu: QMenu) -> None:
        document = self.app.document
        assert self.kind is not None
        for option in (
            *(self.panel.options() if self.panel else ()),
            hidden_option(self.kind.name),
        ):
            value, change = document.option(option), partial(document.set_option, option.name)
            if isinstance(option.domain, Choice):
                helps = dict.fromkeys(option.domain.options, option.help)
                add_choices(menu, option.domain.options, value, change, helps)
            else:
                add_item(menu, option.label, partial(change, not value), option.help, value)
            menu.addSeparator()

    def _hide(self, hidden: bool) -> None:
        assert self.kind is not None
        self.app.document.set_option(hidden_option(self.kind.name).name, hidden)

    def _resize(self) -> None:
        assert self.kind is not None
        document, name = self.app.document, self.kind.name
        document.set_option(ENLARGED.name, "none" if document.option(ENLARGED) == name else name)
