"""What a complexity curve can turn: a setting of the model, or the number of training points."""

from dataclasses import dataclass

from ..descent import max_degree
from ..scene import SETTINGS, Scene
from ..settings import Number

Value = float | None  # None is "no limit"


@dataclass(frozen=True)
class Dial:
    """`flexes` is 1 if a higher value makes the model more flexible, −1 if less, else 0."""

    name: str
    setting: str
    label: str
    phrase: str  # with {} for a value
    flexes: int
    family: str | None

    def stops(self, scene: Scene) -> list[Value]:
        """The values that the setting's slider offers."""
        domain = SETTINGS[self.setting].domain
        assert isinstance(domain, Number)
        most = max_degree(len(scene.data.axes)) if self.setting == "degree" else None
        return list(domain.stops[:most])

    def turned(self, scene: Scene, value: Value) -> Scene:
        """With the setting changed."""
        return scene.changed(**{self.setting: value})

    def write(self, value: Value) -> str:
        if value is None:
            return "∞"
        return SETTINGS[self.setting].domain.write(value) if self.setting else f"{value:,}"

    def say(self, value: Value) -> str:
        return "unlimited depth" if value is None else self.phrase.format(self.write(value))


POINTS = Dial("points", "", "training points", "{} points", 0, None)
DIALS = {
    dial.name: dial
    for dial in (
        Dial("degree", "degree", "degree", "degree {}", 1, "descent"),
        Dial("l2", "l2", "penalty λ", "λ = {}", -1, "descent"),
        Dial("depth", "max_depth", "depth", "depth {}", 1, "tree"),
        Dial("leaf", "min_samples_leaf", "leaf size", "leaf size {}", -1, "tree"),
        POINTS,
    )
}


def dials_for(scene: Scene) -> dict[str, Dial]:
    """Those that suit the scene's model, the usual one first."""
    return {name: each for name, each in DIALS.items() if each.family in (None, scene.kind.family)}
