"""The cut that is being tried, in numbers: its two sides, and the formula for J."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from engine.base.sentence import Sentence, Strong, amount, decimals, feature_labels, number, plain
from engine.models.tree import NodeSearch, Stop, TrialSide
from engine.models.tree.wording import answers, trial_formula, trial_question, trial_verdict
from engine.training.scene import Scene
from gui.models.tree.inspector import InspectedSplit
from gui.models.tree.node_painter import draw_class_bar
from gui.models.tree.node_texts import why
from gui.style.fitting import fitting_sentence, shortened
from gui.style.painting import RIGHT, draw_sentence, draw_text, line_height, tooltip
from gui.style.tally import draw_tally, tally_width
from gui.style.theme import Theme
from gui.widgets.accessible import Role, expose

_FEW = 3  # classes whose counts have room in a usual panel


class SplitReadout(QWidget):
    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme, self._line = theme, line_height(theme, "small")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.test = self.verdict = self._no_search = ""
        self.formulas: list[Sentence] = []
        self._sides: list[tuple[str, TrialSide]] = []
        self._regression = False
        self._names: list[str] = []
        expose(self, Role.StaticText)

    def in_words(self) -> str:
        return self.accessibleName()

    def text(self) -> str:
        sides = [self._side_text(*side) for side in self._sides]
        lines = (self._no_search, self.test, self.verdict, *sides, *map(plain, self.formulas))
        return "\n".join(filter(None, lines))

    def show_split(
        self, inspected: InspectedSplit, other: NodeSearch | None, scene: Scene, roomy: bool
    ) -> None:
        """Unless it is `roomy`, the formula alone gives the two sides."""
        search, trial = inspected.search, inspected.trial
        self._regression, self._names = not scene.data.classes, feature_labels(scene.data.features)
        self.setFixedHeight(round(self._line * (2 + roomy + bool(other))))
        self.test = self.verdict = self._no_search = ""
        self.formulas, self._sides = [], []
        if trial is None:
            self._no_search = f"Nothing to search: {why(search.stop or Stop.EMPTY, scene)}."
        else:
            self.test = trial_question(search, trial, scene.data.features)
            self.verdict = "searching" if inspected.sweeping else trial_verdict(search, trial)
            left, right = answers(scene.data.features[trial.feature])
            self._sides = [(left, trial.left), (right, trial.right)] * roomy
            for each in [search, other] if other else [search]:
                name = f"{each.impurity_name}: " if other else ""
                formula = trial_formula(each, each.trial(trial.feature, trial.threshold))
                self.formulas.append((f"{name}J = ", *formula))
        barred = trial and trial.forbidden and f"\nForbidden: {why(trial.forbidden, scene)}."
        self.setToolTip(tooltip(self.text() + (barred or "")))
        self.setAccessibleName(self.text())
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, colours = self._theme, self._theme.colours
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self._no_search:
                draw_sentence(painter, QRectF(self.rect()), (self._no_search,), theme, "small")
                return
            line = QRectF(0, 0, self.width(), self._line)
            strong = theme.font("small", True)
            test = shortened(self.test, self._names, line.width(), strong)
            used = draw_text(painter, line, test, strong, colours.focus)
            rest = line.adjusted(used + theme.px(8), 0, 0, 0)
            if theme.metrics("small").horizontalAdvance(self.verdict) <= rest.width():
                draw_text(painter, rest, self.verdict, theme.font("small"), colours.muted, RIGHT)
            line.translate(0, self._line * bool(self._sides))
            for index, side in enumerate(self._sides):
                half = line.width() / 2
                box = QRectF(index * half, line.top(), half - theme.px(6), line.height())
                self._paint_side(painter, box, *side)
            for formula, colour in zip(self.formulas, (colours.ink, colours.test), strict=False):
                line.translate(0, self._line)
                draw_sentence(painter, line, self._fitting(formula), theme, "small", colour)

    def _fitting(self, formula: Sentence) -> Sentence:
        name, terms, cost = formula
        tight = (name, terms.replace(" × ", "×"), cost)
        wordings = (formula, tight, (name.replace("J = ", ""), *tight[1:]), (name, Strong(cost)))
        return fitting_sentence(wordings, self.width() - 2, self._theme)

    def _side_text(self, answer: str, side: TrialSide) -> str:
        if self._regression:
            inside = f"mean {number(side.value[0], 3)}"
        else:
            inside = " + ".join(map(amount, side.counts))
        return f"{answer}: {side.samples:,} ({inside}), impurity {decimals(side.impurity)}"

    def _paint_side(self, painter: QPainter, box: QRectF, answer: str, side: TrialSide) -> None:
        theme, font = self._theme, self._theme.font("small")
        text = f"{answer}: {side.samples:,}"
        box.setLeft(box.left() + draw_text(painter, box, text, font, theme.colours.muted))
        box.setLeft(box.left() + theme.px(6))
        if not side.samples:
            return
        if self._regression:
            draw_text(painter, box, f"mean {number(side.value[0], 3)}", font, theme.colours.ink)
            return
        tally = [(label, amount(count)) for label, count in enumerate(side.counts)]
        if (
            len(tally) <= _FEW * self.width() / theme.px(300)
            and tally_width(tally, theme) <= box.width()
        ):
            draw_tally(painter, box, tally, theme)
        else:
            inset = box.height() / 3
            draw_class_bar(painter, box.adjusted(0, inset, 0, -inset), side.value, theme)
