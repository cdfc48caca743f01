"""A slide in its layout, with only the panels and controls that it names."""

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QMouseEvent

from engine.base.settings import Setting
from gui.canvas.canvas import Canvas
from gui.lessons.image_view import ImageView
from gui.lessons.lesson_bar import LessonBar
from gui.lessons.open_lesson import OpenLesson
from gui.lessons.questions import NumberField, OptionButtons
from gui.lessons.slide_card import SlideCard
from gui.lessons.slide_controls import SlideControls
from gui.lessons.slide_options import PLACES
from gui.widgets.basics import column, frame, row
from gui.workspace.view_commands import ViewCommands
from gui.workspace.workspace import Workspace

_SHORT_NOTES = 300  # characters; these get a narrow column, and the picture the rest
_KEY_EVENTS = (QEvent.Type.ShortcutOverride, QEvent.Type.KeyPress)
_PRESSES = (QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonDblClick)
_EDITING_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Delete, Qt.Key.Key_Backspace)


class LessonView(Workspace):
    def __init__(self, opened: OpenLesson, commands: ViewCommands) -> None:
        super().__init__(opened.app, PLACES)
        self.opened, self._commands = opened, commands
        theme = self.app.theme
        gap = theme.px(10)
        self.canvas.names_classes = True
        self.app.canvas_added.connect(self._guard)
        self._guard(self.canvas)
        self.bar, self.card = LessonBar(opened, commands), SlideCard(opened)
        self.bar.notes.clicked.connect(self._toggle_notes)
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
        body = row(self.card, self._beside_card, margin=gap, spacing=gap)
        body.setStretch(1, 1)
        if theme.presenting:
            body.setContentsMargins(gap, 0, gap, gap)
        layout = column(self.bar, body, spacing=0)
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
        slide = self.opened.slide
        if not (slide.text or slide.builds or slide.has_answer) and len(slide.notes) < _SHORT_NOTES:
            card = min(card, px(215 if presenting else 240))
        self.card.setFixedWidth(width - 2 * px(10) if self._beside_card.isHidden() else card)
        rest = width - (0 if self.card.isHidden() else card + px(10)) - px(20)
        usual = min(max(px(322 if presenting else 368), round(rest * 0.36)), round(rest * 0.52))
        self.panels.setFixedWidth(round(rest * 0.6) if self.panels.enlarged else usual)
        self.panels.setVisible(not (self.panels.empty or self.picture.isHidden()))
        if self.controls is not None:
            self.controls.fit_into(max(rest - px(26), 1))

    def event(self, event: QEvent) -> bool:
        """Outside presentation mode, an option's letter overrides shortcuts such as B."""
        if event.type() in _KEY_EVENTS and isinstance(event, QKeyEvent):
            answer = self.card.answer
            asking = self.opened.waiting and not self.app.theme.presenting
            if asking and isinstance(answer, OptionButtons) and (option := answer.lettered(event)):
                if event.type() == QEvent.Type.KeyPress:
                    option.click()
                event.accept()
                return True
        return super().event(event)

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
        slide = self.opened.slide
        self._beside_card.setVisible(slide.layout not in ("text", "section"))
        self.picture.setVisible(slide.shows_scene)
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
        self._focusing.start(0)  # after the window has given the focus to a new view's canvas

    def _show_card(self) -> None:
        """A picture alone keeps its card only for a question, an explanation or notes."""
        slide, presenting = self.opened.slide, self.app.theme.presenting
        needed = bool(slide.asks or slide.explanation or self.opened.notes)
        worded = bool(slide.text_after(len(slide.builds)))
        if slide.layout == "picture-text":
            needed = needed or worded or slide.has_answer or not presenting
        elif slide.layout != "picture":
            needed = needed or worded or self._beside_card.isHidden()
        self.card.setVisible(needed)
        self.card.take_back_steps() if needed else self._right.addWidget(self.card.steps)
        plain = slide.layout != "picture-text" and not slide.asks
        self.card.steps.setHidden(presenting and (plain or not needed))
        self.bar.show_slide(titled=self.card.isHidden())

    def _toggle_notes(self) -> None:
        self.opened.toggle_notes()
        self._show_card()
        self.share_width()

    def _focus(self) -> None:
        """Focus the answer, as digits typed anywhere else would pick a class."""
        answer = self.card.answer
        if isinstance(answer, NumberField) and answer.isVisible() and not self.app.theme.presenting:
            answer.field.setFocus()
        elif isinstance(answer, OptionButtons) and self.opened.waiting:
            answer.setFocus()  # no option is highlighted, and Tab reaches the first
        elif self.opened.waiting or not self.card.next.hasFocus():
            (self.canvas if self.picture.isVisible() else self).setFocus()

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
