"""The time and peak memory of importing a table. Memory is read from /proc, so it needs Linux."""

import os
import subprocess
import sys
from pathlib import Path
from time import perf_counter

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
        figures += _measured(path, rows, f"Import of {rows:,} rows")
    return figures


def mixed_imports():
    """A course's table at 100,000 rows and at ten times that."""
    path, figures = Path(os.environ["BOUNDARY_LAB_HOME"]) / "table.csv", []
    for rows in (100_000, 1_000_000):
        write_mixed(path, rows)
        figures += _measured(path, rows, f"Import of {rows:,} rows of 30 mixed columns")
    return figures


def mixed_window():
    """The same 100,000 rows through the preview, with every column ticked."""
    from tests.benchmarks.frames import FULL_HD, Driver
    from tests.benchmarks.stalls import longest_stall

    path = Path(os.environ["BOUNDARY_LAB_HOME"]) / "table.csv"
    write_mixed(path, 100_000)
    driver, figures = Driver("moons", FULL_HD), []
    files = driver.window.commands.files
    actions = {
        "reading": lambda: files.open_source(str(path)),
        "ticking all": lambda: files.opening.preview.draft.choose_all_features(),
        "importing": lambda: files.opening.preview.accept(),
    }
    for what, act in actions.items():
        began = perf_counter()
        stall, computing = longest_stall(driver, act, 1.0 if what == "importing" else 0.05, 30)
        note = f"target 100; {computing:.0f} in processor time"
        figures.append(Figure(f"Longest stall, 100,000 × 30 mixed, {what}", stall, "ms", note))
        if what == "reading":
            took = 1000 * (perf_counter() - began)
            figures.append(Figure("Until the preview shows them", took, "ms", "target 5,000"))
    assert len(driver.scene.data.axes) == 28
    return figures


def write_mixed(path, rows):
    """An id, 12 decimals (2 with gaps), 6 counts, 8 of text, 2 of dates and a class."""
    random, block = np.random.default_rng(0), 20_000
    names = ["id", *(f"column{index}" for index in range(28)), "label"]
    with path.open("w", encoding="utf-8") as file:
        file.write(",".join(names) + "\n")
        for start in range(0, rows, block):
            x = random.normal(50, 15, (12, block)).round(2)
            decimals = x.astype(str)
            decimals[10:][random.random((2, block)) < 0.02] = "NA"
            days = np.datetime64("2000-01-01") + random.integers(9000, size=(2, block))
            columns = [
                np.arange(start, start + block).astype(str).tolist(),
                *decimals.tolist(),
                *random.integers(500, size=(6, block)).astype(str).tolist(),
                *([f"kind{k}" for k in random.integers(n, size=block)] for n in range(2, 10)),
                days[0].astype(str).tolist(),
                [day.strftime("%d.%m.%Y") for day in days[1].tolist()],
                np.where(x[0] > x[1], "yes", "no").tolist(),
            ]
            file.writelines(",".join(row) + "\n" for row in zip(*columns, strict=True))


def _measured(path, rows, what):
    said = subprocess.check_output([sys.executable, "-c", _MEASURE, path])
    took, peak, points = map(float, said.split())
    assert points == rows
    size = f"the file has {path.stat().st_size / 2**20:.1f}"
    return [
        Figure(f"{what}: processor time", took, "ms", f"{1000 * took / rows:.1f} µs a row"),
        Figure(f"{what}: peak memory added", peak, "MB", size),
    ]
