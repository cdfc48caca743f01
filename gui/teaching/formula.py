"""A typeset formula, as shapes."""

import re
from dataclasses import dataclass
from functools import lru_cache
from xml.etree import ElementTree

from PySide6.QtCore import QByteArray, QRectF
from PySide6.QtGui import QPainter
from PySide6.QtSvg import QSvgRenderer

# After these a sign belongs to its number, which ziamath sees only within braces.
_SIGN = re.compile(r"([(\[,=]\s*)([-−][\d.]+)")
_GEOMETRY = {"d", "x", "y", "width", "height", "x1", "y1", "x2", "y2", "stroke-width"}


@dataclass(frozen=True, eq=False)
class Formula:
    """`ascent` is its height above the baseline."""

    renderer: QSvgRenderer
    width: float
    height: float
    ascent: float

    def paint(self, painter: QPainter, left: float, baseline: float, scale: float = 1.0) -> None:
        box = QRectF(left, baseline - self.ascent * scale, self.width * scale, self.height * scale)
        self.renderer.render(painter, box)


@lru_cache(maxsize=256)
def typeset(latex: str, pixels: float, colour: str, display: bool = False) -> Formula | None:
    """None if it cannot be typeset."""
    from ziamath.config import config  # takes half a second
    from ziamath.zmath import Latex

    config.svg2 = False
    try:
        drawn = Latex(_SIGN.sub(r"\1{\2}", latex), size=pixels, inline=not display).svgxml()
        _, top, width, height = map(float, drawn.attrib["viewBox"].split())
    except Exception:  # the parser raises whatever it runs into
        return None
    # Only geometry is copied, so that nothing in a formula can make the renderer fetch anything.
    picture = ElementTree.Element("svg", viewBox=drawn.attrib["viewBox"])
    for shape in drawn.iter():
        if (tag := shape.tag.rpartition("}")[2]) in ("path", "rect", "line"):
            kept = {name: value for name, value in shape.attrib.items() if name in _GEOMETRY}
            paint = "stroke" if "stroke" in shape.attrib else "fill"
            ElementTree.SubElement(picture, tag, {**kept, "fill": "none", paint: colour})
    return Formula(QSvgRenderer(QByteArray(ElementTree.tostring(picture))), width, height, -top)
