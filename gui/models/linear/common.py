"""What the views of a linear model share: typed access to it, number formats, a start by hand."""

from collections.abc import Sequence

from engine.base.sentence import decimals, feature_labels, number
from engine.base.settings import Choice, Setting
from engine.data.dataset import default_columns
from engine.models.linear import Descent, DescentFrame, DescentSettings, LinearModel
from engine.models.linear.family import LINEAR
from engine.models.linear.terms import Term, own_names, term_name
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


def names_features(features: tuple[str, ...]) -> bool:
    """Whether the lines name the features: if some are text, or too many for a legend."""
    many = len(features) > 2 and features != default_columns(len(features))
    return many or own_names(features) is not None


def feature_names(features: tuple[str, ...]) -> list[str] | None:
    """The names to write in terms, or None for x₁, x₂, …"""
    return feature_labels(features) if names_features(features) else None


def term_labels(terms: Sequence[Term], features: tuple[str, ...]) -> list[str]:
    """Such as x₁x₂. A plain feature's symbol follows its name, if `names_features`."""
    labels, named = feature_labels(features), names_features(features)
    return [
        f"{labels[term.index(1)]}  {term_name(term)}"
        if named and sum(term) == 1
        else term_name(term)
        for term in terms
    ]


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
