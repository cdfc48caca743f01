"""Boundary Lab for a notebook: train its models, and read the numbers that its window shows.

    from boundarylab.engine import train

    fit = train("example:iris", model="tree", max_depth=2)
    fit.predict([[5, 1.5]])

The names in `__all__` are the whole public API. Every submodule is internal, and may change in any
release. The engine needs no display and never imports Qt.
"""

from typing import TYPE_CHECKING

__all__ = ["Fit", "InputError", "InputWarning", "examples", "train"]

if TYPE_CHECKING:
    from .api import Fit, InputError, InputWarning, examples, train
else:
    # The window imports this package too, and must not wait for the library.
    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from . import api

        return getattr(api, name)

    def __dir__() -> list[str]:
        return list(__all__)
