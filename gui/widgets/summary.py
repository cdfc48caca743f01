"""A part of the window in words, put together from the words of its own parts."""

from collections.abc import Iterable, Iterator
from itertools import accumulate

from PySide6.QtWidgets import QAbstractButton, QLabel, QWidget

from gui.widgets.accessible import Described
from gui.widgets.tab_order import shown_children

_LONGEST = 600  # characters; the rest can be read in the parts themselves
MOST_LISTED = 12


def lines_of(widget: QWidget) -> Iterator[str]:
    """What a widget shows, in reading order. Buttons are left to speak for themselves."""
    if isinstance(widget, Described):
        yield from filter(None, widget.in_words().splitlines())
    elif isinstance(widget, QLabel):
        yield from filter(None, widget.text().splitlines())
    elif not isinstance(widget, QAbstractButton):
        for child in shown_children(widget):
            yield from lines_of(child)


def summary(lines: Iterable[str]) -> str:
    """The first lines, each as a sentence, without repeats."""
    ended = [line if line[-1] in ".:?!…" else line + "." for line in dict.fromkeys(lines)]
    starts = accumulate(map(len, ended), initial=0)
    return " ".join(line for line, start in zip(ended, starts, strict=False) if start < _LONGEST)


def listed(items: Iterable[str]) -> str:
    """The first few, and how many more there are."""
    items = list(items)
    more = len(items) - MOST_LISTED
    return ", ".join(items[:MOST_LISTED]) + (f" and {more:,} more" if more > 0 else "")
