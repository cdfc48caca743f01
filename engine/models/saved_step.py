"""Reading the parts of a saved step, each checked."""

from typing import Any

import numpy as np

from ..base.arrays import Floats
from ..base.errors import InputError


def damaged(name: str, expected: str) -> InputError:
    return InputError(f"The saved step is damaged: its {name} must be {expected}.")


def count(value: Any, name: str, below: int = 2**62) -> int:
    if type(value) is not int or not 0 <= value < below:
        raise damaged(
            name, "a whole number " + ("from 0 up" if below > 2**61 else f"below {below}")
        )
    return value


def optional_count(value: Any, name: str, below: int = 2**62) -> int | None:
    return None if value is None else count(value, name, below)


def items(value: Any, name: str, length: int) -> list[Any]:
    if not isinstance(value, list) or len(value) != length:
        raise damaged(name, f"a list of {length}")
    return value


def table(value: Any, name: str, shape: tuple[int, ...], below: float = np.inf) -> Floats:
    error = damaged(name, " × ".join(map(str, shape)) + " finite numbers")
    try:
        values = np.array(value, dtype=np.float64)
    except (TypeError, ValueError, OverflowError):
        raise error from None
    if values.shape != shape or not (np.abs(values) < below).all():
        raise error
    return values
