"""Words in a formula whose script the formulas' typeface lacks, such as Arabic, Chinese or Hindi.

The typesetter is given a rectangle of the word's size, and Qt draws the word where that lands.
"""

import re

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainterPath, QTransform

from gui.style.theme import Theme

# All beyond Cyrillic, but for more Latin and Greek, and the signs and letters of mathematics.
_LETTER = "[\u0530-\u1cff\u2c00-\U0001d3ff\U0001d800-\U0010ffff]"
_WORD = re.compile(
    rf"\\(?:text|textbf|mathrm)\s*\{{((?=[^{{}}]*{_LETTER})[^{{}}]*)\}}|({_LETTER}+)"
)
_HEIGHT = 0.5  # of a rectangle, in the typesetter's em, which is 4/3 of the type's size
_ASCENT = 0.75  # the share of a word's size that this height stands for


class ForeignWords:
    def __init__(self, latex: str) -> None:
        self._shapes: dict[float, QPainterPath] = {}  # one unit high, by their widths
        self.latex = _WORD.sub(self._rectangle, latex)

    def placed_in(self, box: QRectF) -> QPainterPath | None:
        """The word that this rectangle stands for, if it stands for one."""
        for width, shape in self._shapes.items():
            if abs(box.width() - width * box.height()) < 0.004 * box.height():
                return QTransform(box.height(), 0, 0, box.height(), box.x(), box.bottom()).map(
                    shape
                )
        return None

    def _rectangle(self, match: re.Match[str]) -> str:
        theme, word, shape = Theme(scale=4), match[1] or match[2], QPainterPath()
        shape.addText(0, 0, theme.font(), word)
        unit = 1 / (_ASCENT * theme.type_size())
        width = round(theme.metrics().horizontalAdvance(word) * unit, 2)
        while width in self._shapes:  # its proportions are all that tells a rectangle apart
            width = round(width + 0.01, 2)
        self._shapes[width] = QTransform.fromScale(unit, unit).map(shape)
        return rf"{{\rule{{{width * _HEIGHT:.3f}em}}{{{_HEIGHT}em}}\vphantom{{g}}}}"
