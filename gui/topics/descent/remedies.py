"""The button that is offered beside the sentence when descent goes wrong."""

from functools import partial

from engine.descent import DescentFrame, StepEvent
from gui.lab import Lab, Remedy
from gui.topics.descent.linear import settings_of


def remedy(lab: Lab) -> Remedy | None:
    document = lab.document
    frame, settings = document.moment.frame, settings_of(document.scene)
    if not isinstance(frame, DescentFrame):
        return None
    if frame.diverged and settings.rate is not None:
        return Remedy("Use the automatic rate", partial(_restart_with_automatic_rate, lab))
    if frame.event is StepEvent.FLAT and settings.loss == "thresholded-binary":
        return Remedy("Search instead", partial(document.set, optimizer="search"))
    if frame.event is StepEvent.SEPARABLE and not document.visiting:
        return Remedy("Set λ = 0.1", partial(document.set, l2=0.1))
    return None


def _restart_with_automatic_rate(lab: Lab) -> None:
    lab.document.set(rate=None)
    lab.player.reset()
    lab.player.play()
