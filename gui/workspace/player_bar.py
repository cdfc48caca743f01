"""The player's controls, and the sentence that says what the present step did."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QLineEdit, QMenu, QSizePolicy, QWidget

from engine.base.sentence import Sentence
from engine.base.settings import Choice
from engine.training.narration import narrate
from engine.training.run import can_learn, can_train
from gui.canvas.paint_context import MODEL_HIDDEN
from gui.models.views import view_of
from gui.state.app_state import AppState, Remedy
from gui.state.refresh import RefreshScheduler
from gui.style.painting import tooltip
from gui.wall.wording import summary
from gui.widgets.accessible import Announcer
from gui.widgets.basics import IconButton, button, column, row
from gui.widgets.keys import native_keys
from gui.widgets.menus import MenuButton, add_choices
from gui.widgets.sentence_label import SentenceLabel
from gui.workspace.timeline import Timeline

_ONE_LINE_FROM = 1080  # the width at which every sentence fits on one line
_TWO_LINES_FROM = 560
_ONE_ROW_FROM = 700  # in less, the timeline would be a stub between the buttons
_WALL_MS = 250  # between refreshes while the wall moves


class StepField(QLineEdit):
    """Shows the step. Typing a number goes to it."""

    def __init__(self, app: AppState) -> None:
        super().__init__()
        self._app = app
        self.setProperty("role", "value")
        self.setAccessibleName("Step number")
        self.setToolTip(tooltip(native_keys("Type a step's number to go to it (Ctrl+G).")))
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setFixedWidth(app.theme.px(98))
        self.editingFinished.connect(self._go)
        self.selectionChanged.connect(self._hold_still)
        self.cursorPositionChanged.connect(self._hold_still)

    def show_step(self) -> None:
        run_state = self._app.document.run_state
        frame, run = run_state.frame, run_state.run
        text = "finished" if frame.solved else f"{run.schedule.unit} {frame.step:,}"
        if run.length is not None:
            longest = f"{run.schedule.unit} {run.length} of {run.length}"
            fits = run.length < 100
            fits &= self.fontMetrics().horizontalAdvance(
                longest
            ) <= self.width() - self._app.theme.px(6)
            text = f"{text} of {run.length:,}" if fits else f"{frame.step} of {run.length}"
        if text != self.text() and not (self.hasFocus() and self.isModified()):
            self.blockSignals(True)
            self.setText(text)
            self.blockSignals(False)

    def ask(self) -> None:
        self.setFocus()
        self.selectAll()

    def mousePressEvent(self, event: object) -> None:
        self.ask()

    def _hold_still(self) -> None:
        if self.hasFocus():
            self._app.player.pause()

    def _go(self) -> None:
        typed = self.isModified()
        self.setModified(False)
        words = [word for word in self.text().replace(",", "").split() if word.isdecimal()]
        if typed and words and len(words[0]) < 10:
            self._app.player.go_to(int(words[0]))
        elif typed:
            self._app.notify(f"A step is a whole number below a billion, not “{self.text()}”.")
        self.show_step()


class PlayerBar(QFrame):
    def __init__(self, app: AppState) -> None:
        super().__init__()
        self._app = app
        self.setProperty("role", "card")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        player, theme = app.player, app.theme
        self.sentence = SentenceLabel(theme, 2, "body" if theme.presenting else "lead")
        self._remedy: Remedy | None = None
        self._small = False
        self._announcer = Announcer(self)
        self.remedy = button("", "", on_click=self._apply_remedy)
        self.reset = button("Reset", "Back to the start of training (Home).", on_click=player.reset)
        self.back = IconButton("back", "Step back", "One step back (←).", theme, "", player.back)
        self.play = button("Play", "Play or pause the training (Space).", "primary", player.toggle)
        self.play.setFixedWidth(theme.px(72))
        self.forward = IconButton("forward", "Step", "One step on (→).", theme, "", player.forward)
        help = "Jump to the end: the optimum, or the full tree (End)."
        self.finish = button("Finish", help, on_click=player.finish)
        self.timeline, self.step = Timeline(app), StepField(app)
        self.step.returnPressed.connect(self.setFocus)
        self.speed = MenuButton(theme, player.speed.help, self._fill_speeds)
        self.speed.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        buttons = (self.reset, self.back, self.play, self.forward, self.finish)
        self._between, self._above = row(self.timeline), row()
        self._controls = row(*buttons, self._between, self.step, self.speed, spacing=theme.px(6))
        self._controls.setStretchFactor(self._between, 1)
        self._between.setStretch(0, 1)
        self._between.addStretch(0)  # holds the place while the timeline is above
        said = column(row(self.sentence, self.remedy), self._above, spacing=0)
        layout = column(said, self._controls, spacing=theme.px(6))
        sides, ends = (theme.px(2), 0) if theme.presenting else (theme.px(13), theme.px(9))
        layout.setContentsMargins(sides, ends, sides, ends)
        self.setLayout(layout)
        self._scheduler = RefreshScheduler(app, [self], self)
        app.document.view_changed.connect(self.refresh)
        player.state_changed.connect(self.refresh)
        self._wall_moved = QTimer(self, interval=_WALL_MS, singleShot=True)
        self._wall_moved.timeout.connect(self.refresh)
        app.document.wall.stepped.connect(self._follow_wall)
        self.refresh()

    def make_small(self, beside: QWidget) -> None:
        """Keep only what a clicker has no key for, and put another widget at the end of the row."""
        self._small = True
        self._show_controls()
        self._controls.addWidget(beside, 2)

    def resizeEvent(self, event: QResizeEvent) -> None:
        width = self.width() / self._app.theme.scale
        self.sentence.keep_room_for(1 + (width < _ONE_LINE_FROM) + (width < _TWO_LINES_FROM))
        self._show_controls()
        stub = width < _ONE_ROW_FROM and not self._app.theme.presenting
        place = self._above if stub else self._between
        if place.indexOf(self.timeline) < 0:
            place.insertWidget(0, self.timeline, 1)

    def refresh(self) -> None:
        document, player = self._app.document, self._app.player
        states = player.run_states
        able = can_train(document.scene) and not all(each.provisional for each in states)
        sentence, self._remedy = self._what_to_say()
        self.sentence.show_sentence(sentence)
        moving = player.playing or player.seeking
        self._announcer.say("" if moving else self.sentence.text())
        self.remedy.setText(self._remedy.label if self._remedy else "")
        self.remedy.setVisible(self._remedy is not None)
        going = player.seeking or (player.engaged and not player.resting)
        self.play.setText("Pause" if going else "Replay" if player.resting else "Play")
        ended = all(each.finished or each.frame.step == each.run.length for each in states)
        solved = any(each.frame.solved for each in states)
        self.reset.setEnabled(solved or any(each.frame.step for each in states))
        self.back.setEnabled(solved or any(s.frame.step > s.run.origin.step for s in states))
        self.forward.setEnabled(able and not ended)
        self.finish.setEnabled(able and not ended)
        self.timeline.setEnabled(able)
        self._show_controls()
        self.step.show_step()
        self.speed.show_text(self._speeds()[document.option(player.speed)])

    def _show_controls(self) -> None:
        """With no steps to play, only the sentence is left."""
        document, theme, has_steps = self._app.document, self._app.theme, self._app.player.has_steps
        for part in (self.reset, self.play, self.finish):
            part.setVisible(has_steps)
        for part in (self.back, self.forward):
            part.setVisible(has_steps and not self._small)
        for own in (self.timeline, self.step):  # they are the present model's
            own.setVisible(not (document.wall_fills or document.run_state.run.schedule.stepless))
        roomy = self.width() / theme.scale >= _TWO_LINES_FROM and not theme.presenting
        self.speed.setVisible(has_steps and roomy)

    def _follow_wall(self) -> None:
        if not self._app.player.playing and not self._app.document.in_gesture:
            self.refresh()
        elif not self._wall_moved.isActive():
            self._wall_moved.start()

    def _what_to_say(self) -> tuple[Sentence, Remedy | None]:
        document = self._app.document
        if document.option(MODEL_HIDDEN):
            reveal = Remedy("Reveal", partial(document.set_option, MODEL_HIDDEN.name, False))
            return ("The model is hidden. Where do you expect it to be?",), reveal
        if self._app.player.seeking:
            return ("Working it out… Pause stops.",), None
        if document.wall_fills:
            return summary(document.wall.members), None
        remedy = view_of(document.scene).remedy(self._app) if can_learn(document.scene) else None
        return narrate(document.run_state, remedy is not None), remedy

    def _apply_remedy(self) -> None:
        if self._remedy is not None:
            self._remedy.apply()

    def _speeds(self) -> Mapping[str, str]:
        """The speeds' labels, in the schedule's unit."""
        domain = self._app.player.speed.domain
        unit = self._app.player.run_states[0].run.schedule.unit
        assert isinstance(domain, Choice)
        return {rate: text.replace("split", unit) for rate, text in domain.options.items()}

    def _fill_speeds(self, menu: QMenu) -> None:
        document, speed = self._app.document, self._app.player.speed
        choose = partial(document.set_option, speed.name)
        add_choices(menu, self._speeds(), document.option(speed), choose)
