"""The wall's panel: the members' tiles in a grid, or the ways to start a wall."""

import math
from collections.abc import Sequence
from functools import partial

from PySide6.QtGui import QHideEvent, QPainter, QPaintEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QGridLayout, QMenu, QSizePolicy, QWidget

from engine.training.run import RunState
from gui.canvas.canvas import ToolChoice
from gui.canvas.legend import Legend, LegendEntry
from gui.canvas.tools import BASE_TOOLS
from gui.canvas.tools.tool import Tool
from gui.canvas.view import LayerChoice
from gui.panels.panel import Panel
from gui.state.app_state import AppState
from gui.state.wall import MemberRun
from gui.wall.ready_made import READY_MADE, show_every_family
from gui.wall.tile import Tile
from gui.wall.wording import wordings_of
from gui.widgets.accessible import Role, expose
from gui.widgets.basics import button, column, frame, label, row
from gui.widgets.menus import MenuButton, add_item
from gui.widgets.summary import listed

_ADD, _ADD_HELP = "Add the present model", "Put a copy of the model, as it is now, on the wall."
_CAPTIONS = 44  # the height of a tile's name and scores
_SHAPE = 1.4  # the best ratio of a picture's width to its height
_ROOM_FOR_LEGEND = 330


def _works_alone(tool: type[Tool]) -> bool:
    """Whether a tool needs no panel of its own, which would show only the present model."""
    return tool.panel is None or tool in BASE_TOOLS


def best_columns(count: int, width: float, height: float, captions: float) -> int:
    """The number of columns that gives the largest pictures."""

    def size(columns: int) -> float:
        return min(width / columns / _SHAPE, height / math.ceil(count / columns) - captions)

    return max(range(1, count + 1), key=size, default=1)


class WallLegend(QWidget):
    """One legend for all the tiles, which also names their axes."""

    def __init__(self, app: AppState) -> None:
        super().__init__()
        self._app = app
        self._entries: list[LegendEntry] = []
        expose(self, Role.StaticText)

    def in_words(self) -> str:
        return listed(entry.text for entry in self._entries)

    def show_for(self, tiles: Sequence[Tile]) -> None:
        theme = self._app.theme
        across, up = self._app.document.picture.titles
        entries = [LegendEntry(f"→ {across}   ↑ {up}", lambda *_: None, 0, theme.px(420))]
        for tile in tiles:
            tile.canvas.names_classes = theme.presenting or self._app.document.visiting
            entries += tile.canvas.legend_entries()
        self._entries = list({entry.text: entry for entry in entries}.values())
        self.setFixedHeight(self._legend().height)
        self.update()

    def _legend(self) -> Legend:
        captions = self._app.document.picture.captions()
        return Legend(self._entries, self.width(), self._app.theme, captions)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.setFixedHeight(self._legend().height)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._legend().paint(painter)


class WallPanel(Panel):
    """Each tile follows its own run, so the panel only arranges and names them."""

    def __init__(self, app: AppState, layers_for: LayerChoice, tools_for: ToolChoice) -> None:
        super().__init__(app)
        theme, document = app.theme, app.document
        self._make_tile = partial(
            Tile,
            app,
            layers_for=lambda own: [layer for layer in layers_for(own) if layer.on_wall],
            tools_for=lambda scene: list(filter(_works_alone, tools_for(scene))),
        )
        self.tiles: list[Tile] = []
        self.models = MenuButton(theme, "What is on the wall.", self._fill_menu, "Models", "quiet")
        if theme.interactive:
            self.header = frame("", row(self.models))
        self._legend, self._grid = WallLegend(app), QGridLayout()
        self._grid.setSpacing(theme.px(8))
        self._board = frame("", self._grid)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._board.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._columns = 0
        starts = [
            button(each.label, each.help, on_click=partial(each.show, app)) for each in READY_MADE
        ]
        starts.append(button(_ADD, _ADD_HELP, on_click=document.add_to_wall))
        buttons = row(None, column(*starts, spacing=theme.px(4)), None)
        self._empty = frame("", column(None, buttons, None))
        self._busy = label("Trying the model from simple to flexible…", "note", wrap=True)
        layout = column(self._busy, self._legend, self._board, self._empty, spacing=0)
        layout.setStretch(2, 1)
        layout.setStretch(3, 1)
        self.setLayout(layout)
        document.wall.changed.connect(self._show_members)
        document.wall.choosing.busy_changed.connect(self._show_members)
        document.view_changed.connect(self._follow_edit)
        document.gesture_ended.connect(self._show_names)
        self._show_members()

    def height_share(self) -> float:
        return 1.6

    def refresh(self, run_state: RunState) -> None:
        if not (self.app.theme.interactive or self.app.document.wall.members):
            show_every_family(self.app)

    def settle(self) -> None:
        self.app.player.settle()
        for tile in self.tiles:
            tile.canvas.settle()

    def retire(self) -> None:
        for tile in self.tiles:
            tile.canvas.retire()

    def showEvent(self, event: QShowEvent) -> None:
        self.app.document.wall.set_seen_by(self, True)

    def hideEvent(self, event: QHideEvent) -> None:
        self.app.document.wall.set_seen_by(self, False)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _show_members(self) -> None:
        """Out of sight there are no tiles, so that no layer works for nothing."""
        wall = self.app.document.wall
        runs = wall.members if self.isVisible() else []
        focused = self.focusWidget()
        had_focus = focused is not None and focused.hasFocus()
        if runs != [tile.run for tile in self.tiles]:
            known = {tile.run: tile for tile in self.tiles}
            self.tiles = [known.pop(run) if run in known else self._add_tile(run) for run in runs]
            for tile in known.values():
                tile.canvas.retire()
                tile.hide()
                self._grid.removeWidget(tile)
                tile.deleteLater()
            self._columns = 0
        self._busy.setVisible(wall.choosing.busy)
        self._board.setVisible(bool(wall.members))
        self._empty.setVisible(not wall.members)
        if had_focus and focused is not None and not focused.isVisible() and self.isVisible():
            self.models.setFocus()
        self._arrange()
        self._show_names()

    def _add_tile(self, run: MemberRun) -> Tile:
        tile = self._make_tile(run)
        tile.canvas.app.document.scene_changed.connect(self._follow_edit)
        self.app.canvas_added.emit(tile.canvas)
        return tile

    def _follow_edit(self) -> None:
        """No name changes during a drag."""
        if not (self.app.document.in_gesture and self.app.document.gesture_on_canvas):
            self._show_names()

    def _show_names(self) -> None:
        wordings = wordings_of([tile.run for tile in self.tiles])
        for tile, own in zip(self.tiles, wordings, strict=True):
            tile.show_name(own)
        self._legend.show_for(self.tiles)

    def _arrange(self) -> None:
        px, count = self.app.theme.px, len(self.tiles)
        self._legend.setVisible(bool(count) and self.height() >= px(_ROOM_FOR_LEGEND))
        columns = best_columns(count, self.width(), self.height(), px(_CAPTIONS))
        if columns == self._columns:
            return
        self._columns = columns
        for index, tile in enumerate(self.tiles):
            self._grid.addWidget(tile, *divmod(index, columns))
            tile.show()
        for index in range(max(self._grid.rowCount(), self._grid.columnCount())):
            self._grid.setColumnStretch(index, int(index < columns))
            self._grid.setRowStretch(index, int(index < math.ceil(count / columns)))

    def _fill_menu(self, menu: QMenu) -> None:
        document = self.app.document
        for each in READY_MADE:
            add_item(menu, each.label, partial(each.show, self.app), each.help)
        menu.addSeparator()
        add_item(menu, _ADD, document.add_to_wall, _ADD_HELP)
        if runs := document.wall.members:
            submenu = menu.addMenu("Remove")
            for run, wordings in zip(runs, wordings_of(runs), strict=True):
                add_item(submenu, wordings[0], partial(document.remove_from_wall, run))
            add_item(menu, "Remove all", partial(document.set_wall, (), "emptying the wall"))
