"""The points as a CSV file, and the scikit-learn script with the CSV that it reads."""

import os
from itertools import count
from pathlib import Path

from engine.files.atomic import write_atomically
from engine.files.predictions import predictions_csv
from engine.files.script import sklearn_script
from engine.run import Moment


def write_points(moment: Moment, path: Path) -> None:
    write_atomically(path, _table(moment))


def write_script(moment: Moment, path: Path) -> Path:
    """Returns where the points are: beside the script, under a name that no other file has."""
    table = _table(moment)
    names = (f"{path.stem}{f'-{number}' * (number > 1)}.csv" for number in count(1))
    beside = next(each for each in map(path.with_name, names) if _free_for(each, table))
    script, new = sklearn_script(moment, beside.name).encode(), not beside.exists()
    if new:
        write_atomically(beside, table)
    try:
        write_atomically(path, script)
    except BaseException:
        if new:
            beside.unlink(missing_ok=True)
        raise
    return beside


def _table(moment: Moment) -> bytes:
    """Without the byte order mark, Excel garbles names such as x₁."""
    return predictions_csv(moment).encode("utf-8-sig", "replace")


def _free_for(path: Path, contents: bytes) -> bool:
    try:
        return path.lstat().st_size == len(contents) and path.read_bytes() == contents
    except FileNotFoundError:
        return True
    except OSError:
        return not os.path.lexists(path)  # if its folder is at fault, writing will say so
