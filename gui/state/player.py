"""The player: moves the runs in sight along their steps. It knows no family."""

from collections.abc import Callable
from functools import cache
from time import perf_counter

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from engine.base.settings import Choice, Setting
from engine.base.work import Work
from engine.models.finite import FiniteTrainer
from engine.models.learning import Frame
from engine.training.run import Run, RunState, can_train
from gui.state.document import Document
from gui.state.jobs import Job
from gui.state.live_run import LiveRun, is_heavy

_FRAME_MS = 16
_TRAINING_SLICE = 0.004  # seconds of each frame
_SEEKING_WAIT = 0.03  # seconds that a jump may take before it goes on in the background
_FASTEST = 3000.0
_ALMOST_DUE = 0.999


@cache
def _speeds(unit: str, finite: bool) -> Setting:
    options = {"auto": "Auto"}
    for rate in (0.25, 1, 3, 10, 60) if finite else (1, 3, 10, 60, 300, _FASTEST):
        each = f"{rate:g} {unit}{'' if rate == 1 else 's'}/s"
        options[f"{rate:g}"] = each if rate >= 1 else f"{1 / rate:g} s a {unit}"
    help = "How fast it plays. Auto starts slowly, where most happens, and speeds up."
    return Setting(
        "speed.split" if finite else "speed.step", "auto", "Speed", Choice(options), help
    )


def _speed_of(run_state: RunState) -> Setting:
    return _speeds(run_state.run.schedule.unit, run_state.run.schedule.finite)


def _trained_by(deadline: float, run_state: RunState, step: int) -> bool:
    """Work towards a step that would take too long for one frame, as a tree of many points does."""
    trainer = run_state.run.trainer
    if not (is_heavy(run_state.scene) and isinstance(trainer, FiniteTrainer)):
        return True
    return all(perf_counter() < deadline for _ in trainer.reach(step))


class Player(QObject):
    """`engaged` is true from Play to Pause, also once converged, so that an edit resumes play."""

    state_changed = Signal()
    ticked = Signal()  # every frame while playing, also between steps

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._document = document
        self.engaged = False
        self._last_tick = 0.0
        self._timer = QTimer(self, interval=_FRAME_MS, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)
        self._seeking = Job(self)
        self._seeking.busy_changed.connect(self._reconsider)
        self._seeking.busy_changed.connect(self.state_changed)
        self._seeking.failed.connect(document.said)
        document.scene_changed.connect(self._seeking.cancel)
        document.changed.connect(self._reconsider)
        document.wall.stepped.connect(self._reconsider)
        document.wall.changed.connect(self._follow_wall)

    @property
    def playing(self) -> bool:
        return self._timer.isActive()

    @property
    def seeking(self) -> bool:
        """Whether a far step or the solver's answer is still being computed."""
        return self._seeking.busy

    @property
    def progress(self) -> float:
        """The share of the wait for the present run's next step that has passed."""
        return self._document.present.progress

    @property
    def run_states(self) -> list[RunState]:
        """Those of the runs that it moves."""
        return [run.run_state for run in self._document.runs_in_sight]

    @property
    def has_steps(self) -> bool:
        """Whether any of those runs has something to play."""
        return not all(each.run.schedule.stepless for each in self.run_states)

    @property
    def resting(self) -> bool:
        """Whether training has nothing more to show, so that Play would start it over."""
        done = all(each.frame.converged and not each.provisional for each in self.run_states)
        return done and can_train(self._document.scene)

    @property
    def speed(self) -> Setting:
        return _speed_of(self.run_states[0])

    @property
    def pace(self) -> float:
        """The present run's steps a second, now."""
        return self._pace(self._document.run_state)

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
        if not all(each.frame.solved for each in self.run_states):
            self._go(lambda frame: None if frame.solved else frame.step + 1)

    def back(self) -> None:
        self._go(lambda frame: frame.step if frame.solved else frame.step - 1)

    def go_to(self, step: int) -> None:
        self._go(lambda frame: step)

    def reset(self) -> None:
        self.pause()
        for live in self._document.runs_in_sight:
            run_state = live.run_state
            afresh = run_state.provisional or run_state.run.origin.step
            run = Run(run_state.scene) if afresh else run_state.run
            live.restart(run.at(run.origin))

    def finish(self) -> None:
        if self._ready() and can_train(self._document.scene):
            self._seek(lambda run_state: run_state.run.finish(run_state.frame))
            self.engage(True)

    def settle(self) -> None:
        """Finish any seeking and training now."""
        self._seeking.wait()
        self._document.settle()

    def advance(self, seconds: float) -> None:
        """Play for one frame, which stands for this much time. Each run keeps its own pace."""
        moving = [run for run in self._ready() if not run.run_state.frame.converged]
        for live in moving:
            run_state = live.run_state
            frame, deadline = run_state.frame, perf_counter() + _TRAINING_SLICE / len(moving)
            live.progress += self._pace(run_state) * seconds
            while live.progress >= 1 and not frame.converged:
                if not _trained_by(deadline, run_state, frame.step + 1):
                    live.progress = _ALMOST_DUE
                    break
                began, step = perf_counter(), frame.step
                frame = run_state.run.history.after(frame, step + int(live.progress)) or frame
                live.progress -= max(frame.step - step, 1)
                if 2 * perf_counter() - began > deadline:  # another such step would pass it
                    break
            live.progress %= 1
            if frame is not run_state.frame:
                live.show(run_state.run.at(frame))
        self.ticked.emit()

    def engage(self, engaged: bool) -> None:
        """Unlike `play`, this leaves a converged run where it is."""
        self.engaged = engaged
        self._reconsider()
        self.state_changed.emit()

    def _ready(self) -> list[LiveRun]:
        return [run for run in self._document.runs_in_sight if not run.run_state.provisional]

    def _pace(self, run_state: RunState) -> float:
        speed = self._document.option(_speed_of(run_state))
        if speed != "auto":
            return float(speed)
        run, step = run_state.run, run_state.frame.step
        if run.schedule.finite:
            return min(1 + 0.4 * max(step - 4, 0), _FASTEST)
        age = step - run.origin.step
        return min(60 + 1.5 * age if run.origin.step else 3 + 0.7 * age, _FASTEST)

    def _go(self, target: Callable[[Frame], int | None]) -> None:
        """`target` gives a run's next step from its present frame, or None to leave it."""

        def reach(run_state: RunState) -> Work[RunState]:
            step = target(run_state.frame)
            return run_state if step is None else (yield from run_state.run.reach(step))

        self.pause()
        self._seek(reach)

    def _seek(self, work_for: Callable[[RunState], Work[RunState]]) -> None:
        """The runs are moved one after another, and each is shown as it arrives."""
        if not (runs := self._ready()):
            return

        def work() -> Work[RunState]:
            for run in runs[:-1]:
                run.restart((yield from work_for(run.run_state)))
            return (yield from work_for(runs[-1].run_state))

        self._seeking.start(work(), runs[-1].restart, at_once=_SEEKING_WAIT)

    def _reconsider(self) -> None:
        able = not (self.seeking or all(run.run_state.frame.converged for run in self._ready()))
        should_play = self.engaged and able and can_train(self._document.scene)
        if should_play != self.playing:
            self._last_tick = perf_counter()
            for run in self._document.runs:
                run.progress = 0.0
            self._timer.start() if should_play else self._timer.stop()
            self.state_changed.emit()

    def _follow_wall(self) -> None:
        self._seeking.cancel()
        self.engage(self.engaged)

    def _tick(self) -> None:
        now = perf_counter()
        seconds, self._last_tick = min(now - self._last_tick, 0.1), now
        self.advance(seconds)
