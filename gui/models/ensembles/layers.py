"""One member on the canvas: the newest as it joins, the one pointed at, or the one that is open."""

from dataclasses import replace

from PySide6.QtCore import QObject, Qt, QVariantAnimation
from PySide6.QtGui import QColor, QPainter

from engine.models.ensembles.adaboost import AdaBoost
from engine.models.ensembles.ensemble import Ensemble
from gui.canvas.layers.layer import LABELS, POINTS, Layer
from gui.canvas.marks import draw_corner_tag
from gui.canvas.paint_context import PaintContext
from gui.models.ensembles.common import (
    PointedMember,
    alone,
    chosen,
    model_of,
    name_of,
    slow_enough,
)
from gui.models.ensembles.opened import OpenedMember
from gui.models.ensembles.regions import MemberRegions
from gui.models.tree.layer import NodeLayer
from gui.state.app_state import AppState
from gui.style.painting import draw_segments
from gui.style.theme import faded

_FLASH_MS = 800


class MemberLayer(Layer):
    z = POINTS - 10
    on_wall = False

    def __init__(self, app: AppState, parent: QObject) -> None:
        super().__init__(app, parent)
        self._seen = app.document.run_state
        self.flash = QVariantAnimation(self, startValue=0.9, endValue=0.0, duration=_FLASH_MS)
        self.flash.setKeyValueAt(0.3, 0.9)
        self.flash.valueChanged.connect(self.changed)
        self._opened = OpenedMember.of(app)
        self._opened.changed.connect(self.changed)
        PointedMember.of(app).changed.connect(self.changed)
        app.document.changed.connect(self._notice_step)

    def settle(self) -> None:
        self.flash.stop()

    retire = settle

    def paint(self, painter: QPainter, context: PaintContext) -> None:
        model, theme = model_of(context.run_state), context.theme
        if context.run_state.provisional or (newest := model.count - 1) < 0:
            return
        if (index := alone(self.app, model)) is not None:
            self._paint_member(painter, context, index, opaque=True)
        elif self.flash.state() == QVariantAnimation.State.Running:
            painter.setOpacity(self.flash.currentValue())
            self._paint_member(painter, context, newest, opaque=False)
        elif self._opened.watched or (
            isinstance(model, AdaBoost) and not context.run_state.finished
        ):
            index = chosen(self.app, model) if self._opened.watched else newest
            regions = MemberRegions(context.run_state, index or 0, context.viewport, theme)
            painter.setPen(theme.pen(theme.colours.focus, 1.4, Qt.PenStyle.DashLine))
            draw_segments(painter, regions.cuts())

    def _paint_member(
        self, painter: QPainter, context: PaintContext, index: int, opaque: bool
    ) -> None:
        theme, viewport = context.theme, context.viewport

        def paint(painter: QPainter) -> None:
            regions = MemberRegions(context.run_state, index, viewport, theme)
            if opaque:
                painter.fillRect(viewport.rect, QColor(theme.colours.card))
            regions.paint(painter)
            if not regions.is_curve:
                painter.setPen(theme.pen(faded(theme.colours.ink, 0.55), 1.2))
                draw_segments(painter, regions.cuts())

        self.paint_cached(painter, context, (context.run_state.run, index, opaque), paint)

    def _notice_step(self) -> None:
        seen, now = self._seen, self.app.document.run_state
        self._seen = now
        if now.frame is seen.frame:
            return
        self.flash.stop()
        stepped = now.run is seen.run and now.frame.step == seen.frame.step + 1
        if stepped and isinstance(now.frame.model, Ensemble) and slow_enough(self.app):
            player = self.app.player
            self.flash.setDuration(round(_FLASH_MS / max(player.pace if player.playing else 1, 1)))
            self.flash.start()


class MemberNodeLayer(Layer):
    """Names the member that is shown alone, and marks what Tree and Splits point at."""

    z = LABELS + 20
    on_wall = False

    def __init__(self, app: AppState, parent: QObject) -> None:
        super().__init__(app, parent)
        self._opened = OpenedMember.of(app)
        self._nodes = NodeLayer(self._opened.state, self)
        self._nodes.changed.connect(self.changed)

    def paint(self, painter: QPainter, context: PaintContext) -> None:
        run_state = context.run_state
        if run_state.provisional:
            return
        if self._opened.watched and self._opened.shows(run_state):
            member = self._opened.state.document.run_state
            self._nodes.paint(painter, replace(context, run_state=member))
        if (index := alone(self.app, model_of(run_state))) is not None:
            draw_corner_tag(painter, context, f"{name_of(run_state, index)} alone")
