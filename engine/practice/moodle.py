"""Questions as Moodle XML.

A single number is a `numerical` question, and a single choice a `multichoice` one. Any other is a
`cloze` question, whose text holds its fields. Moodle's tolerances are absolute, and it takes the
first answer that matches, so the right one is listed first.
"""

from base64 import b64encode
from collections.abc import Mapping, Sequence
from html import escape
from typing import Any
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from ..lessons.markup import Paragraph, Span, read
from .parts import ChoicePart, CutPart, LinePart, NumberPart, OrderPart, Part, letter
from .plain import labels, listed_choices, plain, table_cells
from .sheet import SheetQuestion

_PICTURE = "picture.png"


def moodle_xml(questions: Sequence[SheetQuestion], pictures: Mapping[str, bytes]) -> bytes:
    """`pictures` has PNG files, by the name of their question."""
    quiz = Element("quiz")
    quiz.extend(_question(asked, pictures.get(asked.name)) for asked in questions)
    indent(quiz)
    return b'<?xml version="1.0" encoding="UTF-8"?>\n' + tostring(quiz, "unicode").encode() + b"\n"


def _question(asked: SheetQuestion, picture: bytes | None) -> Element:
    question, element = asked.question, Element("question")
    labelled = list(zip(labels(question), question.parts, strict=True))
    _text(element, "name", f"{asked.kind.title} {asked.number}")
    html = _html(question.text)
    if picture:
        alt = "A plot of the numbers in the question"
        html += f'<p><img src="@@PLUGINFILE@@/{_PICTURE}" alt="{alt}" width="400"></p>'
    match question.parts:
        case [NumberPart() as part]:
            html += _html(f"{part.prompt} {part.instruction}")
            _numerical(element, part)
        case [ChoicePart() as part]:
            html += _html(part.prompt)
            _multichoice(element, part)
        case _:
            html += "".join(_cloze(label, part) for label, part in labelled)
            element.set("type", "cloze")
    text = _text(element, "questiontext", html, format="html")
    if picture:
        file = SubElement(text, "file", name=_PICTURE, path="/", encoding="base64")
        file.text = b64encode(picture).decode()
    solution = (label + "\n\n".join(part.steps) for label, part in labelled)
    _text(element, "generalfeedback", _html("\n\n".join(solution)), format="html")
    _text(SubElement(element, "tags"), "tag", asked.kind.name)
    return element


def _numerical(element: Element, part: NumberPart) -> None:
    element.set("type", "numerical")
    for index, (value, hint) in enumerate([(part.value, ""), *part.slips]):
        answer = _answer(element, _number(value), index == 0, hint)
        SubElement(answer, "tolerance").text = _number(part.tolerance)
    SubElement(_answer(element, "*", False, part.hint), "tolerance").text = "0"


def _multichoice(element: Element, part: ChoicePart) -> None:
    element.set("type", "multichoice")
    SubElement(element, "single").text = "true"
    for index, option in enumerate(part.options):
        _answer(element, _html(option), index == part.value, part.mark(index).hint)


def _answer(element: Element, text: str, right: bool, hint: str) -> Element:
    answer = _text(element, "answer", text, fraction="100" if right else "0")
    _text(answer, "feedback", _html(hint), format="html")
    return answer


def _cloze(label: str, part: Part[Any]) -> str:
    """Moodle has no canvas, so a drawing is asked for as numbers."""
    instruction = part.instruction
    match part:
        case NumberPart():
            fields = _number_field(part.value, part.tolerance, part.slips)
        case ChoicePart():
            fields = _menu([letter(n) for n in range(len(part.options))], part.value, part.slips)
        case OrderPart():
            letters = [letter(n) for n in range(len(part.items))]
            fields = " then ".join(_menu(letters, index) for index in part.value)
        case LinePart():
            instruction = "Work on paper. Then give two of its points, to 2 decimal places."
            fields = _line_fields(*part.value)
        case CutPart():
            feature, threshold = part.value
            features = _menu([f"x{n + 1}" for n in range(len(part.x))], feature)
            fields = f"{features} ≤ {_number_field(threshold, 0.999 * part.tolerance)}"
    text = "\n\n".join([f"{label}{part.prompt} {instruction}", *listed_choices(part)])
    return f"{_html(text)}<p>{fields}</p>"


def _line_fields(a: float, b: float, c: float, d: float) -> str:
    """The line's height at x₁ = 0 and 2; for a steep line, the axes change places."""
    if abs(c - a) >= abs(d - b):
        points = (f"({x}, {_number_field(b + (x - a) * (d - b) / (c - a), 0.01)})" for x in (0, 2))
    else:
        points = (f"({_number_field(a + (y - b) * (c - a) / (d - b), 0.01)}, {y})" for y in (0, 2))
    return " and ".join(points)


def _number_field(value: float, tolerance: float, slips: Sequence[tuple[float, str]] = ()) -> str:
    within = _number(tolerance)
    wrong = "".join(f"~%0%{_number(slip)}:{within}{_feedback(hint)}" for slip, hint in slips)
    return f"{{1:NUMERICAL:={_number(value)}:{within}{wrong}}}"


def _menu(options: Sequence[str], right: int, slips: Sequence[tuple[int, str]] = ()) -> str:
    hints = {index: _feedback(hint) for index, hint in slips}
    entries = (
        ("=" if n == right else "") + text + hints.get(n, "") for n, text in enumerate(options)
    )
    return f"{{1:MULTICHOICE:{'~'.join(entries)}}}"


def _feedback(hint: str) -> str:
    """In plain text, since a formula's braces would end the field."""
    return "#" + escape(plain(hint), quote=False).translate({ord(c): "\\" + c for c in "}#~"})


def _number(value: float) -> str:
    return f"{round(value, 6) + 0.0:.6f}".rstrip("0").rstrip(".")


def _text(parent: Element, tag: str, text: str, **attributes: str) -> Element:
    element = SubElement(parent, tag, attributes)
    SubElement(element, "text").text = text
    return element


def _html(markup: str) -> str:
    return "".join(map(_paragraph, read(markup)))


def _paragraph(paragraph: Paragraph) -> str:
    if cells := table_cells(paragraph):
        rows = ("".join(f'<td style="padding: 2px 10px">{_math(c)}</td>' for c in r) for r in cells)
        return f"<table>{''.join(f'<tr>{row}</tr>' for row in rows)}</table>"
    bullet = "• " if paragraph.kind == "item" else ""
    return f"<p>{bullet}{''.join(map(_span, paragraph.spans))}</p>"


def _span(span: Span) -> str:
    html = _math(span.text) if span.formula else escape(span.text, quote=False)
    return f"<strong>{html}</strong>" if span.strong else html


def _math(latex: str) -> str:
    """For Moodle's MathJax filter."""
    return latex and rf"\({escape(latex, quote=False)}\)"
