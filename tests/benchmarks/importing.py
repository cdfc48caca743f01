"""The time and peak memory of importing a table. Memory is read from /proc, so it needs Linux."""

import os
import subprocess
import sys
from pathlib import Path

import numpy as np

from tests.benchmarks.figure import Figure

# Each import has a process of its own, so that its peak is not an earlier one's.
_MEASURE = """
import re, sys, time
from pathlib import Path
from engine.files.tables import read_table, select, to_dataset
from engine.base.work import complete

def megabytes(name):
    return int(re.search(name + r":\\s+(\\d+)", Path("/proc/self/status").read_text())[1]) / 1024

before, began = megabytes("VmRSS"), time.process_time()
table = complete(read_table(sys.argv[1]))
scene = to_dataset(table, select(table, None, None, None)).scene("")
print(1000 * (time.process_time() - began), megabytes("VmHWM") - before, len(scene.data.points))
"""


def imports():
    """From a CSV of two numbers and a class name a row to a scene."""
    path, figures = Path(os.environ["BOUNDARY_LAB_HOME"]) / "table.csv", []
    for rows in (10_000, 100_000, 1_000_000):
        x = np.random.default_rng(0).normal(size=(rows, 2))
        lines = (f"{a:.6f},{b:.6f},{('tit', 'finch')[a > b]}\n" for a, b in x.tolist())
        path.write_text("mass,wing,species\n" + "".join(lines), encoding="utf-8")
        said = subprocess.check_output([sys.executable, "-c", _MEASURE, path])
        took, peak, points = map(float, said.split())
        assert points == rows
        what, size = f"Import of {rows:,} rows", f"the file has {path.stat().st_size / 2**20:.1f}"
        figures += [
            Figure(f"{what}: processor time", took, "ms", f"{1000 * took / rows:.1f} µs a row"),
            Figure(f"{what}: peak memory added", peak, "MB", size),
        ]
    return figures
