"""The player: moves the document along its run. It knows nothing of which model is training."""

from time import perf_counter

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from engine.base.settings import Choice, Setting
from engine.base.work import Work
from engine.training.run import Run, RunState, can_train
from gui.state.document import Document
from gui.state.jobs import Job

_FRAME_MS = 16
_TRAINING_SLICE = 0.004  # seconds of each frame
_SEEKING_WAIT = 0.03  # seconds that a jump may take before it goes on in the background
_FASTEST = 3000.0


def _speeds(unit: str, rates: tuple[float, ...]) -> Setting:
    options = {"auto": "Auto"}
    for rate in rates:
        each = f"{rate:g} {unit}{'s' * (rate != 1)}/s"
        options[f"{rate:g}"] = each if rate >= 1 else f"{1 / rate:g} s a {unit}"
    help = "How fast it plays. Auto starts slowly, where most happens, and speeds up."
    return Setting(f"speed.{unit}", "auto", "Speed", Choice(options), help)


SPEEDS = {
    "step": _speeds("step", (1, 3, 10, 60, 300, _FASTEST)),
    "split": _speeds("split", (0.25, 1, 3, 10, 60)),
}


class Player(QObject):
    """`engaged` is true from Play to Pause, also once converged, so that an edit resumes play."""

    state_changed = Signal()
    ticked = Signal()  # every frame while playing, also between steps

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._document = document
        self.engaged = False
        self.progress = 0.0  # the share of the wait for the next step that has passed
        self._last_tick = 0.0
        self._timer = QTimer(self, interval=_FRAME_MS, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)
        self._seeking = Job(self)
        self._seeking.busy_changed.connect(self._reconsider)
        self._seeking.busy_changed.connect(self.state_changed)
        self._seeking.failed.connect(document.said)
        document.scene_changed.connect(self._seeking.cancel)
        document.changed.connect(self._reconsider)

    @property
    def playing(self) -> bool:
        return self._timer.isActive()

    @property
    def seeking(self) -> bool:
        """Whether a far step or the solver's answer is still being computed."""
        return self._seeking.busy

    @property
    def resting(self) -> bool:
        """Whether training has nothing more to show, so that Play would start it over."""
        run_state = self._document.run_state
        return (
            run_state.frame.converged and can_train(run_state.scene) and not run_state.provisional
        )

    @property
    def speed(self) -> Setting:
        return SPEEDS["split" if self._document.run_state.run.schedule.finite else "step"]

    @property
    def pace(self) -> float:
        """Steps a second, now."""
        speed = self._document.option(self.speed)
        if speed != "auto":
            return float(speed)
        run, step = self._document.run_state.run, self._document.run_state.frame.step
        if run.schedule.finite:
            return min(1 + 0.4 * max(step - 4, 0), _FASTEST)
        age = step - run.origin.step
        return min(60 + 1.5 * age if run.origin.step else 3 + 0.7 * age, _FASTEST)

    def play(self) -> None:
        if self.resting:
            self.reset()
        self.engage(True)

    def pause(self) -> None:
        self._seeking.cancel()
        self.engage(False)

    def toggle(self) -> None:
        if self.seeking or (self.engaged and not self.resting):
            self.pause()
        else:
            self.play()

    def forward(self) -> None:
        frame = self._document.run_state.frame
        if not frame.solved:
            self.go_to(frame.step + 1)

    def back(self) -> None:
        frame = self._document.run_state.frame
        self.go_to(frame.step if frame.solved else frame.step - 1)

    def go_to(self, step: int) -> None:
        self.pause()
        if not self._document.run_state.provisional:
            self._seek(self._document.run_state.run.reach(step))

    def reset(self) -> None:
        self.pause()
        run_state = self._document.run_state
        run = (
            Run(run_state.scene)
            if run_state.provisional or run_state.run.origin.step
            else run_state.run
        )
        self._document.present.restart(run.at(run.origin))

    def finish(self) -> None:
        run_state = self._document.run_state
        if not run_state.provisional and can_train(run_state.scene):
            self._seek(run_state.run.finish(run_state.frame))
            self.engage(True)

    def settle(self) -> None:
        """Finish any seeking and training now."""
        self._seeking.wait()
        self._document.settle()

    def advance(self, seconds: float) -> None:
        """Play for one frame, which stands for this much time."""
        run_state = self._document.run_state
        frame, deadline = run_state.frame, perf_counter() + _TRAINING_SLICE
        self.progress += self.pace * seconds
        while self.progress >= 1 and not frame.converged:
            frame = run_state.run.history.after(frame) or frame
            self.progress -= 1
            if perf_counter() > deadline:
                break
        self.progress %= 1
        if frame is not run_state.frame:
            self._document.present.show(run_state.run.at(frame))
        self.ticked.emit()

    def _seek(self, work: Work[RunState]) -> None:
        self._seeking.start(work, self._document.present.show, at_once=_SEEKING_WAIT)

    def engage(self, engaged: bool) -> None:
        """Unlike `play`, this leaves a converged run where it is."""
        self.engaged = engaged
        self._reconsider()
        self.state_changed.emit()

    def _reconsider(self) -> None:
        run_state = self._document.run_state
        able = not (run_state.frame.converged or run_state.provisional or self.seeking)
        should_play = self.engaged and able and can_train(run_state.scene)
        if should_play != self.playing:
            self.progress, self._last_tick = 0.0, perf_counter()
            self._timer.start() if should_play else self._timer.stop()
            self.state_changed.emit()

    def _tick(self) -> None:
        now = perf_counter()
        seconds, self._last_tick = min(now - self._last_tick, 0.1), now
        self.advance(seconds)
