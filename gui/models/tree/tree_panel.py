"""The tree panel: the diagram, and the score of the cuts made by hand against CART's."""

from functools import partial

from engine.base.settings import Setting
from engine.models.tree import Cart, Tree
from engine.models.tree.wording import contest
from engine.training.run import RunState
from gui.models.tree.diagram import ZOOM_STEP, TreeDiagram
from gui.models.tree.diagram_view import LEVELS
from gui.models.tree.footer import TreeFooter
from gui.models.tree.layout import NodeForm
from gui.models.tree.node_texts import frame_of
from gui.panels.panel import Panel
from gui.state.app_state import AppState
from gui.state.jobs import Job
from gui.widgets.basics import button, column
from gui.widgets.sentence_label import SentenceLabel


class TreePanel(Panel):
    def __init__(self, app: AppState) -> None:
        super().__init__(app)
        self.diagram = diagram = TreeDiagram(app)
        self.score = SentenceLabel(app.theme, lines=2, size="small")
        self._all = button(
            "All", "Show the whole tree, with nothing folded.", "quiet", self._unfold
        )
        self._out = button("−", "Zoom out (−).", "quiet", partial(diagram.zoom_by, 1 / ZOOM_STEP))
        self._in = button("+", "Zoom in (+).", "quiet", partial(diagram.zoom_by, ZOOM_STEP))
        self._out.setAccessibleName("Zoom out of the tree")
        self._in.setAccessibleName("Zoom into the tree")
        self.footer = TreeFooter(app, self._all, self._out, self._in)
        self._racing = Job(self)
        self._raced: Tree | None = None
        self.setLayout(column(diagram, self.score, self.footer, spacing=app.theme.px(1)))
        self.score.hide()
        diagram.moved.connect(self._show_controls)

    def options(self) -> list[Setting]:
        return [LEVELS]

    def refresh(self, run_state: RunState) -> None:
        self.diagram.show_run_state(run_state)
        tree, cart = frame_of(run_state).model, run_state.run.trainer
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
        self.footer.hint.setText(self.app.theme.invite("Drag to pan" if diagram.zoom > 1 else hint))
        self.footer.refresh()

    def _unfold(self) -> None:
        self.diagram.inspector.toggled.clear()
        self.app.document.set_option(LEVELS.name, LEVELS.default)
        self.diagram.show_all()
