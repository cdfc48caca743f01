"""Prints the benchmarks: python -m tests.benchmarks [--json] [NAME ...]

Each runs in a process of its own, with no display, no GPU and one thread, as the app does.
"""

import argparse
import importlib
import json
import os
import subprocess
import sys
import tempfile

# name: (module, function, environment)
BENCHMARKS = {
    "frame": ("frames", "small", {}),
    "large-frame": ("frames", "large", {}),
    "panels": ("frames", "panels", {}),
    "scale-2": ("frames", "doubled", {"QT_SCALE_FACTOR": "2"}),
    "edit": ("frames", "edits", {}),
    "gaussian": ("frames", "gaussian_drags", {}),
    "wall": ("wall", "wall", {}),
    "deck": ("deck", "deck", {}),
    "handle": ("frames", "handles", {}),
    "stall": ("stalls", "stalls", {}),
    "margins": ("margins", "margins", {}),
    "neighbours": ("neighbours", "neighbours", {}),
    "network": ("network", "network", {}),
    "ensembles": ("ensembles", "ensembles", {}),
    "families": ("families", "families", {}),
    "slices": ("slices", "slices", {}),
    "tree": ("fitting", "tree", {}),
    "deep-tree": ("fitting", "deep_tree", {}),
    "finish": ("fitting", "finish", {}),
    "hard-finish": ("fitting", "hard_finish", {}),
    "growth": ("fitting", "growth", {}),
    "import": ("importing", "imports", {}),
    "mixed-import": ("importing", "mixed_imports", {}),
    "mixed-window": ("importing", "mixed_window", {}),
    "start": ("footprint", "start", {}),
    "memory": ("footprint", "memory", {}),
    "long-run": ("footprint", "long_run", {}),
}


def measure(name):
    with tempfile.TemporaryDirectory() as home:
        quiet = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1", "BOUNDARY_LAB_HOME": home}
        quiet["QT_NO_GUI_THREADPOOL"] = "1"
        environment = os.environ | quiet | {"QT_QPA_PLATFORM": "offscreen"} | BENCHMARKS[name][2]
        command = [sys.executable, "-m", "tests.benchmarks", "--here", name]
        done = subprocess.run(command, env=environment, capture_output=True, encoding="utf-8")
    if done.returncode or "Traceback" in done.stderr:
        sys.exit(f"{name} failed:\n{done.stderr}")
    return json.loads(done.stdout)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(BENCHMARKS))
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--here", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.here:
        module, function, _ = BENCHMARKS[options.here]
        figures = getattr(importlib.import_module(f"tests.benchmarks.{module}"), function)()
        print(json.dumps([figure._asdict() for figure in figures]))
        return
    if unknown := set(options.names) - set(BENCHMARKS):
        parser.error(f"there is no benchmark {', '.join(unknown)}")
    results = {}
    for name in options.names or BENCHMARKS:
        results[name] = measure(name)
        for row in [] if options.json else results[name]:
            value = f"{row['value']:.{2 if row['unit'] == '×' else 1}f}"
            print(f"{row['what']:<68}{value:>9} {row['unit']:<3} {row['note']}", flush=True)
    if options.json:
        print(json.dumps(results, indent=1))


if __name__ == "__main__":
    main()
