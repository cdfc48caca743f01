"""What a mouse wheel or a trackpad asks of a view that zooms and pans."""

from typing import NamedTuple

from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QInputDevice, QNativeGestureEvent, QWheelEvent
from PySide6.QtWidgets import QWidget

_NOTCH = 120  # of `angleDelta`
_PIXELS_PER_NOTCH = 60
_ZOOM_PER_NOTCH = 1.2
_SMALLEST_PINCH = 0.1


class Motion(NamedTuple):
    """`about` and `pan` are in the view's pixels."""

    about: QPointF
    zoom: float
    pan: QPointF


def motion_of(event: QEvent, view: QWidget) -> Motion | None:
    """A wheel or a pinch zooms. Two fingers pan, or with Ctrl zoom. Other events give None."""
    if isinstance(event, QWheelEvent):
        return _scrolled(event)
    if not isinstance(event, QNativeGestureEvent):
        return None
    about = view.mapFromGlobal(event.globalPosition())  # its own position is the window's
    if event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
        return Motion(about, max(1 + event.value(), _SMALLEST_PINCH), QPointF())
    if event.gestureType() == Qt.NativeGestureType.PanNativeGesture:
        return Motion(about, 1.0, event.delta())
    return None


def _scrolled(event: QWheelEvent) -> Motion:
    if not _by_fingers(event):
        across, up = (QPointF(event.angleDelta()) / _NOTCH).toTuple()
        return Motion(event.position(), _ZOOM_PER_NOTCH**up, QPointF(across * _PIXELS_PER_NOTCH, 0))
    if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
        notches = event.pixelDelta().y() / _PIXELS_PER_NOTCH
        return Motion(event.position(), _ZOOM_PER_NOTCH**notches, QPointF())
    return Motion(event.position(), 1.0, QPointF(event.pixelDelta()))


def _by_fingers(event: QWheelEvent) -> bool:
    """Only fingers scroll in phases. X11 has no phases, but names the device.

    Neither pixels nor the device decide alone: macOS gives a wheel pixels too, and Wayland may
    call any pointer a touchpad.
    """
    on_a_touchpad = event.deviceType() == QInputDevice.DeviceType.TouchPad
    phased = event.phase() != Qt.ScrollPhase.NoScrollPhase
    return phased or (on_a_touchpad and not event.pixelDelta().isNull())
