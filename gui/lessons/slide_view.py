"""A slide's picture, panels and controls, beside a card and under a bar."""

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QWidget

from engine.base.settings import Setting
from gui.canvas.canvas import Canvas
from gui.lessons.image_view import ImageView
from gui.lessons.open_lesson import OpenLesson
from gui.lessons.slide_controls import SlideControls
from gui.lessons.slide_options import PLACES
from gui.widgets.basics import column, frame, row
from gui.widgets.layouts import lay_out_now
from gui.workspace.view_commands import ViewCommands
from gui.workspace.workspace import Workspace

_PRESSES = (QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonDblClick)
_EDITING_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Delete, Qt.Key.Key_Backspace)


class SlideView(Workspace):
    def __init__(
        self, opened: OpenLesson, commands: ViewCommands, bar: QWidget, card: QWidget
    ) -> None:
        super().__init__(opened.app, PLACES)
        self.opened, self._commands, self._card = opened, commands, card
        theme = self.app.theme
        gap = theme.px(10)
        self.canvas.names_classes = True
        self.app.canvas_added.connect(self._guard)
        self._guard(self.canvas)
        self.controls: SlideControls | None = None
        self._controls_for: object = None
        self.image = ImageView(theme)
        inset = 0 if theme.presenting else gap
        picture = frame("card", column(self.picture, self.image, margin=inset))
        views = row(picture, self.panels, spacing=gap)
        views.setStretch(0, 1)
        self._right = column(views, self.player, spacing=gap // 2 if theme.presenting else gap)
        self._right.setStretch(0, 1)
        self._beside_card = frame("", self._right)
        body = row(card, self._beside_card, margin=gap, spacing=gap)
        body.setStretch(1, 1)
        if theme.presenting:
            body.setContentsMargins(gap, 0, gap, gap)
        layout = column(bar, body, spacing=0)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self._focusing = QTimer(self, singleShot=True)
        self._focusing.timeout.connect(self._focus)
        opened.slide_changed.connect(self._show_slide)
        opened.changed.connect(self._offer_options)
        self._show_slide()

    def settle(self) -> None:
        self.opened.playback.finish()
        super().settle()
        self.opened.settle()

    def share_width(self) -> None:
        px, width, presenting = self.app.theme.px, self.width(), self.app.theme.presenting
        share = 0.31 if self.panels.empty else 0.27
        card = max(px(335 if presenting else 372), min(round(width * share), px(500)))
        card = min(card, round(width * (0.42 if self.panels.empty else 0.35)))
        card = self._card_width(card)
        alone = max(width - 2 * px(10), 0)
        self._card.setFixedWidth(alone if self._beside_card.isHidden() else card)
        rest = max(width - (0 if self._card.isHidden() else card + px(10)) - px(20), 0)
        usual = min(max(px(322 if presenting else 368), round(rest * 0.36)), round(rest * 0.52))
        self.panels.setFixedWidth(round(rest * 0.6) if self.panels.enlarged else usual)
        self.panels.setVisible(not (self.panels.empty or self.picture.isHidden()))
        if self.controls is not None:
            self.controls.fit_into(max(rest - px(26), 1))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Blocks edits on the canvas if the slide offers no tool."""
        if isinstance(event, QMouseEvent) and isinstance(watched, Canvas):
            edits = event.type() in _PRESSES and event.button() != Qt.MouseButton.MiddleButton
            edits = edits and watched.context().viewport.rect.contains(event.position())
        elif isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            drags = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
            arrow = Qt.Key.Key_Left <= event.key() <= Qt.Key.Key_Down
            edits = event.key() in _EDITING_KEYS or bool(drags and arrow)
        else:
            return False
        edits = edits and isinstance(watched, Canvas) and watched.tool.edits_points
        if edits and not self.opened.editable:
            self.app.notify("On this slide the points stay as they are.")
            return True
        return False

    def _guard(self, canvas: Canvas) -> None:
        canvas.installEventFilter(self)

    def _show_slide(self) -> None:
        slide, had_panels = self.opened.slide, self.panels.isVisible()
        self._beside_card.setVisible(slide.layout not in ("text", "section"))
        self.picture.setVisible(slide.shows_scene)
        self.picture.slice_bar.allow("slice" in slide.controls)
        self.image.setVisible(slide.layout == "image")
        self.image.show_image(slide.image)
        self.notice.setParent(self if self.picture.isHidden() else self.picture)
        self._show_card()
        self.player.setVisible(slide.shows_scene and "player" in slide.controls)
        state = self.opened.prepared.after_builds(self.opened.built)
        if self._controls_for != (wanted := (state, slide.layout, slide.controls, slide.panels)):
            self._controls_for = wanted
            self._build_controls()
        self.share_width()
        if self.panels.isVisible() and not had_panels:  # out of sight, they ignore the selection
            for host in self.panels.hosts:
                host.refresh()
        if self.isVisible():
            lay_out_now()  # or Qt would paint the slide, and then again with its parts moved
        self._focusing.start(0)  # after the window has given the focus to a new view's canvas

    def _card_width(self, usual: int) -> int:
        return usual

    def _show_card(self) -> None:
        """Show or hide the card, to suit the slide."""

    def _focus(self) -> None:
        raise NotImplementedError

    def _offer_options(self) -> None:
        """Add the controls of a panel that the answer has just revealed."""
        wanted = set(self.opened.slide.controls) & {each.name for each in self._options()}
        if self.controls is not None and not wanted <= self.controls.controls.keys():
            self._build_controls()

    def _options(self) -> list[Setting]:
        return [each for host in self.panels.hosts if host.panel for each in host.panel.options()]

    def _build_controls(self) -> None:
        if self.controls is not None:
            self.controls.hide()
            self.controls.deleteLater()
        names = self.opened.slide.controls if self.opened.slide.shows_scene else ()
        self.controls = SlideControls(self.app, self._commands, names, self._options())
        self._right.insertWidget(1, self.controls)
        self.share_width()
        self.controls.setVisible(bool(self.controls.controls))
