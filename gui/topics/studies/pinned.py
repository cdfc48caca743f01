"""The pinned model on the canvas: dashed, beside the present one."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter

from engine.studies.comparison import curve_labels, misfit, on_present_features
from gui.canvas.layers.boundary import BOUNDARY_WIDTH
from gui.canvas.layers.layer import Layer
from gui.canvas.legend import LegendEntry, line_entry
from gui.canvas.paint_context import MODEL_HIDDEN, PaintContext
from gui.style.painting import draw_segments
from gui.topics.studies.model_lines import contour_levels, draw_dashed, lines_of, needs_contours

PINNED_STYLE = Qt.PenStyle.DashLine
_WIDTH = 2.2


class PinnedLayer(Layer):
    shows_model = False  # it stays while the present model is hidden

    def paint(self, painter: QPainter, context: PaintContext) -> None:
        pinned, scene, theme = self.app.document.pinned, context.scene, context.theme
        if pinned is None or misfit(pinned.scene, scene):
            return
        model, colour = on_present_features(pinned, scene), theme.colours.muted
        levels = [value for value, _ in contour_levels(scene)] if needs_contours(scene) else []

        def paint(painter: QPainter) -> None:
            segments = lines_of(context, model, pinned.scene.rule, levels)
            draw_dashed(painter, context, segments, colour, _WIDTH, PINNED_STYLE)

        self.paint_cached(
            painter, context, (pinned, context.fine, scene.data.output, *levels), paint
        )
        if levels and not context.model_hidden:
            # Not in ink, in which a tree's cuts are drawn.
            painter.setPen(theme.pen(theme.colours.focus, _WIDTH))
            draw_segments(
                painter, lines_of(context, context.run_state.frame.model, scene.rule, levels)
            )

    def legend(self) -> list[LegendEntry]:
        pinned, scene, theme = self.app.document.pinned, self.app.document.scene, self.app.theme
        if pinned is None:
            return []
        if reason := misfit(pinned.scene, scene):
            # On the stage the legend also names the classes, and has no room for the reason.
            text = f"pinned model does not fit the {reason}"
            return [
                LegendEntry("pinned does not fit" if theme.presenting else text, lambda *_: None, 0)
            ]
        old, new = curve_labels(pinned.scene, scene)
        entries = [line_entry(old, theme, theme.colours.muted, _WIDTH, PINNED_STYLE)]
        if needs_contours(scene):
            levels = ", ".join(text for _, text in contour_levels(scene))
            entries.append(line_entry(f"{new}, at {levels}", theme, theme.colours.focus, _WIDTH))
        elif not self.app.document.option(MODEL_HIDDEN):
            entries.append(line_entry(new, theme, theme.colours.ink, BOUNDARY_WIDTH))
        return entries
