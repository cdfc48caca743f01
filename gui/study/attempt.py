"""One question, and what the student has done with it."""

from dataclasses import replace
from functools import cached_property

from msgspec.structs import replace as replace_fields

from engine.base.work import complete
from engine.lessons.format import Slide
from engine.lessons.preparation import PreparedSlide, prepare_slide
from engine.lessons.titles import plain_title
from engine.practice.hand_in import TaskAnswer
from engine.practice.parts import Answer, ChoicePart, CutPart, LinePart, Mark, NumberPart, Part
from engine.practice.question import Question, QuestionKind


class Attempt:
    """`marks` are those on show, and `steps` counts the shown steps of each part's solution."""

    def __init__(self, name: str, title: str, question: Question) -> None:
        self.name, self.title, self.question = name, title, question
        self.parts = question.parts
        self.answers: list[Answer] = [None] * len(self.parts)
        self.marks: list[Mark | None] = [None] * len(self.parts)
        self.steps = [0] * len(self.parts)
        self.hinted: set[int] = set()

    @property
    def started(self) -> bool:
        return any(each is not None for each in self.answers)

    @property
    def complete(self) -> bool:
        """Whether every part has an answer that can be read."""
        return all(part.read(given) for part, given in zip(self.parts, self.answers, strict=True))

    @property
    def open_parts(self) -> list[int]:
        """Those that are neither marked right nor worked out to the end."""
        return [
            index
            for index, mark in enumerate(self.marks)
            if not (mark and mark.right) and self.steps[index] < len(self.parts[index].steps)
        ]

    @property
    def drawn_part(self) -> int | None:
        """The part that is answered on the canvas."""
        drawn = (i for i, part in enumerate(self.parts) if isinstance(part, LinePart | CutPart))
        return next(drawn, None)

    @property
    def slides(self) -> tuple[PreparedSlide, ...]:
        """The picture as the question is asked, and then that of its solution."""
        raise NotImplementedError

    def stored(self) -> tuple[Answer | TaskAnswer, ...]:
        return tuple(self.answers)

    def restore(self, stored: tuple[Answer | TaskAnswer, ...]) -> None:
        for index, answer in enumerate(stored[: len(self.parts)]):
            self.answers[index] = None if isinstance(answer, TaskAnswer) else answer


class KindAttempt(Attempt):
    def __init__(self, kind: QuestionKind, question: Question, name: str = "") -> None:
        super().__init__(name, kind.title, question)
        self.kind = kind

    @cached_property
    def slides(self) -> tuple[PreparedSlide, ...]:
        picture = self.question.picture
        slide = picture.slide(self.title) if picture else Slide(self.title, layout="text")
        solution = complete(prepare_slide(slide))
        hide = tuple(name for name in slide.hide if name == "model")
        return replace(solution, slide=replace_fields(slide, panels=(), hide=hide)), solution


class SlideAttempt(Attempt):
    """A teacher's slide in a homework. Its parts carry no key. `scene` answers a task."""

    def __init__(self, name: str, prepared: PreparedSlide) -> None:
        slide = prepared.slide
        parts: list[Part[int] | Part[float]] = []
        if slide.choice:
            options = [each.text for each in slide.choice.options]
            parts.append(ChoicePart(slide.choice.question, 0, ("",), options=options))
        elif slide.number:
            parts.append(NumberPart(slide.number.question, 0.0, ("",), places=None))
        super().__init__(name, plain_title(slide.title), Question("", parts))
        self.prepared = prepared
        self.scene: TaskAnswer | None = None

    @property
    def started(self) -> bool:
        return self.scene is not None or super().started

    @property
    def complete(self) -> bool:
        return self.scene is not None if self.prepared.slide.task else super().complete

    @cached_property
    def slides(self) -> tuple[PreparedSlide, ...]:
        """A panel that waits for the answer is left out."""
        slide = self.prepared.slide
        hidden = slide.hidden(len(slide.builds))
        panels = tuple(name for name in slide.panels if name not in hidden)
        return (replace(self.prepared, slide=replace_fields(slide, panels=panels)),)

    def stored(self) -> tuple[Answer | TaskAnswer, ...]:
        return (self.scene,) if self.scene else super().stored()

    def restore(self, stored: tuple[Answer | TaskAnswer, ...]) -> None:
        super().restore(stored)
        self.scene = next((each for each in stored if isinstance(each, TaskAnswer)), None)
