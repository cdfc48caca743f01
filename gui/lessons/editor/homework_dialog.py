"""The dialog in which a teacher picks kinds of question and slides, and saves one file."""

from collections import Counter
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QLabel, QSizePolicy, QWidget

from engine.base.errors import InputError
from engine.base.sentence import counted
from engine.lessons import lesson_file
from engine.lessons.format import LONGEST_TITLE, MOST_OF_A_KIND, Lesson, Slide
from engine.lessons.markup import read
from engine.lessons.titles import plain_title
from engine.practice.catalogue import KINDS, SKILLS, kinds_of
from engine.practice.homework import homework_file
from engine.practice.question import QuestionKind
from gui.lessons.editor.drafts import Drafts
from gui.lessons.editor.file_names import ask_where_to_save
from gui.lessons.editor.form import line_field
from gui.lessons.prose_label import ProseLabel
from gui.lessons.tool_dialog import ToolDialog
from gui.state.app_state import AppState
from gui.style.painting import caption
from gui.widgets.basics import Part, button, column, frame, label, row, scroll_area

_NO_SLIDES = "Your deck has no slides. A homework needs none."


class HomeworkDialog(ToolDialog):
    """It writes a file of its own, and leaves the deck as it is."""

    def __init__(self, app: AppState, parent: QWidget, drafts: Drafts) -> None:
        super().__init__(app, parent, "Set homework", (900, 640))
        self.setWindowModality(Qt.WindowModality.WindowModal)
        self._drafts, self._deck = drafts, drafts.deck
        self._title = "Homework"
        self._counts: Counter[str] = Counter()  # by the kind's name, in the homework's order
        self._slides: list[Slide] = []
        self._taken_from: Lesson | None = None

    def bring_to_front(self) -> None:
        """A homework that is open in the editor is offered as it stands."""
        lesson = self._deck.lesson
        if lesson.homework is not None and lesson is not self._taken_from:
            self._title, self._slides, self._counts = lesson.title, list(lesson.slides), Counter()
            for each in lesson.homework:
                if each.kind in KINDS:
                    self._counts[each.kind] = min(
                        self._counts[each.kind] + each.count, MOST_OF_A_KIND
                    )
        self._taken_from = lesson
        super().bring_to_front()

    def build(self) -> QWidget:
        theme, px = self.app.theme, self.app.theme.px
        title = line_field("Title of the homework", "Students see it.", self._title, LONGEST_TITLE)
        title.textEdited.connect(self._retitle)
        kinds: list[Part] = []
        for skill in SKILLS.values():
            kinds += [label(skill.title, "title"), *map(self._kind_row, kinds_of(skill))]
        slides = [self._slide_box(n, s) for n, s in enumerate(self._deck.lesson.slides, start=1)]
        self.example = ProseLabel(theme, "body")
        self._example_of = label("Add a question to see an example of it.", "note")
        self.status = label("", wrap=True)
        help = "One file to send out, without your private notes."
        self._save = button("Save the homework…", help, "primary", self._write)
        left = column(
            label("Questions, with other numbers for each student", "note"), self._listed(*kinds)
        )
        right = column(
            label("Slides of your deck, the same for everyone", "note"),
            self._listed(*slides or [label(_NO_SLIDES, "note", wrap=True)]),
            self._example_of,
            self._listed(self.example),
        )
        body = row(left, right, spacing=px(12))
        ends = row(self.status, self._save, button("Close", "Back to the deck.", "", self.hide))
        for layout, index in ((body, 0), (body, 1), (ends, 0)):
            layout.setStretch(index, 1)
        self._show_total()
        parts = (row(label("Title"), title), body, ends)
        return frame("", column(*parts, margin=px(14), spacing=px(10)))

    def _listed(self, *parts: Part) -> QWidget:
        px = self.app.theme.px
        scroller = scroll_area(frame("", column(*parts, None, margin=px(6), spacing=px(4))))
        card = frame("card", column(scroller, margin=px(4)))
        card.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        return card

    def _kind_row(self, kind: QuestionKind) -> Part:
        count = label("", "title")
        count.setAlignment(Qt.AlignmentFlag.AlignCenter)
        count.setFixedWidth(self.app.theme.px(22))

        def stepper(sign: str, name: str, by: int) -> QWidget:
            made = button(sign, f"One {name} of this kind.", "quiet", partial(add, by))
            made.setAccessibleName(f"One {name}: {kind.title}")
            return made

        def add(by: int) -> None:
            self._counts[kind.name] = min(max(self._counts[kind.name] + by, 0), MOST_OF_A_KIND)
            self._show_count(kind, count)
            self._show_example(kind)
            self._show_total()

        self._show_count(kind, count)
        made = row(label(kind.title, wrap=True), stepper("−", "less", -1), count, spacing=0)
        made.addWidget(stepper("+", "more", 1))
        made.setStretch(0, 1)
        made.setContentsMargins(self.app.theme.px(10), 0, 0, 0)
        return made

    def _show_count(self, kind: QuestionKind, count: QLabel) -> None:
        count.setText(str(self._counts[kind.name]))
        count.setEnabled(self._counts[kind.name] > 0)

    def _slide_box(self, number: int, slide: Slide) -> QWidget:
        text = f"{number}. {plain_title(slide.title)}" + (" (question)" if slide.asks else "")
        made = QCheckBox(caption(text))
        made.setAccessibleName(text)
        made.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        made.setChecked(self._is_chosen(slide))
        made.toggled.connect(partial(self._choose, slide))
        return made

    def _is_chosen(self, slide: Slide) -> bool:
        return any(each is slide for each in self._slides)

    def _choose(self, slide: Slide, chosen: bool) -> None:
        self._slides = [each for each in self._slides if each is not slide] + [slide] * chosen
        self._show_total()

    def _retitle(self, title: str) -> None:
        self._title = title.strip() or "Homework"

    def _show_example(self, kind: QuestionKind) -> None:
        question = kind.question("example")
        prompts = (f"- {part.prompt}" for part in question.parts)
        self._example_of.setText(f"An example of “{kind.title}”")
        prose = read("\n\n".join((question.text, *prompts)))
        unlinked = (replace(p, spans=tuple(replace(s, term="") for s in p.spans)) for p in prose)
        self.example.show_prose(tuple(unlinked))

    def _homework(self) -> Lesson:
        """Raises InputError if students could not open it."""
        slides = self._deck.lesson.slides
        for number, slide in enumerate(slides, start=1):
            draft = self._drafts.of(slide)
            if self._is_chosen(slide) and draft and draft.fault:
                raise InputError(f"Mend slide {number} first. {draft.fault.message}")
        return homework_file(self._title, self._counts, list(filter(self._is_chosen, slides)))

    def _show_total(self) -> None:
        try:
            made = self._homework()
        except InputError as error:
            self.status.setText(str(error))
            self._save.setEnabled(False)
        else:
            total = sum(self._counts.values()) + sum(bool(slide.asks) for slide in made.slides)
            self.status.setText(f"{counted(total, 'question')} in all.")
            self._save.setEnabled(True)

    def _write(self) -> None:
        try:
            self._drafts.settle()
            made = self._homework()
            if path := ask_where_to_save(self, "Save the homework", self._title):
                if self._deck.is_file(path) and self._deck.lesson.homework is None:
                    raise InputError(f"{path.name} is your deck. Choose another name.")
                lesson_file.save(made, path)
                self.status.setText(f"Saved {path.name}. Send it to your students.")
        except InputError as error:
            self.status.setText(str(error))
