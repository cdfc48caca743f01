"""The calculator: the matrix and its scores, for counts that the user types or pastes."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QMenu, QPlainTextEdit

from engine.base.errors import InputError
from engine.base.settings import Choice, Setting
from engine.scoring import PRESETS, Confusion, read_matrix, write_matrix
from engine.training.run import RunState
from gui.panels.panel import Panel
from gui.state.app_state import AppState
from gui.style.painting import line_height, tooltip
from gui.topics.judging.cells import CellSelection
from gui.topics.judging.matrix_options import MatrixOptions
from gui.topics.judging.matrix_picture import MatrixNote
from gui.topics.judging.matrix_view import MatrixView
from gui.topics.judging.priors import text_option
from gui.topics.judging.score_rows import ScoreColumn
from gui.topics.judging.score_view import ScoreView
from gui.topics.judging.sets import shown_set
from gui.widgets.basics import column, label, row
from gui.widgets.memo import Memo
from gui.widgets.menus import MenuButton, add_choices
from gui.widgets.segmented import Segmented

_STARTS = {name: preset.title for name, preset in PRESETS.items()} | {
    "model": "Copy of the model's",
    "own": "Your own",
}
_PAGES = {"matrix": "Matrix", "scores": "Scores"}
TEXT = "calculator.text"  # without it, the preset's
PRESET = Setting(
    "calculator.preset", "dog", "Start from", Choice(_STARTS), "A matrix to start from."
)
PAGE = Setting(
    "calculator.page", "matrix", "Show", Choice(_PAGES), "The counts to edit, or all their scores."
)
_HOW = "Type or paste counts: a line for each true class, a column for each predicted one."
_HINT = MatrixNote(("Type or paste counts above, a row on each line.", "Type counts above."))


class CalculatorPanel(Panel):
    """`confusion` is the typed matrix, or None while the text is not one."""

    def __init__(self, app: AppState) -> None:
        super().__init__(app)
        theme = app.theme
        self.confusion: Confusion | None = None
        self._options = MatrixOptions(app.document, "calculator", positive="0")
        self._shown: Memo[None] = Memo()
        self._text = ""
        self.presets = MenuButton(theme, PRESET.help, self._fill, role="quiet")
        self.pages = Segmented(app.theme, _PAGES, PAGE.help)
        self.pages.chosen.connect(self._show_page)
        self.editor = QPlainTextEdit()
        self.editor.setAccessibleName("Counts")
        self.editor.setToolTip(tooltip(_HOW))
        self.editor.setTabChangesFocus(True)
        self.editor.setTabStopDistance(theme.px(40))
        self.editor.document().setDocumentMargin(theme.px(1))
        self.editor.textChanged.connect(self._type)
        self.error = label("", "error", wrap=True)
        self.view = MatrixView(theme, _HINT if theme.interactive else None)
        self.view.pointed.connect(self.view.light)
        self.view.class_clicked.connect(self._choose_positive)
        self.sheet = ScoreView(app, "calculator")
        self.sheet.pointed.connect(self._highlight)
        top = row(self.presets, None, self.pages, spacing=0)
        parts = (top, self.editor, self.error, self.view, self.sheet, None)
        layout = column(*parts, spacing=theme.px(4))
        layout.setStretch(3, 400)
        layout.setStretch(4, 500)
        self.setLayout(layout)

    def options(self) -> list[Setting]:
        return self._options.offered(self.confusion.classes) if self.confusion else []

    def refresh(self, run_state: RunState) -> None:
        self._shown.get((self.app.document.view.options, run_state.scene.data.classes), self._show)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _show(self) -> None:
        document = self.app.document
        start = document.option(PRESET)
        preset = PRESETS.get(start)
        usual = preset.text if preset else ""
        self._text = text_option(document, TEXT, usual)
        if self.editor.toPlainText() != self._text:
            self.editor.setPlainText(self._text)
        self.presets.show_text(
            "Edited example" if preset and self._text != usual else _STARTS[start]
        )
        own = document.scene.data.classes if start == "model" else ()
        try:
            self.confusion = read_matrix(self._text, preset.classes if preset else own)
        except InputError as error:
            self.confusion = None
            self.error.setText(str(error))
        else:
            self._show_matrix(self.confusion)
        self._arrange()

    def _show_matrix(self, confusion: Confusion) -> None:
        colours = self.app.theme.colours
        self.view.show_picture(self._options.picture(confusion))
        priors = self.sheet.priors.refresh(len(confusion.classes))
        largest = int(confusion.row_totals.argmax())
        help = f"The dummy always answers “{confusion.classes[largest]}”, the largest class."
        typed = ScoreColumn("typed", colours.ink, "The matrix that you typed.", confusion, priors)
        dummy = ScoreColumn(
            "dummy", colours.muted, help, confusion.always(largest), priors, dummy=True
        )
        self.sheet.show_scores([typed, dummy])

    def _arrange(self) -> None:
        """Everything at once where there is room; otherwise on two pages."""
        theme, page = self.app.theme, self.app.document.option(PAGE)
        roomy, valid = self.height() >= theme.px(480), self.confusion is not None
        scores = valid and not roomy and page == "scores"
        self.pages.show_value("scores" if scores else "matrix")
        self.pages.setVisible(not roomy)
        self.pages.setEnabled(valid)
        lines = min(max(self._text.count("\n") + 1, 2), 4 if self.height() >= theme.px(215) else 2)
        self.editor.setFixedHeight(round(lines * line_height(theme)) + theme.px(10))
        self.editor.setVisible(not scores)
        self.error.setVisible(not valid)
        self.view.setVisible(valid and not scores)
        self.sheet.setVisible(valid and (scores or roomy))
        self.sheet.inset.setVisible(scores)

    def _fill(self, menu: QMenu) -> None:
        add_choices(menu, _STARTS, self.app.document.option(PRESET), self._start_from)

    def _start_from(self, start: str) -> None:
        document = self.app.document
        model = document.run_state.evaluation.of(shown_set(document)).confusion
        document.set_option(PRESET.name, start)
        document.set_option(TEXT, write_matrix(model) if start == "model" else None)
        if start == "own":
            self._show_page("matrix")
            self.editor.setFocus()

    def _type(self) -> None:
        if (text := self.editor.toPlainText()) != self._text:
            self.app.document.set_option(TEXT, text)

    def _show_page(self, page: str) -> None:
        self.app.document.set_option(PAGE.name, page)

    def _choose_positive(self, label_: int) -> None:
        if self.confusion is not None:
            self._options.toggle_positive(self.confusion.classes, label_)

    def _highlight(self, at: ScoreColumn | None, cells: CellSelection | None) -> None:
        """While a score of the dummy is pointed at, show the dummy's matrix."""
        confusion = at.confusion if at else self.confusion
        if confusion is not None:
            self.view.show_picture(self._options.picture(confusion))
        self.view.light(cells)
