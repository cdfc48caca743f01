import os
import subprocess
import sys
from pathlib import Path

import pytest

from engine.errors import InputError
from gui.starting import loading_qt


@pytest.mark.skipif(sys.platform != "linux", reason="only there can a desktop be missing")
def test_without_a_display_the_app_says_what_to_do_instead_of_aborting(tmp_path):
    environment = {k: v for k, v in os.environ.items() if "DISPLAY" not in k}
    environment |= {"QT_QPA_PLATFORM": "xcb", "BOUNDARY_LAB_HOME": str(tmp_path)}
    command = [sys.executable, str(Path(__file__).parents[2] / "main.py")]
    done = subprocess.run(command, env=environment, capture_output=True, encoding="utf-8")
    assert done.returncode == 2
    (message,) = done.stderr.splitlines()
    # Where Qt's libraries for X are not installed, it does not get as far as the display.
    assert "boundary-lab report" in message or "apt install" in message


def test_a_missing_system_library_is_named():
    with pytest.raises(InputError, match=r"libEGL\.so\.1.*apt install"), loading_qt():
        raise ImportError("libEGL.so.1: cannot open shared object file: No such file or directory")
