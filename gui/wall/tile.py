"""One member of the wall: its name, its canvas and its scores."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QRectF, QTimer
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from engine.data.points import Set
from engine.training.run import RunState, can_learn
from gui.canvas.canvas import Canvas, ToolChoice
from gui.canvas.paint_context import MODEL_HIDDEN
from gui.canvas.view import LayerChoice
from gui.state.app_state import AppState
from gui.state.live_run import is_heavy
from gui.state.wall import ENLARGED_OPTION, MemberRun
from gui.style.fitting import fitting
from gui.style.painting import LEFT, RIGHT, draw_text, line_height, text_width, tooltip
from gui.style.theme import Size, Theme
from gui.wall.member_state import MemberState
from gui.wall.wording import written_error
from gui.widgets.accessible import Role, expose
from gui.widgets.basics import IconButton, button, column, row

_SETS = (Set.TRAINING, Set.VALIDATION)
_SCORES_MS = 120  # between repaints during play


class MemberCanvas(Canvas):
    framed = False

    def __init__(self, app: AppState, layers_for: LayerChoice, tools_for: ToolChoice) -> None:
        super().__init__(app, layers_for, tools_for)
        self._note_motion()  # six fine pictures would hold up the wall's first paint


class MemberName(QWidget):
    """Shows the longest of its `wordings` that fits."""

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme = theme
        self.wordings: Sequence[str] = ("",)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setFixedHeight(theme.px(24))
        expose(self, Role.StaticText)

    def in_words(self) -> str:
        return self.wordings[0]

    def paintEvent(self, event: QPaintEvent) -> None:
        (text, size), theme = self._fitting(), self._theme
        with QPainter(self) as painter:
            box = QRectF(self.rect()).adjusted(theme.px(2), 0, 0, 0)
            draw_text(painter, box, text, theme.font(size, True), theme.colours.ink)

    def _fitting(self) -> tuple[str, Size]:
        theme, width = self._theme, self.width() - self._theme.px(3)
        if text_width(theme.font("body", True), self.wordings[0]) <= width:
            return self.wordings[0], "body"
        return fitting(self.wordings, width, theme, "small", True), "small"


class ScoreLine(QWidget):
    """The training error on the left, and the validation error on the right."""

    def __init__(self, app: AppState) -> None:
        super().__init__()
        self._app = app
        self.setFixedHeight(round(line_height(app.theme, "small")) + app.theme.px(2))
        self._pause = QTimer(self, interval=_SCORES_MS, singleShot=True)
        self._pause.timeout.connect(self._refresh)
        app.document.changed.connect(self._follow)
        app.document.view_changed.connect(self._refresh)
        self._refresh()
        expose(self, Role.StaticText)

    def in_words(self) -> str:
        texts, run_state = self.texts(), self._app.document.run_state
        if len(texts) < len(_SETS):
            return "".join(texts)
        measure = "error" if run_state.scene.data.classes else "MSE"
        return ", ".join(f"{s.label} {measure} {written_error(run_state, s)}" for s in _SETS)

    def texts(self) -> tuple[str, ...]:
        run_state, theme = self._app.document.run_state, self._app.theme
        if self._app.document.option(MODEL_HIDDEN):
            return ()
        if run_state.provisional and not _worth_judging(run_state):
            return ("Training…",)
        if run_state.run.trainer.refusal:
            return ("Past its limit",)
        measure = "error" if run_state.scene.data.classes else "MSE"
        if not len(run_state.scene.data.subset(Set.VALIDATION)):
            error = written_error(run_state, Set.TRAINING)
            alone = (f"training {measure} {error}", f"{measure} {error}", error)
            return (fitting(alone, self.width() - theme.px(6), theme, "small"),)
        # The words are chosen for the widest number, so that they stay still while it changes.
        room = self.width() - 2 * text_width(theme.font("small", True), " 88.8%") - theme.px(6)
        names = (
            f"training {measure}|validation {measure}",
            f"train {measure}|valid. {measure}",
            f"{measure}: train|valid.",
            "train|valid.",
        )
        words = fitting((*names, "tr.|val.", "|"), room, theme, "small", True).split("|")
        errors = (written_error(run_state, which) for which in _SETS)
        return tuple(f"{word} {error}".strip() for word, error in zip(words, errors, strict=True))

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = self._app.theme
        box = QRectF(self.rect()).adjusted(theme.px(2), 0, -theme.px(2), 0)
        looks = ((False, theme.colours.ink, LEFT), (True, theme.colours.validation, RIGHT))
        with QPainter(self) as painter:
            for text, (strong, colour, side) in zip(self.texts(), looks, strict=False):
                draw_text(painter, box, text, theme.font("small", strong), colour, side)

    def _follow(self) -> None:
        if not self._app.player.playing:
            self._refresh()
        elif not self._pause.isActive():
            self._pause.start()

    def _refresh(self) -> None:
        run_state = self._app.document.run_state
        measure = "error rate" if run_state.scene.data.classes else "mean squared error"
        usual = f"The {measure} on the training and the validation points. – means no points."
        self.setToolTip(tooltip(run_state.run.trainer.refusal or usual))
        self.update()


def _worth_judging(run_state: RunState) -> bool:
    """Whether the earlier model of a provisional state is a fair and quick stand-in."""
    scene, earlier = run_state.scene, run_state.run.scene
    slow = is_heavy(scene) or run_state.evaluation.slow
    return scene.predicts_like(earlier) and can_learn(earlier) and not slow


class Tile(QWidget):
    def __init__(
        self, app: AppState, run: MemberRun, layers_for: LayerChoice, tools_for: ToolChoice
    ) -> None:
        super().__init__()
        self._app, self.run = app, run
        theme, own = app.theme, MemberState(app, run, self)
        self._words = MemberName(theme)
        self.name: QWidget = self._words
        if theme.interactive:
            self.name = button("", "", "quiet", self._open)
            self.name.setSizePolicy(self._words.sizePolicy())
            self.name.setFixedHeight(self._words.height())
            self.name.setLayout(row(self._words))
        remove = partial(app.document.remove_from_wall, run)
        self.remove = IconButton("close", "Remove", "Take it off the wall.", theme, on_click=remove)
        self.canvas = MemberCanvas(own, layers_for, tools_for)
        self.scores = ScoreLine(own)
        heading = row(self.name, self.remove, spacing=0)
        self.setLayout(column(heading, self.canvas, self.scores, spacing=theme.px(1)))
        self.remove.hide()

    def in_words(self) -> str:
        return ": ".join(filter(None, (self._words.in_words(), self.scores.in_words())))

    def show_name(self, wordings: Sequence[str]) -> None:
        """Longest first."""
        self._words.wordings = wordings
        self.name.setAccessibleName(wordings[0])
        self.name.setToolTip(tooltip(f"{wordings[0]}. Click to open it in the main canvas."))
        self.remove.setAccessibleName(f"Remove {wordings[0]}")
        self.canvas.setAccessibleName(f"Canvas of {wordings[0]}")
        self._words.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        """In a small tile the name needs the room, and the wall's menu removes members."""
        theme = self._app.theme
        self.remove.setVisible(not theme.presenting and self.width() >= theme.px(220))

    def _open(self) -> None:
        document = self._app.document
        document.adopt(self.run)
        if document.wall_fills:
            document.set_option(ENLARGED_OPTION, "none")
