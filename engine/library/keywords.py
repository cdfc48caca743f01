"""The flags of `report` as Python's keywords: their values, and their names in a message."""

import inspect
import re
from collections.abc import Callable, Iterable, Mapping
from difflib import get_close_matches
from reprlib import repr as shortly
from typing import Any, TypeVar

import numpy as np

from ..command_line.flags import FINISH, MARKS, MODELS, SETTING_FLAGS, TRAINING_FLAGS, Given
from ..errors import InputError
from ..kinds import TASKS
from ..scene import SETTINGS
from ..settings import Choice, Domain, Number, Switch
from .columns import numbers_in

F = TypeVar("F", bound=Callable[..., Any])

_WORDS = {"task": TASKS, "model": MODELS, "decimal": MARKS.values()}
_DOMAINS: dict[str, Domain] = {
    **{name: Choice({word: word for word in words}) for name, words in _WORDS.items()},
    "header": Switch(),
    **{name: SETTINGS[name].domain for name in SETTING_FLAGS},
}
_ELSEWHERE = {"at": "fit.report(at=…)", "json": "fit.report()", "save": "fit.save(path)"}
# What stands in quotation marks is the user's own text.
_FLAG = re.compile(r"“[^”]*”|(?<![\w-])--(no-)?([a-z][a-z\d-]*)(?: ([\w-]+))?")


def signed(function: F) -> F:
    """Spell out its `**settings`, for help and completion. `...` stands for left out."""
    signature = inspect.signature(function)
    *first, _ = signature.parameters.values()
    kind = inspect.Parameter.KEYWORD_ONLY
    keywords = [inspect.Parameter(name, kind, default=...) for name in TRAINING_FLAGS]
    vars(function)["__signature__"] = signature.replace(parameters=[*first, *keywords])
    return function


def checked(settings: Mapping[str, object]) -> Given:
    """The keywords, as the command line's parser would have read the same flags."""
    for name in settings:
        if name in _ELSEWHERE:
            raise InputError(f"There is no keyword {name}=. Use {_ELSEWHERE[name]}.")
        if name not in TRAINING_FLAGS:
            near = get_close_matches(name.lower(), TRAINING_FLAGS, 1)
            hint = f"Did you mean {near[0]}=?" if near else f"Use {', '.join(TRAINING_FLAGS)}."
            raise InputError(f"There is no keyword {name}=. {hint}")
    return {
        name: _value(name, _plain(value))
        for name, value in settings.items()
        if value is not ... and (value is not None or name in SETTING_FLAGS)
    }


def in_keywords(message: str) -> str:
    """A message for the command line, with its flags spelled as keywords."""

    def keyword(found: re.Match[str]) -> str:
        name, word = (found[2] or "").replace("-", "_"), found[3]
        if name not in TRAINING_FLAGS:
            return found[0]
        domain = _DOMAINS.get(name)
        if isinstance(domain, Choice) and word in domain.options:
            return f'{name}="{word}"'
        if word == "N":
            return f"{name}=N"
        value = not found[1] if isinstance(domain, Switch) else ""
        return f"{name}={value}" + (f" {word}" if word else "")

    return _FLAG.sub(keyword, message)


def _plain(value: object) -> object:
    return value.item() if isinstance(value, np.generic) else value


def _value(name: str, value: Any) -> object:
    if name == "decimal" and isinstance(value, str):
        value = MARKS.get(value, value)
    if domain := _DOMAINS.get(name):
        if isinstance(domain, Number) and not domain.whole and type(value) is int:
            value = float(value) if value.bit_length() < 1024 else np.inf
        wanted = domain.describe().replace("or none", "or None")
        _require(domain.admits(value), name, wanted.replace("true or f", "True or F"), value)
        return value
    if name == "steps":
        counts = type(value) is int and value >= 0
        finishes = isinstance(value, str) and value == FINISH
        _require(counts or finishes, name, f'a whole number from 0 up, or "{FINISH}"', value)
        return value
    if name == "weights":
        weights = numbers_in(value, "weights=").ravel()
        _require(bool(np.isfinite(weights).all()), name, "finite numbers", value)
        return tuple(weights.tolist())
    if name == "separator":
        _require(isinstance(value, str), name, "a mark or its name", value)
        return value
    if name != "x":
        return _name_or_position(name, value)
    several = isinstance(value, Iterable) and not isinstance(value, str | bytes)
    columns = [_name_or_position(name, _plain(each)) for each in (value if several else [value])]
    _require(bool(columns), name, "one column or more", value)
    return columns


def _name_or_position(name: str, value: object) -> str:
    _require(type(value) in (str, int), name, "a name, or a position from 1", value)
    return str(value)


def _require(sound: bool, name: str, wanted: str, value: object) -> None:
    if not sound:
        raise InputError(f"{name}= must be {wanted}, not {shortly(value)}.")
