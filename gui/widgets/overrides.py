"""Keeps errors from leaving the methods that Qt calls, such as `paintEvent` and `sizeHint`.

PySide 6.12 keeps such an error pending while Qt carries on, and can then crash in two ways. It
frees the next override that it looks up, and on Python 3.11 it reads an exception object that has
not been made yet.
"""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, wraps
from inspect import isfunction
from typing import Any

from PySide6.QtCore import QRectF, QSize
from shiboken6 import Shiboken

_QT_OBJECT: Any = Shiboken.Object  # the base of all Qt's classes


@cache
def guard_overrides() -> None:
    """Send the errors of our overrides to `sys.excepthook`, also in classes not yet imported."""

    def init_subclass(cls: type, /, **keywords: object) -> None:
        super(_QT_OBJECT, cls).__init_subclass__(**keywords)
        _guard(cls)

    _QT_OBJECT.__init_subclass__ = classmethod(init_subclass)
    for cls in set(_descendants(_QT_OBJECT)):
        _guard(cls)


@contextmanager
def raising_override_errors() -> Iterator[None]:
    """Raise the first error of an override at the end, so that no half-drawn figure is saved."""
    errors: list[BaseException] = []
    usual, sys.excepthook = sys.excepthook, lambda kind, error, trace: errors.append(error)
    try:
        yield
    finally:
        sys.excepthook = usual
    if errors:
        raise errors[0]


def _descendants(cls: type[Any]) -> Iterator[type]:
    for child in cls.__subclasses__():
        yield child
        yield from _descendants(child)


def _guard(cls: type) -> None:
    if cls.__module__.startswith("gui."):
        inherited = [vars(base) for base in cls.__mro__ if base.__module__.startswith("PySide6.")]
        for name, method in list(vars(cls).items()):
            if isfunction(method) and name[0] != "_" and any(name in each for each in inherited):
                setattr(cls, name, _reporting(method))


def _reporting(method: Callable[..., object]) -> Callable[..., object]:
    @wraps(method)
    def call(*arguments: object, **keywords: object) -> object:
        try:
            return method(*arguments, **keywords)
        except Exception as error:
            sys.excepthook(type(error), error, error.__traceback__)
            returned = method.__annotations__.get("return")
            return returned() if returned in (bool, int, QSize, QRectF) else None

    return call
