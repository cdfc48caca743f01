import re
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.skipif(sys.platform != "linux", reason="the caps on time and memory are Linux's")
def test_every_parser_reads_or_refuses_damaged_input():
    command = [sys.executable, "-m", "tests.engine.fuzzing", "60"]
    done = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert len(re.findall("'read'", done.stdout)) == len(done.stdout.splitlines()) > 0
