"""Uses the bundle that PyInstaller built, and weighs it."""

import argparse
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from installed import ROOT, User, check_copies, require

_HEAVIEST = 220  # MB, on Linux with Python 3.11; the others have not been weighed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dist", type=Path, nargs="?", default=ROOT / "dist")
    dist = parser.parse_args().dist.resolve()
    if sys.platform == "darwin":
        bundle = dist / "Boundary Lab.app" / "Contents"
        program, home = bundle / "MacOS" / "boundary-lab", bundle / "Resources"
    else:
        bundle = dist / "boundary-lab"
        program, home = bundle / "boundary-lab", bundle / "_internal"
    require(home.is_dir(), f"there is no bundle in {dist}")
    check_copies(home, "resources")
    require((home / "licences" / "Qt" / "LGPL-3.0.txt").is_file(), "Qt's licence is missing")
    with TemporaryDirectory(ignore_cleanup_errors=True) as name:
        user = User(Path(name) / "elsewhere")
        user.report_on_a_spreadsheet(program)
        user.draw_an_example(program)
        windowed = bundle / "Boundary Lab.exe" if sys.platform == "win32" else program
        user.animate_in_a_second_process(windowed)
        user.open_a_lesson(windowed, home)
    size = sum(each.lstat().st_size for each in bundle.rglob("*") if not each.is_dir()) / 1e6
    print(f"The bundle runs, and weighs {size:.1f} MB.")
    require(sys.platform != "linux" or size < _HEAVIEST, f"it weighs more than {_HEAVIEST} MB")


if __name__ == "__main__":
    main()
