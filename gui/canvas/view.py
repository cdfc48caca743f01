"""The canvas without interaction: it lays out the axes and the legend, and paints the layers."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QRect, QRectF, Qt, QTimer
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from gui.canvas.axes import lay_out, paint_axes, paint_grid
from gui.canvas.description import describe_picture
from gui.canvas.grids import GridCache
from gui.canvas.layer_cache import LayerCache
from gui.canvas.layers.layer import FIELD, Layer
from gui.canvas.legend import Legend, LegendEntry
from gui.canvas.paint_context import MODEL_HIDDEN, SNAP, PaintContext, PointLayout
from gui.charts.viewport import Viewport
from gui.state.app_state import AppState
from gui.state.document import Document
from gui.style.markers import draw_marker
from gui.widgets.accessible import Role, expose
from gui.widgets.memo import Memo

LayerChoice = Callable[[Document], Sequence[type[Layer]]]

_STILLNESS_MS = 150  # after this long without a change, the picture is refined


class CanvasView(QWidget):
    """`names_classes` adds the classes to the legend, for where no list of them is in sight."""

    framed = True  # with axes and a legend

    def __init__(self, app: AppState, layers_for: LayerChoice, names_classes: bool = False) -> None:
        super().__init__()
        self.app, self._layers_for = app, layers_for
        self.names_classes = names_classes
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self._made: dict[type[Layer], Layer] = {}
        self._shown: list[Layer] = []
        self._frame: Memo[tuple[Legend, Viewport]] = Memo()
        self._placed: Memo[PointLayout] = Memo()
        self._context: Memo[PaintContext] = Memo()
        self._grids, self._refinements = GridCache(self), 0
        self._grids.refined.connect(self._show_finer_grids)
        self._still_timer = QTimer(self, interval=_STILLNESS_MS, singleShot=True)
        self._still_timer.timeout.connect(self.update_picture)
        self._revision, self._area = 0, (app.document.bounds, app.document.picture.slice)
        self._surround: tuple[object, ...] = ()
        app.document.scene_changed.connect(self._choose_layers)
        app.document.view_changed.connect(self._choose_layers)
        app.document.changed.connect(self._note_motion)
        app.selection.pointed_changed.connect(self.update_picture)
        self._choose_layers()
        expose(self, Role.Canvas)
        self.setAccessibleName("Canvas")

    def in_words(self) -> str:
        legend = [entry.text for entry in self._layer_entries()]
        return describe_picture(self.context(), legend)

    def settle(self) -> None:
        """Finish animations and background work, and show the finest picture."""
        self.app.player.settle()
        for layer in self._shown:
            layer.settle()
        self._still_timer.stop()
        self._grids.cancel()
        self._grids.exact = True
        self._refinements += self._grids.in_use
        self.update()

    def retire(self) -> None:
        """Stop all background work, before the canvas is deleted."""
        self._grids.cancel()
        for layer in self._shown:
            layer.retire()

    def context(self, ratio: float | None = None) -> PaintContext:
        """What is shown now."""
        document, theme = self.app.document, self.app.theme
        run_state, viewport = document.run_state, self._laid_out()[1]
        scene = run_state.scene
        placed = self._placed.get(
            (scene.data, scene.seal, viewport, theme),
            lambda: PointLayout.of(scene, viewport, theme, small=not self.framed),
        )
        fine = not (self._still_timer.isActive() or run_state.provisional)
        hidden = bool(document.option(MODEL_HIDDEN))
        ratio = ratio or self.devicePixelRatioF()
        parts = (
            run_state,
            viewport,
            theme,
            placed,
            fine,
            hidden,
            ratio,
            self._grids,
            self._refinements,
        )
        return self._context.get(parts, lambda: PaintContext(*parts))

    def draw(self, painter: QPainter, damaged: QRect | None = None) -> None:
        """Paint the picture, on the screen or into a figure: all of it, or at least a part."""
        device = painter.device()
        context = self.context(max(device.devicePixelRatioF(), painter.deviceTransform().m11()))
        colours = context.theme.colours
        layers = [each for each in self._shown if not (each.shows_model and context.model_hidden)]
        with_axes = damaged is None or not context.viewport.rect.toRect().contains(damaged)
        if with_axes or not any(each.opaque for each in layers):
            painter.fillRect(self.rect(), QColor(colours.card))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if with_axes and self.framed:
            self._laid_out()[0].paint(painter)
            paint_axes(painter, context)
        if with_axes:
            painter.setPen(QColor(colours.line))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRect(context.viewport.rect.adjusted(-0.5, -0.5, 0.5, 0.5))
        self._paint_layers(painter, context, [each for each in layers if each.z <= FIELD])
        if self.app.document.option(SNAP):
            paint_grid(painter, context)
        self._paint_layers(painter, context, [each for each in layers if each.z > FIELD])

    def legend_entries(self) -> list[LegendEntry]:
        entries = self._class_entries() if self.names_classes else []
        return entries + self._layer_entries()

    def _layer_entries(self) -> list[LegendEntry]:
        hidden = self.app.document.option(MODEL_HIDDEN)
        layers = (each for each in reversed(self._shown) if not (each.shows_model and hidden))
        return [entry for layer in layers for entry in layer.legend()]

    def update_picture(self) -> None:
        """Repaint what is within the axes."""
        legend, viewport = self._laid_out()
        self.update(self.rect() if legend.live else viewport.rect.toRect())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self.draw(painter, event.rect())

    def _paint_layers(self, painter: QPainter, context: PaintContext, layers: list[Layer]) -> None:
        for layer in layers:
            painter.save()
            painter.setClipRect(context.viewport.rect.toRect(), Qt.ClipOperation.IntersectClip)
            try:
                layer.paint(painter, context)
            finally:
                painter.restore()

    def _laid_out(self) -> tuple[Legend, Viewport]:
        document, theme = self.app.document, self.app.theme

        def make() -> tuple[Legend, Viewport]:
            picture = document.picture
            if not self.framed:
                box = (1, 1, max(self.width() - 2, 20), max(self.height() - 2, 20))
                viewport = Viewport.showing(
                    document.bounds, box, picture.equal_scales, picture.slice
                )
                return Legend([], 1, theme), viewport
            legend = Legend(
                self.legend_entries(), self.width() - theme.px(2), theme, picture.captions()
            )
            return legend, lay_out(self.size(), legend.height, document.bounds, picture, theme)

        return self._frame.get(
            (self._revision, self.size(), self.names_classes, document.picture.slice), make
        )

    def _class_entries(self) -> list[LegendEntry]:
        theme, classes = self.app.theme, self.app.document.scene.data.classes

        def entry(label: int, name: str) -> LegendEntry:
            def swatch(painter: QPainter, box: QRectF) -> None:
                draw_marker(painter, box.center(), theme.px(4.6), label, theme)

            return LegendEntry(name, swatch, 0.7, theme.px(220 if len(classes) < 5 else 130))

        return [entry(*each) for each in enumerate(classes)]

    def _choose_layers(self) -> None:
        document = self.app.document
        kinds = self._layers_for(document)
        for kind in kinds:
            if kind not in self._made:
                self._made[kind] = kind(self.app, self)
                self._made[kind].changed.connect(self._revise)
        earlier = self._shown
        self._shown = sorted((self._made[kind] for kind in kinds), key=lambda layer: layer.z)
        for layer in set(earlier) - set(self._shown):
            layer.retire()
            layer.sheet = LayerCache()  # it holds a picture, and in its key any models
        if (area := (document.bounds, document.picture.slice)) != self._area:
            self._area = area
            self._note_motion()
        self._revise()

    def _revise(self) -> None:
        """The legend and the axes are painted again only if they would look different."""
        self._revision += 1
        (legend, viewport), picture = self._laid_out(), self.app.document.picture
        surround = (legend.wording, viewport, picture.titles, picture.data.classes)
        earlier, self._surround = self._surround, surround
        self.update_picture() if surround == earlier else self.update()

    def _note_motion(self) -> None:
        self._still_timer.start()
        self._grids.exact = False
        self._refinements += self._grids.cancel()  # so that what is still shown asks again
        self.update_picture()

    def _show_finer_grids(self) -> None:
        self._refinements += 1
        self.update_picture()
