"""The question's words, its parts, and the buttons below them."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, QPoint, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QWidget

from engine.lessons.markup import Paragraph, in_notation, read, verbatim
from engine.lessons.titles import title_spans
from gui.lessons.prose_label import ProseLabel
from gui.study.attempt import SlideAttempt
from gui.study.homework import HomeworkSession
from gui.study.inputs import ChoiceInput, OrderInput
from gui.study.part_view import PartView
from gui.study.practice import PracticeSession
from gui.study.session import StudySession
from gui.widgets import accessible
from gui.widgets.accessible import Announcer
from gui.widgets.basics import IconButton, button, column, frame, label, row, scroll_to, set_role
from gui.widgets.reading_area import ReadingArea

_LINE_LENGTH = 760
_PAGE_KEYS = (Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


class QuestionCard(QFrame):
    term_chosen = Signal(str, QPoint)

    def __init__(self, session: StudySession) -> None:
        super().__init__()
        self._session, theme = session, session.app.theme
        px = theme.px
        self.setProperty("role", "card")
        self.title, self.words = ProseLabel(theme, "large"), ProseLabel(theme, "lead")
        self.words.term_chosen.connect(self.term_chosen)
        self._task_note = label("Your answer is the picture as you leave it.", "note", wrap=True)
        self.parts: list[PartView] = []
        self._parts = column(spacing=px(9))
        content = column(self.title, self.words, self._task_note, self._parts, None, spacing=px(9))
        self.scroller = ReadingArea("The question", frame("", content))
        self.scroller.installEventFilter(self)
        self._news: QWidget | None = None
        self._announcer = Announcer(self)
        self._heard: list[str] = []
        self._scrolling = QTimer(self, singleShot=True, interval=30)  # once it is laid out
        self._scrolling.timeout.connect(self._scroll_to_news)

        help = "The question before (Page Up)."
        self.back = IconButton("back", "Previous question", help, theme, "", session.back)
        self.again = button("Start over", "Set this picture up again.", "quiet", self._start_over)
        help = "The rule to use. The question then does not count as known."
        self.hint = button("Hint", help, "quiet", self._hint)
        help = "The worked solution, one step for each press (Page Down)."
        self.step = button("Show me", help, on_click=self.show_step)
        self.check = button("Check", "Check your answers (Enter).", "primary", self._check)
        self.next = button("Next", "The next question.", on_click=session.forward)
        buttons = (self.back, self.again, self.hint, self.step, None, self.check, self.next)
        self._column = column(self.scroller, row(*buttons, spacing=px(3)), margin=px(14))
        self.setLayout(self._column)
        session.question_changed.connect(self._show_question)
        session.changed.connect(self._refresh)
        session.picture.changed.connect(self._show_words)
        self._show_question()

    def focus_answer(self) -> None:
        """The first open part. No option is highlighted, and Tab reaches the first."""
        session = self._session
        unlocked = [each for each in self.parts if not session.locked(each.index)]
        blank = [each for each in unlocked if session.attempt.answers[each.index] is None]
        wrong = [each for each in unlocked if session.attempt.marks[each.index]]
        first = next(iter(wrong or blank or unlocked), None)
        if first is None:
            self.next.setFocus()
        elif isinstance(first.input, OrderInput) and wrong:
            first.input.buttons[first.input.order[0]].setFocus()
        else:
            first.input.setFocus()

    def choice(self) -> ChoiceInput | None:
        """The options that letters choose from."""
        return next((p.input for p in self.parts if isinstance(p.input, ChoiceInput)), None)

    def show_step(self) -> bool:
        """Returns whether the solution had one more."""
        session = self._session
        if not isinstance(session, PracticeSession) or (part := session.unworked_part) is None:
            return False
        session.show_step()
        self._bring_into_sight(self.parts[part].worked)
        if session.unworked_part is None:
            self.next.setFocus()
        return True

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Page Up and Page Down pass the scroll area by, as they change the question."""
        if isinstance(event, QKeyEvent) and event.key() in _PAGE_KEYS:
            event.ignore()
            return True
        return False

    def resizeEvent(self, event: QResizeEvent) -> None:
        px = self._session.app.theme.px
        side = max((self.width() - px(_LINE_LENGTH)) // 2, px(14))
        self._column.setContentsMargins(side, px(14), side, px(14))

    def _show_question(self) -> None:
        session, picture = self._session, self._session.picture
        for each in self.parts:
            each.hide()
            each.deleteLater()
        facts = picture.prepared.asking
        self.parts = [PartView(session, i, facts) for i in range(len(session.attempt.parts))]
        for each in self.parts:
            each.term_chosen.connect(self.term_chosen)
            each.input.entered.connect(partial(self._enter, each.index))
            self._parts.addWidget(each)
            each.show()
        self.title.show_prose((Paragraph(title_spans(picture.slide.title)),))
        self._task_note.setVisible(picture.slide.task is not None)
        self._news = None
        self.scroller.verticalScrollBar().setValue(0)
        self._show_words()
        self._refresh()
        if accessible.listening():
            asked = (self.title, self.words, *(each.prompt for each in self.parts))
            self._announcer.say("\n".join(each.in_words() for each in asked))

    def _show_words(self) -> None:
        picture = self._session.picture
        task = picture.slide.task
        text = task.question if task else self._session.attempt.question.text
        own = read(text, picture.computed_facts())
        if not isinstance(self._session.attempt, SlideAttempt):
            own = in_notation(own, self._session.app.theme.notation)
        self.words.show_prose(picture.prose() + verbatim(picture.notes) + own)

    def _refresh(self) -> None:
        session = self._session
        for each in self.parts:
            each.refresh()
        asking = session.helps and not session.solved
        self.back.setVisible(not session.helps)
        self.back.setEnabled(session.index > 0)
        self.again.setVisible(session.picture.slide.task is not None)
        self.hint.setVisible(asking)
        self.check.setVisible(asking)
        part = session.unworked_part if isinstance(session, PracticeSession) else None
        self.step.setVisible(part is not None)
        begun = part is not None and session.attempt.steps[part] > 0
        self.step.setText("Next step" if begun else "Show me" if asking else "Solution")
        if session.helps:
            self.next.setText("Skip" if asking else "Next question")
        else:
            self.next.setText(session.finish_text if session.at_end else "Next")
        set_role(self.next, "quiet" if asking else "primary")
        self._announce_news()

    def _announce_news(self) -> None:
        if accessible.listening():
            earlier, self._heard = self._heard, [s for each in self.parts for s in each.news()]
            if new := [each for each in self._heard if each not in earlier]:
                self._announcer.say("")
                self._announcer.say("\n".join(new))

    def _enter(self, index: int) -> None:
        """Enter checks in practice, and elsewhere moves on within the question."""
        if self._session.helps and not self._session.locked(index):
            self._check()
        elif index + 1 < len(self.parts):
            self.parts[index + 1].input.setFocus()
            self._bring_into_sight(self.parts[index + 1].input)
        else:
            self.next.setFocus()

    def _check(self) -> None:
        session = self._session
        asked = session.attempt.open_parts
        self._heard = []  # a verdict is said again, even if it is the same
        session.check()
        self.focus_answer()
        for index in (session.attempt.open_parts or asked[::-1])[:1]:
            self._bring_into_sight(self.parts[index])

    def _hint(self) -> None:
        if isinstance(self._session, PracticeSession):
            self._session.hint()
            self._bring_into_sight(self.parts[self._session.attempt.open_parts[0]].reply)

    def _start_over(self) -> None:
        if isinstance(self._session, HomeworkSession):
            self._session.start_over()

    def _bring_into_sight(self, widget: QWidget) -> None:
        self._news = widget
        self._scrolling.start()

    def _scroll_to_news(self) -> None:
        if (news := self._news) is not None and (content := self.scroller.widget()):
            scroll_to(news)
            self.scroller.ensureVisible(0, news.mapTo(content, news.rect().bottomLeft()).y(), 0, 4)
