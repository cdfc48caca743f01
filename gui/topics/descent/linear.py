"""What the views of a linear model share: typed access to it, number formats, a start by hand."""

from engine.descent import Descent, DescentFrame, DescentSettings, LinearModel, StartWeights
from engine.descent.family import LINEAR
from engine.run import Moment
from engine.scene import Scene
from engine.sentence import decimals, number
from engine.settings import Choice, Setting
from gui.lab import Lab
from gui.look.theme import Theme

UNITS = Setting(
    "weights.units",
    "scaled",
    "Units",
    Choice({"scaled": "Scaled terms", "data": "Data units"}),
    "Units. Scaled terms all have the same spread, so their weights can be compared. "
    "Weights in data units multiply the numbers on the axes.",
)


def settings_of(scene: Scene) -> DescentSettings:
    return scene.design.settings_of(LINEAR)


def is_one_vs_all(scene: Scene) -> bool:
    return scene.model == "one-vs-all"


def trainer_of(moment: Moment) -> Descent:
    assert isinstance(moment.run.trainer, Descent)
    return moment.run.trainer


def frame_of(moment: Moment) -> DescentFrame:
    assert isinstance(moment.frame, DescentFrame)
    return moment.frame


def model_of(moment: Moment) -> LinearModel:
    return frame_of(moment).model


def is_scaled(moment: Moment) -> bool:
    """Whether the terms that are trained differ from the data's own."""
    return settings_of(moment.scene).scale and len(trainer_of(moment).points) > 0


def brief(value: float) -> str:
    """A number in about five characters, for a narrow column."""
    size = abs(value)
    if size < 1e-99:
        return "0.00"
    if 0.001 <= size < 99.9:
        return decimals(value, 2 if size >= 0.01 else 3)
    return number(value, 3) if 1 < size < 99_000 else _power(value)


def _power(value: float) -> str:
    digit, power = f"{value:.0e}".split("e")
    return f"{digit.replace('-', '−')}e{int(power)}"


def sign_colour(model: LinearModel, row: int, value: float, theme: Theme) -> str:
    """The colour of the class that a weight or a score of this sign favours."""
    classes = theme.colours.classes
    if model.rows > 1:
        return classes[row] if value >= 0 else theme.tint(classes[row], 0.6).name()
    return classes[int(value >= 0)] if model.classes else classes[0]


def start_from(lab: Lab, start: StartWeights) -> None:
    """Show these weights as step 0. It pauses, or the next step would change them at once."""
    lab.player.pause()
    if start == settings_of(lab.document.scene).weights:
        lab.player.reset()
    else:
        lab.document.set(weights=start)


def short_loss(loss: float) -> str:
    return decimals(loss) if 0.001 <= loss < 10 else brief(loss)
