"""The text of one column's cells, stored compactly."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence

# A row's line number, and its cells without their padding.
NumberedRow = tuple[int, list[str]]

# Two characters that no cell may hold. The first separates packed cells. The second marks a number
# that a workbook stored as a number, so that the guessed decimal mark is not applied to it.
CELL_SEPARATOR = "\0"
NUMBER_MARK = "\1"

MISSING = frozenset({"", "?", "NA", "na", "N/A", "n/a", "NaN", "nan", "NAN", "#N/A"})

# How many cells are processed between two yields.
BATCH = 2_000
_PACK_BYTES = 100_000


class PackedCells:
    """Cells joined into long UTF-8 strings: a string apiece would take eight times the memory."""

    def __init__(self) -> None:
        self._packs: list[bytes] = []
        self._starts: list[int] = []
        self._count = 0

    def __len__(self) -> int:
        return self._count

    def __getitem__(self, row: int) -> str:
        pack = bisect_right(self._starts, row) - 1
        offset = row - self._starts[pack]
        return (
            self._packs[pack]
            .decode()
            .split(CELL_SEPARATOR, offset + 1)[offset]
            .removeprefix(NUMBER_MARK)
        )

    @property
    def blank(self) -> bool:
        """Whether every cell is empty, so that the packs hold only separators."""
        return sum(map(len, self._packs)) == self._count - len(self._packs)

    def extend(self, texts: Sequence[str]) -> None:
        packed = CELL_SEPARATOR.join(texts).encode()
        fits = self._packs and self._count - self._starts[-1] + len(texts) <= BATCH
        if fits and len(self._packs[-1]) < _PACK_BYTES:
            self._packs[-1] += CELL_SEPARATOR.encode() + packed
        else:
            self._packs.append(packed)
            self._starts.append(self._count)
        self._count += len(texts)

    def packs(self) -> Iterator[tuple[int, str]]:
        """The index of each pack's first cell, and the pack."""
        return zip(self._starts, map(bytes.decode, self._packs), strict=True)
