"""A linear model at one step of its training."""

from ..descent.frame import GradientFrame
from .model import LinearModel


class DescentFrame(GradientFrame[LinearModel]):
    """Its gradient and velocity are (rows, terms)."""

    __slots__ = ()
