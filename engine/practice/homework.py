"""A homework: a lesson file that lists kinds of question beside its slides."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property
from hashlib import sha256

from ..base.errors import InputError
from ..base.work import Work
from ..files import scene_file
from ..lessons.answers import judge_number, judge_task
from ..lessons.changes import apply
from ..lessons.facts import facts_of
from ..lessons.field_errors import FieldError
from ..lessons.format import FORMAT as LESSON_FORMAT
from ..lessons.format import VERSION as LESSON_VERSION
from ..lessons.format import Change, Lesson, QuestionCount, Slide
from ..lessons.preparation import PreparedSlide, prepare_slides
from ..lessons.state import LessonState
from ..lessons.titles import plain_title
from .catalogue import kind_named
from .hand_in import FORMAT, LONGEST_NAME, VERSION, HandIn, TaskAnswer, student_key
from .parts import Answer
from .question import QuestionKind
from .sheet import SheetQuestion, sheet
from .stored import ForeignFileError

MOST_QUESTIONS = 200

Answers = Mapping[str, Sequence[Answer | TaskAnswer]]


@dataclass(frozen=True)
class QuestionMarks:
    """Whether each part is right. `topic` is the title of the question's kind or slide."""

    name: str
    topic: str
    right: tuple[bool, ...]


@dataclass(frozen=True, eq=False)
class Homework:
    """The questions of its slides are the same for everyone, and are worth one mark each."""

    lesson: Lesson
    slides: tuple[PreparedSlide, ...]

    @classmethod
    def prepare(cls, lesson: Lesson) -> Work["Homework"]:
        kinds_and_counts(lesson)
        return cls.of(lesson, (yield from prepare_slides(lesson)) if lesson.slides else ())

    @classmethod
    def of(cls, lesson: Lesson, slides: tuple[PreparedSlide, ...]) -> "Homework":
        """Raises InputError if it asks nothing, or what this version cannot ask."""
        kinds_and_counts(lesson)
        homework = cls(lesson, slides)
        if not (lesson.homework or homework.asking_slides):
            raise InputError("It asks no questions.")
        return homework

    @cached_property
    def asking_slides(self) -> dict[str, PreparedSlide]:
        """By the names under which their answers are stored."""
        return {slide_name(i): each for i, each in enumerate(self.slides) if each.slide.asks}

    @cached_property
    def identity(self) -> str:
        """A digest of the title and of what is asked. The key and the hints may be corrected."""
        asked: list[object] = [self.lesson.title]
        asked += [(kind.name, count) for kind, count in kinds_and_counts(self.lesson)]
        for index, slide in enumerate(self.lesson.slides):
            if slide.asks:
                options = [each.text for each in slide.choice.options] if slide.choice else []
                asked.append((index, slide.asks.question, options))
        return sha256(json.dumps(asked).encode()).hexdigest()[:16]

    def questions(self, student: str) -> list[SheetQuestion]:
        """With this student's own numbers. Raises InputError for an unusable id."""
        return sheet(kinds_and_counts(self.lesson), f"{self.identity}/{student_key(student)}")

    def hand_in(self, student: str, name: str, answers: Answers) -> HandIn:
        """`answers` is keyed by `SheetQuestion.name` and `slide_name`."""
        student_key(student)
        given = {question: tuple(parts) for question, parts in answers.items()}
        who = (student.strip(), name.strip()[:LONGEST_NAME])
        now = datetime.now(UTC).replace(microsecond=0)
        return HandIn(FORMAT, VERSION, self.identity, self.lesson.title, *who, now, given)

    def mark(self, hand_in: HandIn) -> Work[list[QuestionMarks]]:
        """Makes the student's questions again. Raises InputError if the hand-in does not fit."""
        if hand_in.homework != self.identity:
            other = "another version of" if hand_in.title == self.lesson.title else "the homework"
            raise ForeignFileError(f"It answers {other} “{plain_title(hand_in.title)}”.")
        marked = []
        for name, prepared in self.asking_slides.items():
            right = yield from _slide_is_right(
                prepared, next(iter(hand_in.answers.get(name, ())), None)
            )
            marked.append(QuestionMarks(name, plain_title(prepared.slide.title), (right,)))
        for asked in self.questions(hand_in.student):
            given = hand_in.answers.get(asked.name, ())
            marks = asked.question.mark([None if isinstance(a, TaskAnswer) else a for a in given])
            marked.append(
                QuestionMarks(asked.name, asked.kind.title, tuple(m.right for m in marks))
            )
            yield
        parts = {each.name: len(each.right) for each in marked}
        for name, given in hand_in.answers.items():
            if len(given) > parts.get(name, -1):
                raise InputError(f"It is damaged: its answers to “{name[:40]}” fit no question.")
        return marked


def kinds_and_counts(lesson: Lesson) -> list[tuple[QuestionKind, int]]:
    """Raises InputError for an unknown kind, or for too many questions."""
    counts = [(kind_named(each.kind), each.count) for each in lesson.homework or ()]
    if sum(count for _, count in counts) > MOST_QUESTIONS:
        raise InputError(f"A homework has at most {MOST_QUESTIONS} questions beside its slides.")
    return counts


def homework_file(title: str, counts: Mapping[str, int], slides: Sequence[Slide]) -> Lesson:
    """What a teacher sends out. Raises InputError for no questions, or for too many."""
    asked = tuple(QuestionCount(kind, count) for kind, count in counts.items() if count)
    lesson = Lesson(LESSON_FORMAT, LESSON_VERSION, title, slides=tuple(slides), homework=asked)
    if not (kinds_and_counts(lesson) or any(slide.asks for slide in slides)):
        raise InputError("Add a question, or a slide that asks one.")
    return lesson.for_students()


def slide_name(index: int) -> str:
    return f"slide {index + 1}"


def task_answer(state: LessonState) -> TaskAnswer:
    family, frame = state.run_state.scene.family, state.run_state.frame
    node = None if state.node is None else family.route_to(frame, state.node)
    return TaskAnswer(scene_file.encode(state.snapshot()).decode(), state.probe, node)


def _slide_is_right(prepared: PreparedSlide, answer: Answer | TaskAnswer) -> Work[bool]:
    """A choice is answered by an option's index in the file, and a number by the typed text."""
    slide = prepared.slide
    if slide.choice and isinstance(answer, int):
        return answer in range(len(slide.choice.options)) and slide.choice.options[answer].right
    if slide.number and isinstance(answer, str):
        return judge_number(slide.number, answer, prepared.before).right
    if slide.task and isinstance(answer, TaskAnswer):
        change = Change(snapshot=answer.scene, probe=answer.probe, node=answer.node)
        try:
            state = yield from apply(change, None)
        except FieldError as error:
            raise InputError(f"The scene of a task is damaged. {error.cause}") from error
        return (yield from judge_task(slide.task, facts_of(state, prepared.opening))).right
    return False
