"""How a setting is declared. The form, the flag and a file's validation all come from that."""

import math
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field, fields
from functools import cache
from typing import Any, TypeVar, cast

from .errors import InputError
from .sentence import number, percent
from .typed_numbers import read_number, split_numbers

T = TypeVar("T")


@dataclass(frozen=True)
class Number:
    """Numbers from `low` to `high`, and None if `none` gives it a name ("automatic").

    `stops` are the values that a slider offers, in order, None among them where it belongs.
    """

    low: float
    high: float
    stops: tuple[float | None, ...]
    whole: bool = False
    none: str | None = None
    share: bool = False  # written as a percentage

    def admits(self, value: object) -> bool:
        if value is None:
            return self.none is not None
        if isinstance(value, bool) or not isinstance(value, int if self.whole else int | float):
            return False
        assert isinstance(value, int | float)
        return self.low <= value <= self.high and value not in (math.inf, -math.inf)

    def describe(self) -> str:
        kind = "a whole number" if self.whole else "a number"
        span = f"from {self.low:.12g} " + (
            "up" if math.isinf(self.high) else f"to {self.high:.12g}"
        )
        return f"{kind} {span}" + (f", or none ({self.none})" if self.none else "")

    def read(self, text: str) -> object:
        word = text.strip().lower().replace("−", "-")
        if self.none and word in ("none", "auto", self.none.lower()):
            return None
        try:
            if self.whole:
                return int(word)
            return (
                read_number(word[:-1]) / 100
                if self.share and word.endswith("%")
                else read_number(word)
            )
        except ValueError:
            return text

    def convert(self, value: object) -> object:
        """3.0 as 3 if the numbers are whole, and 3 as 3.0 if they are not."""
        if self.whole:
            return int(value) if isinstance(value, float) and value.is_integer() else value
        return float(value) if type(value) is int and abs(value) < 1e300 else value

    def write(self, value: Any) -> str:
        if value is None:
            return self.none or ""
        if self.share:
            return percent(value, 0 if round(value * 100.0, 6).is_integer() else 1)
        return str(value) if self.whole else number(value)


@dataclass(frozen=True)
class Choice:
    """One of a few words; `options` maps each to its label."""

    options: Mapping[str, str]

    def admits(self, value: object) -> bool:
        return isinstance(value, str) and value in self.options

    def describe(self) -> str:
        return "one of " + ", ".join(self.options)

    def read(self, text: str) -> object:
        return text.strip().lower()

    def write(self, value: Any) -> str:
        return self.options[value]


@dataclass(frozen=True)
class Switch:
    """On or off."""

    def admits(self, value: object) -> bool:
        return isinstance(value, bool)

    def describe(self) -> str:
        return "true or false"

    def read(self, text: str) -> object:
        return {"true": True, "false": False}.get(text.strip().lower(), text)

    def write(self, value: Any) -> str:
        return "on" if value else "off"


@dataclass(frozen=True)
class Numbers:
    """A tuple of 1 to `most` numbers that `item` admits, and None if `none` gives it a name.

    `counts` are whole numbers that can be set with + and −, where None is the empty list.
    """

    item: Number
    most: int
    none: str | None = None
    counts: bool = False

    def admits(self, value: object) -> bool:
        if not isinstance(value, tuple):
            return value is None and self.none is not None
        return 1 <= len(value) <= self.most and all(map(self.item.admits, value))

    def describe(self) -> str:
        listed = f"a list of 1 to {self.most} values, each {self.item.describe()}"
        return listed + (f", or none ({self.none})" if self.none else "")

    def read(self, text: str) -> object:
        """From "8, 8", "8 8", "[8, 8]", "9 : 1" or "0,9 0,1"."""
        if self.none and text.strip().lower() in ("", "none", "auto", self.none.lower()):
            return None
        words = split_numbers(text.replace(",", " ") if self.item.whole else text)
        values = tuple(map(self.item.read, words))
        return values if self.admits(values) else text

    def convert(self, value: object) -> object:
        """From a list or a single number, as Python or a lesson gives them."""
        items = value if isinstance(value, list | tuple) else (value,)
        values = tuple(map(self.item.convert, items))
        if self.counts and not values:
            return None
        return values if self.admits(values) else value

    def write(self, value: Any) -> str:
        return (self.none or "") if value is None else ", ".join(map(self.item.write, value))


Domain = Number | Numbers | Choice | Switch


@dataclass(frozen=True)
class Setting:
    name: str
    default: Any
    label: str
    domain: Domain
    help: str
    # The setting has an effect only while the named one has one of these values.
    only_if: tuple[str, tuple[object, ...]] | None = None

    def check(self, value: object) -> None:
        if not self.domain.admits(value):
            raise InputError(f"{self.label} must be {self.domain.describe()}, not {value!r}.")

    def read(self, text: str) -> Any:
        """The value that a user typed."""
        value = self.domain.read(text)
        self.check(value)
        return value


def setting(
    default: T,
    label: str,
    domain: Domain,
    help: str,
    only_if: tuple[str, tuple[object, ...]] | None = None,
) -> T:
    """Declare a field of a `Settings` dataclass. `help` says what it does to the picture."""
    return field(default=default, metadata={"setting": (label, domain, help, only_if)})


@dataclass(frozen=True)
class Settings:
    """A group of settings, which checks its declared fields when it is made."""

    def __post_init__(self) -> None:
        for name, declaration in declared(type(self)).items():
            declaration.check(getattr(self, name))

    def uses(self, name: str) -> bool:
        """Whether a setting has any effect, given the others."""
        condition = declared(type(self))[name].only_if
        return condition is None or getattr(self, condition[0]) in condition[1]


def declared(group: type[Any]) -> Mapping[str, Setting]:
    """The settings that a dataclass declares, by name."""
    return _declared(cast(Hashable, group))


@cache
def _declared(group: Any) -> Mapping[str, Setting]:
    return {
        each.name: Setting(each.name, each.default, *each.metadata["setting"])
        for each in fields(group)
        if "setting" in each.metadata
    }
