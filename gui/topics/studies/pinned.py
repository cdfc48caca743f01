"""The pinned model on the canvas: dashed, beside the present one."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter

from engine.studies.comparison import misfit
from gui.canvas.layers.layer import Layer
from gui.canvas.legend import Entry, line_entry
from gui.canvas.sight import Sight
from gui.look.painting import draw_segments
from gui.topics.studies.model_lines import contour_levels, draw_dashed, lines_of, needs_contours

PINNED_STYLE = Qt.PenStyle.DashLine
_WIDTH = 2.2


class PinnedLayer(Layer):
    shows_model = False  # it stays while the present model is hidden

    def paint(self, painter: QPainter, sight: Sight) -> None:
        pinned, scene, theme = self.lab.document.pinned, sight.scene, sight.theme
        if pinned is None or misfit(pinned.scene, scene):
            return
        model, colour = pinned.frame.model, theme.colours.muted
        levels = [value for value, _ in contour_levels(scene)] if needs_contours(scene) else []

        def paint(painter: QPainter) -> None:
            segments = lines_of(sight, model, pinned.scene.rule, levels)
            draw_dashed(painter, sight, segments, colour, _WIDTH, PINNED_STYLE)

        self.paint_cached(painter, sight, (pinned, sight.fine, *levels), paint)
        if levels and not sight.model_hidden:
            # Not in ink, in which a tree's cuts are drawn.
            painter.setPen(theme.pen(theme.colours.focus, _WIDTH))
            draw_segments(painter, lines_of(sight, sight.moment.frame.model, scene.rule, levels))

    def legend(self) -> list[Entry]:
        pinned, scene, theme = self.lab.document.pinned, self.lab.document.scene, self.lab.theme
        if pinned is None:
            return []
        if reason := misfit(pinned.scene, scene):
            # On the stage the legend also names the classes, and has no room for the reason.
            text = f"pinned model does not fit the {reason}"
            return [Entry("pinned does not fit" if theme.presenting else text, lambda *_: None, 0)]
        entries = [line_entry("pinned", theme, theme.colours.muted, _WIDTH, PINNED_STYLE)]
        if needs_contours(scene):
            levels = ", ".join(text for _, text in contour_levels(scene))
            entries.append(line_entry(f"now, at {levels}", theme, theme.colours.focus, _WIDTH))
        return entries
