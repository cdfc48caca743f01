"""The frames of a run: a few are kept, and any other is replayed exactly from the one before."""

import sys
from bisect import bisect_right, insort
from collections import OrderedDict
from collections.abc import Iterable, Sequence
from typing import Any

from ..base.work import Work
from .learning import Frame, MultiStepTrainer, Trainer

_STRETCHES_PER_DOUBLING = 32
_LANDMARKS = (0, *(factor * 10**power for power in range(10) for factor in (1, 3)))
_RECENT = 256  # so that stepping back does not replay every time


def _stretch(age: int) -> int:
    """The length of a stretch, this many steps after the origin."""
    return max(1, (1 << age.bit_length()) // (2 * _STRETCHES_PER_DOUBLING))


def _first_above(ascending: Sequence[int], value: int) -> int:
    index = bisect_right(ascending, value)
    return ascending[index] if index < len(ascending) else sys.maxsize


class History:
    """Steps are cut into stretches that lengthen as the run does, so memory grows like log(steps).

    Of each stretch the last frame is kept, and any spike or dip inside it. These `samples` are what
    the loss curve is drawn through.
    """

    def __init__(
        self,
        trainer: Trainer[Any],
        origin: Frame,
        known: Iterable[Frame] = (),
        samples: Iterable[int] = (),
    ) -> None:
        self._trainer = trainer
        self.origin = origin
        self._kept = {frame.step: frame for frame in (origin, *known)}
        self._kept_steps = sorted(self._kept)
        self._recent: OrderedDict[int, Frame] = OrderedDict()
        self.furthest = self._kept[self._kept_steps[-1]]
        self.samples = sorted({origin.step, *samples})
        self._highest = self._lowest = self._stretch_start = self.furthest

    def reach(self, step: int) -> Work[Frame]:
        """The frame at a step, or the nearest that there is."""
        frame = self._nearest(max(step, self.origin.step))
        while frame.step < step and (following := self.after(frame, step)) is not None:
            frame = following
            yield
        return frame

    def after(self, frame: Frame, until: int = 0) -> Frame | None:
        """The next frame; or a later one, up to the step `until`, if that is quicker."""
        step = frame.step + 1
        following: Frame | None = self._recent.get(step) or self._kept.get(step)
        if following is not None:
            return following
        if until > step and isinstance(self._trainer, MultiStepTrainer):
            count = min(until, self._next_stop(frame.step)) - frame.step
            for following in self._trainer.steps(frame, count):
                self._remember(following)
        elif (following := self._trainer.step(frame)) is not None:
            self._remember(following)
        return following

    def landmarks(self, before: int) -> list[Frame]:
        """The origin and the frames 1, 3, 10, 30, 100, … steps after it."""
        steps = (self.origin.step + age for age in _LANDMARKS)
        return [self._kept[step] for step in steps if step < before and step in self._kept]

    def _nearest(self, step: int) -> Frame:
        if step in self._recent:
            return self._recent[step]
        kept = self._kept_steps[bisect_right(self._kept_steps, step) - 1]
        recent = max((known for known in self._recent if known <= step), default=-1)
        return self._recent[recent] if recent > kept else self._kept[kept]

    def _next_stop(self, step: int) -> int:
        """The next step whose frame is to be kept, or the one before a frame that is kept."""
        age = step - self.origin.step
        stretch = _stretch(age)
        return min(
            step + stretch - age % stretch,
            self.origin.step + _first_above(_LANDMARKS, age),
            _first_above(self._kept_steps, step) - 1,
        )

    def _remember(self, frame: Frame) -> None:
        self._recent[frame.step] = frame
        if len(self._recent) > _RECENT:
            self._recent.popitem(last=False)
        age = frame.step - self.origin.step
        ends_stretch = age % _stretch(age) == 0
        if ends_stretch or age in _LANDMARKS:
            self._keep(frame)
        if frame.step <= self.furthest.step:
            return
        self.furthest = frame
        if frame.cost > self._highest.cost:
            self._highest = frame
        if frame.cost < self._lowest.cost:
            self._lowest = frame
        if ends_stretch:
            chosen = {each.step: each for each in (self._highest, self._lowest, frame)}
            for step in sorted(chosen.keys() - {self._stretch_start.step}):
                self._keep(chosen[step])
                self.samples.append(step)
            self._highest = self._lowest = self._stretch_start = frame

    def _keep(self, frame: Frame) -> None:
        if frame.step not in self._kept:
            insort(self._kept_steps, frame.step)
            self._kept[frame.step] = frame
