"""Starting this app once more, or a program of the system, however the app was installed."""

import os
import sys
from pathlib import Path


def own_command() -> list[str]:
    """It works from any folder. A link is not followed, since a venv's Python is one."""
    if getattr(sys, "frozen", False):
        return [sys.executable]
    return [sys.executable, str(Path(__file__).resolve().parents[2] / "main.py")]


def outside_environment() -> dict[str, str]:
    """For the system's programs, which must not load the libraries and plugins of a bundle."""
    environment = dict(os.environ)
    if getattr(sys, "frozen", False):
        for name in ("LD_LIBRARY_PATH", "QT_PLUGIN_PATH"):
            environment.pop(name, None)
        if earlier := environment.pop("LD_LIBRARY_PATH_ORIG", None):
            environment["LD_LIBRARY_PATH"] = earlier
    return environment
