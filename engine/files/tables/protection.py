"""Names that stay text, both in a spreadsheet and when they are read back."""

import re

from .cells import MISSING
from .numerals import is_number

_WHOLE = re.compile(r"0|-?[1-9][0-9]{0,8}")
_OPENINGS = "=+-@#%/'"


def protect(name: str) -> str:
    """With an apostrophe in front, if it would be taken for a formula, a gap or another number."""
    if _WHOLE.fullmatch(name):
        return name
    risky = name in MISSING or name[0] in _OPENINGS or name[0].isspace() or is_number(name)
    return "'" + name if risky else name


def unprotect(cell: str) -> str:
    """The inverse of `protect`."""
    return cell.removeprefix("'")
