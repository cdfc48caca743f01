"""Orange's headers: a row of types and a row of roles under the names, or flags before a name."""

import re
from itertools import zip_longest

from .table import ColumnHeader, Role

_CONTINUOUS = {"c", "continuous", "numeric"}
_DISCRETE = {"d", "discrete", "categorical"}
_OTHER = {"s", "string", "text", "t", "time", "basket"}
_ROLES: dict[str, Role] = {"c": "target", "class": "target"}
_ROLES |= dict.fromkeys(("m", "meta", "i", "ignore", "w", "weight"), "aside")
_FLAGGED = re.compile(r"(?=[^#])([cmi]?)([CDST]?)#(.+)")


def is_type_row(cells: list[str]) -> bool:
    """A discrete column may list its values, separated by spaces, in place of its type."""
    filled = [cell for cell in cells if cell]
    words = _CONTINUOUS | _DISCRETE | _OTHER
    known = all(cell in words or " " in cell for cell in filled)
    return known and len(filled) > 1 and not _CONTINUOUS.isdisjoint(filled)


def is_role_row(cells: list[str]) -> bool:
    return all(word in _ROLES or "=" in word for cell in cells for word in cell.split())


def typed_headings(names: list[str], types: list[str], roles: list[str]) -> list[ColumnHeader]:
    headings = []
    for name, kind, flags in zip_longest(names, types, roles, fillvalue=""):
        role = next((_ROLES[word] for word in flags.split() if word in _ROLES), _default(kind))
        headings.append(ColumnHeader(name, role, kind not in _CONTINUOUS if kind else None))
    return headings


def flagged_heading(name: str) -> ColumnHeader:
    """cD#iris is the discrete class "iris"; a name without flags stays as it is."""
    if not (found := _FLAGGED.fullmatch(name)):
        return ColumnHeader(name)
    return ColumnHeader(found[3], _ROLES.get(found[1], ""), found[2] != "C" if found[2] else None)


def _default(kind: str) -> Role:
    return "aside" if kind in _OTHER else ""
