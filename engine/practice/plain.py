"""Questions as plain text and as JSON."""

import re
from typing import Any

from ..base.text_table import table
from ..lessons.markup import Paragraph, read
from ..lessons.titles import formula_text
from .parts import ChoicePart, NumberPart, OrderPart, Part, letter
from .question import Question
from .sheet import SheetQuestion
from .writing import CELL_BREAK

_TABLE = re.compile(r"\\begin\{matrix\}(.*)\\end\{matrix\}")


def plain(markup: str) -> str:
    """Formulas are written in Unicode, and tables in columns."""
    return "\n".join(map(_plain, read(markup)))


def table_cells(paragraph: Paragraph) -> list[list[str]]:
    """The LaTeX of each cell, if the paragraph is a `writing.table`."""
    found = paragraph.kind == "display" and _TABLE.fullmatch(paragraph.spans[0].text)
    rows = found[1].split(r"\\") if found else []
    return [[cell.strip() for cell in row.split(CELL_BREAK.strip())] for row in rows]


def _plain(paragraph: Paragraph) -> str:
    if cells := table_cells(paragraph):
        return "\n".join(table([[formula_text(cell) or "" for cell in row] for row in cells]))
    spans = ((formula_text(s.text) or "") if s.formula else s.text for s in paragraph.spans)
    return ("- " if paragraph.kind == "item" else "") + "".join(spans)


def labels(question: Question) -> list[str]:
    """“(a) ” and so on before each part, or nothing before a single one."""
    count = len(question.parts)
    return [f"({letter(index).lower()}) " if count > 1 else "" for index in range(count)]


def listed_choices(part: Part[Any]) -> list[str]:
    """Markup: the options or the items, each with its letter."""
    items = part.items if isinstance(part, OrderPart) else ()
    texts = part.options if isinstance(part, ChoicePart) else items
    return [f"{letter(index)}. {text}" for index, text in enumerate(texts)]


def asking(label: str, part: Part[Any]) -> str:
    """Markup: the prompt, the instruction and any choices."""
    return "\n\n".join([f"{label}{part.prompt} {part.instruction}", *listed_choices(part)])


def as_json(asked: SheetQuestion) -> dict[str, Any]:
    """The `answer` and the `tolerance` of a question are those of its last part."""
    kind, question = asked.kind, asked.question
    labelled = list(zip(labels(question), question.parts, strict=True))
    parts = [_part_as_json(part) for part in question.parts]
    return {
        "kind": kind.name,
        "title": kind.title,
        "skill": kind.skill.name,
        "question": plain("\n\n".join([question.text, *(asking(*each) for each in labelled)])),
        "answer": parts[-1]["answer"],
        "tolerance": parts[-1]["tolerance"],
        "solution": [
            ("" if index else label) + plain(step)
            for label, part in labelled
            for index, step in enumerate(part.steps)
        ],
        "parts": parts,
    }


def _part_as_json(part: Part[Any]) -> dict[str, Any]:
    return {
        "type": type(part).__name__.removesuffix("Part").lower(),
        "prompt": plain(part.prompt),
        "choices": [plain(each) for each in listed_choices(part)],
        "answer": _value(part, part.value),
        "tolerance": part.tolerance,
        "slips": [{"answer": _value(part, v), "hint": plain(hint)} for v, hint in part.slips],
    }


def _value(part: Part[Any], value: Any) -> object:
    """Rounded, so that the last bits of another processor's arithmetic do not show."""
    if isinstance(part, ChoicePart):
        return letter(value)
    if isinstance(part, OrderPart):
        return [letter(index) for index in value]
    if isinstance(part, NumberPart):
        return round(float(value), 10) + 0.0
    return [each if isinstance(each, int) else round(float(each), 10) for each in value]
