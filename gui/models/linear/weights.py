"""The weights panel: the model's equation, and a bar for each term that can be set by hand."""

from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QMenu

from engine.base.errors import InputError
from engine.base.sentence import Sentence, feature_labels, plain
from engine.base.settings import Choice
from engine.data.dataset import default_columns
from engine.models.linear import all_terms
from engine.models.linear.by_hand import read_weights, switched, with_typed, with_weight
from engine.models.linear.equation import Equation
from engine.training.run import RunState
from gui.models.descent import start_from
from gui.models.linear.class_tabs import CLASS, ClassTabs
from gui.models.linear.common import (
    UNITS,
    is_scaled,
    model_of,
    names_features,
    settings_of,
    trainer_of,
)
from gui.models.linear.equation_label import EquationLabel
from gui.models.linear.weight_bars import WeightBars
from gui.panels import output_weights
from gui.panels.panel import Panel
from gui.state.app_state import AppState
from gui.style.painting import line_height, tooltip, wrap
from gui.widgets.basics import button, column, row, scroll_area
from gui.widgets.menus import MenuButton, add_choices, add_item
from gui.widgets.sentence_label import SentenceLabel

_START_HELP = "Where Reset goes: to zero weights, random ones, or those that you set by hand."
_PROMPT = "Drag a bar, or click a number to type it."


def _feature_legend(features: tuple[str, ...]) -> str:
    """Which column each of two features in the terms stands for, unless they are named so."""
    symbols = default_columns(len(features))
    if len(features) < 2 or features == symbols or names_features(features):
        return ""
    names = feature_labels(features)
    return ", ".join(f"{x} = {name}" for x, name in zip(symbols, names, strict=True))


class WeightsPanel(Panel):
    def __init__(self, app: AppState) -> None:
        super().__init__(app)
        theme = app.theme
        self._run_state = app.document.run_state
        self._grabbed = model_of(self._run_state)
        self._fitted: tuple[object, int] = (None, 0)
        self._controlled: tuple[object, ...] = ()
        self.equation = EquationLabel(theme, self._whole_equation)
        self.bars = WeightBars(theme, self._grabbed)
        self.classes = ClassTabs(theme, self._columns)
        self.scroller = scroll_area()
        self.scroller.setMinimumHeight(theme.px(30))
        self.scroller.setWidget(self.bars)
        self.hint = SentenceLabel(theme, size="small", muted=True)
        self.units = MenuButton(theme, UNITS.help, self._fill_units, role="quiet")
        self.start = MenuButton(theme, _START_HELP, self._fill_starts, role="quiet")
        self.alpha = button("αᵢ…", f"Output weights. {output_weights.HELP}", "", self._ask_alpha)
        self.alpha.setAccessibleName("Output weights")
        controls = row(self.units, self.start, None, self.alpha, spacing=0)
        parts = (self.classes, self.equation, self.scroller, self.hint, controls)
        self.setLayout(column(*parts, spacing=theme.px(2)))

        self.classes.chosen.connect(self._choose_class)
        self.bars.visited.connect(self._visit)
        self.bars.grabbed.connect(self._grab)
        self.bars.dropped.connect(app.document.end_gesture)
        self.bars.moved.connect(self._move)
        self.bars.typed.connect(self._type)
        self.bars.switched.connect(self._switch)

    @property
    def _data_units(self) -> bool:
        return is_scaled(self._run_state) and self.app.document.option(UNITS) == "data"

    def refresh(self, run_state: RunState) -> None:
        self._run_state = run_state
        model = model_of(run_state)
        data = run_state.scene.data
        settings = settings_of(run_state.scene)
        chosen = min(self.app.document.option(CLASS), model.rows - 1)
        scaled, data_units = is_scaled(run_state), self._data_units
        terms = all_terms(len(data.features), settings.degree)
        weights = read_weights(model, data_units)
        if scaled and not data_units:  # scaled weights are comparable, so a tiny one is rounding
            weights = weights * (abs(weights) > 1e-13 * abs(weights).max()) + 0.0
        by_hand = settings.weights is not None and not (
            run_state.frame.step or run_state.frame.solved
        )
        self.bars.precise = settings.degree > 1 and (data_units or not settings.scale)
        self.bars.show_weights(model, weights, terms, data.features, chosen, by_hand)
        self.hint.show_sentence((_feature_legend(data.features) or self.app.theme.invite(_PROMPT),))
        self.classes.show_classes(data.output_names if model.rows > 1 else (), chosen)
        self._write_equation()
        if self._controlled != (run_state.scene, data_units):
            self._controlled = run_state.scene, data_units
            self._show_controls()

    def _show_controls(self) -> None:
        run_state = self._run_state
        model = model_of(run_state)
        settings = settings_of(run_state.scene)
        scaled = is_scaled(run_state)
        self.units.show_text("Scaled terms" if scaled and not self._data_units else "Data units")
        self.units.setEnabled(scaled)
        why = "With scaling off, or no points, the terms are in the data's units already."
        self.units.setToolTip(tooltip(UNITS.help if scaled else why))
        self.start.show_text("by hand" if settings.weights else settings.start, "Start: ")
        self.alpha.setVisible(model.rows > 1 and model.criterion.loss is not None)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.bars.terms:
            self._write_equation()

    def _write_equation(self) -> None:
        """As many of its terms as there is room for; the tooltip has them all."""
        theme, model, chosen = self.app.theme, model_of(self._run_state), self.bars.current[0]
        line, tabs = line_height(theme, "small"), (model.rows > 1) * self.classes.height()
        spare = self.height() - tabs - self.bars.minimumHeight() - theme.px(32)
        roomy = spare >= 2 * line or self.height() > theme.px(190)
        said = self.hint.sentence
        wraps = spare >= 4 * line and len(wrap(said, self.width(), theme, "small")) > 1
        self.hint.keep_room_for(1 + wraps)
        self.hint.setVisible(any(said) and (spare >= 3 * line if theme.presenting else roomy))
        scaled = is_scaled(self._run_state) and not self._data_units
        # A figure has no tooltip to define the scaled terms, so its equation does not use them.
        equation = self._equation(scaled and theme.interactive)
        lead = ("In the data's units, ",) if scaled and not theme.interactive else ()
        names = equation.names

        def write(most: int) -> Sentence:
            return (*lead, *self._written(equation, chosen, most))

        characters = len(plain(lead)) + sum(max(len(n) + equation.digits + 7, 14) for n in names)
        needed = -(-theme.px(6.3 * characters) // max(self.width(), 1))
        lines = max(1, min(needed, int(max(spare / line - 1, self.height() / line / 6))))
        self.equation.keep_room_for(lines)

        # Within a run the count only falls, so that terms do not come and go as digits change.
        key = (self._run_state.run, self.width(), lines, names, chosen)
        most = min(len(names), lines * self.width() // theme.px(52) + 1)
        most = self._fitted[1] if self._fitted[0] == key else most
        shown = write(most)
        while most > 1 and self.equation.lines_for(shown, self.width()) > lines:
            most -= 1 + most // 12
            shown = write(most)
        self._fitted = key, most
        self.equation.show_sentence(shown)

    def _equation(self, scaled: bool) -> Equation:
        make = Equation.scaled if scaled else Equation.in_data_units
        return make(model_of(self._run_state), trainer_of(self._run_state).points.x, 3)

    def _written(self, equation: Equation, row: int, most: int | None = None) -> Sentence:
        output, *terms = equation.sentence(row, most)
        return (self.app.theme.notation.text(output), *terms)

    def _whole_equation(self) -> str:
        chosen = self.bars.current[0]
        text = plain(self._written(self._equation(False), chosen))
        if not is_scaled(self._run_state) or self._data_units:
            return text
        scaled = plain(self._written(self._equation(True), chosen))
        return f"{scaled}\n[x] is the term x after scaling. In the data's units:\n{text}"

    def _columns(self) -> list[QRectF]:
        return [self.bars.cell(each, 0) for each in self.bars.rows]

    def _choose_class(self, label: int) -> None:
        self.app.document.set_option(CLASS.name, label)

    def _visit(self, chosen: int, line: int) -> None:
        if len(self.bars.weights) > 1:
            self._choose_class(chosen)
        pitch = self.bars.pitch
        self.scroller.ensureVisible(0, round((line + 0.5) * pitch), 0, round(pitch / 2))

    def _grab(self) -> None:
        self._grabbed = model_of(self._run_state)
        self.app.document.begin_gesture()

    def _move(self, chosen: int, term: int, weight: float) -> None:
        start_from(self.app, with_weight(self._grabbed, (chosen, term), weight, self._data_units))

    def _type(self, chosen: int, term: int, text: str) -> None:
        try:
            start = with_typed(model_of(self._run_state), (chosen, term), text, self._data_units)
        except InputError as error:
            self.app.notify(str(error))
        else:
            start_from(self.app, start)

    def _switch(self, line: int) -> None:
        document = self.app.document
        settings = switched(
            settings_of(document.scene), model_of(self._run_state), self.bars.terms[line]
        )
        changed = document.scene.changed(terms_off=settings.terms_off, weights=settings.weights)
        document.edit(changed, "switching a term")

    def _fill_units(self, menu: QMenu) -> None:
        assert isinstance(UNITS.domain, Choice)
        document = self.app.document
        choose = partial(document.set_option, UNITS.name)
        add_choices(menu, UNITS.domain.options, document.option(UNITS), choose)

    def _fill_starts(self, menu: QMenu) -> None:
        settings = settings_of(self.app.document.scene)
        for start, help in (
            ("zero", "Begin with a blank picture."),
            ("random", "Begin with random weights, drawn from the scene's seed."),
        ):
            present = settings.weights is None and settings.start == start
            add_item(menu, f"{start.title()} weights", partial(self._begin, start), help, present)
        keep = partial(start_from, self.app, model_of(self._run_state).as_start())
        add_item(menu, "The present weights", keep, "Make Reset come back to these weights.")
        if settings.terms_off:
            menu.addSeparator()
            add_item(menu, "Switch every term on", self._switch_all_on)

    def _begin(self, start: str) -> None:
        self.app.document.set(start=start, weights=None)
        self.app.player.reset()

    def _switch_all_on(self) -> None:
        settings, model = settings_of(self.app.document.scene), model_of(self._run_state)
        self.app.document.set(
            terms_off=(), weights=switched(settings, model, settings.terms_off[0]).weights
        )

    def _ask_alpha(self) -> None:
        popup = output_weights.OutputWeights(self.app, self)
        popup.pop_up(self.alpha.mapToGlobal(self.alpha.rect().bottomLeft()))
