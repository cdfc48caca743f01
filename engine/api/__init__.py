"""Training from plain keywords. `engine/__init__.py` publishes it; see docs/library.md.

The steps are `checked`, `open_source`, `overridden` and `trained`. The command line takes the same.
"""

import os
import warnings
from typing import Any

from ..base.errors import InputError
from ..base.spelling import as_keyword, spelled
from ..data.examples import EXAMPLES
from .fit import Fit
from .keywords import checked, with_keywords
from .overrides import overridden
from .samples import array_source
from .source import EXAMPLE, open_source
from .training import trained

__all__ = ["Fit", "InputError", "InputWarning", "examples", "train"]


class InputWarning(UserWarning):
    """Something was guessed, a row was dropped, or a setting has no effect."""


@with_keywords
def train(source: Any, y: Any = None, **settings: Any) -> Fit:
    """Train a model, as `boundary-app report` does.

        train("example:moons", degree=3, steps=50)
        train("exams.csv", x=["hours", "sleep"], target="passed")
        train(features, labels, model="tree", max_depth=None)

    source    The path of a table or of a saved scene (.blab), or "example:NAME". With `y`: the
              features, as (n, d) or (n,) numbers, a data frame or a dict of columns. A column may
              hold text or dates.
    y         The n labels or target values; or (n, M) numbers, for several targets.
    settings  The flags of `report`, with _ for -: `--max-depth 2` is `max_depth=2`, and
              `--no-scale` is `scale=False`. One that is left out keeps a saved scene's value,
              or else takes its default or is guessed. `boundary-app report --help` has them all.

    A fifth of the points is held out unless `validation=0`. Without `steps`, training runs to its
    end. Bad input raises InputError. Guesses and dropped rows give an InputWarning.
    """
    notes: list[str] = []
    try:
        with spelled(as_keyword):
            given = checked(settings)
            if not isinstance(source, str | os.PathLike):
                opened, labels = array_source(source, y, given, notes.append)
            elif y is None:
                opened, labels = open_source(os.fsdecode(source), given, notes.append), None
            else:
                raise InputError("y goes with arrays. Choose a table's target with target=.")
            scene = overridden(opened, given, notes.append)
            return Fit._of(trained(scene, opened, given.get("steps"), notes.append), labels)
    finally:
        for note in notes:
            warnings.warn(note, InputWarning, stacklevel=2)


def examples() -> dict[str, str]:
    """The built-in examples: each one's source, such as "example:iris", and a line about it."""
    return {EXAMPLE + name: example.about for name, example in EXAMPLES.items()}


# Pickles and tracebacks then give the public names, which stay when the modules behind them move.
for _public in (Fit, InputError, InputWarning, examples, train):
    _public.__module__ = __name__.rpartition(".")[0]
