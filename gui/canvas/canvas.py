"""The interactive canvas, which turns the mouse and the keys into the tools' gestures."""

from collections.abc import Callable, Sequence

import numpy as np
from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import (
    QFocusEvent,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
)
from PySide6.QtWidgets import QToolTip

from engine.training.scene import Scene
from gui.canvas.axes import snapped
from gui.canvas.description import describe_place
from gui.canvas.paint_context import SNAP
from gui.canvas.point_editor import PointEditor, describe_points
from gui.canvas.tools.tool import Pointer, Tool
from gui.canvas.view import CanvasView, LayerChoice
from gui.state.app_state import AppState
from gui.state.selection import PointerTarget
from gui.style.painting import is_vector, tooltip
from gui.widgets import accessible
from gui.widgets.gestures import motion_of

Button, Key = Qt.MouseButton, Qt.Key
_ARROWS = {Key.Key_Left: (-1, 0), Key.Key_Right: (1, 0), Key.Key_Up: (0, -1), Key.Key_Down: (0, 1)}
_SPOKEN_KEYS = (*_ARROWS, Key.Key_Return, Key.Key_Enter, Key.Key_Delete, Key.Key_Backspace)
_ARROW_STEP = 12
ZOOM_STEP = 1.2

ToolChoice = Callable[[Scene], Sequence[type[Tool]]]


class Canvas(CanvasView):
    """The first of a scene's tools is taken whenever the one in hand no longer suits."""

    def __init__(
        self,
        app: AppState,
        layers_for: LayerChoice,
        tools_for: ToolChoice,
    ) -> None:
        super().__init__(app, layers_for)
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._tools_for = tools_for
        self._tools: dict[type[Tool], Tool] = {}
        self._pixel: QPointF | None = None  # where the pointer is
        self._by_keyboard = self._taking_tool = False
        self.tool = self._tool_in_hand()
        self.setCursor(self.tool.cursor)
        self._working: Tool | None = None  # the tool whose gesture is under way
        self._panned_from: Pointer | None = None
        app.selection.hand_changed.connect(self._show_tool)
        app.document.scene_changed.connect(self._show_tool)
        app.document.opened.connect(self._end_gesture)
        self._show_tool()

    def zoom(self, factor: float, about: QPointF | None = None) -> None:
        viewport = self.context().viewport
        self.app.document.look_at(viewport.zoomed(factor, about or viewport.rect.center()))

    def edit_point(self, index: int | None = None) -> None:
        """Open the editor on a point, or with None to type a new one."""
        context = self.context()
        at = (
            context.viewport.rect.center()
            if index is None
            else QPointF(*context.placed.pixels[index])
        )
        PointEditor(self.app, index, self).pop_up(self.mapToGlobal(at.toPoint()))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self.draw(painter, event.rect())
            if self._pixel is not None and not is_vector(painter):
                pointer = self._pointer(self._pixel)
                painter.setClipRect(pointer.context.viewport.rect)
                self.tool.paint(painter, pointer)
                if self._by_keyboard:
                    self._paint_crosshair(painter, pointer)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._by_keyboard = False
        pointer = self._pointer(event.position())
        busy = self._working is not None or self._panned_from is not None
        if busy or not pointer.context.viewport.rect.contains(pointer.pixel):
            return
        if event.button() == Button.MiddleButton:
            self._panned_from = pointer
        elif event.button() == Button.RightButton:
            self.tool.remove(pointer)
        elif event.button() == Button.LeftButton:
            self._press(pointer, event.modifiers())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._by_keyboard = False
        if self._panned_from is not None:
            viewport = self._panned_from.context.viewport
            self.app.document.look_at(viewport.panned(event.position() - self._panned_from.pixel))
        else:
            self._move_to(event.position())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Button.MiddleButton:
            self._panned_from = None
        elif event.button() == Button.LeftButton:
            self._release(event.position())

    def leaveEvent(self, event: QEvent) -> None:
        if not self._by_keyboard:
            self._hover(None)

    def focusInEvent(self, event: QFocusEvent) -> None:
        if event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason):
            self._show_crosshair()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        # The release of a button may never arrive now.
        self._end_gesture()
        if self._by_keyboard and event.reason() != Qt.FocusReason.PopupFocusReason:
            self._by_keyboard = False
            self._hover(None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Once Tab has come here, the arrows move a crosshair; with Shift they drag.

        With Ctrl, it goes from point to point, and needs no Tab first.
        """
        key, shift = event.key(), bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        control = event.modifiers() & Qt.KeyboardModifier.ControlModifier
        if control and key in _ARROWS and not self._by_keyboard and self._working is None:
            self._show_crosshair()
        if self._pixel is None:
            event.ignore()
        elif key in (Key.Key_Delete, Key.Key_Backspace) and self._working is None:
            self.tool.remove(self._pointer(self._pixel))
        elif self._by_keyboard and key in _ARROWS and control:
            self._go_to_next_point(*_ARROWS[Key(key)])
        elif self._by_keyboard and key in _ARROWS:
            if shift and self._working is None:
                self._press(self._pointer(self._pixel), Qt.KeyboardModifier.NoModifier)
            step = QPointF(*_ARROWS[Key(key)]) * self.app.theme.px(_ARROW_STEP)
            self._move_to(self._clamped(self._pixel + step))
        elif self._by_keyboard and key in (Key.Key_Return, Key.Key_Enter):
            self._press(self._pointer(self._pixel), event.modifiers())
            self._release(self._pixel)
        else:
            event.ignore()

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if not self._by_keyboard or self._pixel is None:
            return
        if event.key() == Key.Key_Shift:
            self._release(self._pixel)
        elif event.key() in _SPOKEN_KEYS and accessible.listening() and not event.isAutoRepeat():
            at = self._pointer(self._pixel)
            accessible.announce(self, describe_place(at.context, at.pixel, at.position))

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            # Topics' tools have readouts of their own, and an audience cannot use a tooltip.
            quiet = self.app.theme.presenting or not self.tool.in_bar
            text = "" if quiet else describe_points(self.context(), QPointF(event.pos()))
            QToolTip.showText(event.globalPos(), tooltip(text), self)
            return True
        if motion := motion_of(event, self):
            if motion.zoom != 1:
                self.zoom(motion.zoom, motion.about)
            if not motion.pan.isNull():
                self.app.document.look_at(self.context().viewport.panned(motion.pan))
            event.accept()
            return True
        return super().event(event)

    def _show_crosshair(self) -> None:
        self._by_keyboard = True
        self._hover(self.context().viewport.rect.center())

    def _go_to_next_point(self, across: int, down: int) -> None:
        """The next in that direction. Those that are level are taken from the top, or the left."""
        assert self._pixel is not None
        context, way, axis = self.context(), across + down, abs(down)
        left, top, width, height = context.viewport.box
        pixels = context.placed.pixels[context.placed.visible]
        pixels = pixels[((pixels >= (left, top)) & (pixels <= (left + width, top + height))).all(1)]
        first, second = (way * (pixels - self._pixel.toTuple())).T[[axis, 1 - axis]]
        ahead = np.flatnonzero((first > 0) | ((first == 0) & (second > 0)))
        if len(ahead):
            self._move_to(QPointF(*pixels[ahead[np.lexsort((second[ahead], first[ahead]))[0]]]))

    def _clamped(self, pixel: QPointF) -> QPointF:
        rect = self.context().viewport.rect
        x, y = np.clip(pixel.toTuple(), rect.topLeft().toTuple(), rect.bottomRight().toTuple())
        return QPointF(x, y)

    def _pointer(self, pixel: QPointF) -> Pointer:
        context, snaps = self.context(), self.app.document.option(SNAP)
        position = context.viewport.position(self._clamped(pixel))
        return Pointer(context, pixel, snapped(position, context) if snaps else position, snaps)

    def _press(self, pointer: Pointer, modifiers: Qt.KeyboardModifier) -> None:
        shift = modifiers & Qt.KeyboardModifier.ShiftModifier
        if shift and self.tool.edits_points and pointer.point is not None:
            self.edit_point(pointer.point)
            return
        self._working = self.tool
        self.app.document.begin_gesture(on_canvas=True)
        self._working.press(pointer)

    def _move_to(self, pixel: QPointF) -> None:
        if self._working is None:
            self._hover(pixel if self.context().viewport.rect.contains(pixel) else None)
        else:
            self._pixel = pixel
            self._working.drag(self._pointer(pixel))
            self.update_picture()

    def _release(self, pixel: QPointF) -> None:
        if self._working is not None:
            self._working.release(self._pointer(pixel))
            self._end_gesture()

    def _end_gesture(self) -> None:
        if self._working is not None:
            self._working = None
            self.app.document.end_gesture()
        self._panned_from = None

    def _hover(self, pixel: QPointF | None) -> None:
        self._pixel = pixel
        pointer = None if pixel is None else self._pointer(pixel)
        self.tool.hover(pointer)
        self.app.selection.point_at(
            PointerTarget(pointer.point, pointer.features) if pointer else None
        )

    def _tool_in_hand(self) -> Tool:
        kinds = self._tools_for(self.app.document.scene)
        kind = next((each for each in kinds if each.name == self.app.selection.tool), kinds[0])
        if kind not in self._tools:
            self._tools[kind] = kind(self.app, self)
            self._tools[kind].wants_editor.connect(self.edit_point)
        return self._tools[kind]

    def _show_tool(self) -> None:
        earlier, self.tool = self.tool, self._tool_in_hand()
        if self.tool.name != self.app.selection.tool and not self._taking_tool:
            self._taking_tool = True  # another canvas, with other tools, may answer with its own
            self.app.selection.take_tool(self.tool.name)
            self._taking_tool = False
        if self.tool is not earlier:
            self.setCursor(self.tool.cursor)
            self.tool.taken()
            if self.tool.panel:
                self.app.show_panel(self.tool.panel)
        self.update_picture()

    def _paint_crosshair(self, painter: QPainter, pointer: Pointer) -> None:
        theme = self.app.theme
        at = pointer.context.viewport.pixel(*pointer.position)
        painter.setPen(theme.pen(theme.colours.focus, 2))
        for arm in (QPointF(theme.px(12), 0), QPointF(0, theme.px(12))):
            painter.drawLine(at - arm, at + arm)
