"""Recorded painting as SVG 1.1.

QSvgGenerator cannot write `textLength`, which keeps text to its width where Inter is not installed.
"""

import base64
import html
import re
from collections.abc import Iterator, Sequence

from PySide6.QtCore import QBuffer, QPointF, QSize, Qt
from PySide6.QtGui import QColor, QImage, QLinearGradient, QPainterPath, QPen

from gui.export.recording import RIGHT_TO_LEFT, PaintItem, RecordedImage, RecordedPath, RecordedText

# None of these is wider than Inter, so text keeps within its room even where textLength is ignored.
_FALLBACK_FONTS = "Helvetica, Arial, 'Liberation Sans', sans-serif"
# Qt takes a list of families for one name, so it gets a rule of its own: it skips the second.
_STYLE = (
    '<style type="text/css">text {{ font-family: {0}; }} '
    "text:not(.qt) {{ font-family: {0}, {1}; }}</style>"
)
_NOT_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")
_CAPS = {Qt.PenCapStyle.SquareCap: "square", Qt.PenCapStyle.RoundCap: "round"}
_JOINS = {Qt.PenJoinStyle.BevelJoin: "bevel", Qt.PenJoinStyle.RoundJoin: "round"}
_Element = QPainterPath.ElementType
_VERBS = {_Element.MoveToElement: "M", _Element.LineToElement: "L", _Element.CurveToElement: "C"}


def encode_svg(items: Sequence[PaintItem], size: QSize, title: str) -> bytes:
    definitions: dict[tuple[str, str], str] = {}

    def define(tag: str, rest: str) -> str:
        return f"url(#{definitions.setdefault((tag, rest), f'{tag}{len(definitions)}')})"

    body = []
    for first, *others in _runs(items):
        if isinstance(first, RecordedText):
            element = _text([first, *(each for each in others if isinstance(each, RecordedText))])
        elif isinstance(first, RecordedImage):
            element = _image(first)
        elif isinstance(first.fill, QLinearGradient):
            element = _path(first, f'fill="{define("linearGradient", _gradient(first.fill))}"')
        else:
            element = _path(first, _paint("fill", first.fill))
        if first.clip is not None:
            clip = define("clipPath", f'><path d="{_path_data(first.clip)}"/>')
            element = f'<g clip-path="{clip}">{element}</g>'
        body.append(element)
    width, height = size.width(), size.height()
    families = {item.font.family() for item in items if isinstance(item, RecordedText)}
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
        f'version="1.1" width="{width}" height="{height}" viewBox="0 0 {width} {height}">',
        f"<title>{_escaped(title)}</title>",
        *(
            _STYLE.format(_escaped(family), _FALLBACK_FONTS)
            for family in families
            if len(families) == 1
        ),
        "<defs>",
        *(f'<{tag} id="{name}"{rest}</{tag}>' for (tag, rest), name in definitions.items()),
        "</defs>",
        *body,
        "</svg>\n",
    ]
    return "\n".join(lines).encode()


def encode_png(image: QImage) -> bytes:
    buffer = QBuffer()
    image.save(buffer, "PNG")  # type: ignore[call-overload]
    return bytes(buffer.data().data())


def _runs(items: Sequence[PaintItem]) -> Iterator[list[PaintItem]]:
    """Each item alone, but the pieces of one line of text together: they flow in any font."""
    run: list[PaintItem] = []
    for item in items:
        if run and not _continues(run[-1], item):
            yield run
            run = []
        run.append(item)
    if run:
        yield run


def _continues(earlier: PaintItem, item: PaintItem) -> bool:
    if (
        not (isinstance(earlier, RecordedText) and isinstance(item, RecordedText))
        or earlier.clip != item.clip
        or RIGHT_TO_LEFT in earlier.text + item.text  # a viewer would put them in another order
    ):
        return False
    gap = earlier.place.map(QPointF(earlier.width, 0)) - item.place.map(QPointF())
    return gap.manhattanLength() < 0.25


def _text(pieces: Sequence[RecordedText]) -> str:
    first, place = pieces[0], pieces[0].place
    where = f'x="{_number(place.dx())}" y="{_number(place.dy())}"'
    if place.isScaling() or place.isRotating():
        matrix = (place.m11(), place.m12(), place.m21(), place.m22(), place.dx(), place.dy())
        where = f'transform="matrix({" ".join(f"{value:.6g}" for value in matrix)})"'
    spans = "".join(
        f"<tspan {_font_attributes(each)}>{_escaped(each.text)}</tspan>" for each in pieces[1:]
    )
    return (
        f'<text {where} font-family="{_escaped(first.font.family())}, {_FALLBACK_FONTS}" '
        f'{_font_attributes(first)} textLength="{_number(sum(each.width for each in pieces))}" '
        f'lengthAdjust="spacingAndGlyphs" xml:space="preserve">{_escaped(first.text)}{spans}</text>'
    )


def _font_attributes(item: RecordedText) -> str:
    font = item.font
    size = font.pixelSize()
    attributes = (
        f'font-size="{size}" font-weight="{font.weight().value}" {_paint("fill", item.colour)}'
    )
    attributes += ' font-style="italic"' if font.italic() else ""
    return attributes + (' text-decoration="line-through"' if font.strikeOut() else "")


def _image(bitmap: RecordedImage) -> str:
    box, data = bitmap.box, base64.b64encode(encode_png(bitmap.image)).decode()
    return (
        f'<image x="{box.x():g}" y="{box.y():g}" width="{box.width():g}" height="{box.height():g}" '
        f'preserveAspectRatio="none" xlink:href="data:image/png;base64,{data}"/>'
    )


def _path(shape: RecordedPath, fill: str) -> str:
    parts = [f'd="{_path_data(shape.path)}"', fill]
    if shape.fill is not None and shape.path.fillRule() == Qt.FillRule.OddEvenFill:
        parts.append('fill-rule="evenodd"')
    if shape.pen is not None:
        parts += _stroke(shape.pen)
    if shape.crisp:
        parts.append('shape-rendering="crispEdges"')
    return f"<path {' '.join(parts)}/>"


def _stroke(pen: QPen) -> list[str]:
    width = pen.widthF()
    parts = [_paint("stroke", pen.color()), f'stroke-width="{_number(width)}"']
    if pen.capStyle() in _CAPS:
        parts.append(f'stroke-linecap="{_CAPS[pen.capStyle()]}"')
    if pen.joinStyle() in _JOINS:
        parts.append(f'stroke-linejoin="{_JOINS[pen.joinStyle()]}"')
    if pen.style() != Qt.PenStyle.SolidLine:
        dashes = " ".join(_number(length * width) for length in pen.dashPattern())
        parts.append(f'stroke-dasharray="{dashes}"')
        parts.append(f'stroke-dashoffset="{_number(pen.dashOffset() * width)}"')
    return parts


def _path_data(path: QPainterPath) -> str:
    """Qt closes a subpath by returning to its start; SVG needs a Z to join the two ends."""
    parts: list[str] = []
    start = last = None
    for index in range(path.elementCount()):
        element = path.elementAt(index)
        at = f"{_number(element.x)} {_number(element.y)}"
        if element.type == _Element.MoveToElement:
            parts.append("Z" if last and last == start else "")
            start, last = at, None
        else:
            last = at
        parts.append(_VERBS.get(element.type, " ") + at)
    return "".join(parts) + ("Z" if last and last == start else "")


def _gradient(gradient: QLinearGradient) -> str:
    start, end = gradient.start(), gradient.finalStop()
    stops = "".join(
        f'<stop offset="{at:.4g}" stop-color="{colour.name()}" '
        f'stop-opacity="{colour.alphaF():.3g}"/>'
        for at, colour in gradient.stops()
    )
    return (
        f' gradientUnits="userSpaceOnUse" x1="{_number(start.x())}" y1="{_number(start.y())}" '
        f'x2="{_number(end.x())}" y2="{_number(end.y())}">{stops}'
    )


def _paint(part: str, colour: QColor | None) -> str:
    if colour is None:
        return f'{part}="none"'
    opacity = f' {part}-opacity="{colour.alphaF():.3g}"' if colour.alpha() < 255 else ""
    return f'{part}="{colour.name()}"{opacity}'


def _number(value: float) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".")


def _escaped(text: str) -> str:
    return html.escape(_NOT_XML.sub(" ", text))
