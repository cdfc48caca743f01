"""The button that is offered beside the sentence when descent goes wrong."""

from functools import partial

from engine.models.linear import DescentFrame, StepEvent
from gui.models.descent import automatic_rate_remedy
from gui.models.linear.common import settings_of
from gui.state.app_state import AppState, Remedy


def remedy(app: AppState) -> Remedy | None:
    document = app.document
    frame, settings = document.run_state.frame, settings_of(document.scene)
    if not isinstance(frame, DescentFrame):
        return None
    if cure := automatic_rate_remedy(app):
        return cure
    if frame.event is StepEvent.FLAT and settings.loss == "thresholded-binary":
        return Remedy("Search instead", partial(document.set, optimizer="search"))
    if frame.event is StepEvent.SEPARABLE and not document.visiting:
        return Remedy("Set λ = 0.1", partial(document.set, l2=0.1))
    return None
