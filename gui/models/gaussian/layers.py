"""The estimates on the canvas: a bar of priors, the means, and the ellipses or bells."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QTransform

from engine.base.arrays import Floats
from engine.base.sentence import percent
from engine.models.gaussian.model import GaussianModel, Stage
from engine.models.gaussian.shapes import (
    GaussianShape,
    estimated_shapes,
    tallest_peak,
    true_shapes,
)
from engine.studies.floor import true_gaussians
from gui.canvas.layers.boundary import BoundaryLayer, stroke
from gui.canvas.layers.layer import LABELS, TRAIL, Layer
from gui.canvas.legend import LegendEntry, line_entry
from gui.canvas.paint_context import PaintContext
from gui.models.gaussian.common import model_of
from gui.style.markers import draw_marker, shape
from gui.style.painting import (
    CENTRE,
    draw_text,
    line_height,
    polygon_of,
    segments_along,
    text_width,
)
from gui.style.theme import faded

_WIDTH, _TRUE_WIDTH, _TRUE_STYLE = 2.2, 1.6, Qt.PenStyle.DashLine
_BELL_HEIGHT = 0.7  # of the tallest, on the axis from 0 to 1


class ShapesLayer(Layer):
    """An ellipse for each Gaussian, or with one feature its bell, prior × density."""

    z = TRAIL + 20

    def paint(self, painter: QPainter, context: PaintContext) -> None:
        model, theme = model_of(context.run_state), context.theme
        if model is None or model.stage < Stage.COVARIANCES or context.picture.slice.banded:
            return
        known = true_gaussians(context.scene)
        true = true_shapes(known)
        unit = 0.0 if context.picture.plane else tallest_peak(model, true) / _BELL_HEIGHT

        shown = [context.picture.slice.features_along(each)[0] for each in (0, -1)]

        def line(each: GaussianShape) -> Floats:
            positions = each.ellipse(shown) if context.picture.plane else each.bell(unit)
            return context.viewport.pixels(positions)

        def paint_true(painter: QPainter) -> Floats:
            lines = list(map(line, true))
            for each, pixels in zip(true, lines, strict=True):
                colour = theme.colours.classes[each.label]
                painter.setPen(theme.pen(colour, _TRUE_WIDTH, _TRUE_STYLE))
                painter.drawPolyline(polygon_of(pixels))
            return np.vstack(list(map(segments_along, lines)))

        if true:
            self.paint_cached(painter, context, (known, unit), paint_true)
        for each in estimated_shapes(model):
            colour, pixels = theme.colours.classes[each.label], line(each)
            if not (model.complete and context.picture.plane):  # then the field has the colour
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(faded(colour, 0.12))
                painter.drawPolygon(polygon_of(pixels))
            stroke(painter, context, segments_along(pixels), colour, _WIDTH)

    def legend(self) -> list[LegendEntry]:
        scene, theme = self.app.document.scene, self.app.theme
        if self.app.document.picture.slice.banded:
            return [LegendEntry("no Gaussians are drawn along a text axis", lambda *_: None, 0)]
        text = "estimated" if len(scene.data.axes) > 1 else "prior × density"
        text += ", on these two features" if self.app.document.picture.sliced else ""
        entries = [line_entry(text, theme, theme.colours.muted, _WIDTH)]
        if true_gaussians(scene):
            entries.append(line_entry("true", theme, theme.colours.muted, _TRUE_WIDTH, _TRUE_STYLE))
        return entries


class MeansLayer(Layer):
    """Each class's marker, large and outlined. Until Bayes' rule, also a bar of the priors."""

    z = LABELS - 20

    def paint(self, painter: QPainter, context: PaintContext) -> None:
        model, theme = model_of(context.run_state), context.theme
        if model is None or not len(model.estimates.labels):
            return
        drawn = model.stage >= Stage.MEANS and not context.picture.slice.banded
        for label in model.estimates.labels.tolist() if drawn else ():
            mean = context.picture.position_of(model.means[label])
            at = context.viewport.pixel(mean[0], mean[1] if context.picture.plane else 0.12)
            _draw_mean(painter, at, theme.px(9), label, context)
        if Stage.PRIORS <= model.stage < Stage.BAYES_RULE:
            _paint_priors(painter, context, model)


class PosteriorBoundaryLayer(BoundaryLayer):
    """There is no boundary before Bayes' rule."""

    def paint(self, painter: QPainter, context: PaintContext) -> None:
        if context.scene.family.decides(context.run_state.frame):
            super().paint(painter, context)


def _draw_mean(
    painter: QPainter, at: QPointF, radius: float, label: int, context: PaintContext
) -> None:
    theme, colours = context.theme, context.theme.colours
    path = QTransform(radius, 0, 0, radius, at.x(), at.y()).map(shape(label))
    painter.strokePath(path, theme.pen(colours.card, 6))
    painter.fillPath(path, QColor(colours.classes[label]))
    painter.strokePath(path, theme.pen(colours.ink, 2))


def _paint_priors(painter: QPainter, context: PaintContext, model: GaussianModel) -> None:
    """At the top of the picture, or with one feature between the upper points and the bells."""
    theme, colours, picture = context.theme, context.theme.colours, context.viewport.rect
    font, line, pad = theme.font("small", True), line_height(theme, "small"), theme.px(8)
    width = min(picture.width() - 2 * pad, theme.px(150 + 50 * model.classes))
    plate = QRectF(picture.left() + pad, picture.top() + pad, width, line + theme.px(8) + 1.5 * pad)
    if not context.picture.plane:
        plate.moveTop(context.viewport.pixel(0, 0.93).y())
    painter.setPen(theme.pen(colours.line))
    painter.setBrush(QColor(colours.card))
    painter.drawRoundedRect(plate, theme.px(6), theme.px(6))
    inner = plate.adjusted(pad, pad / 2, -pad, -pad)
    left = inner.left() + draw_text(painter, inner, "Priors", font, colours.ink) + pad
    length = inner.right() - left
    for label, prior in enumerate(model.priors.tolist()):
        part, text = prior * length, percent(prior, 0)
        bar = QRectF(left, inner.bottom() - theme.px(8), max(part - 1, 0), theme.px(8))
        painter.fillRect(bar, QColor(colours.classes[label]))
        marker, figure = theme.px(15), text_width(font, text) + 1
        if marker + figure < part:
            start = left + (part - marker - figure) / 2
            at = QPointF(start + theme.px(6), inner.top() + line / 2)
            draw_marker(painter, at, theme.px(4.4), label, theme)
            box = QRectF(start + marker, inner.top(), figure, line)
            draw_text(painter, box, text, font, colours.ink, CENTRE)
        left += part
