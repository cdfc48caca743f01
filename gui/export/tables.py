"""The points as a CSV file, and the scikit-learn script with the CSV that it reads."""

import os
from functools import partial
from itertools import count
from pathlib import Path

from engine.base.work import Work
from engine.files.atomic import write_atomically
from engine.files.predictions import predictions_csv
from engine.files.script import sklearn_script
from engine.training.run import RunState
from gui.storage.backups import discard
from gui.storage.io_queue import in_thread


def write_points(run_state: RunState, path: Path) -> Work[None]:
    table = yield from _table(run_state)
    yield from in_thread(partial(write_atomically, path, table))


def write_script(run_state: RunState, path: Path) -> Work[Path]:
    """Returns where the points are: beside the script, under a name that no other file has."""
    table = yield from _table(run_state)
    names = (f"{path.stem}-{n}.csv" if n > 1 else f"{path.stem}.csv" for n in count(1))
    places = (each for each in map(path.with_name, names) if _free_for(each, table))
    beside = yield from in_thread(lambda: next(places))
    script = sklearn_script(run_state, beside.name).encode()
    yield from in_thread(partial(_write_both, path, script, beside, table))
    return beside


def _write_both(path: Path, script: bytes, beside: Path, table: bytes) -> None:
    new = not beside.exists()
    if new:
        write_atomically(beside, table)
    try:
        write_atomically(path, script)
    except BaseException:
        if new:
            discard(beside)
        raise


def _table(run_state: RunState) -> Work[bytes]:
    """Without the byte order mark, Excel garbles names such as x₁."""
    _ = run_state.evaluation.decisions  # here, as a model may fill caches that the window shares
    return (yield from in_thread(lambda: predictions_csv(run_state).encode("utf-8-sig", "replace")))


def _free_for(path: Path, contents: bytes) -> bool:
    try:
        return path.lstat().st_size == len(contents) and path.read_bytes() == contents
    except FileNotFoundError:
        return True
    except OSError:
        return not os.path.lexists(path)  # if its folder is at fault, writing will say so
