"""Steps taken several at a time give exactly what single steps give."""

import numpy as np
import pytest

from engine.base.work import complete
from engine.models.history import History
from engine.training.run import Run
from engine.training.scene import Scene
from engine.training.snapshot import Position

CASES = {
    "plain": ("moons", {}),
    "adam": ("spirals", {"optimizer": "adam", "l2": 0.01}),
    "adam with spikes": ("spirals", {"optimizer": "adam", "rate": 0.3}),
    "momentum": ("three-classes", {"optimizer": "momentum", "activation": "relu"}),
    "mini-batch": ("sine", {"optimizer": "mini-batch", "batch_size": 8, "activation": "sigmoid"}),
    "a neuron off": ("circles", {"neurons_off": ((1, 2),), "rate": 20.0}),
    "at rest": ("blobs", {"hidden": None, "l2": 10.0}),
    "flat": ("xor", {"loss": "thresholded-binary", "rate": 0.1}),
    "a cost that runs away": ("sine", {"hidden": None, "rate": 2.08}),
    "an overflow": ("sine", {"rate": 1e200}),
}


def scene(case):
    name, settings = CASES[case]
    return Scene.example(name).changed(model="network", size=40, **settings)


def single_steps(trainer, origin, until):
    history, frames = History(trainer, origin), [origin]
    while frames[-1].step < until and (following := history.after(frames[-1])):
        frames.append(following)
    return history, {frame.step: frame for frame in frames}


@pytest.mark.parametrize("case", CASES)
def test_jumping_about_gives_the_frames_and_the_curve_of_single_steps(case):
    trainer = scene(case).trainer()
    single, frames = single_steps(trainer, trainer.start(), 700)
    history = History(trainer, trainer.start())
    for step in (*np.random.default_rng(0).integers(0, 700, 12).tolist(), 700, *single.samples):
        expected = frames[min(step, max(frames))]
        assert trainer.dump(complete(history.reach(step))) == trainer.dump(expected)
    assert history.samples == single.samples
    assert list(map(trainer.dump, history.landmarks(700))) == [
        trainer.dump(frame) for frame in single.landmarks(700)
    ]


def test_the_cases_do_what_their_names_say():
    def last(case):
        return complete(Run(scene(case)).reach(700)).frame

    assert last("at rest").converged and last("flat").event == "flat"
    assert last("a cost that runs away").diverged and last("a cost that runs away").step > 128
    assert last("an overflow").diverged and last("an overflow").step == 1
    run = complete(Run(scene("adam with spikes")).reach(700)).run
    assert any(step % 2 for step in run.history.samples if step > 128)


@pytest.mark.parametrize("case", ["at rest", "flat", "a cost that runs away"])
def test_play_stops_at_the_step_at_which_single_steps_stop(case):
    trainer = scene(case).trainer()
    _, frames = single_steps(trainer, trainer.start(), 700)
    frame = trainer.start()
    while not frame.converged:
        frame = trainer.steps(frame, 700)[-1]
    assert frame.step == min(step for step, each in frames.items() if each.converged)


def test_a_run_that_was_edited_saved_and_opened_goes_on_as_single_steps_do():
    before = complete(Run(scene("adam with spikes")).reach(37))
    edited = complete(before.follow(before.scene.changed(l2=0.001)))
    trainer = edited.run.trainer
    single, frames = single_steps(trainer, edited.frame, 700)
    saved = complete(edited.run.reach(37 + 256))
    complete(saved.run.catch_up())
    run = Position.of(saved).resume(saved.scene).run
    for step in (211, 700, 138):
        assert trainer.dump(complete(run.reach(step)).frame) == trainer.dump(frames[step])
    assert run.history.samples == single.samples
    assert [frame.step - 37 for frame in run.history.landmarks(700)] == [0, 1, 3, 10, 30, 100, 300]


def test_play_passes_through_a_stored_frame_whose_last_digits_differ():
    trainer = scene("adam").trainer()
    stored = trainer.dump(complete(History(trainer, trainer.start()).reach(261)))
    known = trainer.load(stored | {"cost": stored["cost"] * (1 + 1e-12)})
    history = History(trainer, trainer.start(), [known])
    frame = complete(history.reach(257))
    while frame.step < 261:
        frame = history.after(frame, 700)
    assert frame is known


def test_a_long_jump_makes_few_frames_unless_a_step_is_slow():
    def jumps(**settings):
        history = Run(scene("adam").changed(**settings)).history
        start = complete(history.reach(128))
        return history.after(start, 1000).step - start.step

    assert jumps() == 4  # to the end of the stretch
    assert jumps(size=1000, hidden=(64, 64)) == jumps(optimizer="newton") == 1
