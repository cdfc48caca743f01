"""Readable JSON: short values stay on one line, and long ones are indented."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice

_WIDTH = 100
_INDENT = "  "
_LINES_IN_A_PIECE = 200


@dataclass(frozen=True)
class JsonLines:
    """A list whose items are JSON text already, and get a line each."""

    items: Iterable[str]


def json_pieces(value: object, margin: str = "") -> Iterator[str]:
    """Strict JSON of dictionaries, lists, tuples and `JsonLines`. A list of scalars is one line.

    It comes in small pieces, as joining or encoding one long text would hold the GIL.
    """
    inner = margin + _INDENT
    if isinstance(value, JsonLines):
        lines = iter(value.items)
        pieces = iter(lambda: f",\n{inner}".join(islice(lines, _LINES_IN_A_PIECE)), "")
        return _block("[]", ([piece] for piece in pieces), margin)
    if isinstance(value, dict):
        named = (chain([f"{one_line(k)}: "], json_pieces(v, inner)) for k, v in value.items())
        return _block("{}", named, margin)
    if isinstance(value, list | tuple) and any(map(_has_parts, value)):
        items = (_if_short(item, _WIDTH - len(inner)) or json_pieces(item, inner) for item in value)
        return _block("[]", items, margin)
    return iter([one_line(value)])


def one_line(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, allow_nan=False)


def _has_parts(value: object) -> bool:
    return isinstance(value, dict | list | tuple)


def _if_short(value: object, room: int) -> list[str]:
    try:
        text = one_line(value)
    except TypeError:  # it holds `JsonLines`
        return []
    return [text] if len(text) <= room else []


def _block(brackets: str, items: Iterable[Iterable[str]], margin: str) -> Iterator[str]:
    yield brackets[0]
    comma = ""
    for item in items:
        yield f"{comma}\n{margin}{_INDENT}"
        yield from item
        comma = ","
    yield f"\n{margin}{brackets[1]}" if comma else brackets[1]
