"""What the rows of data look like, among the first rows of a file."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from ...base.errors import InputError
from ...base.spelling import option
from .cells import MISSING, NumberedRow
from .delimited import COMMENTS
from .numerals import is_number
from .phrases import quoted
from .word_tables import has_open_level, share_words

_SHEET_ERROR = re.compile(r"#[A-Z/0]+[!?]|#N/A")


@dataclass(frozen=True)
class RowPattern:
    """What a row of data looks like.

    width    its usual number of cells
    filled   how many of them usually hold something
    numeric  the columns that mostly hold numbers
    labels   how often each word was seen in each of the other columns
    """

    width: int
    filled: int
    numeric: tuple[int, ...]
    labels: Counter[tuple[int, str]]

    @classmethod
    def of(cls, head: Sequence[NumberedRow]) -> "RowPattern":
        counted = [(cells, [is_number(cell) for cell in cells]) for _, cells in head]
        with_numbers = [pair for pair in counted if any(pair[1]) and len(pair[0]) > 1]
        data = [pair for pair in with_numbers if not is_comment(pair[0])] or with_numbers
        # A cell that is alone in its row may be stray, and must not make its column numeric.
        data = [pair for pair in data if count_filled(pair[0]) > 1] or data
        words = [
            (cells, flags)
            for cells, flags in counted
            if count_filled(cells) > 1 and not any(flags) and not is_comment(cells)
        ]
        if not data or (len(words) > len(data) + 3 and share_words([cells for cells, _ in words])):
            data = [*data, *words] if len(words) > 1 else []
        if not data:
            raise InputError(_why_no_table(head))
        width = most_common([len(cells) for cells, _ in data])
        data = [pair for pair in data if len(pair[0]) == width]
        numeric = []
        for column in range(width):
            numbers = sum(flags[column] for _, flags in data)
            texts = Counter(cells[column] for cells, _ in data if cells[column] not in MISSING)
            if numbers and 2 * numbers >= texts.total() and not has_open_level(texts):
                numeric.append(column)
        others = set(range(width)).difference(numeric)
        labels = Counter((i, row[i]) for row, _ in data for i in others if row[i] not in MISSING)
        return cls(
            width, most_common([count_filled(cells) for cells, _ in data]), tuple(numeric), labels
        )

    def count_numbers_and_words(self, cells: list[str]) -> tuple[int, int]:
        """How many numbers, and how many words, a row has where numbers belong."""
        texts = [cells[i] for i in self.numeric if i < len(cells) and cells[i] not in MISSING]
        numbers = sum(map(is_number, texts))
        return numbers, len(texts) - numbers

    def has_label(self, cells: list[str], times: int = 1) -> bool:
        return any(self.labels[pair] >= times for pair in enumerate(cells))

    def is_comment_row(self, cells: list[str]) -> bool:
        """Whether it is a comment, rather than a row whose first word starts like one."""
        if not is_comment(cells):
            return False
        fits = (
            len(cells) == self.width
            and self.count_numbers_and_words(cells)[0]
            and 0 not in self.numeric
        )
        return not fits or cells[0].startswith(("# ", "% ", "//"))

    def is_data(self, cells: list[str]) -> bool:
        if self.is_comment_row(cells):
            return False
        numbers, words = self.count_numbers_and_words(cells)
        if len(cells) >= self.width and self.has_label(cells, 2 if numbers else 1):
            return count_filled(cells) > 1
        return numbers > words and 4 * count_filled(cells) >= 3 * self.filled


def is_comment(cells: list[str]) -> bool:
    return cells[0].startswith(COMMENTS) and not _SHEET_ERROR.fullmatch(cells[0])


def count_filled(cells: list[str]) -> int:
    return len(cells) - cells.count("")


def most_common(counts: list[int]) -> int:
    """The commonest count, and of several the one that comes last."""
    return Counter(reversed(counts)).most_common(1)[0][0]


def _why_no_table(head: Sequence[NumberedRow]) -> str:
    if all(len(cells) == 1 for _, cells in head):
        return (
            f"Found only one column, as in {quoted(head[-1][1][0])} on line {head[-1][0]}. A table "
            "needs a feature and a target. If it has them, choose the separator "
            f"({option('separator')})."
        )
    if len(head) == 1:
        return "The table is empty: it has a header but no rows."
    return (
        f"Found no rows of several cells, only such as {quoted(' '.join(head[-1][1]))} on line "
        f"{head[-1][0]}. If this is a table, choose the separator ({option('separator')})."
    )
