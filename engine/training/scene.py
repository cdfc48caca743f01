"""The scene: everything that the user has decided, as one immutable value."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any, Literal, TypeVar

from ..base.errors import InputError
from ..base.settings import Number, Setting, Settings, declared, setting
from ..data import mixture_edits
from ..data.dataset import Dataset
from ..data.examples import Recipe, example, make, true_mixture
from ..data.mixture import Mixture
from ..data.sets import Shares
from ..models.families import FAMILIES, default_model, family_of, kinds_for
from ..models.family import Family, Kind, ModelSpec
from ..models.learning import Trainer
from ..scoring import DecisionRule
from .design import Design

S = TypeVar("S", bound=Settings)

FIRST_PROCESS = "blobs"  # the example that a built process starts from, if the scene has none

# The test set is hidden until revealed, and spoiled by any change of design after that.
Seal = Literal["sealed", "revealed", "spoiled"]


@dataclass(frozen=True, eq=False)
class Scene(Settings):
    """Data, and a design to fit to it. `recipe` says which example the data came from, if any.

    `process` is one that the user has built. It takes the place of the example's process and noise.

    Settings are read and changed by name. A model's setting is that of the family in use, or if
    that has none of the name, of the first family that has.
    """

    data: Dataset
    design: Design
    shares: Shares = field(default_factory=Shares)
    seed: int = setting(
        0,
        "Seed",
        Number(0, 2**32 - 1, tuple(range(21)), whole=True),
        "Decides all that is random: which points are held out, random starts and batches.",
    )
    title: str = ""
    recipe: Recipe | None = None
    seal: Seal = "sealed"
    process: Mixture | None = None

    __eq__ = object.__eq__
    __hash__ = object.__hash__

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.process is not None:
            mixture_edits.check(self.process)
            if self.recipe is None or not self.data.classes:
                raise InputError("A process needs a recipe, and data with classes.")
        kinds, classes = kinds_for(self.data.task), len(self.data.classes)
        if self.model not in kinds:
            known = ", ".join(kinds)
            raise InputError(f"The models that {self.data.task} are {known}, not {self.model}.")
        if self.kind.multiclass and classes > 2:
            raise InputError(
                f"{self.kind.label} separates two classes, and there are {classes}. "
                f"Use {self.kind.multiclass} or another model."
            )
        if self.data.also and not self.family.several_targets:
            able = " or ".join(name for name in kinds if family_of(name).several_targets)
            raise InputError(
                f"{self.kind.label} predicts one number. For several targets, use the model {able}."
            )
        object.__setattr__(self, "data", self._data_for(self.family))
        self.data.encoding.check_size(len(self.data.y))

    @classmethod
    def of(cls, data: Dataset, title: str = "") -> "Scene":
        """The default scene for some data, with its points split into sets."""
        return cls(data.resplit(Shares(), 0), Design(default_model(len(data.classes))), title=title)

    @classmethod
    def example(cls, name: str) -> "Scene":
        """A built-in example, under default settings."""
        chosen = example(name)
        return replace(cls.of(make(chosen.recipe()), chosen.title), recipe=chosen.recipe())

    @property
    def model(self) -> str:
        return self.design.model

    @property
    def kind(self) -> Kind:
        return kinds_for(self.data.task)[self.model]

    @property
    def family(self) -> Family[Any, Any]:
        return self.design.family

    @property
    def rule(self) -> DecisionRule:
        return self.design.rule

    @property
    def spec(self) -> ModelSpec[Any]:
        return self.spec_for(self.family)

    def spec_for(self, family: Family[S, Any]) -> ModelSpec[S]:
        return ModelSpec(
            self._data_for(family), self.model, self.design.settings_of(family), self.seed
        )

    @property
    def mixture(self) -> Mixture | None:
        """The Gaussians that the points were drawn from, if that is known."""
        return self.process or (true_mixture(self.recipe) if self.recipe else None)

    @property
    def placing_shares(self) -> Shares:
        """The shares for new points. No point joins a sealed test set, where it would vanish."""
        return replace(self.shares, test=0.0) if self.seal == "sealed" else self.shares

    def family_with(self, name: str) -> Family[Any, Any] | None:
        """The family that a setting belongs to; None for a setting that all models share."""
        having = _FAMILIES_WITH.get(name, ())
        return self.family if self.family in having else next(iter(having), None)

    def declaration(self, name: str) -> Setting:
        family = self.family_with(name)
        return declared(family.settings)[name] if family else SHARED_SETTINGS[name]

    def offered(self, name: str) -> Setting:
        """The declaration, with only the values that suit this scene."""
        family, declaration = self.family_with(name), self.declaration(name)
        return family.narrow(self.spec_for(family), declaration) if family else declaration

    def value(self, name: str) -> Any:
        if family := self.family_with(name):
            return getattr(self.design.settings_of(family), name)
        return getattr(getattr(self, _GROUP_OF[name]) if name in _GROUP_OF else self, name)

    def has(self, name: str) -> bool:
        """Only an example has the settings of a recipe. A built process has no noise."""
        if name == "noise" and self.process is not None:
            return False
        return self.recipe is not None or _GROUP_OF.get(name) != "recipe"

    def uses(self, name: str) -> bool:
        family = self.family_with(name)
        if family and not family.uses(self.spec_for(family), name):
            return False
        condition = self.declaration(name).only_if
        return condition is None or self.value(condition[0]) in condition[1]

    def changed(self, **values: Any) -> "Scene":
        """With settings, the model or the seed changed. The model is changed first.

        New shares or a new seed split the sets again, and a new recipe makes the points again.
        """
        scene = self
        if (model := values.pop("model", self.model)) != self.model:
            scene = replace(self, design=replace(self.design, model=model))
        values = {name: value for name, value in values.items() if value != scene.value(name)}
        if scene is self and not values:
            return self
        scene = scene._assigned(values)._adapted(self)
        groups = {_GROUP_OF.get(name, name) for name in values}
        if groups & {"recipe", "shares", "seed"}:
            data = scene._drawn(scene.data.classes) if "recipe" in groups else scene.data
            if data.columns == scene.data.columns:
                data = replace(
                    data, axes=scene.data.axes, also=scene.data.also, output=scene.data.output
                )
            scene = scene.with_data(data.resplit(scene.shares, scene.seed))
        if "recipe" in groups or values.keys() & {"test", "seed"}:
            return replace(scene, seal="sealed")
        if self.seal == "revealed" and scene.design != self.design:
            return replace(scene, seal="spoiled")
        return scene

    def set_by_hand(self, name: str, value: Any) -> "Scene":
        """With a setting that has no control, from the way that a lesson or a flag writes it."""
        family = self.family_with(name)
        assert family is not None
        return self.changed(**{name: family.read_by_hand(name, value, self.data)})

    def with_data(self, data: Dataset) -> "Scene":
        """With edited data of the same task, less the settings that no longer fit it."""
        design = self.design
        if len(data.classes) != len(self.data.classes):
            rule = replace(self.rule, threshold=DecisionRule().threshold)
            design = replace(design, model=self.kind.multiclass or self.model, rule=rule)
        return replace(self, data=data, design=design)._adapted(self)

    def with_process(self, process: Mixture, classes: tuple[str, ...] = ()) -> "Scene":
        """With the points drawn from a built process. `classes` names them, if they change.

        The draw stays the same, so a small edit of the process moves the points a little.
        """
        recipe = self.recipe if self.mixture else example(FIRST_PROCESS).recipe()
        scene = replace(self, process=process, recipe=recipe, seal="sealed")
        if self.process is None:
            scene = replace(scene, title="Your own process")
        data = scene._drawn(classes or (self.data.classes if self.mixture else ()))
        return scene.with_data(data.resplit(self.shares, self.seed))

    def revealed(self) -> "Scene":
        return replace(self, seal="revealed") if self.seal == "sealed" else self

    def trainer(self) -> Trainer[Any]:
        return self.family.trainer(self.spec)

    def trains_like(self, other: "Scene") -> bool:
        """Whether the two scenes give the same run."""
        return self.spec.same_as(other.spec)

    def predicts_like(self, other: "Scene") -> bool:
        """Whether a model of one scene is a model of the same sort in the other."""
        return (self.kind, self.data.features, self.data.also, len(self.data.classes)) == (
            other.kind,
            other.data.features,
            other.data.also,
            len(other.data.classes),
        )

    def _data_for(self, family: Family[Any, Any]) -> Dataset:
        """The data with its text columns encoded as that family needs them."""
        return self.data.encoded(all_levels=not family.has_weights(self.model))

    def _drawn(self, classes: tuple[str, ...]) -> Dataset:
        """The recipe's points. Those of a built process get these names of classes, if they fit."""
        assert self.recipe is not None
        data = make(self.recipe, self.process)
        named = self.process is not None and len(classes) == len(data.classes)
        return replace(data, classes=classes) if named else data

    def _assigned(self, values: Mapping[str, Any]) -> "Scene":
        """With each value put into its group. A group is checked once, with all its new values."""
        by_owner: dict[Family[Any, Any] | str | None, dict[str, Any]] = {}
        for name, value in values.items():
            by_owner.setdefault(self.family_with(name) or _GROUP_OF.get(name), {})[name] = value
        design, parts = self.design, by_owner.pop(None, {})
        for owner, own in by_owner.items():
            if isinstance(owner, Family):
                design = design.with_settings(owner, replace(design.settings_of(owner), **own))
            elif owner == "rule":
                design = replace(design, rule=replace(design.rule, **own))
            elif owner:
                parts[owner] = replace(getattr(self, owner), **own)
        return replace(self, design=design, **parts)

    def _adapted(self, before: "Scene") -> "Scene":
        design = self.design
        for family in FAMILIES:
            if family.name in design.settings:
                settings = family.adapt(before.spec_for(family), self.spec_for(family))
                design = design.with_settings(family, settings)
        return self if design is self.design else replace(self, design=design)


_GROUPS: dict[str, type[Settings]] = {"rule": DecisionRule, "shares": Shares, "recipe": Recipe}
_GROUP_OF = {each.name: group for group, kind in _GROUPS.items() for each in fields(kind)}
_FAMILIES_WITH: dict[str, list[Family[Any, Any]]] = {}
for _family in FAMILIES:
    for _field in fields(_family.settings):
        if _field.name in (*_GROUP_OF, "model", *(each.name for each in fields(Scene))):
            raise TypeError(f"{_family.name} must not declare {_field.name}: all models share it.")
        _FAMILIES_WITH.setdefault(_field.name, []).append(_family)

# The settings that do not depend on the model.
SHARED_SETTINGS = dict(declared(Scene))
for _group in _GROUPS.values():
    SHARED_SETTINGS |= declared(_group)
SETTING_NAMES = (
    *SHARED_SETTINGS,
    *dict.fromkeys(name for family in FAMILIES for name in declared(family.settings)),
)
