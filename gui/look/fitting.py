"""Of several wordings, from the fullest to the shortest, the first that has room."""

from collections.abc import Sequence

from engine.sentence import Sentence
from gui.look.painting import text_width, wrap
from gui.look.theme import Size, Theme


def fitting(
    wordings: Sequence[str], width: float, theme: Theme, size: Size = "small", strong: bool = False
) -> str:
    """The first that fits on one line, or else the last."""
    font = theme.font(size, strong)
    return next((each for each in wordings if text_width(font, each) <= width), wordings[-1])


def fitting_sentence(
    wordings: Sequence[Sentence], width: float, theme: Theme, lines: int = 1
) -> Sentence:
    """The first that fits in so many lines of small text, or else the last."""
    fit = (each for each in wordings if len(wrap(each, width, theme, "small")) <= lines)
    return next(fit, wordings[-1])
