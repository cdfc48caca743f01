"""How long a deck of 100 slides takes to open, and to turn a slide."""

import tempfile
from pathlib import Path
from time import process_time

import numpy as np
from msgspec import structs

from engine.lessons import lesson_file
from gui.lessons.formulas_ahead import FormulasAhead
from tests.benchmarks.figure import Figure, milliseconds
from tests.benchmarks.frames import APP, FULL_HD
from tests.gui.driver import Driver


def _timed(work):
    """By the clock and in processor time, until the window is painted."""
    began = process_time()
    took = milliseconds(lambda: (work(), APP.processEvents(), APP.processEvents()))
    return took, 1000 * (process_time() - began)


def _figure(what, times, target):
    return Figure(what, times[0], "ms", f"{times[1]:.0f} ms of processor time; target {target}")


def _turns(what, times):
    return [
        _figure(f"{what}: median", np.median(times, axis=0), 100),
        _figure(f"{what}: 95th percentile", np.percentile(times, 95, axis=0), 100),
        _figure(f"{what}: slowest", np.max(times, axis=0), 100),
    ]


def deck():
    """The sample deck, four times over. Nothing has been typeset or trained beforehand."""
    sample = lesson_file.load(lesson_file.SAMPLE_DECK)
    driver = Driver("empty", FULL_HD, presenting=True)
    loader = driver.window.lessons.loader
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "long.blesson")
        lesson_file.save(structs.replace(sample, slides=sample.slides * 4), path)
        opening = _timed(lambda: (loader.open_file(path), loader.preparing.wait()))
    opened, turns = loader.opened, []
    for index in range(1, 100):
        opened.go_to(index - 1, answered=True)
        driver.settle()
        opened.findChild(FormulasAhead).settle()  # as while the lecturer speaks
        turns.append(_timed(lambda: driver.key("PgDown")))
        assert opened.index == index
    return [
        _figure("A deck of 100 slides: opening", opening, 1000),
        *_turns("Turning a slide, on stage", turns),
    ]
