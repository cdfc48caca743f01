"""The header of a table that has no column of numbers to tell names from data by."""

from collections import Counter
from collections.abc import Sequence

from ...base.errors import InputError
from ...base.spelling import option
from .cells import MISSING, NumberedRow
from .dates import is_date
from .names import is_target_name
from .numerals import is_number
from .phrases import quoted

_FEW = 10


def has_open_level(counts: Counter[str]) -> bool:
    """Whether a column has few values and a word among them repeats, as in 2, 4, more."""
    repeated = (text for text, count in counts.items() if count > 1 and is_level_word(text))
    return len(counts) <= _FEW and any(repeated)


def is_level_word(text: str) -> bool:
    """A dash for a gap is none, and nor is a spreadsheet's error such as #DIV/0!."""
    return any(map(str.isalnum, text)) and not is_number(text) and not text.startswith("#")


def share_words(rows: Sequence[list[str]]) -> bool:
    """Whether most rows have a word that another has in the same column, as rows of data do."""
    seen = Counter(pair for cells in rows for pair in enumerate(cells) if pair[1] not in MISSING)
    return 2 * sum(any(seen[pair] > 1 for pair in enumerate(cells)) for cells in rows) > len(rows)


def holds_names(row: NumberedRow, below: Sequence[list[str]]) -> bool:
    """Whether a first row is a header: its words do not come again in their columns."""
    line, cells = row
    others = [each for each in below if each != cells] or below
    columns = [Counter(texts) for texts in zip(*others, strict=True)]
    pairs = [pair for pair in zip(cells, columns, strict=False) if pair[0] not in MISSING]
    if any(is_target_name(cell) and not counts[cell] for cell, counts in pairs):
        return True
    again = [cell for cell, counts in pairs if counts[cell] or is_number(cell) or is_date(cell)]
    telling = sum(cell in again or len(counts) < len(others) for cell, counts in pairs)
    if 4 * len(again) <= telling:
        return True
    if 2 * len(again) > telling:
        return False
    raise InputError(
        f"Line {line} has both new words and {quoted(again[0])}, which fits its column, so it "
        "could be a header or data. Say whether the table has a header "
        f"({option('header', True)} or {option('header', False)})."
    )
