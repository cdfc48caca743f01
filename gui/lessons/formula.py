"""A typeset formula, as shapes."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from threading import Lock
from xml.etree import ElementTree

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QTransform
from PySide6.QtSvg import QSvgRenderer

from engine.lessons.latex import formula_size
from engine.lessons.markup import Paragraph
from gui.lessons.foreign_words import ForeignWords

_SIZE = 24  # pixels
_QUICK = 700  # a total `formula_size` that takes about half a second
_ZIAMATH = Lock()  # its fonts are shared between threads

# After these a sign belongs to its number, which ziamath sees only within braces.
_SIGN = re.compile(r"([(\[,=]\s*)([-−+][\d.]+)")
# ziamath knows no starred \operatorname, and leaves no space between a name and its argument.
_STARRED = re.compile(r"\\operatorname\*\s*(\{[^{}]*\})\s*(?:_(\{[^{}]*\}|\\?\w+))?")
_OPERATOR = re.compile(r"(\\operatorname\s*\{[^{}]*\})(?=\s*(?:\w(?<!_)|\\(?!left|big|Big|[,;])))")
_GEOMETRY = {"d", "x", "y", "width", "height", "x1", "y1", "x2", "y2", "stroke-width"}


@dataclass(frozen=True, eq=False)
class Formula:
    """`ascent` is its height above the baseline. `words` are placed in a square of side one."""

    renderer: QSvgRenderer
    words: QPainterPath
    colour: str
    width: float
    height: float
    ascent: float

    def paint(self, painter: QPainter, left: float, baseline: float, scale: float = 1.0) -> None:
        box = QRectF(left, baseline - self.ascent * scale, self.width * scale, self.height * scale)
        self.renderer.render(painter, box)
        if not self.words.isEmpty():
            onto = QTransform(box.width(), 0, 0, box.height(), box.x(), box.y())
            painter.fillPath(onto.map(self.words), QColor(self.colour))


@lru_cache(maxsize=256)
def typeset(latex: str, pixels: float, colour: str, display: bool = False) -> Formula | None:
    """None if it cannot be typeset."""
    if (drawn := outline(latex, display)) is None:
        return None
    svg, box, words = drawn
    _, top, width, height = (each * pixels / _SIZE for each in box)
    renderer = QSvgRenderer(svg.replace(b"INK", colour.encode()))
    return Formula(renderer, words, colour, width, height, -top)


def slow_formulas(paragraphs: Iterable[Paragraph]) -> set[tuple[str, bool]]:
    """The arguments of `outline` for each formula, or none if all together are quick to typeset."""
    found = {(s.text, p.kind == "display") for p in paragraphs for s in p.spans if s.formula}
    return found if sum(formula_size(latex) for latex, _ in found) > _QUICK else set()


@lru_cache(maxsize=4096)
def outline(latex: str, display: bool) -> tuple[bytes, list[float], QPainterPath] | None:
    """The slow part, shared by all sizes and colours: SVG in the colour INK, view box, words."""
    from ziamath.config import config  # takes half a second
    from ziamath.zmath import Latex

    config.svg2 = False
    foreign, words = ForeignWords(latex), QPainterPath()
    try:
        with _ZIAMATH:
            drawn = Latex(_adapted(foreign.latex), size=_SIZE, inline=not display).svgxml()
    except Exception:  # the parser's errors have no common base class
        return None
    # Only geometry is copied, so that nothing in a formula can make the renderer fetch anything.
    picture = ElementTree.Element("svg", viewBox=drawn.attrib["viewBox"])
    for shape in drawn.iter():
        tag = shape.tag.rpartition("}")[2]
        if tag == "rect" and (word := foreign.placed_in(_box_of(shape))) is not None:
            words.addPath(word)
        elif tag in ("path", "rect", "line"):
            kept = {name: value for name, value in shape.attrib.items() if name in _GEOMETRY}
            paint = "stroke" if "stroke" in shape.attrib else "fill"
            ElementTree.SubElement(picture, tag, {**kept, "fill": "none", paint: "INK"})
    x, y, width, height = box = [float(n) for n in drawn.attrib["viewBox"].split()]
    words.setFillRule(Qt.FillRule.WindingFill)
    into_a_square = QTransform(width, 0, 0, height, x, y).inverted()[0]
    return ElementTree.tostring(picture), box, into_a_square.map(words)


def _box_of(rectangle: ElementTree.Element) -> QRectF:
    return QRectF(*(float(rectangle.get(name, 0)) for name in ("x", "y", "width", "height")))


def _adapted(latex: str) -> str:
    """The same formula, written so that ziamath sets it as LaTeX would."""

    def limit_below(match: re.Match[str]) -> str:
        name = r"\operatorname" + match[1].replace(r"\,", "\N{THIN SPACE}")
        return rf"\underset{{{match[2]}}}{{{name}}}\," if match[2] else name

    return _SIGN.sub(r"\1{\2}", _OPERATOR.sub(r"\1\\,", _STARRED.sub(limit_below, latex)))
