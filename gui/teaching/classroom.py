"""The classroom: a slide beside the canvas, with only the panels and controls that it names."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, QPoint, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QMouseEvent

from engine.settings import Setting
from gui.controls.basics import column, frame, row
from gui.parts.room import Room
from gui.teaching.lesson_bar import LessonBar
from gui.teaching.questions import NumberField, Options
from gui.teaching.sitting import PLACES, Sitting
from gui.teaching.slide_card import SlideCard
from gui.teaching.slide_controls import SlideControls

if TYPE_CHECKING:
    from gui.window import Window

_SHORT_NOTES = 300  # characters; these get a narrow column, and the picture the rest
_KEY_EVENTS = (QEvent.Type.ShortcutOverride, QEvent.Type.KeyPress)
_EDITING_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Delete, Qt.Key.Key_Backspace)


class Classroom(Room):
    def __init__(self, sitting: Sitting, window: "Window") -> None:
        super().__init__(sitting.lab, PLACES)
        self.sitting, self._window = sitting, window
        theme = self.lab.theme
        gap = theme.px(10)
        self.canvas.names_classes = True
        self.canvas.installEventFilter(self)
        self.bar, self.card = LessonBar(sitting, window), SlideCard(sitting, self._finish)
        self.bar.notes.clicked.connect(self._toggle_notes)
        self.card.term_chosen.connect(self._define)
        self.controls: SlideControls | None = None
        picture = frame("card", column(self.canvas, margin=0 if theme.presenting else gap))
        views = row(picture, self.panels, spacing=gap)
        views.setStretch(0, 1)
        self._right = column(views, self.player, spacing=gap // 2 if theme.presenting else gap)
        self._right.setStretch(0, 1)
        body = row(self.card, self._right, margin=gap, spacing=gap)
        body.setStretch(1, 1)
        if theme.presenting:
            body.setContentsMargins(gap, 0, gap, gap)
        layout = column(self.bar, body, spacing=0)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self._focusing = QTimer(self, singleShot=True)
        self._focusing.timeout.connect(self._focus)
        sitting.turned.connect(self._turn)
        sitting.changed.connect(self._offer_options)
        self._turn()

    def settle(self) -> None:
        super().settle()
        self.sitting.settle()

    def share_width(self) -> None:
        px, width, stage = self.lab.theme.px, self.width(), self.lab.theme.presenting
        share = 0.31 if self.panels.empty else 0.27
        card = max(px(335 if stage else 372), min(round(width * share), px(500)))
        card = min(card, round(width * (0.42 if self.panels.empty else 0.35)))
        slide = self.sitting.slide
        if not (slide.text or slide.has_answer) and len(slide.notes) < _SHORT_NOTES:
            card = min(card, px(215 if stage else 240))
        self.card.setFixedWidth(card)
        rest = width - (0 if self.card.isHidden() else card + px(10)) - px(20)
        usual = min(max(px(322 if stage else 368), round(rest * 0.36)), round(rest * 0.52))
        self.panels.setFixedWidth(round(rest * 0.6) if self.panels.enlarged else usual)
        self.panels.setVisible(not self.panels.empty)
        if self.controls is not None:
            self.controls.fit_into(max(rest - px(26), 1))

    def event(self, event: QEvent) -> bool:
        """An option's letter chooses it; else B would blank the screen. On the stage it should."""
        if event.type() in _KEY_EVENTS and isinstance(event, QKeyEvent):
            answer = self.card.answer
            asking = self.sitting.waiting and not self.lab.theme.presenting
            if asking and isinstance(answer, Options) and (option := answer.lettered(event)):
                if event.type() == QEvent.Type.KeyPress:
                    option.click()
                event.accept()
                return True
        return super().event(event)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Keeps the points still on a slide that hands out no tool."""
        if isinstance(event, QMouseEvent):
            pressed = event.type() in (
                QEvent.Type.MouseButtonPress,
                QEvent.Type.MouseButtonDblClick,
            )
            edits = pressed and event.button() != Qt.MouseButton.MiddleButton
            edits = edits and self.canvas.sight().viewport.rect.contains(event.position())
        elif isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            drags = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
            arrow = Qt.Key.Key_Left <= event.key() <= Qt.Key.Key_Down
            edits = event.key() in _EDITING_KEYS or bool(drags and arrow)
        else:
            return False
        if edits and not self.sitting.editable:
            self.lab.notify("On this slide the points stay as they are.")
            return True
        return False

    def _turn(self) -> None:
        self._show_card()
        self.player.setVisible("player" in self.sitting.slide.controls)
        self._furnish_controls()
        self._focusing.start(0)  # after the window has given the focus to a new room's canvas

    def _show_card(self) -> None:
        slide = self.sitting.slide
        wordless = not (slide.text or self.sitting.notes or slide.has_answer)
        self.card.setHidden(wordless and self.lab.theme.presenting)
        self.bar.show_slide(titled=self.card.isHidden())

    def _toggle_notes(self) -> None:
        self.sitting.toggle_notes()
        self._show_card()
        self.share_width()

    def _focus(self) -> None:
        """Digits that miss the field would be taken for the keys of classes."""
        answer = self.card.answer
        if isinstance(answer, NumberField) and answer.isVisible() and not self.lab.theme.presenting:
            answer.field.setFocus()
        elif isinstance(answer, Options) and self.sitting.waiting:
            answer.setFocus()  # one Tab from the first option, and favouring none
        elif self.sitting.waiting or not self.card.next.hasFocus():
            self.canvas.setFocus()

    def _offer_options(self) -> None:
        """A panel that was hidden until the answer brings its options only then."""
        wanted = set(self.sitting.slide.controls) & {each.name for each in self._options()}
        if self.controls is not None and not wanted <= self.controls.controls.keys():
            self._furnish_controls()

    def _options(self) -> list[Setting]:
        return [each for slot in self.panels.slots if slot.panel for each in slot.panel.options()]

    def _furnish_controls(self) -> None:
        if self.controls is not None:
            self.controls.hide()
            self.controls.deleteLater()
        names = self.sitting.slide.controls
        self.controls = SlideControls(self.lab, self._window.commands, names, self._options())
        self._right.insertWidget(1, self.controls)
        self.share_width()
        self.controls.setVisible(bool(self.controls.controls))

    def _define(self, term: str, near: QPoint) -> None:
        self._window.teacher.definitions.define(term, near)

    def _finish(self) -> None:
        teacher, of_course = self._window.teacher, self.sitting.built_in
        self._window.presenter.leave()
        teacher.school.leave()
        if of_course:
            teacher.show_course()
