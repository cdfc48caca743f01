"""The row under the tree's panels: "Be the algorithm", a hint, and the panel's own buttons."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QPushButton, QSizePolicy, QWidget

from engine.models.tree.family import TREE
from gui.models.tree.cut_tool import CutTool, clear_cuts, let_cart_finish
from gui.models.tree.node_texts import has_tree
from gui.state.app_state import AppState
from gui.widgets.basics import button, label, row


class TreeFooter(QWidget):
    """When it is too narrow, it hides the hint and then the panel's buttons, in order."""

    def __init__(self, app: AppState, *own: QPushButton) -> None:
        super().__init__()
        self._app, theme = app, app.theme
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.start = button(
            "Be the algorithm",
            f"Make the cuts yourself, and see whether you can beat CART ({CutTool.key}).",
            on_click=self._start,
        )
        self.finish = button(
            "Let CART finish", "CART goes on from your cuts.", "primary", self._finish
        )
        self.clear = button("Clear cuts", "Remove the cuts made by hand.", "quiet", self._clear)
        pixels = theme.font("small").pixelSize()
        for each in (self.start, self.finish):
            each.setStyleSheet(
                f"QPushButton {{ font-size: {pixels}px; padding: {theme.px(3)}px {theme.px(8)}px }}"
            )
        self.hint = label("", "note")
        self._own = dict.fromkeys(own, True)
        self._spacing = theme.px(3)
        parts = (self.start, self.finish, self.clear, None, self.hint, None, *own)
        self.setLayout(row(*parts, spacing=self._spacing))
        self.setFixedHeight(max(each.sizeHint().height() for each in (self.start, self.clear)))
        app.selection.hand_changed.connect(self.refresh)

    def offer(self, own: QPushButton, offered: bool) -> None:
        self._own[own] = offered

    def refresh(self) -> None:
        settings = self._app.document.scene.design.settings_of(TREE)
        single = has_tree(self._app.document.scene)  # an ensemble's member is not cut by hand
        wanted: dict[QWidget, bool] = {
            self.finish: single and not settings.greedy,
            self.start: single and (settings.greedy or self._app.selection.tool != CutTool.name),
            self.clear: single and bool(settings.cuts),
            **dict(reversed(self._own.items())),
            self.hint: True,
        }
        room = self.width()
        for part, shown in wanted.items():
            room -= (part.sizeHint().width() + self._spacing) * shown
            part.setVisible(shown and room >= -self._spacing)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.refresh()

    def _start(self) -> None:
        self._app.selection.take_tool(CutTool.name)
        CutTool.begin(self._app)

    def _finish(self) -> None:
        let_cart_finish(self._app)

    def _clear(self) -> None:
        clear_cuts(self._app)
