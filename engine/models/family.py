"""What a family of models gives the rest of the program. docs/extending.md has an example."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, Generic, TypeVar

from ..base.arrays import Floats
from ..base.measures import Facts
from ..base.sentence import counted, number
from ..base.settings import Setting, Settings
from ..data.dataset import Dataset
from ..data.points import Points, Set
from .estimator import Estimator
from .learning import Frame, Trainer

S = TypeVar("S", bound=Settings)
F = TypeVar("F", bound=Frame)
Json = dict[str, Any]


@dataclass(frozen=True)
class Kind:
    """A model that the user can pick. Two kinds may share a name if their tasks differ.

    main        the settings that are always in sight
    more        the settings under More
    prominent   whether the model card lists it, and not only the chooser
    multiclass  for a model of two classes only, the kind that takes over when a third is added
    """

    name: str
    task: str
    label: str
    help: str
    main: tuple[str, ...] = ()
    more: tuple[str, ...] = ()
    prominent: bool = False
    multiclass: str | None = None


@dataclass(frozen=True)
class SweepParameter:
    """A setting that the Complexity panel can vary over the stops of its slider.

    phrase       names one value, with {} in its place
    flexibility  1 if a higher value makes the model more flexible, −1 if less, else 0
    """

    name: str
    setting: str
    label: str
    phrase: str
    flexibility: int

    def write(self, value: float | None) -> str:
        """None is no limit."""
        return "∞" if value is None else f"{value:,}" if type(value) is int else number(value)

    def say(self, value: float | None) -> str:
        return f"unlimited {self.label}" if value is None else self.phrase.format(self.write(value))

    def value_in(self, spec: "ModelSpec[Any]") -> float | None:
        """Overridden, with `covers`, where None is a value that depends on the data."""
        return self.value_of(getattr(spec.settings, self.setting))

    def covers(self, stop: float | None) -> bool:
        """Whether a stop of the slider is on the curve."""
        return True

    # A setting that is not a single number overrides these three.

    def value_of(self, setting: Any) -> float | None:
        value: float | None = setting
        return value

    def setting_for(self, value: float | None, present: Any) -> Any:
        return value

    def say_setting(self, setting: Any) -> str:
        return self.say(setting)


@dataclass(frozen=True, eq=False)
class ModelSpec(Generic[S]):
    """All that decides a fit: the data, the name of the kind, the family's settings, the seed."""

    data: Dataset
    model: str
    settings: S
    seed: int

    @property
    def training(self) -> Points:
        return self.data.subset(Set.TRAINING)

    def same_as(self, other: "ModelSpec[Any]") -> bool:
        """Whether the two give the same run."""
        own, theirs = ((each.model, each.settings, each.seed) for each in (self, other))
        return own == theirs and self.training.same_as(other.training)


class Family(ABC, Generic[S, F]):
    """Models that share settings of type S and a trainer, whose frames are of type F.

    A family must have a name, kinds, settings, a trainer and an estimator. The rest is optional.
    """

    name: ClassVar[str]  # the key of its settings in a scene file
    title: ClassVar[str]  # heads its flags in --help
    group: ClassVar[str] = ""  # a heading that it shares in the list of models, else its title
    kinds: ClassVar[tuple[Kind, ...]]
    settings: type[S]
    without_flag: ClassVar[tuple[str, ...]] = ()  # the others get a flag and a library keyword
    sweeps: ClassVar[tuple[SweepParameter, ...]] = ()
    by_hand: ClassVar[Mapping[str, str]] = {}  # the labels of settings that have no control
    smooth: ClassVar[bool] = True  # whether a coarse grid is enough to trace its boundary
    generative: ClassVar[bool] = False  # whether it estimates each class's density p(x | k)
    several_targets: ClassVar[bool] = False  # whether its regression can predict a vector
    signed: ClassVar[bool] = False  # whether its outputs are scores, as in `Prediction`
    spare_on_wall: ClassVar[bool] = False  # whether it is the first to leave a full “Every family”
    counts_errors: ClassVar[bool] = True  # whether a step's sentence adds the training errors

    @cached_property
    def defaults(self) -> S:
        return self.settings()

    @abstractmethod
    def trainer(self, spec: ModelSpec[S]) -> Trainer[F]:
        """Raises InputError for settings that cannot be trained. There may be no points."""

    @abstractmethod
    def estimator(self, spec: ModelSpec[S], frame: F) -> Estimator:
        """The same model in scikit-learn, for the exported script."""

    def has_weights(self, model: str) -> bool:
        """Whether a kind weighs its features, and so leaves out a text feature's first level."""
        return False

    def decides(self, frame: Frame) -> bool:
        """Whether the model draws a boundary yet. Until it does, its errors are not pointed out."""
        return True

    # Settings

    def adapt(self, before: ModelSpec[S], after: ModelSpec[S]) -> S:
        """The settings of `after`, less whatever an edit of the data or the settings outdated."""
        return after.settings

    def narrow(self, spec: ModelSpec[S], setting: Setting) -> Setting:
        """The setting with only the values that suit this data and this kind."""
        return setting

    def uses(self, spec: ModelSpec[S], name: str) -> bool:
        """Whether a setting has any effect on this data. Its control is hidden if not."""
        return True

    def read_by_hand(self, name: str, value: Any, data: Dataset) -> Any:
        """A value for a setting in `by_hand`, from the way that a lesson or a flag writes it."""
        return value

    def path_settings(self, spec: ModelSpec[S]) -> tuple[str, ...]:
        """The settings that change the steps, but not the result of Finish."""
        return ()

    def automatic_values(self, frame: F) -> Mapping[str, float]:
        """What training chose for the settings that can be left automatic."""
        return {}

    def suggestions(self, example: str) -> Mapping[str, Any]:
        """Settings for a built-in example that is opened in the window with this family in use."""
        return {}

    # Reports, comparisons and lessons

    def representative(self, data: Dataset) -> Mapping[str, Any] | None:
        """The `model` and any settings that stand for it in “Every family”; None to stay out."""
        many = len(data.classes) > 2
        suiting = (k for k in self.kinds if k.task == data.task and not (many and k.multiclass))
        return next(({"model": kind.name} for kind in suiting), None)

    def report(self, spec: ModelSpec[S], frame: F) -> Json:
        """Further keys for `model` in the JSON report. Values may be arrays."""
        return {}

    def report_sections(self, model: Json, data: Json) -> dict[str, list[str]]:
        """Further sections of the text report by title, from the JSON's `model` and `data`."""
        return {}

    def report_size(self, model: Json) -> str:
        return counted(model["parameters"], "parameter")

    def remark(self, spec: ModelSpec[S], frame: F, training_loss: float | None) -> str:
        """A sentence to add to the step's own, if there is room."""
        return ""

    def third_curve(self, spec: ModelSpec[S], frame: F, errors: bool) -> tuple[str, Floats] | None:
        """A name, and (n,) mean losses or error rates from step 0 on, for the Loss panel."""
        return None

    def loss_key(self, spec: ModelSpec[S], frame: F) -> tuple[object, ...]:
        """Equal for two models exactly if their losses are the same measure."""
        return (frame.model.loss_name,)

    def measures(self, spec: ModelSpec[S], frame: F | None) -> Facts:
        """Live numbers for lessons, by name. `frame` is None while another family is in use."""
        return {}

    def node_at(self, frame: F, route: str) -> int | None:
        """The id of the node that a lesson names by its route, if the model has that node."""
        return None

    def route_to(self, frame: F, node: int) -> str | None:
        """The inverse of `node_at`."""
        return None
