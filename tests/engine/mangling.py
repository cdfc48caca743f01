"""Random damage to text, to bytes and to JSON or TOML documents."""

import math
import re
from copy import deepcopy

NUMBERS = (-1, 0, 1, 2, 3, 7, 99, 0.5, -0.5, 1e-308, 1e30, 1e308, -1e308, 10**9, 2**63, 10**30)
_LONG = 200_000  # characters, at which a parser that takes quadratic time is too slow
_VALUES = (*NUMBERS, None, True, False, "", "x", "tree", "1/0", [], [[]], [0], [[9]], {})
_PIECES = (
    *",;:\t\n\r\"'#%{}[]()<>|$*^_\\/@=+-.e 019\0é²٣−",
    *("", "", "NA", "nan", "inf", "1e999", "1e308", "1e-320", "9" * 30, "<<", ">>", "**", "\n\n"),
    *("0000-00-00", "31/12/9999", "24:60", "+23:59", "999999999:1", "\ufeff", "\u2028", "😀"),
)


def mangled_text(random, text):
    """Up to three edits: a piece or a word is put in, or a stretch is repeated."""
    for _ in range(random.randint(1, 3)):
        start = random.randint(0, len(text))
        end = start + random.choice((0, 1, 1, 2, 5, 30))
        piece = random.choice((*[random.choice(_PIECES)] * 3, text[start:end], _word(random, text)))
        times = random.choice((1,) * 12 + (2, 3, 40, 5000, _LONG // (len(piece) or 1)))
        text = text[:start] + piece * times + text[end:]
    return text


def mangled_bytes(random, data):
    for _ in range(random.randint(1, 3)):
        start = random.randint(0, len(data))
        piece = random.choice((b"", b"\0" * 4, b"\xff\xff\xff\x7f", random.randbytes(1)))
        data = data[:start] + piece + data[start + (len(piece) or random.choice((1, 8, 9999))) :]
    return data


def mangled_document(random, document, others=()):
    """One or two values are changed or dropped, or a field of one of the `others` is added."""
    document = deepcopy(document)
    for _ in range(random.choice((1, 1, 2))):
        owner, key = _place(random, document)
        value, donor = owner[key], _place(random, random.choice([document, *others]))
        if random.random() < 0.1 and len(owner) > 1:
            del owner[key]
        elif isinstance(owner, dict) and isinstance(donor[0], dict) and random.random() < 0.3:
            owner[donor[1]] = deepcopy(donor[0][donor[1]])
        else:
            owner[key] = deepcopy(_changed(random, value))
    return document


def _word(random, text):
    return random.choice(re.findall(r"\w+", text[:2000]) or [""])


def _place(random, owner):
    """A list or a table, and one of its keys. Most are those of single values."""
    key = random.choice(list(owner) if isinstance(owner, dict) else range(len(owner)))
    deeper = isinstance(owner[key], dict | list) and owner[key] and random.random() < 0.85
    return _place(random, owner[key]) if deeper else (owner, key)


def _changed(random, value):
    """Mostly of the same type, so that it gets past the check of types."""
    if random.random() < 0.2:
        return random.choice(_VALUES)
    match value:
        case bool():
            return not value
        case int() | float():
            return random.choice((*NUMBERS, value + 1, value - 1, -value, math.inf))
        case str():
            return mangled_text(random, value)
        case list():
            return random.choice((value[1:], value[:1], value[::-1], value * 2, value[:1] * 300))
    return random.choice(_VALUES)
