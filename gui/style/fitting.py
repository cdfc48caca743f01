"""Fitting text into a width, by choosing among wordings or by shortening a name."""

import fnmatch
import glob
from bisect import bisect
from collections.abc import Sequence
from itertools import takewhile

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont

from engine.base.sentence import Sentence, one_line
from gui.style.painting import WIDEST_TAG, text_width, wrap
from gui.style.theme import Size, Theme, metrics_of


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


def shortened(text: str, names: Sequence[str], width: float, font: QFont) -> str:
    """A text that holds one of `names`, with only that name shortened to fit the width.

    What is left of the name could not be left of any of the others.
    """
    if not text.strip() or text_width(font, text) <= width + 0.5:
        return one_line(text)
    text, names = one_line(text), [one_line(name) for name in names]
    name = max((name for name in names if name in text), key=len, default="") or text
    before, _, after = text.partition(name)
    return before + _short_name(name, names, width - text_width(font, before + after), font) + after


def _short_name(name: str, names: list[str], width: float, font: QFont) -> str:
    """Of "Share of nitrate in water" beside "Share of sulphate in water": "…nitrate in…".

    The first unambiguous one of: the name from the word in which it differs, if that fills half the
    width; its two ends; the name from the letter that differs; its number among the names, "#2".
    """
    elide, modes = metrics_of(font).elidedText, Qt.TextElideMode
    others = [other for other in names if other != name]
    ordered = sorted(others)
    rank = bisect(ordered, name)  # its neighbours in this order share the longest start with it
    letters = sorted(_shared(name, other) for other in ordered[max(rank - 1, 0) : rank + 1])[::-1]
    words = [max(name.rfind(gap, 0, at) for gap in " _.") + 1 for at in letters]
    words += [at - 1 for at in words if at]  # with its separator, "… 1" is not the end of "21"
    ends = [name[at:] for at in words if at and 2 * text_width(font, name[at:]) > width]
    labels = [elide("…" + end, modes.ElideRight, width) for end in ends]
    labels.append(elide(name, modes.ElideMiddle, width))
    labels += [elide("…" + name[at:], modes.ElideRight, width) for at in letters if at]
    for label in labels:
        if label.strip("… ") and not fnmatch.filter(others, glob.escape(label).replace("…", "*")):
            return label
    return f"#{names.index(name) + 1}" if others and name in names else "…"


def _shared(name: str, other: str) -> int:
    """The length of their common start."""
    return sum(takewhile(bool, map(str.__eq__, name, other)))


def tag_text(text: str, names: Sequence[str], theme: Theme) -> str:
    """The text `shortened` to fit a tag."""
    return shortened(text, names, theme.px(WIDEST_TAG), theme.font("small", True))
