"""On Windows: installs for this user, checks the Start menu and the file types, and uninstalls."""

import os
import subprocess
import sys
import time
import winreg
from pathlib import Path

from installed import ROOT, require

_TYPES = (".blab", ".blesson")
_PATIENCE = 60  # seconds


def command_for(suffix: str) -> str | None:
    try:
        kind = winreg.QueryValue(winreg.HKEY_CURRENT_USER, rf"Software\Classes\{suffix}")
        opening = rf"Software\Classes\{kind}\shell\open\command"
        return winreg.QueryValue(winreg.HKEY_CURRENT_USER, opening)
    except FileNotFoundError:
        return None


def main() -> None:
    dist = Path(sys.argv[1]) if sys.argv[1:] else ROOT / "dist"
    folder = Path(os.environ["LOCALAPPDATA"], "Programs", "Boundary Lab")
    entry = Path(os.environ["APPDATA"], "Microsoft/Windows/Start Menu/Programs/Boundary Lab.lnk")
    require(not folder.exists(), f"this check would remove the copy in {folder}")
    for _ in range(2):  # the second time, over an earlier version
        subprocess.run([dist / "boundary-lab-setup.exe", "/S"], check=True)
    require(entry.is_file(), "the Start menu has no entry")
    for suffix in _TYPES:
        wanted = f'"{folder / "Boundary Lab.exe"}" "%1"'
        require(command_for(suffix) == wanted, f"{suffix} opens with {command_for(suffix)}")
    report = [folder / "boundary-lab.exe", "report", "example:iris"]
    require(b"setosa" in subprocess.check_output(report), "the installed copy does not run")

    def left() -> list[object]:
        return [*filter(Path.exists, (folder, entry)), *filter(command_for, _TYPES)]

    subprocess.run([folder / "uninstall.exe", "/S"], check=True)  # it goes on in a copy of itself
    deadline = time.monotonic() + _PATIENCE
    while left() and time.monotonic() < deadline:
        time.sleep(0.2)
    require(not left(), f"uninstalling left {left()}")
    print("The installer installs, and removes what it installed.")


if __name__ == "__main__":
    main()
