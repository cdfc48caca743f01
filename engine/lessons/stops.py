"""The order in which a clicker takes a lesson: each slide, its builds, and then its answer."""

from collections.abc import Sequence
from typing import NamedTuple

from .format import Slide


class Stop(NamedTuple):
    """What is on screen between two presses.

    `revealed` is a last press, which shows what the scene's own view had hidden.
    """

    slide: int
    built: int = 0
    answered: bool = False
    revealed: bool = False


def following(slides: Sequence[Slide], stop: Stop, hides_more: bool) -> Stop | None:
    """None at the end. `hides_more` says whether the view still hides the model or a panel."""
    slide = slides[stop.slide]
    if stop.built < len(slide.builds):
        return Stop(stop.slide, stop.built + 1)
    if slide.has_answer and not stop.answered:
        return Stop(stop.slide, stop.built, answered=True)
    if hides_more:
        return stop._replace(revealed=True)
    return Stop(stop.slide + 1) if stop.slide + 1 < len(slides) else None


def preceding(slides: Sequence[Slide], stop: Stop) -> Stop | None:
    """None at the start."""
    if stop.revealed:
        return stop._replace(revealed=False)
    if stop.answered:
        return stop._replace(answered=False)
    if stop.built:
        return Stop(stop.slide, stop.built - 1)
    return last_stop(slides, stop.slide - 1) if stop.slide else None


def last_stop(slides: Sequence[Slide], index: int) -> Stop:
    return Stop(index, len(slides[index].builds), slides[index].has_answer, revealed=True)
