"""Every family beside the scikit-learn model that its exported script would fit."""

import warnings

import numpy as np
from sklearn.pipeline import make_pipeline

from engine.base.errors import InputError
from engine.base.work import complete
from engine.models.families import KINDS
from tests.benchmarks.figure import Figure, milliseconds, moons

SIZES = (200, 2000, 20_000)
_XS, _YS = np.linspace(-2, 3, 112), np.linspace(-1.5, 2, 90)  # the field while things move


def _finished(scene):
    trainer = scene.trainer()
    if trainer.refusal:
        raise InputError(trainer.refusal)
    return complete(trainer.finish(trainer.start()))


def _peer(scene, frame):
    made, names = scene.family.estimator(scene.spec, frame), {"np": np}
    for module, used in made.imports.items():
        exec(f"from {f'sklearn.{module}'.rstrip('.')} import {', '.join(used)}", names)
    exec("\n".join(made.setup), names)
    return make_pipeline(*(eval(step, names) for step in (*made.terms, made.call)))


def _in_turns(what, own, peer):
    """Medians of five turns, or one turn if that takes over a second."""
    turns = [(milliseconds(own), milliseconds(peer))]
    if sum(turns[0]) < 1000:
        turns = [(milliseconds(own), milliseconds(peer)) for _ in range(5)]
    ours, theirs = np.median(turns, axis=0)
    return Figure(what, ours, "ms", f"scikit-learn {theirs:.1f}")


def _rows(model, size):
    scene = moons(size, validation=0.0, model=model)
    try:
        frame = _finished(scene)
    except InputError:
        return [Figure(f"{model}, fit of {size:,} points", 0, "", "refused: past its limit")]
    peer, points = _peer(scene, frame), scene.data.points
    fits = (lambda: _finished(scene), lambda: peer.fit(points.x, points.labels))
    rows = [_in_turns(f"{model}, fit of {size:,} points", *fits)]
    if size == SIZES[0]:
        places = np.stack(np.meshgrid(_XS, _YS), axis=-1).reshape(-1, 2)
        # A fresh model each time, since an ensemble remembers its last field.
        fresh = [_finished(scene).model for _ in range(6)]
        fields = (lambda: fresh.pop().predict_grid(_XS, _YS), lambda: peer.predict(places))
        rows.append(_in_turns(f"{model}, field of {len(places):,} places", *fields))
    return rows


def families():
    warnings.simplefilter("ignore")
    for kind in KINDS:
        for size in SIZES if kind.task == "classify" else ():
            yield from _rows(kind.name, size)
