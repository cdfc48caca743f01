"""The tree panel: the diagram, and the score of the cuts made by hand against CART's."""

from functools import partial

from engine.run import Moment
from engine.settings import Setting
from engine.trees import Cart, Tree
from engine.trees.wording import contest
from gui.controls.basics import button, column
from gui.controls.sentence_label import SentenceLabel
from gui.jobs import Job
from gui.lab import Lab
from gui.panels.panel import Panel
from gui.topics.trees.diagram import ZOOM_STEP, TreeDiagram
from gui.topics.trees.diagram_view import LEVELS
from gui.topics.trees.footer import TreeFooter
from gui.topics.trees.layout import NodeForm
from gui.topics.trees.node_texts import frame_of


class TreePanel(Panel):
    def __init__(self, lab: Lab) -> None:
        super().__init__(lab)
        self.diagram = diagram = TreeDiagram(lab)
        self.score = SentenceLabel(lab.theme, lines=2, size="small")
        self._all = button(
            "All", "Show the whole tree, with nothing folded.", "quiet", self._unfold
        )
        self._out = button("−", "Zoom out (−).", "quiet", partial(diagram.zoom_by, 1 / ZOOM_STEP))
        self._in = button("+", "Zoom in (+).", "quiet", partial(diagram.zoom_by, ZOOM_STEP))
        self._out.setAccessibleName("Zoom out of the tree")
        self._in.setAccessibleName("Zoom into the tree")
        self.footer = TreeFooter(lab, self._all, self._out, self._in)
        self._racing = Job(self)
        self._raced: Tree | None = None
        self.setLayout(column(diagram, self.score, self.footer, spacing=lab.theme.px(1)))
        self.score.hide()
        diagram.moved.connect(self._show_controls)

    def options(self) -> list[Setting]:
        return [LEVELS]

    def refresh(self, moment: Moment) -> None:
        self.diagram.show_moment(moment)
        tree, cart = frame_of(moment).model, moment.run.trainer
        assert isinstance(cart, Cart)
        playing = tree.node(0).by_hand and bool(tree.node(0).samples)
        self.score.setVisible(playing)
        if playing and tree is not self._raced:
            self._raced = tree
            self._racing.start(cart.unaided(tree.leaves), partial(self._show_score, tree), 0.004)

    def settle(self) -> None:
        self._racing.wait()
        self.diagram.settle()

    def retire(self) -> None:
        self._racing.cancel()
        self._raced = None
        self.diagram.settle()

    def _show_score(self, tree: Tree, rival: Tree) -> None:
        self.score.show_sentence(contest(tree, rival))

    def _show_controls(self) -> None:
        diagram = self.diagram
        self._in.setEnabled(diagram.zoom < diagram.deepest_zoom)
        self._out.setEnabled(diagram.zoom > 1)
        self.footer.offer(self._all, diagram.zoom > 1 or bool(diagram.outline.folded))
        terse = diagram.arrangement.least_form < NodeForm.CARD
        hint = "Zoom in for more" if terse else "Point at a node"
        self.footer.hint.setText(self.lab.theme.invite("Drag to pan" if diagram.zoom > 1 else hint))
        self.footer.refresh()

    def _unfold(self) -> None:
        self.diagram.inspector.toggled.clear()
        self.lab.document.set_option(LEVELS.name, LEVELS.default)
        self.diagram.show_all()
