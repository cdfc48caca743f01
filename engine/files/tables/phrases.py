"""Formatting a file's text for a message: quoted, shortened and on one line."""

from collections.abc import Sequence

from .cells import NUMBER_MARK


def quoted(text: str, longest: int = 40) -> str:
    words = " ".join(text[: 4 * longest].replace(NUMBER_MARK, "").split())
    shown = "".join(letter if letter.isprintable() else "�" for letter in words)
    return f"“{shown if len(shown) <= longest else shown[: longest - 1] + '…'}”"


def listed(parts: Sequence[str], most: int = 5) -> str:
    """a, b and c; or a, b and 7 more."""
    shown = [*parts[:most], f"{len(parts) - most:,} more"] if len(parts) > most else list(parts)
    return " and ".join(filter(None, (", ".join(shown[:-1]), *shown[-1:])))
