"""Titles: plain text that may hold $formulas$."""

import re
from xml.etree.ElementTree import Element

from .latex import formula_fault, mathml
from .markup import Prose, Span

# No space inside the dollar signs and no digit after them, so that "$5 or $10" stays text.
_FORMULA = re.compile(r"(?<!\\)\$([^\s$](?:[^$]*[^\s$\\])?)\$(?!\d)")
_RAISED = dict(zip("0123456789+−ni⊤′", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿⁱᵀ′", strict=True))
_LOWERED = dict(zip("0123456789+−ijkn", "₀₁₂₃₄₅₆₇₈₉₊₋ᵢⱼₖₙ", strict=True))
_SIGNS = "=<>≤≥≠≈←+−·,"
_ACCENTS = {"^": "\u0302", "¯": "\u0304", "―": "\u0304", "~": "\u0303", "→": "\u20d7"}


def title_spans(title: str) -> tuple[Span, ...]:
    """Anything that is not a valid formula stays as it was typed."""
    spans = []
    for index, piece in enumerate(_FORMULA.split(title)):
        formula = index % 2 == 1 and formula_text(piece) is not None
        if index % 2 and not formula:
            spans.append(Span(f"${piece}$", True, fault=formula_fault(piece)))
        else:
            spans.append(Span(piece, True, "", formula))
    return tuple(span for span in spans if span.text)


def plain_title(title: str) -> str:
    """For menus, lists and messages: "$\\alpha_1^2$" becomes "α₁²"."""
    return _plain(title_spans(title))


def plain_prose(prose: Prose) -> str:
    """For a screen reader: a line for each paragraph, with its formulas in Unicode."""
    return "\n".join(_plain(each.spans) for each in prose)


def _plain(spans: tuple[Span, ...]) -> str:
    return "".join((formula_text(span.text) or "") if span.formula else span.text for span in spans)


def formula_text(latex: str) -> str | None:
    """One line of Unicode; None for a faulty formula."""
    return None if formula_fault(latex) else " ".join(_text(mathml(latex)).split())


def _text(node: Element) -> str:
    """MathML as one line of Unicode."""
    parts, text = [_text(child) for child in node], node.text or ""
    match node.tag.rpartition("}")[2], parts:
        case "mfrac", [above, below]:
            return f"{_grouped(above)}/{_grouped(below)}"
        case "msqrt", _:
            return "√" + _grouped("".join(parts))
        case "mroot", [base, degree]:
            return f"{_script(degree, '^')}√{_grouped(base)}"
        case "mover", [base, accent] if accent in _ACCENTS:
            return base + _ACCENTS[accent]
        case "munder", [base, "―" | "_"]:
            return base + "\u0332"
        case "msup" | "mover", [base, above]:
            return base + _script(above, "^")
        case "msub" | "munder" | "msubsup" | "munderover", [base, below, *rest]:
            scripts = _script(below, "_") + _script("".join(rest), "^")
            return base.rstrip() + scripts + (" " if base.endswith(" ") else "")
        case "mtr" | "mtable" as tag, _:
            return (", " if tag == "mtr" else "; ").join(parts)
        case "mo", _ if text == ",":
            return ", "
        case "mspace", _:
            return " "
        case "mi" | "mo", _ if text in tuple("=<>≤≥≠≈←") or (len(text) > 1 and text.isalpha()):
            return f" {text} "
    for index, child in enumerate(node):
        before, after = "".join(parts[:index]).strip()[-1:], "".join(parts[index + 1 :]).strip()[:1]
        if _is_fraction(child) and not (before in _SIGNS + "(" and after in _SIGNS + ")"):
            parts[index] = f"({parts[index]})"  # 1/2x could be read as 1/(2x)
    return text + "".join(parts)


def _is_fraction(node: Element) -> bool:
    tag = node.tag.rpartition("}")[2]
    return tag == "mfrac" or (tag == "mstyle" and len(node) == 1 and _is_fraction(node[0]))


def _grouped(text: str) -> str:
    return text if len(text) == 1 or text.replace(".", "").isdecimal() else f"({text.strip()})"


def _script(text: str, mark: str) -> str:
    small = _RAISED if mark == "^" else _LOWERED
    fits = all(each in small for each in text)
    return "".join(small[each] for each in text) if fits else mark + _grouped(text)
