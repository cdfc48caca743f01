"""Bringing the layouts up to date without waiting for the event loop."""

from PySide6.QtCore import QCoreApplication, QEvent

_NESTING = 4  # each layout request reaches one more parent layout


def lay_out_now() -> None:
    for _ in range(_NESTING):
        QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
