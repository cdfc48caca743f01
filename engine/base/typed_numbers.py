"""Numbers as people type them: with a decimal point or a decimal comma, and either minus sign."""

import re

_WORD = r"[^\s,;:|\[\]()]"
_THOUSANDS = re.compile(r"\s*[-+]?[1-9]\d{0,2},\d{3}\s*")


def read_number(text: str) -> float:
    """Raises ValueError, also for "1,000", which may mean one or a thousand."""
    text = text.replace("−", "-")
    return float(text if _THOUSANDS.fullmatch(text) else text.replace(",", "."))


def split_numbers(text: str, count: int | None = None) -> list[str]:
    """The words of a list, with decimal points: "0,9 0,1" is two words, and "1,2,3" is three.

    Commas between digits are decimal where something else separates the words, unless it takes
    those commas as separators to give `count` words.
    """
    apart = re.findall(f"{_WORD}+", text)
    joined = re.findall(rf"{_WORD}+(?:(?<=\d),(?=\d){_WORD}+)*", text)
    decimal = "." not in text and len(joined) > 1 and all(each.count(",") <= 1 for each in joined)
    return [each.replace(",", ".") for each in joined] if decimal and len(apart) != count else apart
