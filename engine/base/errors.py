"""The errors that the user can correct."""

from collections.abc import Iterable
from difflib import get_close_matches

OUT_OF_MEMORY = "There is not enough memory for this. Try fewer rows or a lower degree."


class InputError(ValueError):
    """Bad input. The message names the cause in plain words and is shown as it is."""


class NewerFileError(InputError):
    """A file that uses something that this version does not know. It is not damaged."""


def unknown(kind: str, name: object, known: Iterable[str]) -> InputError:
    names = list(known)
    close = get_close_matches(str(name), names, n=1)
    listed = f" There are: {', '.join(names)}." if 0 < len(names) <= 24 else ""
    advice = f" Did you mean “{close[0]}”?" if close else listed
    return InputError(f"There is no {kind} “{name}”.{advice}")
