"""Which screen is the lecturer's own, and which the room's."""

import re

from PySide6.QtGui import QGuiApplication, QScreen

_BUILT_IN = re.compile(r"eDP|LVDS|DSI|Built-in|Color LCD")


def identity(screen: QScreen) -> str:
    """The connector with the device on it, as a desk's monitor and a projector may share one."""
    return " ".join((screen.name(), screen.manufacturer(), screen.model(), screen.serialNumber()))


def own_screen() -> QScreen:
    """A laptop's built-in screen, or else the primary one."""
    built_in = (each for each in QGuiApplication.screens() if _BUILT_IN.match(each.name()))
    return next(built_in, QGuiApplication.primaryScreen())


def apart_from(screen: QScreen) -> list[QScreen]:
    """The screens that show no part of this one."""
    return [s for s in QGuiApplication.screens() if not s.geometry().intersects(screen.geometry())]


def is_mirrored(screen: QScreen) -> bool:
    return len(apart_from(screen)) < len(QGuiApplication.screens()) - 1
