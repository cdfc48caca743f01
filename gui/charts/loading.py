"""Imports pyqtgraph in half the time.

PySide builds a Qt class when it is first named. pyqtgraph copies every name of three Qt modules
into modules of its own, and so has them all built. Here those modules look names up when asked.
"""

import sys
from functools import partial
from types import ModuleType

from PySide6 import QtCore, QtGui, QtWidgets

_COPIED = {"QtCore": QtCore, "QtGui": QtGui, "QtWidgets": QtWidgets}


def import_pyqtgraph() -> None:
    if "pyqtgraph" in sys.modules:
        return
    listings = {module: module.__dir__ for module in _COPIED.values()}
    for name, module in _COPIED.items():
        copy = sys.modules[f"pyqtgraph.Qt.{name}"] = ModuleType(f"pyqtgraph.Qt.{name}")
        vars(copy)["__getattr__"] = partial(getattr, module)
        vars(module)["__dir__"] = list  # no names to copy
    try:
        import pyqtgraph  # noqa: F401
    finally:
        for module, listing in listings.items():
            vars(module)["__dir__"] = listing
