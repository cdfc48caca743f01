import os
import subprocess
import sys
from pathlib import Path

import pytest

from engine.base.errors import InputError
from gui.app import starting
from gui.app.starting import loading_qt

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="only there can a desktop be missing")
NO_EGL = "libEGL.so.1: cannot open shared object file: No such file or directory"
# What Qt says whenever it cannot use X.
BLAME = "From 6.5.0, xcb-cursor0 or libxcb-cursor0 is needed to load the Qt xcb platform plugin."


@pytest.fixture
def box(tmp_path, monkeypatch):
    """The text that a box showed, on a desktop whose zenity is broken and which lacks kdialog."""
    shown = tmp_path / "shown"
    for name, text in (("zenity", "exit 127"), ("xmessage", f'echo "$@" > "{shown}"')):
        (tmp_path / name).write_text(f"#!/bin/sh\n{text}\n")
        (tmp_path / name).chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr("gui.launcher.alert._FAILURE_TIMEOUT", 60)
    return lambda: " ".join(shown.read_text().split()) if shown.exists() else None


@on_linux
def test_without_a_display_the_app_says_what_to_do_instead_of_aborting(tmp_path, box):
    environment = {k: v for k, v in os.environ.items() if "DISPLAY" not in k}
    environment |= {"QT_QPA_PLATFORM": "xcb", "BOUNDARY_LAB_HOME": str(tmp_path)}
    command = [sys.executable, str(Path(__file__).parents[2] / "main.py")]
    done = subprocess.run(command, env=environment, capture_output=True, encoding="utf-8")
    assert done.returncode == 2
    (message,) = done.stderr.splitlines()
    assert message.startswith("There is no display")
    assert "boundary-lab report" in message


@on_linux
@pytest.mark.parametrize("window", [False, True])
def test_a_missing_library_is_named_and_for_a_window_shown_in_a_box(window, box, monkeypatch):
    monkeypatch.setattr("sys.stderr", None)
    with pytest.raises(InputError, match=r"libEGL\.so\.1.*apt install") as told, loading_qt(window):
        raise ImportError(NO_EGL)
    assert box().endswith(str(told.value)) if window else box() is None


@pytest.mark.parametrize(
    "error",
    [
        "/lib/libc.so.6: version `GLIBC_2.34' not found (required by libQt6Core.so.6)",
        "DLL load failed while importing QtCore: The specified procedure could not be found.",
        "dlopen(QtCore.abi3.so, 0x0002): Symbol not found",
    ],
)
def test_a_system_that_is_too_old_is_told_so(error):
    with pytest.raises(InputError, match="may be older") as told, loading_qt():
        raise ImportError(error)
    assert error in str(told.value)


def test_a_fault_of_the_apps_own_is_not_blamed_on_the_system():
    with pytest.raises(ImportError), loading_qt():
        raise ImportError("cannot import name 'Window'")


@on_linux
@pytest.mark.parametrize(
    ("platform", "loader", "said", "advice"),
    [
        ("", NO_EGL.replace("EGL", "xcb-icccm"), BLAME, "library libxcb-icccm.so.1."),
        ("", "", "could not connect to display :9", "The display “:9” does not answer"),
        ("gtk", "", 'Could not find the Qt platform plugin "gtk" in ""', "Unset it"),
        ("", "", "Something new.", "Qt cannot open a window: Something new."),
    ],
)
def test_the_real_cause_is_named(platform, loader, said, advice, monkeypatch):
    monkeypatch.setenv("DISPLAY", ":9")
    monkeypatch.setenv("QT_QPA_PLATFORM", platform)
    monkeypatch.setattr(starting, "_why_x_does_not_load", lambda: loader)
    assert advice in starting._about_the_display([said])


def test_starting_builds_only_the_qt_classes_that_are_named():
    script = """
import gui.app.window, pyqtgraph
from PySide6 import QtWidgets
assert "QWizard" not in vars(QtWidgets) and "QWizard" in dir(QtWidgets)
assert pyqtgraph.QtWidgets.QWizard is QtWidgets.QWizard
"""
    subprocess.run([sys.executable, "-c", script], cwd=Path(__file__).parents[2], check=True)
