"""The slide's title and text, its question, a hint or the explanation."""

from PySide6.QtCore import QPoint, Qt, QTimer, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame

from engine.lessons.markup import Paragraph, read, verbatim
from engine.lessons.titles import title_spans
from gui.lessons.open_lesson import OpenLesson
from gui.lessons.prose_label import ProseLabel
from gui.lessons.questions import NumberField, OptionButtons
from gui.style.theme import Size
from gui.widgets import accessible
from gui.widgets.accessible import Announcer
from gui.widgets.basics import IconButton, button, column, frame, label, row, set_role
from gui.widgets.reading_area import ReadingArea
from gui.widgets.summary import lines_of

_TEXT_ZOOMS = (1.6, 1.45, 1.3, 1.15, 1.0)  # words alone take the largest at which they fit
_TITLE_ZOOMS = {"text": 1.4, "section": 2.2}
_LINE_LENGTH = 760  # of words alone


class SlideCard(QFrame):
    """`steps` has the buttons, which the view shows elsewhere for a slide without a card."""

    term_chosen = Signal(str, QPoint)
    finished = Signal()

    def __init__(self, opened: OpenLesson) -> None:
        super().__init__()
        self._opened = opened
        self.setProperty("role", "card")
        theme = opened.app.theme
        px = theme.px
        size: Size = "body" if theme.presenting else "lead"
        self.title = ProseLabel(theme, "large", notation=opened.notation)
        self.words, self.question, self.remark = (
            ProseLabel(theme, size, notation=opened.notation) for _ in range(3)
        )
        for each in (self.words, self.question, self.remark):
            each.term_chosen.connect(self.term_chosen)
        self.kind, self.verdict = label("", "note"), label("", "title")
        self.answer: OptionButtons | NumberField | None = None
        self._asking = column(frame("rule"), self.kind, self.question, spacing=px(6))
        self._asked = frame("", self._asking)
        self._reply = frame("well", column(self.verdict, self.remark, margin=px(9), spacing=px(3)))
        self._accent = frame("")
        self._accent.setFixedSize(px(64), px(5))
        self._accent.setStyleSheet(f"background: {theme.colours.focus}; border-radius: {px(2)}px")
        parts = (self.title, self._accent, self.words, self._asked, self._reply)
        self._column = column(None, *parts, None, spacing=px(9))
        self.scroller = ReadingArea("The slide's words", frame("", self._column))
        self._allow_scrolling(0, 0)
        self.scroller.verticalScrollBar().rangeChanged.connect(self._allow_scrolling)
        self._last_reply: object = None
        self.announcer = Announcer(self)
        self._scrolling = QTimer(self, singleShot=True)
        self._scrolling.timeout.connect(self._scroll_to_reply)

        self.back = IconButton("back", "Previous slide", "The slide before.", theme, "", self._back)
        self.again = button("Start over", "Set this slide up again.", "quiet", self._again)
        self.hint = button("Hint", "A push in the right direction.", "quiet", opened.show_hint)
        self.reveal = button("Show me", "Show the answer (Page Down).", on_click=opened.show_answer)
        self.next = button("Next", "The next slide.", on_click=self._next)
        steps = row(
            self.back,
            self.again,
            None,
            self.hint,
            self.reveal,
            self.next,
            spacing=px(3),
        )
        self.steps = frame("", steps)
        self._parts = column(self.scroller, self.steps, margin=px(2 if theme.presenting else 14))
        self.setLayout(self._parts)
        self._alone: bool | None = None
        opened.slide_changed.connect(self._show_slide)
        opened.changed.connect(self._refresh)
        self._show_slide()

    def take_back_steps(self) -> None:
        self._parts.addWidget(self.steps)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._set_type()
        self._refresh()

    def _set_type(self) -> None:
        """Words that have the whole slide are larger, and stand clear of its edges."""
        slide, theme = self._opened.slide, self._opened.app.theme
        alone, section, px = slide.layout in _TITLE_ZOOMS, slide.layout == "section", theme.px
        if theme.presenting and alone != self._alone:  # where cards have no edges
            self._alone = alone
            edge = f"border-right: {px(1)}px solid {theme.colours.line}; border-radius: 0"
            self.setStyleSheet("" if alone else f"SlideCard {{ {edge}; padding-right: {px(6)}px }}")
        side = max(
            (self.width() - px(_LINE_LENGTH * (1 if theme.presenting else 1.2))) // 2, px(24)
        )
        self._column.setContentsMargins(*((side, px(16), side, 0) if alone else (0, 0, 0, 0)))
        self._column.setSpacing(px(16 if alone else 9))
        self._column.setStretch(0, 4 if section else 0)
        self._column.setStretch(self._column.count() - 1, 5)
        self._accent.setVisible(section)
        self.title.set_zoom(_TITLE_ZOOMS.get(slide.layout, 1.0))
        zoom = self._largest_zoom(self.width() - 2 * side - px(30)) if alone else 1.0
        options = self.answer.findChildren(ProseLabel) if self.answer else []
        for each in (self.words, self.question, self.remark, *options):
            each.set_zoom(zoom)

    def _largest_zoom(self, width: int) -> float:
        """It counts what the builds and the answer will add, so that the type keeps its size."""
        opened, slide, px = self._opened, self._opened.slide, self._opened.app.theme.px
        texts = [slide.text_after(len(slide.builds)), slide.explanation]
        room = self.height() - self.title.heightForWidth(width) - px(84)
        if slide.explanation:
            room -= px(50)  # the frame around it, and the verdict
        if slide.asks:
            texts.append(slide.asks.question)
            room -= px(40 + 46 * (len(slide.choice.options) if slide.choice else 1))
        prose = read("\n\n".join(texts), opened.computed_facts()) + verbatim(opened.notes)
        fitting = (z for z in _TEXT_ZOOMS if self.words.laid_out(prose, width, z).height <= room)
        return next(fitting, 1.0)

    def _allow_scrolling(self, least: int, most: int) -> None:
        """Tab stops at words that overflow, to scroll them, and for a screen reader at any."""
        wanted = most > least or accessible.listening()
        policy = Qt.FocusPolicy.TabFocus if wanted else Qt.FocusPolicy.NoFocus
        self.scroller.setFocusPolicy(policy)

    def _show_slide(self) -> None:
        opened, slide = self._opened, self._opened.slide
        if self.answer is not None:
            self.answer.hide()
            self.answer.deleteLater()
        kind = OptionButtons if slide.choice else NumberField if slide.number else None
        self.answer = kind(opened) if kind else None
        if self.answer is not None:
            self._asking.addWidget(self.answer)
            self.answer.show()
        self.title.show_prose((Paragraph(title_spans(slide.title)),))
        self.kind.setText(
            "Think first" if slide.choice else "Try it" if slide.task else "Work it out"
        )
        self.scroller.verticalScrollBar().setValue(0)
        self._set_type()
        self._refresh()

    def _refresh(self) -> None:
        opened, slide = self._opened, self._opened.slide
        answered, facts, opening = opened.answered, opened.computed_facts(), opened.prepared.asking
        asked = facts if slide.task and not answered else opening
        self.words.show_prose(opened.prose() + verbatim(opened.notes))
        self._asked.setVisible(slide.asks is not None and not opened.building)
        self.question.show_prose(read(slide.asks.question if slide.asks else "", asked))
        if self.answer is not None:
            self.answer.refresh(asked)
        remark = slide.explanation if answered else opened.hint
        self.remark.show_prose(read(remark, facts if answered else asked))
        self._show_verdict()
        self._reply.setVisible(bool(remark or self.verdict.text()))
        if answered and self.isVisible():
            self._column.invalidate()
            room = self.scroller.maximumViewportSize()
            if self._column.totalHeightForWidth(room.width()) > room.height():
                self.words.hide()
        if self._last_reply != (remark, answered):
            if opened.earned and not slide.task:
                self.next.setFocus()
            self._last_reply = remark, answered
            self._scrolling.start(0)
        self._show_buttons()
        if accessible.listening():
            self.announcer.say(self._news())

    def _news(self) -> str:
        """The verdict once there is one, and until then the slide."""
        opened, answer = self._opened, self.answer
        verdict = [] if self._reply.isHidden() else list(lines_of(self._reply))
        if isinstance(answer, NumberField) and answer.mark.text() and not opened.answered:
            verdict.insert(0, f"{answer.mark.text()}: {opened.typed}")
        elif isinstance(answer, OptionButtons) and opened.tried and not opened.answered:
            verdict.insert(0, f"✗ Wrong: {answer.buttons[opened.tried[-1]].letter}")
        return "\n".join(verdict or lines_of(self.scroller))

    def _show_verdict(self) -> None:
        opened, slide = self._opened, self._opened.slide
        colours = opened.app.theme.colours
        if not opened.answered:
            text = "Hint" if opened.hint else ""
        elif slide.number:
            text = ("✓ Right: " if opened.earned else "The answer is ") + opened.number()
        elif opened.earned:
            text = "✓ Done" if slide.task else "✓ Right"
        else:
            text = "One way to do it" if slide.task else ""
        if text != self.verdict.text():
            self.verdict.setText(text)
            self.verdict.setStyleSheet(f"color: {colours.test if opened.earned else colours.ink};")
        self.verdict.setVisible(bool(text))

    def _show_buttons(self) -> None:
        opened, slide = self._opened, self._opened.slide
        waiting = opened.waiting
        last = opened.index == len(opened.slides) - 1 and not opened.building
        self.back.setEnabled(opened.index > 0)
        self.hint.setVisible(waiting and bool(slide.number or slide.task))
        self.reveal.setVisible(waiting)
        self.reveal.setText("Show me" if slide.asks else "Reveal")
        self.next.setText("Skip" if waiting else "Done" if last else "Next")
        self.next.setVisible(not (waiting and opened.app.theme.presenting))
        set_role(self.next, "quiet" if waiting else "primary")

    def _scroll_to_reply(self) -> None:
        if self._reply.isVisible():
            self.scroller.ensureWidgetVisible(self._reply, 0, 0)

    def _back(self) -> None:
        self._opened.go_to(self._opened.index - 1)

    def _again(self) -> None:
        self._opened.go_to(self._opened.index)

    def _next(self) -> None:
        opened = self._opened
        last = opened.index == len(opened.slides) - 1
        if opened.building:
            opened.turn(1)
        else:
            self.finished.emit() if last else opened.go_to(opened.index + 1)
