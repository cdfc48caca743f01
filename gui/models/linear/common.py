"""What the views of a linear model share: typed access to it, number formats, a start by hand."""

from engine.base.sentence import decimals, number
from engine.base.settings import Choice, Setting
from engine.models.linear import Descent, DescentFrame, DescentSettings, LinearModel
from engine.models.linear.family import LINEAR
from engine.training.run import RunState
from engine.training.scene import Scene
from gui.style.theme import Theme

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


def trainer_of(run_state: RunState) -> Descent:
    assert isinstance(run_state.run.trainer, Descent)
    return run_state.run.trainer


def frame_of(run_state: RunState) -> DescentFrame:
    assert isinstance(run_state.frame, DescentFrame)
    return run_state.frame


def model_of(run_state: RunState) -> LinearModel:
    return frame_of(run_state).model


def is_scaled(run_state: RunState) -> bool:
    """Whether the terms that are trained differ from the data's own."""
    return settings_of(run_state.scene).scale and len(trainer_of(run_state).points) > 0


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


def short_loss(loss: float) -> str:
    return decimals(loss) if 0.001 <= loss < 10 else brief(loss)
