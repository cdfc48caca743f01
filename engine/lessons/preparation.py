"""Computing every slide of a lesson in advance, and checking what its fields mean."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from ..base.errors import InputError, unknown
from ..base.measures import Subject
from ..base.work import Work
from .answers import value_of
from .changes import apply, apply_build
from .expressions import evaluate, evaluating, holds
from .facts import facts_of
from .field_errors import field, on_slide
from .format import Change, Lesson, Slide
from .glossary import by_name, look_up
from .images import image_size
from .markup import Paragraph, Span, computing, read
from .state import LessonState
from .titles import plain_title, title_spans

_MOST_NUMBERS = 100_000_000  # about 1 GB
_NUMBERS_PER_POINT = 10  # besides its terms


@dataclass(frozen=True, eq=False)
class PreparedSlide:
    """A slide as it opens, after the recorded solution, and after the reveal as well.

    `before` and `after` are the facts of `opening` and `answered`, with the live numbers cached.
    `built` has the state after each build, and `built_facts` its facts. The question, its solution
    and the reveal follow the last of them.
    """

    slide: Slide
    opening: LessonState
    solved: LessonState
    answered: LessonState
    before: Subject
    after: Subject
    built: tuple[LessonState, ...] = ()
    built_facts: tuple[Subject, ...] = ()

    @property
    def asking(self) -> Subject:
        """The facts as the question is asked."""
        return self.facts_after(len(self.built))

    def after_builds(self, count: int) -> LessonState:
        return (self.opening, *self.built)[count]

    def facts_after(self, count: int) -> Subject:
        return (self.before, *self.built_facts)[count]

    def facts_for(self, name: str) -> Subject:
        """The facts behind the live numbers of one of `texts_of`."""
        built = {f"builds[{n}].text": facts for n, facts in enumerate(self.built_facts, start=1)}
        return {"text": self.before, "explanation": self.after, **built}.get(name, self.asking)


def prepare_slides(
    lesson: Lesson, on_start: Callable[[int], object] = lambda index: None
) -> Work[tuple[PreparedSlide, ...]]:
    """Each slide starts from the recorded answer of the one before, not from the learner's."""
    if not lesson.slides:
        raise InputError("It has no slides.")
    prepared: list[PreparedSlide] = []
    sizes: dict[int, float] = {}  # by the id of a trainer, as slides can share one
    for index, slide in enumerate(lesson.slides):
        on_start(index)
        earlier = replace(prepared[-1].answered, tool=None) if prepared else None
        with on_slide(index, plain_title(slide.title)):
            prepared.append((yield from prepare_slide(slide, earlier)))
            yield from check_fields(prepared[-1], strict=lesson.version == 1)
            sizes.update(_sizes(prepared[-1]))
            if sum(sizes.values()) > _MOST_NUMBERS:
                raise InputError(
                    f"The models of a lesson hold at most {_MOST_NUMBERS:,} numbers, counted as "
                    f"points × (terms + {_NUMBERS_PER_POINT}). Split the file before this slide."
                )
        yield
    return tuple(prepared)


def changes_of(slide: Slide) -> Iterator[tuple[str, Change]]:
    """Each with the name of its field."""
    yield "scene", slide.scene
    for number, build in enumerate(slide.builds, start=1):
        yield f"builds[{number}]", build
    if slide.task:
        yield "task.solution", slide.task.solution
    if slide.reveal:
        yield "reveal", slide.reveal


def texts_of(slide: Slide) -> Iterator[tuple[str, str]]:
    """All that is written in markup, each with the name of its field."""
    yield "text", slide.text
    for number, build in enumerate(slide.builds, start=1):
        yield f"builds[{number}].text", build.text
    if slide.choice:
        yield "choice.question", slide.choice.question
        for number, option in enumerate(slide.choice.options, start=1):
            yield f"choice.options[{number}].text", option.text
            yield f"choice.options[{number}].hint", option.hint
    for name, asked in (("number", slide.number), ("task", slide.task)):
        if asked:
            yield f"{name}.question", asked.question
            yield f"{name}.hint", asked.hint
            for index in range(len(asked.wrong)):
                yield f"{name}.wrong[{index + 1}].hint", asked.wrong[index].hint
    yield "explanation", slide.explanation


def paragraphs_of(prepared: PreparedSlide) -> Iterator[Paragraph]:
    """Everything that a slide can show, with its recorded live numbers."""
    yield Paragraph(title_spans(prepared.slide.title))
    for name, text in texts_of(prepared.slide):
        yield from read(text, prepared.facts_for(name))


def text_faults(prepared: PreparedSlide) -> Iterator[tuple[str, str]]:
    """The field and the cause of each fault that the slide shows where it stands."""
    yield from (("title", span.fault) for span in title_spans(prepared.slide.title) if span.fault)
    for name, text in texts_of(prepared.slide):
        try:
            spans = _strict_spans(text, prepared.facts_for(name))
        except InputError as error:
            yield name, str(error)
        else:
            yield from ((name, span.fault) for span in spans if span.fault)


def _strict_spans(text: str, facts: Subject) -> list[Span]:
    spans = [span for paragraph in read(text, facts, strict=True) for span in paragraph.spans]
    for span in spans:
        if span.term and not look_up(span.term):
            raise unknown("glossary term", span.term.casefold(), by_name())
    return spans


def prepare_slide(slide: Slide, earlier: LessonState | None = None) -> Work[PreparedSlide]:
    if earlier is None and not (slide.shows_scene or slide.scene.standalone):
        earlier = yield from apply(Change(example="empty"), None)
    with field("scene"):
        opening = yield from apply(slide.scene, earlier)
    opening = solved = replace(opening, view=replace(opening.view, ink=slide.ink))
    built = []
    for number, build in enumerate(slide.builds, start=1):
        with field(f"builds[{number}]"):
            solved = yield from apply_build(build, solved)
        built.append(solved)
    if slide.task:
        with field("task.solution"):
            solved = yield from apply(slide.task.solution, solved)
    answered = solved
    if slide.reveal:
        with field("reveal"):
            answered = yield from apply(slide.reveal, solved)
    facts = {opening: facts_of(opening)}
    for earlier, state in pairwise((opening, *built, answered)):
        facts[state] = facts[earlier] if state.has_facts_of(earlier) else facts_of(state, opening)
    before, after, built_facts = facts[opening], facts[answered], tuple(facts[s] for s in built)
    return PreparedSlide(slide, opening, solved, answered, before, after, tuple(built), built_facts)


def _sizes(prepared: PreparedSlide) -> Iterator[tuple[int, float]]:
    states = {prepared.opening, *prepared.built, prepared.solved, prepared.answered}
    shown = (r for s in states for r in (s.run_state, s.pinned, *(m.run_state for m in s.wall)))
    for trainer, run_state in {id(each.run.trainer): each for each in shown if each}.items():
        terms = float(evaluate("terms", facts_of(LessonState(run_state))) or 0)
        yield trainer, len(run_state.scene.data.y) * (terms + _NUMBERS_PER_POINT)


def check_fields(prepared: PreparedSlide, strict: bool = False) -> Work[None]:
    """Raises InputError for a field that cannot be shown, and if `strict` for faulty markup."""
    slide, before, after = prepared.slide, prepared.before, prepared.after
    if sum(each is not None for each in (slide.choice, slide.number, slide.task)) > 1:
        raise InputError("A slide has only one of choice, number and task.")
    for name, text in texts_of(slide):
        facts = prepared.facts_for(name)
        yield from computing(text, facts)
        yield
        if strict:
            with field(name):
                _strict_spans(text, facts)
    with field("hide"):
        for name in set(slide.hide) - {"model", *slide.panels}:
            raise unknown("thing to hide", name, ("model", *slide.panels))
    for number, build in enumerate(slide.builds, start=1):
        for name in set(build.show) - set(slide.hide):
            with field(f"builds[{number}].show"):
                raise InputError(f"“{name}” is not hidden. Add it to the slide's “hide”.")
    if slide.image:
        with field("image.data"):
            image_size(slide.image.data)
    yield from _check_conditions("claims", slide.claims, before)
    yield from _check_conditions("claims_after", slide.claims_after, after)
    if slide.choice and not any(option.right for option in slide.choice.options):
        with field("choice.options"):
            raise InputError("None of them has right = true.")
    if slide.number:
        with field("number.answer"):
            yield from _check_number(slide.number.answer, prepared.asking)
        for number, wrong in enumerate(slide.number.wrong, start=1):
            with field(f"number.wrong[{number}].value"):
                yield from _check_number(wrong.value, prepared.asking)
    if slide.task:
        solved = facts_of(prepared.solved, prepared.opening)
        yield from _check_conditions("task.done", slide.task.done, solved)
        for number, solution in enumerate(slide.task.wrong, start=1):
            yield from _check_conditions(f"task.wrong[{number}].when", solution.when, solved)


def _check_number(value: float | str, facts: Subject) -> Work[None]:
    yield from evaluating(str(value), facts)
    value_of(value, facts)


def _check_conditions(name: str, conditions: tuple[str, ...], facts: Subject) -> Work[None]:
    """Check that they evaluate, not that they hold: a newer version may draw other points."""
    with field(name):
        for condition in conditions:
            yield from evaluating(condition, facts)
            holds(condition, facts)
