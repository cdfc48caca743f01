"""Be the algorithm: the tool that cuts by hand, and handing the tree back to CART."""

from PySide6.QtCore import QObject, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter

from engine.base.sentence import feature_labels
from engine.models.tree import Node, cut_by_hand
from engine.models.tree.family import TREE
from engine.models.tree.wording import trial_costs, trial_question
from gui.canvas.tools.tool import Pointer, Tool
from gui.models.tree.cuts import cut_lines
from gui.models.tree.inspector import TreeInspector, to_the_pixel
from gui.models.tree.node_texts import frame_of, has_tree
from gui.state.app_state import AppState
from gui.style.fitting import tag_text
from gui.style.painting import draw_tag, tag_size


def let_cart_finish(app: AppState) -> None:
    document, step = app.document, app.document.run_state.frame.step
    document.edit(document.scene.changed(greedy=True), "letting CART finish")
    if app.selection.tool == CutTool.name and not document.visiting:  # a slide sets its own tool
        app.selection.take_tool("place")
    if not document.run_state.provisional and document.run_state.frame.step >= step:
        app.player.go_to(step)
        if not document.run_state.frame.converged:
            app.player.play()


def clear_cuts(app: AppState) -> None:
    scene = app.document.scene.changed(cuts=(), greedy=app.selection.tool != CutTool.name)
    app.document.edit(scene, "clearing the cuts")


class CutTool(Tool):
    """A stroke cuts along its direction. A click cuts in the direction of the last stroke."""

    name, label, key = "cut", "Cut", "C"
    help = "Be the algorithm: drag up or sideways in a rectangle to cut it yourself."
    in_bar = False

    def __init__(self, app: AppState, parent: QObject) -> None:
        super().__init__(app, parent)
        self._axis = 0
        self._pressed: Pointer | None = None
        self._cut_at: QPointF | None = None

    @staticmethod
    def begin(app: AppState) -> None:
        """Switch CART off, which leaves only the cuts made by hand."""
        scene = app.document.scene
        if has_tree(scene) and scene.design.settings_of(TREE).greedy:
            app.player.pause()
            app.selection.choose_node(None)
            app.document.edit(scene.changed(greedy=False), "being the algorithm")
            plane = len(scene.data.axes) > 1
            how = "Drag up or sideways in a rectangle" if plane else "Click in a stretch"
            app.notify(f"{how} to cut it. A lower J is a better cut.")

    def hover(self, pointer: Pointer | None) -> None:
        self._pressed = None

    def press(self, pointer: Pointer) -> None:
        self._pressed = pointer

    def drag(self, pointer: Pointer) -> None:
        if self._pressed is not None and pointer.strayed_from(self._pressed):
            stroke = pointer.pixel - self._pressed.pixel
            self._axis = int(abs(stroke.x()) > abs(stroke.y()))

    def release(self, pointer: Pointer) -> None:
        self.drag(pointer)
        aim, self._pressed = self._aim(pointer), None
        document, self._cut_at = self.app.document, pointer.pixel
        if document.run_state.provisional:
            return
        tree = frame_of(document.run_state).model
        leaf = tree.path(aim.features)[-1][0]
        feature, threshold = self._test(aim, self._direction(aim))
        if not leaf.low[feature] < threshold < leaf.high[feature]:
            self.app.notify("There is a cut there already.")
            return
        cuts = cut_by_hand(
            document.scene.design.settings_of(TREE), tree, leaf.id, feature, threshold
        ).cuts
        self.app.player.pause()
        self.app.selection.choose_node(None)
        document.edit(document.scene.changed(cuts=cuts, greedy=False), "a cut by hand")

    def paint(self, painter: QPainter, pointer: Pointer) -> None:
        context, theme, aim = pointer.context, pointer.context.theme, self._aim(pointer)
        # Show nothing until the pointer moves, or the new cut would be scored in its own child.
        if context.run_state.provisional or context.model_hidden or pointer.pixel == self._cut_at:
            return
        leaf = frame_of(context.run_state).model.path(aim.features)[-1][0]
        for axis in range(len(context.picture.slice.shown)):
            for line in cut_lines(leaf, *self._test(aim, axis), context.viewport):
                width, style = (2.6, Qt.PenStyle.DashLine)
                if axis != self._direction(aim):
                    width, style = (1, Qt.PenStyle.DotLine)
                painter.setPen(theme.pen(theme.colours.focus, width, style))
                painter.drawLine(line)
        texts, rect = self._verdict(aim, leaf), context.viewport.rect
        sizes = [tag_size(text, theme) for text in texts]
        width, pitch, gap = max(s.width() for s in sizes), theme.px(25), theme.px(14)
        corner = pointer.pixel + QPointF(gap, gap)
        if corner.x() + width > rect.right():
            corner.setX(max(pointer.pixel.x() - gap - width, rect.left()))
        corner.setY(min(corner.y(), rect.bottom() - pitch * len(texts)))
        for index, (text, size) in enumerate(zip(texts, sizes, strict=True)):
            box = QRectF(corner + QPointF(0, index * pitch), size)
            draw_tag(painter, box, text, theme, loud=not index)

    def _verdict(self, aim: Pointer, leaf: Node) -> list[str]:
        if not leaf.samples:
            return ["no training points here"]
        search = TreeInspector.of(self.app).search(aim.context.run_state, leaf.id)
        trial = search.trial(*self._test(aim, self._direction(aim)))
        features = aim.context.scene.data.features
        test = trial_question(search, trial, features)
        own, best = trial_costs(search, trial)
        rival = f"CART’s best: {best}" if search.best else f"CART stops: {search.stop}"
        return [
            tag_text(f"J = {own} at {test}", feature_labels(features), aim.context.theme),
            rival,
        ]

    def _aim(self, pointer: Pointer) -> Pointer:
        """A stroke cuts where it began. With one feature, the cut follows the pointer."""
        return self._pressed if self._pressed and pointer.context.picture.plane else pointer

    def _direction(self, aim: Pointer) -> int:
        return self._axis if aim.context.picture.plane else 0

    def _test(self, aim: Pointer, axis: int) -> tuple[int, float]:
        """The feature and the threshold of a cut across one of the picture's axes."""
        viewport, value = aim.context.viewport, float(aim.position[axis])
        low, high = viewport.bounds[2 * axis : 2 * axis + 2]
        value = value if aim.snaps else to_the_pixel(value, (high - low) / viewport.box[2 + axis])
        return aim.context.picture.slice.test_at(axis, value)

    def taken(self) -> None:
        self.begin(self.app)
