import math
from dataclasses import dataclass

import pytest

from engine.base.errors import InputError
from engine.base.settings import Choice, Number, Settings, Switch, declared, setting


@dataclass(frozen=True)
class Sample(Settings):
    plain: str = ""
    depth: int | None = setting(3, "Depth", Number(1, 9, (), whole=True, none="unlimited"), "")
    rate: float = setting(0.1, "Rate", Number(0, math.inf, ()), "", only_if=("scaled", (True,)))
    share: float = setting(0.2, "Share", Number(0, 1, (), share=True), "")
    impurity: str = setting("gini", "Impurity", Choice({"gini": "Gini", "entropy": "Entropy"}), "")
    scaled: bool = setting(True, "Scaled", Switch(), "")


SETTINGS = declared(Sample)


def test_only_declared_fields_are_listed_in_order():
    assert list(SETTINGS) == ["depth", "rate", "share", "impurity", "scaled"]
    assert (SETTINGS["rate"].default, SETTINGS["rate"].only_if) == (0.1, ("scaled", (True,)))


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *(("depth", value) for value in (0, 10, 2.0, True, "3")),
        *(("rate", value) for value in (None, -1, math.inf, math.nan)),
        *(("impurity", value) for value in ("Gini", [], None)),
        ("scaled", 1),
    ],
)
def test_a_group_refuses_bad_values_by_their_label(name, value):
    with pytest.raises(InputError, match=f"^{name.title()} must be"):
        Sample(**{name: value})


@pytest.mark.parametrize(
    ("name", "text", "value", "written"),
    [
        ("depth", " 4 ", 4, "4"),
        ("depth", "None", None, "unlimited"),
        ("depth", "Unlimited", None, "unlimited"),
        ("rate", "1e−3", 0.001, "0.001"),
        ("share", "35%", 0.35, "35%"),
        ("share", "0.125", 0.125, "12.5%"),
        ("impurity", "ENTROPY", "entropy", "Entropy"),
        ("scaled", "False", False, "off"),
    ],
)
def test_reading_and_writing(name, text, value, written):
    assert SETTINGS[name].read(text) == value
    assert SETTINGS[name].domain.write(value) == written


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("depth", "2.5", "a whole number from 1 to 9, or none (unlimited), not '2.5'"),
        ("rate", "fast", "a number from 0 up, not 'fast'"),
        ("impurity", "x", "one of gini, entropy"),
        ("scaled", "maybe", "true or false"),
    ],
)
def test_bad_text_is_told_what_is_allowed(name, text, message):
    with pytest.raises(InputError) as refusal:
        SETTINGS[name].read(text)
    assert message in str(refusal.value)
