"""Readable JSON: short values stay on one line, and long ones are indented."""

import json
from dataclasses import dataclass

_WIDTH = 100
_INDENT = "  "


@dataclass(frozen=True)
class JsonLines:
    """A list whose items are JSON text already, and get a line each."""

    items: list[str]


def format_json(value: object, margin: str = "") -> str:
    """Strict JSON of dictionaries, lists, tuples and `JsonLines`. A list of scalars is one line."""
    inner = margin + _INDENT
    if isinstance(value, JsonLines):
        return _block("[]", value.items, margin)
    if isinstance(value, dict):
        items = [f"{one_line(key)}: {format_json(item, inner)}" for key, item in value.items()]
        return _block("{}", items, margin)
    if isinstance(value, list | tuple) and any(map(_has_parts, value)):
        short = [_if_short(item, _WIDTH - len(inner)) or format_json(item, inner) for item in value]
        return _block("[]", short, margin)
    return one_line(value)


def one_line(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, allow_nan=False)


def _has_parts(value: object) -> bool:
    return isinstance(value, dict | list | tuple)


def _if_short(value: object, room: int) -> str | None:
    try:
        text = one_line(value)
    except TypeError:  # it holds `JsonLines`
        return None
    return text if len(text) <= room else None


def _block(brackets: str, items: list[str], margin: str) -> str:
    if not items:
        return brackets
    start = f"\n{margin}{_INDENT}"
    return f"{brackets[0]}{start}{(',' + start).join(items)}\n{margin}{brackets[1]}"
