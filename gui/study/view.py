"""A question beside its picture, under a bar."""

from functools import partial

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QMenu, QSizePolicy

from engine.training.scene import Scene
from gui.canvas.canvas import Canvas
from gui.canvas.layers.layer import Layer
from gui.canvas.tools.tool import Tool
from gui.lessons.prose_label import TitleLabel
from gui.lessons.slide_view import SlideView
from gui.state.document import Document
from gui.study.drawing import AnswerLayer, AnswerTool
from gui.study.question_card import QuestionCard
from gui.study.session import StudySession
from gui.widgets.basics import IconButton, ShortLabel, button, row
from gui.widgets.menus import MenuButton, add_item, fresh_menu
from gui.workspace.catalogue import layers_for, tools_for
from gui.workspace.view_commands import ViewCommands

Key = Qt.Key
_KEY_EVENTS = (QEvent.Type.ShortcutOverride, QEvent.Type.KeyPress)
_TRAINING_KEYS = (Key.Key_Space, Key.Key_Home, Key.Key_End, Key.Key_Left, Key.Key_Right)
_EDITING_KEYS = (*range(Key.Key_0, Key.Key_9 + 1), Key.Key_T, Key.Key_W)


class StudyBar(QFrame):
    skills_requested = Signal()
    glossary_requested = Signal()
    leave_requested = Signal()

    def __init__(self, session: StudySession, commands: ViewCommands) -> None:
        super().__init__()
        self._session, theme = session, session.app.theme
        self.setProperty("role", "bar")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        title = TitleLabel(theme)
        title.show_title(session.title, "heading")
        self.status = ShortLabel(widest=theme.px(320), role="note")
        self.questions = MenuButton(theme, "Go to any question.", self._fill)
        self.finish = button("", "When you are ready.", "", session.finish_requested.emit)
        skills = button("Skills", "What you know so far.", "", self.skills_requested.emit)
        menu = IconButton("menu", "Menu", "Every command.", theme, "")
        menu.setMenu(fresh_menu(menu, commands.fill_menu))
        help = "Go back to your own work. Your progress is kept."
        layout = row(
            *(title, self.status, self.questions, self.finish, skills),
            button("Glossary", "What the terms mean.", "", self.glossary_requested.emit),
            button(f"Leave the {session.noun}", help, on_click=self.leave_requested.emit),
            menu,
            spacing=theme.px(8),
        )
        layout.setContentsMargins(theme.px(14), theme.px(8), theme.px(10), theme.px(9))
        layout.setStretch(0, 1)
        self.setLayout(layout)
        skills.setVisible(session.helps)
        self.questions.setHidden(session.helps)
        session.changed.connect(self._refresh)
        session.question_changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        session = self._session
        self.status.setText(session.status)
        self.questions.show_text(f"Page {session.index + 1} of {len(session.attempts)}")
        self.finish.setText(session.finish_text)
        self.finish.setHidden(session.helps or session.at_end)  # the card has it at the end

    def _fill(self, menu: QMenu) -> None:
        session = self._session
        for index, attempt in enumerate(session.attempts):
            text = f"{index + 1}. {attempt.title}\t{session.tick(attempt)}"
            add_item(menu, text, partial(session.go_to, index), checked=index == session.index)


class StudyView(SlideView):
    def __init__(self, session: StudySession, commands: ViewCommands) -> None:
        self.session = session
        self.bar, self.card = StudyBar(session, commands), QuestionCard(session)
        super().__init__(session.picture, commands, self.bar, self.card)

    def make_canvas(self) -> Canvas:
        return Canvas(self.app, self._layers, self._tools)

    def event(self, event: QEvent) -> bool:
        """Keys that would train or edit are ignored, so that the picture stays the question's."""
        if event.type() not in _KEY_EVENTS or not isinstance(event, QKeyEvent):
            return super().event(event)
        key, pressed = event.key(), event.type() == QEvent.Type.KeyPress
        if event.modifiers() & (
            Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier
        ):
            return super().event(event)
        choice, session = self.card.choice(), self.session
        if choice and 0 <= key - Key.Key_A < len(choice.buttons):
            if pressed:
                choice.buttons[key - Key.Key_A].click()
        elif key == Key.Key_PageUp:
            if pressed:
                session.back()
        elif key == Key.Key_PageDown:
            if pressed and not self.card.show_step() and (session.helps or not session.at_end):
                session.forward()
        elif not self._ignores(key):
            return super().event(event)
        event.accept()
        return True

    def _ignores(self, key: int) -> bool:
        slide = self.opened.slide
        if key in _TRAINING_KEYS:
            return not (slide.task or "player" in slide.controls)
        return key in _EDITING_KEYS and not (self.opened.editable and slide.shows_scene)

    def _layers(self, document: Document) -> list[type[Layer]]:
        drawn = self.session.attempt.drawn_part is not None
        return [*layers_for(document), AnswerLayer] if drawn else layers_for(document)

    def _tools(self, scene: Scene) -> list[type[Tool]]:
        return tools_for(scene) if self.session.attempt.drawn_part is None else [AnswerTool]

    def _card_width(self, usual: int) -> int:
        """Wider than a slide's, as solutions have long formulas."""
        return max(usual, min(round(self.width() * 0.36), self.app.theme.px(600)))

    def _focus(self) -> None:
        self.canvas.setFocus() if self.opened.slide.task else self.card.focus_answer()
