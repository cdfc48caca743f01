"""The colour in which a set's curves and scores are drawn."""

from engine.data.points import Set
from gui.style.theme import Theme


def set_colour(which: Set, theme: Theme) -> str:
    return (theme.colours.ink, theme.colours.validation, theme.colours.test)[which]
