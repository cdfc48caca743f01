"""The keywords of `train`, and the values that each takes. The command line's flags are these."""

import inspect
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from difflib import get_close_matches
from itertools import islice
from reprlib import repr as shortly
from typing import Any, TypeVar

import numpy as np

from ..base.errors import InputError
from ..base.settings import Choice, Domain, Number, Numbers, Setting, Switch, declared
from ..base.spelling import option
from ..data.sets import Shares
from ..files.tables.dates import ORDERS
from ..models.families import FAMILIES, KINDS, TASKS
from ..models.family import Family
from ..scoring import DecisionRule
from ..training.scene import Scene
from .columns import numbers_in

F = TypeVar("F", bound=Callable[..., Any])

# Checked values by keyword. A keyword that was left out has no entry.
Given = dict[str, Any]

FINISH = "finish"
MODELS = tuple(dict.fromkeys(kind.name for kind in KINDS))
DECIMAL_MARKS = {".": "point", ",": "comma"}


def _with_flags(family: Family[Any, Any]) -> dict[str, Setting]:
    settings = declared(family.settings)
    return {name: each for name, each in settings.items() if name not in family.without_flag}


SETS, RULE = "sets", "decision rule"
# Every setting that these declare is a keyword and a flag. The titles head the groups in --help.
GROUPS: Mapping[str, Mapping[str, Setting]] = {
    SETS: {**declared(Shares), **declared(Scene)},
    **{family.title: _with_flags(family) for family in FAMILIES},
    RULE: declared(DecisionRule),
}

# Each keyword's declarations, by group. Several groups may share one, each with its own default.
SETTING_KEYWORDS: Mapping[str, Mapping[str, Setting]] = {
    name: {title: group[name] for title, group in GROUPS.items() if name in group}
    for settings in GROUPS.values()
    for name in settings
}
TABLE_KEYWORDS = ("sheet", "separator", "decimal", "header", "encoding", "dates")
KEYWORDS = (
    "x",
    "all_features",
    "target",
    "also_target",
    "task",
    *TABLE_KEYWORDS,
    "model",
    "steps",
    "weights",
    "output_weights",
    *SETTING_KEYWORDS,
)

_WORDS = {"task": TASKS, "model": MODELS, "decimal": DECIMAL_MARKS.values(), "dates": ORDERS}
_DOMAINS: dict[str, list[Domain]] = {
    **{name: [Choice({word: word for word in words})] for name, words in _WORDS.items()},
    "header": [Switch()],
    "all_features": [Switch()],
    **{name: [each.domain for each in own.values()] for name, own in SETTING_KEYWORDS.items()},
}
_METHODS = {"at": "fit.report(at=…)", "json": "fit.report()", "save": "fit.save(path)"}


def with_keywords(function: F) -> F:
    """Spell out its `**settings`, for help and completion. `...` stands for left out."""
    signature = inspect.signature(function)
    *first, _ = signature.parameters.values()
    kind = inspect.Parameter.KEYWORD_ONLY
    keywords = [inspect.Parameter(name, kind, default=...) for name in KEYWORDS]
    vars(function)["__signature__"] = signature.replace(parameters=[*first, *keywords])
    return function


def checked(settings: Mapping[str, object]) -> Given:
    """With plain Python values. None means left out, except for a setting, as in max_depth=None."""
    for name in settings:
        if name in _METHODS:
            raise InputError(f"There is no keyword {name}=. Use {_METHODS[name]}.")
        if name not in KEYWORDS:
            near = get_close_matches(name.lower(), KEYWORDS, 1)
            hint = f"Did you mean {near[0]}=?" if near else f"Use {', '.join(KEYWORDS)}."
            raise InputError(f"There is no keyword {name}=. {hint}")
    return {
        name: _value(name, _plain(value))
        for name, value in settings.items()
        if value is not ... and (value is not None or name in SETTING_KEYWORDS)
    }


def name_given(name: str, given: Given) -> str:
    """An option as it was typed, without its value unless it is a switch: `--no-scale`."""
    return option(name, given[name] if isinstance(given[name], bool) else None)


def _plain(value: object) -> object:
    return value.item() if isinstance(value, np.generic) else value


def _value(name: str, value: Any) -> object:
    if name == "decimal" and isinstance(value, str):
        value = DECIMAL_MARKS.get(value, value)
    if domains := _DOMAINS.get(name):
        if type(value) is int and all(isinstance(d, Number) and not d.whole for d in domains):
            value = float(value) if value.bit_length() < 1024 else np.inf
        if isinstance(domains[0], Numbers):
            several = isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping)
            if several and getattr(value, "ndim", 1) == 1:
                value = [_plain(each) for each in islice(value, domains[0].most + 1)]
            value = domains[0].convert(value)
        wanted = ", or ".join(dict.fromkeys(map(_in_python, domains)))
        _require(any(each.admits(value) for each in domains), name, wanted, value)
        return value
    if name == "steps":
        counts = type(value) is int and value >= 0
        finishes = isinstance(value, str) and value == FINISH
        _require(counts or finishes, name, f'a whole number from 0 up, or "{FINISH}"', value)
        return value
    if name in ("weights", "output_weights"):
        weights = numbers_in(value, option(name)).ravel()
        _require(bool(np.isfinite(weights).all()), name, "finite numbers", value)
        return tuple(weights.tolist())
    if name == "separator":
        _require(isinstance(value, str), name, "a mark or its name", value)
        return value
    if name == "encoding":
        _require(isinstance(value, str), name, 'a name such as "gbk"', value)
        return value
    if name not in ("x", "also_target"):
        return _name_or_position(name, value)
    several = isinstance(value, Iterable) and not isinstance(value, str | bytes)
    columns = [_name_or_position(name, _plain(each)) for each in (value if several else [value])]
    _require(bool(columns), name, "one column or more", value)
    return columns


def _in_python(domain: Domain) -> str:
    if isinstance(domain, Number | Numbers) and domain.none:
        return f"{replace(domain, none=None).describe()}, or None ({domain.none})"
    return "True or False" if isinstance(domain, Switch) else domain.describe()


def _name_or_position(name: str, value: object) -> str:
    _require(type(value) in (str, int), name, "a name, or a position from 1", value)
    return str(value)


def _require(valid: bool, name: str, wanted: str, value: object) -> None:
    if not valid:
        raise InputError(f"{option(name)} must be {wanted}, not {shortly(value)}.")
