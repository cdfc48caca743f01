"""The lift's picture, which turns with the mouse and the arrow keys."""

from functools import partial

from PySide6.QtCore import QEasingCurve, QEvent, QPointF, QRectF, Qt, QVariantAnimation
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from engine.base.settings import Number, Setting
from engine.training.snapshot import Bounds
from gui.state.app_state import AppState
from gui.state.picture import Picture
from gui.style.painting import line_height
from gui.topics.margins.lift_painter import LiftPainter
from gui.topics.margins.lift_shapes import LiftShapes
from gui.topics.margins.points import LinkedPoints
from gui.topics.margins.projection import Projection
from gui.widgets.accessible import Role, expose
from gui.widgets.arrows import ARROWS
from gui.widgets.keys import claims_key

TURN = Setting("lift.turn", 30.0, "Turn", Number(-360, 360, ()), "Degrees about the upright.")
TILT = Setting("lift.tilt", 20.0, "Tilt", Number(0, 90, ()), "Degrees: 90 looks straight down.")
RISE = Setting(
    "lift.rise", 1.0, "Rise", Number(0, 1, ()), "Lower the points to the floor, or raise them."
)
_DEGREES_PER_PIXEL, _DEGREES_PER_KEY = 0.5, 5
_RISING_MS = 900


class LiftPicture(QWidget):
    def __init__(self, app: AppState) -> None:
        super().__init__()
        self._app = app
        self.shapes: LiftShapes | None = None
        self._sides, self._label, self._surface = (1.0, 1.0), 1, True
        self._points: LinkedPoints | None = None
        self._drag: tuple[QPointF, QPointF] | None = None  # from where, to where
        self.rising = QVariantAnimation(self, startValue=0.0, endValue=1.0, duration=_RISING_MS)
        self.rising.setEasingCurve(QEasingCurve.Type.InOutCubic)
        self.rising.valueChanged.connect(self._repaint)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumHeight(app.theme.px(50))
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.OpenHandCursor)
        self.setAccessibleName("The lift: the arrows turn it")
        app.selection.pointed_changed.connect(self._repaint)
        expose(self, Role.Chart)

    def show_shapes(self, shapes: LiftShapes, bounds: Bounds, label: int, surface: bool) -> None:
        self.shapes, self._label, self._surface = shapes, label, surface
        width, depth = bounds[1] - bounds[0], bounds[3] - bounds[2]
        equal = Picture(shapes.run_state.scene.data).equal_scales and 0.3 < width / depth < 3
        self._sides = (min(width / depth, 1), min(depth / width, 1)) if equal else (1, 1)
        self.update()

    @property
    def angles(self) -> tuple[float, float]:
        """The turn and the tilt, with what a drag has added so far."""
        moved = self._drag[1] - self._drag[0] if self._drag else QPointF()
        return self._turned(*(moved * _DEGREES_PER_PIXEL / self._app.theme.scale).toTuple())

    def paintEvent(self, event: QPaintEvent) -> None:
        if (shapes := self.shapes) is None:
            return
        theme, room, rise = self._app.theme, QRectF(self.rect()), self._app.document.option(RISE)
        if self.rising.state() == self.rising.State.Running:
            rise *= self.rising.currentValue()
        line = line_height(theme, "small")
        inner = room.adjusted(theme.px(34), line / 2, -theme.px(6), -line - theme.px(4))
        projection = Projection(self._sides, *self.angles, inner)
        radius = min(max(min(room.width(), room.height()) / 95, 3), theme.px(4.5))
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            lift = LiftPainter(painter, theme, shapes, projection, rise, self._label)
            placed = shapes.which, lift.pixels(shapes.points), radius, self.devicePixelRatioF()
            self._points = LinkedPoints(self._app, shapes.run_state, *placed)
            lift.paint_axes(shapes.run_state.scene.data.axis_names, room)
            lift.paint(partial(self._points.paint, painter), self._surface)
            if self.hasFocus():
                painter.setPen(theme.pen(theme.colours.focus, 2))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawRect(room.adjusted(1, 1, -1, -1))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._drag = event.position(), event.position()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._drag:
            self._drag = self._drag[0], event.position()
            self.update()
        elif self._points is not None:
            self._points.point_at(event.position())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        angles, self._drag = self.angles, None
        self._keep(*angles)

    def event(self, event: QEvent) -> bool:
        """The arrows are the player's shortcuts too."""
        return claims_key(event, tuple(ARROWS)) or super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (move := ARROWS.get(Qt.Key(event.key()))) is None:
            super().keyPressEvent(event)
        else:
            self._keep(*self._turned(move[1] * _DEGREES_PER_KEY, move[0] * _DEGREES_PER_KEY))

    def leaveEvent(self, event: QEvent) -> None:
        self._app.selection.point_at(None)

    def _turned(self, across: float, down: float) -> tuple[float, float]:
        turn, tilt = (self._app.document.option(each) for each in (TURN, TILT))
        return (turn + across) % 360, min(max(tilt + down, 0.0), 90.0)

    def _keep(self, turn: float, tilt: float) -> None:
        self._app.document.set_option(TURN.name, round(turn, 1))
        self._app.document.set_option(TILT.name, round(tilt, 1))
        self.update()

    def _repaint(self) -> None:
        self.update()
