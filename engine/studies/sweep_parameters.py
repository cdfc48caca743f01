"""What a complexity curve can vary: a setting of the model, or the number of training points."""

from ..base.settings import Number, Numbers
from ..models.families import FAMILIES
from ..models.family import SweepParameter
from ..training.scene import Scene

Value = float | None  # None is "no limit"

POINTS = SweepParameter("points", "", "training points", "{} points", 0)
SWEEP_PARAMETERS = {each.name: each for f in FAMILIES for each in (*f.sweeps, POINTS)}


def parameters_for(scene: Scene) -> dict[str, SweepParameter]:
    """Those that suit the scene's model, the usual one first."""
    settings = (*scene.kind.main, *scene.kind.more)
    own = [each for each in scene.family.sweeps if each.setting in settings]
    own = [each for each in own if scene.uses(each.setting)]
    return {each.name: each for each in (*own, POINTS)}


def stops(parameter: SweepParameter, scene: Scene) -> list[Value]:
    """The values that the setting's slider offers."""
    domain = scene.offered(parameter.setting).domain
    domain = domain.item if isinstance(domain, Numbers) else domain
    assert isinstance(domain, Number)
    return list(filter(parameter.covers, domain.stops))
