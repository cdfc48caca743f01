"""The text of one column's cells, stored compactly."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator

# A row's line number, and its cells without their padding.
Row = tuple[int, list[str]]

# Two characters that no cell may hold. The first parts packed cells. The second precedes a number
# that a workbook stored as a number, which no guess about decimal marks may touch.
BETWEEN = "\0"
EXACT = "\1"

MISSING = frozenset({"", "?", "NA", "na", "N/A", "n/a", "NaN", "nan", "NAN", "#N/A"})

# How many cells are dealt with between two yields.
BATCH = 2_000


class Cells:
    """Cells packed into long strings: a string apiece would take eight times the memory."""

    def __init__(self) -> None:
        self._packs: list[str] = []
        self._starts: list[int] = []
        self._count = 0

    def __len__(self) -> int:
        return self._count

    def __getitem__(self, row: int) -> str:
        pack = bisect_right(self._starts, row) - 1
        offset = row - self._starts[pack]
        return self._packs[pack].split(BETWEEN, offset + 1)[offset].removeprefix(EXACT)

    def extend(self, texts: Iterable[str], count: int) -> None:
        packed = BETWEEN.join(texts)
        if self._packs and self._count - self._starts[-1] + count <= BATCH:
            self._packs[-1] += BETWEEN + packed
        else:
            self._packs.append(packed)
            self._starts.append(self._count)
        self._count += count

    def packs(self) -> Iterator[tuple[int, str]]:
        """Each pack, after the index of its first cell."""
        return zip(self._starts, self._packs, strict=True)
