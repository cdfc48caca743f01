"""What a lesson file may hold. docs/lesson-files.md describes every field."""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from ..data.points import MAX_CLASSES
from ..training.ink import Ink
from ..training.wall import MOST_MEMBERS

SUFFIX = ".blesson"
FORMAT = "Boundary Lab lesson"
VERSION = 2
MOST_STEPS = 100_000
MOST_SLIDES = 500
LONGEST_TITLE = 120
LONGEST_TEXT = 5000
MOST_BUILDS = 30
MOST_OF_A_KIND = 20
MOST_PANELS = 3
MOST_CONTROLS = 8
MOST_OPTIONS = 6

Title = Annotated[str, Meta(min_length=1, max_length=LONGEST_TITLE)]
Text = Annotated[str, Meta(max_length=LONGEST_TEXT)]
Conditions = Annotated[tuple[str, ...], Meta(max_length=50)]
Route = Annotated[str, Meta(pattern="^[LR]*$", max_length=200)]
NodeName = Annotated[str, Meta(pattern=r"^([LR]*|\d+\.\d+)$", max_length=200)]  # or a neuron, "1.2"
Row = tuple[float | str | tuple[float, ...], ...]  # the features, the label, perhaps the set
Value = bool | int | float | str
Layout = Literal["picture-text", "picture", "text", "wall", "section", "image"]


class StrictStruct(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    pass


class ListedCut(StrictStruct, frozen=True):
    feature: int | str
    threshold: float
    node: Route = ""


class ListedGaussian(StrictStruct, frozen=True):
    label: int
    mean: tuple[float, ...]
    spread: tuple[float, ...] | None = None  # 1 along each axis
    tilt: float = 0.0
    weight: float = 1.0


class PointMove(StrictStruct, frozen=True):
    point: int
    to: Row


class ListedMember(StrictStruct, frozen=True):
    """A model on the wall: the slide's own model, with these settings changed."""

    settings: dict[str, Value | tuple[float, ...]] = {}
    title: Annotated[str, Meta(max_length=LONGEST_TITLE)] = ""


ListedWall = Annotated[tuple[ListedMember, ...], Meta(max_length=MOST_MEMBERS)]


class Change(StrictStruct, frozen=True):
    """Sets a scene, reveals an answer or solves a task. The fields apply in this order."""

    example: str | None = None
    points: tuple[Row, ...] | None = None
    columns: Annotated[tuple[Title, ...], Meta(min_length=1, max_length=2)] | None = None
    classes: Annotated[tuple[Title, ...], Meta(max_length=MAX_CLASSES)] | None = None
    target: Title | None = None
    snapshot: str | None = None
    process: tuple[ListedGaussian, ...] | None = None
    axes: Annotated[tuple[str, ...], Meta(min_length=1)] | None = None
    settings: dict[str, Value | tuple[float, ...]] = {}
    move: tuple[PointMove, ...] = ()
    remove: tuple[int, ...] = ()
    add: tuple[Row, ...] = ()
    terms_off: tuple[tuple[int, ...], ...] | None = None
    output_weights: tuple[float, ...] | None = None
    weights: tuple[float, ...] | None = None
    cuts: tuple[ListedCut, ...] | None = None
    reveal_test: bool = False
    step: Annotated[int, Meta(ge=0, le=MOST_STEPS)] | None = None
    finish: bool = False
    play: bool = False
    pinned: "Change | bool | None" = None
    wall: ListedWall | Literal["three-fits", "every-family"] | None = None
    bounds: tuple[float, float, float, float] | Literal["fit"] | None = None
    overlay: str | None = None
    options: dict[str, Value] = {}
    tool: str | None = None
    in_hand: int | str | None = None
    probe: tuple[float, ...] | None = None
    node: NodeName | None = None

    @property
    def standalone(self) -> bool:
        """Whether it needs no earlier scene."""
        return (self.example, self.points, self.snapshot) != (None, None, None)


class Build(Change, frozen=True):
    """One press of the clicker: the change, then `advance` or `to_end`, which are played."""

    advance: Annotated[int, Meta(ge=0, le=MOST_STEPS)] = 0  # steps on from the present one
    to_end: bool = False
    show: tuple[str, ...] = ()  # names from the slide's `hide`
    text: Text = ""  # markup, added under the slide's text


class SlideImage(StrictStruct, frozen=True):
    """The bytes of a PNG or JPEG file, which a lesson file holds in Base64."""

    data: bytes
    description: Text = ""  # for screen readers


class ChoiceOption(StrictStruct, frozen=True):
    text: Text
    right: bool = False
    hint: Text = ""


class ChoiceQuestion(StrictStruct, frozen=True):
    question: Text
    options: Annotated[tuple[ChoiceOption, ...], Meta(min_length=2, max_length=MOST_OPTIONS)]


class WrongNumber(StrictStruct, frozen=True):
    """A typical wrong number."""

    value: float | str
    hint: Text


class NumberQuestion(StrictStruct, frozen=True):
    question: Text
    answer: float | str
    hint: Text
    tolerance: Annotated[float, Meta(ge=0, le=1e100)] = 0.005
    percent: bool = False
    wrong: tuple[WrongNumber, ...] = ()
    places: Annotated[int, Meta(ge=0, le=15)] = 1  # the fewest that a rounded answer may have


class WrongSolution(StrictStruct, frozen=True):
    """A typical wrong solution of a task. `mistake` is an example of it."""

    when: Annotated[tuple[str, ...], Meta(min_length=1, max_length=50)]
    hint: Text
    mistake: Change | None = None


class Task(StrictStruct, frozen=True):
    question: Text
    done: Annotated[tuple[str, ...], Meta(min_length=1, max_length=50)]
    solution: Change
    hint: Text
    wrong: tuple[WrongSolution, ...] = ()


class Slide(StrictStruct, frozen=True):
    """The clicker takes the `builds` in order, and then gives the answer.

    `notes` are for everyone to read, and `private_notes` for the lecturer alone.
    """

    title: Title
    text: Text = ""
    notes: Text = ""
    private_notes: Text = ""
    layout: Layout = "picture-text"
    panels: Annotated[tuple[str, ...], Meta(max_length=MOST_PANELS)] = ()
    controls: Annotated[tuple[str, ...], Meta(max_length=MOST_CONTROLS)] = ()
    hide: tuple[str, ...] = ()
    claims: Conditions = ()
    explanation: Text = ""
    claims_after: Conditions = ()
    scene: Change = msgspec.field(default_factory=Change)
    choice: ChoiceQuestion | None = None
    number: NumberQuestion | None = None
    task: Task | None = None
    reveal: Change | None = None
    builds: Annotated[tuple[Build, ...], Meta(max_length=MOST_BUILDS)] = ()
    ink: Ink = ()
    image: SlideImage | None = None

    @property
    def shows_scene(self) -> bool:
        return self.layout not in ("text", "section", "image")

    @property
    def asks(self) -> ChoiceQuestion | NumberQuestion | Task | None:
        return self.choice or self.number or self.task

    @property
    def has_answer(self) -> bool:
        """Whether it has a question to answer, or anything to reveal."""
        return bool(self.asks or self.reveal or self.hidden(len(self.builds)) or self.explanation)

    def hidden(self, built: int) -> tuple[str, ...]:
        """What is still hidden after this many builds."""
        shown = {name for build in self.builds[:built] for name in build.show}
        return tuple(name for name in self.hide if name not in shown)

    def text_after(self, built: int) -> str:
        """The text, with what this many builds have added."""
        return "\n\n".join(filter(None, (self.text, *(b.text for b in self.builds[:built]))))

    def text_is_fixed(self, answered: bool) -> bool:
        """Whether the live numbers of `text` are those of the opening, not of the live state."""
        return not self.task and bool(self.asks or (answered and self.reveal))


class QuestionCount(StrictStruct, frozen=True):
    """How many questions of a kind a homework asks."""

    kind: Title
    count: Annotated[int, Meta(ge=1, le=MOST_OF_A_KIND)] = 1


class Lesson(StrictStruct, frozen=True):
    format: str
    version: int
    title: Title
    about: Text = ""
    slides: Annotated[tuple[Slide, ...], Meta(max_length=MOST_SLIDES)] = msgspec.field(
        default=(), name="slide"
    )
    homework: Annotated[tuple[QuestionCount, ...], Meta(max_length=100)] | None = None

    @property
    def is_deck(self) -> bool:
        """Whether each slide stands alone, so that the slides can be put in any order."""
        return all(slide.scene.standalone for slide in self.slides)

    def for_students(self) -> "Lesson":
        """The same without the private notes."""
        slides = (msgspec.structs.replace(slide, private_notes="") for slide in self.slides)
        return msgspec.structs.replace(self, slides=tuple(slides))
