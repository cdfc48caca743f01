"""The button that is offered beside the sentence when a covariance is singular."""

from functools import partial

from engine.models.gaussian.model import Stage
from gui.models.gaussian.common import model_of
from gui.state.app_state import AppState, Remedy


def remedy(app: AppState) -> Remedy | None:
    document = app.document
    model = model_of(document.run_state)
    if model is None or model.stage < Stage.COVARIANCES or document.visiting:
        return None
    singular = model.estimates.ranks < model.features
    if singular.any() and not singular.all():
        return Remedy("Use LDA", partial(document.set, model="lda"))
    if singular.any() and model.estimates.shrinkable:
        return Remedy("Set shrinkage 0.1", partial(document.set, shrinkage=0.1))
    return None
