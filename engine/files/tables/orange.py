"""Orange's headers: a row of types and a row of roles under the names, or flags before a name."""

import re
from collections.abc import Sequence
from itertools import zip_longest

from .cells import MISSING, NumberedRow
from .table import ColumnHeader, Role

_CONTINUOUS = {"c", "continuous", "numeric"}
_DISCRETE = {"d", "discrete", "categorical"}
_OTHER = {"s", "string", "text", "basket"}
_TYPES = _CONTINUOUS | _DISCRETE | _OTHER | {"t", "time"}
_ROLES: dict[str, Role] = {"c": "target", "class": "target"}
_ROLES |= dict.fromkeys(("m", "meta", "i", "ignore", "w", "weight"), "aside")
_FLAGGED = re.compile(r"(?=[^#])([cmi]?)([CDST]?)#(.+)")


def is_type_row(cells: list[str]) -> bool:
    """Whether it gives types, one of them continuous, which no row of numbers could."""
    filled = [cell for cell in cells if cell]
    return _gives_types(cells) and len(filled) > 1 and not _CONTINUOUS.isdisjoint(filled)


def typed_header(
    names: list[str], rows: Sequence[NumberedRow], above_numbers: bool
) -> tuple[list[ColumnHeader], int] | None:
    """The headings and how many rows they take, if `rows` start with Orange's three lines.

    A blank line is not among the rows. The line of roles may be absent if the types cannot be
    data, as `above_numbers`.
    """
    by_line = {line - rows[0][0]: cells for line, cells in rows[:4]}
    types, roles = by_line.get(1, []), by_line.get(2, [])
    if len(rows) > 2 and ((above_numbers and is_type_row(rows[1][1])) or _types_stand_out(rows)):
        types = rows[1][1]
        roles = rows[2][1] if _gives_roles(rows[2][1]) else []
    elif not _is_whole_header(types, roles, by_line.get(3, [])):
        return None
    columns = zip_longest(names, types, roles, fillvalue="")
    return [_heading(*column) for column in columns], 1 + bool(types) + bool(roles)


def flagged_heading(name: str) -> ColumnHeader:
    """cD#iris is the discrete class "iris"; a name without flags stays as it is."""
    if not (found := _FLAGGED.fullmatch(name)):
        return ColumnHeader(name)
    return ColumnHeader(found[3], _ROLES.get(found[1], ""), found[2] != "C" if found[2] else None)


def _types_stand_out(rows: Sequence[NumberedRow]) -> bool:
    """Whether the second row is all types, none of which is also a value in its column."""
    types = rows[1][1]
    pairs = (pair for _, cells in rows[3:] for pair in zip(types, cells, strict=False))
    return len(rows) > 3 and _TYPES.issuperset(types) and all(kind != cell for kind, cell in pairs)


def _is_whole_header(types: list[str], roles: list[str], first: list[str]) -> bool:
    """Rows of data can hold c, d and m too, so it takes a role's full name, or else a gap."""
    if not (_gives_types(types) and _gives_roles(roles)):
        return False
    if any(len(word) > 1 and word in _ROLES for cell in roles for word in _words(cell)):
        return True
    pairs = zip(types, first, strict=False)
    fit = all(kind in ("", *_TYPES) or cell in (*_words(kind), *MISSING) for kind, cell in pairs)
    return bool(types and first) and fit and (not roles or "" in roles)


def _gives_types(cells: list[str]) -> bool:
    """A discrete column may list its values, separated by spaces, in place of its type."""
    return all(not cell or cell in _TYPES or " " in cell for cell in cells)


def _gives_roles(cells: list[str]) -> bool:
    return all(word in _ROLES or "=" in word for cell in cells for word in _words(cell))


def _words(cell: str) -> list[str]:
    """A backslash makes a space part of a word."""
    return [word.replace("\\ ", " ") for word in re.findall(r"(?:\\ |\S)++", cell)]


def _heading(name: str, kind: str, flags: str) -> ColumnHeader:
    usual: Role = "aside" if kind in _OTHER else ""
    role = next((_ROLES[word] for word in _words(flags) if word in _ROLES), usual)
    levels = () if kind in _TYPES else tuple(_words(kind))
    discrete = kind not in _CONTINUOUS if kind else None
    return ColumnHeader(name.replace("\\ ", " "), role, discrete, levels)
