"""The scene: everything that the user has decided, as one immutable value."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any, Literal

from .data.dataset import Dataset
from .data.examples import Recipe, example, make
from .data.points import Set
from .data.sets import Shares
from .descent import Descent, DescentSettings, losses_for, max_degree
from .errors import InputError
from .kinds import Kind, default_model, kinds_for
from .learning import Trainer
from .scoring import DecisionRule
from .settings import Number, Setting, Settings, declared, setting
from .trees import Cart, TreeSettings

# The test set is hidden until revealed, and spoiled by any change of design after that.
Seal = Literal["sealed", "revealed", "spoiled"]

_GROUPS: dict[str, type[Settings]] = {
    "descent": DescentSettings,
    "tree": TreeSettings,
    "rule": DecisionRule,
    "shares": Shares,
    "recipe": Recipe,
}
_GROUP_OF = {each.name: group for group, kind in _GROUPS.items() for each in fields(kind)}
_DESIGN = {"model", "descent", "tree", "rule"}


@dataclass(frozen=True, eq=False)
class Scene(Settings):
    """`recipe` says which example the data came from, if any."""

    data: Dataset
    model: str
    descent: DescentSettings = field(default_factory=DescentSettings)
    tree: TreeSettings = field(default_factory=TreeSettings)
    rule: DecisionRule = field(default_factory=DecisionRule)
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

    __eq__ = object.__eq__
    __hash__ = object.__hash__

    def __post_init__(self) -> None:
        super().__post_init__()
        kinds = kinds_for(self.data.task)
        if self.model not in kinds:
            known = ", ".join(kinds)
            raise InputError(f"The models that {self.data.task} are {known}, not {self.model}.")
        if self.model == "logistic" and len(self.data.classes) > 2:
            raise InputError(
                f"Logistic regression separates two classes, and there are "
                f"{len(self.data.classes)}. Use one-vs-all, softmax or a tree."
            )

    @classmethod
    def of(cls, data: Dataset, title: str = "") -> "Scene":
        """The default scene for some data, with its points dealt into sets."""
        return cls(data.resplit(Shares(), 0), default_model(len(data.classes)), title=title)

    @classmethod
    def example(cls, name: str) -> "Scene":
        """A built-in example, under default settings."""
        chosen = example(name)
        return replace(cls.of(make(chosen.recipe()), chosen.title), recipe=chosen.recipe())

    @property
    def kind(self) -> Kind:
        return kinds_for(self.data.task)[self.model]

    @property
    def placing_shares(self) -> Shares:
        """The shares for new points. No point joins a sealed test set, where it would vanish."""
        return replace(self.shares, test=0.0) if self.seal == "sealed" else self.shares

    def value(self, name: str) -> Any:
        """A setting's value, whichever group it is in."""
        return getattr(getattr(self, _GROUP_OF[name]) if name in _GROUP_OF else self, name)

    def has(self, name: str) -> bool:
        """Only an example has the settings of a recipe."""
        return self.recipe is not None or _GROUP_OF.get(name) != "recipe"

    def uses(self, name: str) -> bool:
        """Whether a setting has any effect, given the others."""
        condition = SETTINGS[name].only_if
        return condition is None or self.value(condition[0]) in condition[1]

    def changed(self, **values: Any) -> "Scene":
        """With settings (by name, whichever group they are in), the model or the seed changed.

        New shares or a new seed deal the sets again, and a new recipe makes the points again.
        """
        values = {name: value for name, value in values.items() if value != self.value(name)}
        if values.keys() & {"model", "degree"}:
            values = {"weights": None} | values
        if self.descent.loss not in losses_for(values.get("model", self.model)):
            values = {"loss": DescentSettings().loss} | values
        parts = {name: value for name, value in values.items() if name not in _GROUP_OF}
        for group in {_GROUP_OF[name] for name in values if name in _GROUP_OF}:
            own = {name: value for name, value in values.items() if _GROUP_OF.get(name) == group}
            parts[group] = replace(getattr(self, group), **own)
        if not parts:
            return self
        scene = replace(self, **parts)
        if parts.keys() & {"recipe", "shares", "seed"}:
            data = make(parts["recipe"]) if "recipe" in parts else scene.data
            scene = scene.with_data(data.resplit(scene.shares, scene.seed))
        if "recipe" in parts or values.keys() & {"test", "seed"}:
            return replace(scene, seal="sealed")
        if self.seal == "revealed" and parts.keys() & _DESIGN:
            return replace(scene, seal="spoiled")
        return scene

    def with_data(self, data: Dataset) -> "Scene":
        """With edited data of the same task, and the settings that no longer fit it let go."""
        model, descent, tree, rule = self.model, self.descent, self.tree, self.rule
        if len(data.classes) != len(self.data.classes):
            model = "one-vs-all" if model == "logistic" else model
            descent = replace(descent, weights=None, output_weights=None)
            rule = replace(rule, threshold=DecisionRule().threshold)
        if data.axes != self.data.axes:
            degree = min(descent.degree, max_degree(len(data.axes)))
            descent = replace(descent, weights=None, terms_off=(), degree=degree)
            tree = replace(tree, cuts=(), greedy=True)
        return replace(self, data=data, model=model, descent=descent, tree=tree, rule=rule)

    def revealed(self) -> "Scene":
        return replace(self, seal="revealed") if self.seal == "sealed" else self

    def trainer(self) -> Trainer[Any]:
        points = self.data.subset(Set.TRAINING)
        if self.kind.family == "tree":
            return Cart(points, self.tree, self.seed)
        return Descent(points, self.model, self.descent, self.seed)

    def trains_like(self, other: "Scene") -> bool:
        """Whether the two scenes give the same run."""
        family = self.kind.family
        return (
            (self.model, self.seed) == (other.model, other.seed)
            and getattr(self, family) == getattr(other, family)
            and self.data.subset(Set.TRAINING).same_as(other.data.subset(Set.TRAINING))
        )

    def predicts_like(self, other: "Scene") -> bool:
        """Whether a model of one scene is a model of the same sort in the other."""
        return (self.kind, self.data.features, len(self.data.classes)) == (
            other.kind,
            other.data.features,
            len(other.data.classes),
        )


_DECLARING: tuple[type[Settings], ...] = (Scene, *_GROUPS.values())
SETTINGS: Mapping[str, Setting] = {
    name: declaration for group in _DECLARING for name, declaration in declared(group).items()
}
