"""Be the algorithm: the tool that cuts by hand, and handing the tree back to CART."""

from PySide6.QtCore import QObject, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter

from engine.trees import Node, cut_by_hand, feature_labels
from engine.trees.family import TREE
from engine.trees.wording import trial_costs, trial_question
from gui.canvas.layers.cuts import cut_line
from gui.canvas.tools.tool import Pointer, Tool
from gui.lab import Lab
from gui.look.fitting import tag_text
from gui.look.painting import draw_tag, tag_size
from gui.topics.trees.inspector import TreeInspector, to_the_pixel
from gui.topics.trees.node_texts import frame_of, has_tree


def let_cart_finish(lab: Lab) -> None:
    document, step = lab.document, lab.document.moment.frame.step
    document.edit(document.scene.changed(greedy=True), "letting CART finish")
    if lab.links.tool == CutTool.name and not document.visiting:  # a slide sets its own tool
        lab.links.take_tool("place")
    if not document.moment.provisional and document.moment.frame.step >= step:
        lab.player.go_to(step)
        if not document.moment.frame.at_rest:
            lab.player.play()


def clear_cuts(lab: Lab) -> None:
    scene = lab.document.scene.changed(cuts=(), greedy=lab.links.tool != CutTool.name)
    lab.document.edit(scene, "clearing the cuts")


class CutTool(Tool):
    """A stroke cuts along its direction. A click cuts in the direction of the last stroke."""

    name, label, key = "cut", "Cut", "C"
    help = "Be the algorithm: drag up or sideways in a rectangle to cut it yourself."
    in_bar = False

    def __init__(self, lab: Lab, parent: QObject) -> None:
        super().__init__(lab, parent)
        self._feature = 0
        self._pressed: Pointer | None = None
        self._cut_at: QPointF | None = None

    @staticmethod
    def begin(lab: Lab) -> None:
        """Switch CART off, which leaves only the cuts made by hand."""
        scene = lab.document.scene
        if has_tree(scene) and scene.design.settings_of(TREE).greedy:
            lab.player.pause()
            lab.links.choose_node(None)
            lab.document.edit(scene.changed(greedy=False), "being the algorithm")
            plane = len(scene.data.axes) > 1
            how = "Drag up or sideways in a rectangle" if plane else "Click in a stretch"
            lab.notify(f"{how} to cut it. A lower J is a better cut.")

    def hover(self, pointer: Pointer | None) -> None:
        self._pressed = None

    def press(self, pointer: Pointer) -> None:
        self._pressed = pointer

    def drag(self, pointer: Pointer) -> None:
        if self._pressed is not None and pointer.strayed_from(self._pressed):
            stroke = pointer.pixel - self._pressed.pixel
            self._feature = int(abs(stroke.x()) > abs(stroke.y()))

    def release(self, pointer: Pointer) -> None:
        self.drag(pointer)
        aim, self._pressed = self._aim(pointer), None
        document, self._cut_at = self.lab.document, pointer.pixel
        if document.moment.provisional:
            return
        tree, feature = frame_of(document.moment).model, self._direction(aim)
        leaf, threshold = tree.path(aim.features)[-1][0], self._threshold(aim, feature)
        if not leaf.low[feature] < threshold < leaf.high[feature]:
            self.lab.notify("There is a cut there already.")
            return
        cuts = cut_by_hand(
            document.scene.design.settings_of(TREE), tree, leaf.id, feature, threshold
        ).cuts
        self.lab.player.pause()
        self.lab.links.choose_node(None)
        document.edit(document.scene.changed(cuts=cuts, greedy=False), "a cut by hand")

    def paint(self, painter: QPainter, pointer: Pointer) -> None:
        sight, theme, aim = pointer.sight, pointer.sight.theme, self._aim(pointer)
        # Show nothing until the pointer moves, or the new cut would be scored in its own child.
        if sight.moment.provisional or sight.model_hidden or pointer.pixel == self._cut_at:
            return
        leaf = frame_of(sight.moment).model.path(aim.features)[-1][0]
        for feature in range(len(aim.features)):
            line = cut_line(leaf, feature, self._threshold(aim, feature), sight.viewport)
            if line is not None:
                width, style = (2.6, Qt.PenStyle.DashLine)
                if feature != self._direction(aim):
                    width, style = (1, Qt.PenStyle.DotLine)
                painter.setPen(theme.pen(theme.colours.focus, width, style))
                painter.drawLine(line)
        texts, rect = self._verdict(aim, leaf), sight.viewport.rect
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
        search, feature = (
            TreeInspector.of(self.lab).search(aim.sight.moment, leaf.id),
            self._direction(aim),
        )
        trial = search.trial(feature, self._threshold(aim, feature))
        features = aim.sight.scene.data.features
        test = trial_question(search, trial, features)
        own, best = trial_costs(search, trial)
        rival = f"CART’s best: {best}" if search.best else f"CART stops: {search.stop}"
        return [tag_text(f"J = {own} at {test}", feature_labels(features), aim.sight.theme), rival]

    def _aim(self, pointer: Pointer) -> Pointer:
        """A stroke cuts where it began. With one feature, the cut follows the pointer."""
        return self._pressed if self._pressed and pointer.sight.picture.plane else pointer

    def _direction(self, aim: Pointer) -> int:
        return self._feature if aim.sight.picture.plane else 0

    def _threshold(self, aim: Pointer, feature: int) -> float:
        viewport, value = aim.sight.viewport, float(aim.position[feature])
        low, high = viewport.bounds[2 * feature : 2 * feature + 2]
        return value if aim.snaps else to_the_pixel(value, (high - low) / viewport.box[2 + feature])

    def taken(self) -> None:
        self.begin(self.lab)
