"""The text of a slide: **bold**, [[terms]], $formulas$ and <<live numbers>>."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal

from ..base.errors import InputError
from ..base.measures import Subject
from ..base.notation import Notation
from ..base.sentence import UNDEFINED, counted, decimals, number, percent
from ..base.work import Work
from .expressions import Result, evaluate, evaluating
from .latex import formula_fault


@dataclass(frozen=True)
class Span:
    """`term` is the glossary's name for it, if it is a link. A `fault` says why it is as typed."""

    text: str
    strong: bool = False
    term: str = ""
    formula: bool = False
    fault: str = ""


@dataclass(frozen=True)
class Paragraph:
    spans: tuple[Span, ...]
    kind: Literal["text", "item", "display"] = "text"


Prose = tuple[Paragraph, ...]

_LIVE = re.compile(r"<<(.+?)>>")
_TOKEN = re.compile(r"(\\\$|\*\*|\[\[.+?\]\]|<<.+?>>|\$.+?\$)")
_OPENER = re.compile(r"(\$|\[\[|<<)")
_BREAK = re.compile(r"\n\s*\n|\n(?=\s*- )|(\$\$.+?\$\$)", re.DOTALL)


def read(text: str, facts: Subject | None = None, strict: bool = False) -> Prose:
    """A faulty formula becomes a span with a `fault`. Any other fault raises if `strict`.

    Otherwise it is marked in the same way, and a live number that the scene lacks is undefined.
    """
    paragraphs = []
    for block in _BREAK.split(text):
        block = _single_spaced(block or "")
        if block.startswith("$$") and block.endswith("$$"):
            paragraphs.append(Paragraph((_formula(block[2:-2], facts, strict),), "display"))
        elif block:
            spans = tuple(_spans(block.removeprefix("- "), facts, strict))
            paragraphs.append(Paragraph(spans, "item" if block.startswith("- ") else "text"))
    return tuple(paragraphs)


def verbatim(text: str) -> Prose:
    """Text without markup, one paragraph for each line."""
    return tuple(Paragraph((Span(line),)) for line in text.splitlines() if line.strip())


def in_notation(prose: Prose, notation: Notation) -> Prose:
    def renamed(span: Span) -> Span:
        return replace(span, text=notation.formula(span.text)) if span.formula else span

    return tuple(replace(each, spans=tuple(map(renamed, each.spans))) for each in prose)


def words(prose: Prose) -> str:
    return "\n".join("".join(span.text for span in each.spans) for each in prose)


def live_numbers(text: str) -> list[str]:
    return [each.partition("|")[0] for each in _LIVE.findall(_single_spaced(text))]


def computing(text: str, facts: Subject) -> Work[None]:
    """Evaluate a text's live numbers in slices, so that `read` finds them cached."""
    for expression in live_numbers(text):
        with suppress(InputError):  # `read` reports it
            yield from evaluating(expression, facts)


def written(value: Result, style: str = "") -> str:
    """Styles: ".2" for places, "%" or "%0" for a percentage, "leaf|leaves" for a count."""
    if value is None:
        return UNDEFINED
    if isinstance(value, str | bool):
        return value if isinstance(value, str) else "yes" if value else "no"
    if not style:
        return f"{value:,.0f}" if value.is_integer() and 1e4 <= value < 1e12 else number(value, 4)
    if match := re.fullmatch(r"%(\d?)", style):
        text = percent(value, int(match[1] or 1))
        return text if match[1] else text.replace(".0%", "%")
    if match := re.fullmatch(r"\.(\d)", style):
        return decimals(round(value, int(match[1])), int(match[1]))
    if not style[0].isalpha():
        raise InputError(f"“{style}” is no style. Use .2, %, %0 or a noun.")
    return counted(value, *style.split("|")[:2])


def _single_spaced(text: str) -> str:
    return re.sub("[^\\S\N{NO-BREAK SPACE}]+", " ", text).strip(" ")


def _spans(block: str, facts: Subject | None, strict: bool) -> Iterator[Span]:
    strong = False
    for index, piece in enumerate(_TOKEN.split(block)):
        if index % 2 == 0:
            for part in filter(None, _OPENER.split(piece)):
                if _OPENER.fullmatch(part):
                    yield _unclosed(part, f", in “{piece.strip()[:40]}”", strict)
                else:
                    yield Span(part, strong)
        elif piece == "**":
            strong = not strong
        elif piece == r"\$":
            yield Span("$", strong)
        elif piece.startswith("[["):
            term, _, shown = piece[2:-2].partition("|")
            yield Span(shown or term, strong, term)
        elif piece.startswith("<<"):
            yield Span(_filled(piece, facts, strict), strong)
        else:
            yield _formula(piece[1:-1], facts, strict)
    if strong:
        yield _unclosed("**", "", strict)


def _unclosed(mark: str, place: str, strict: bool) -> Span:
    fault = f"“{mark}” is never closed{place}."
    if strict:
        raise InputError(fault)
    return Span(mark, fault=fault)


def _formula(latex: str, facts: Subject | None, strict: bool) -> Span:
    def value(match: re.Match[str]) -> str:
        text = re.sub(r"[\\{}$&#^_<>]", "", _filled(match[0], facts, strict)).replace("%", r"\%")
        if re.fullmatch(r"−?[\d.]+(\\%)?", text):
            return "{" + text.replace("−", "-") + "}"
        return r"\text{" + text + "}"

    filled = _LIVE.sub(value, latex).strip()
    if fault := formula_fault(filled):
        return Span(latex.strip() or "$$", fault=fault)
    return Span(filled, formula=True)


def _filled(piece: str, facts: Subject | None, strict: bool) -> str:
    expression, _, style = piece[2:-2].partition("|")
    try:
        return written(evaluate(expression, facts or Subject({})), style.strip())
    except InputError:
        if strict:
            raise
        return UNDEFINED
