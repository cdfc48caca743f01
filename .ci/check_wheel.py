"""Builds the sdist and the wheel, installs the wheel in a new environment, and uses it.

The libraries are borrowed from the running Python, but not its link to the checkout. With --clean
they are installed afresh, which also proves that the declared ones are enough.
"""

import argparse
import json
import subprocess
import sys
import sysconfig
import tarfile
import venv
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from installed import ROOT, User, check_copies, require, sources

_CODE = ("gui", "engine", "resources")
_SDIST = {
    *_CODE,
    "tests",
    "docs",
    "main.py",
    "pyproject.toml",
    "README.md",
    "PKG-INFO",
    ".gitignore",
}
_IN_A_NOTEBOOK = """
import importlib.util, json, sys
import boundarylab.engine as engine

engine.train("example:iris", model="tree")
assert "PySide6" not in sys.modules, "the engine imports Qt"
for name in ("gui", "engine", "main"):
    assert importlib.util.find_spec(name) is None, f"{name} can be imported by itself"
from boundarylab.gui.launcher.programs import own_command

print(json.dumps([engine.__file__, own_command()]))
"""


def build(folder: Path, output: Path) -> Path:
    """The wheel is made from the sdist, so that a file which is missing there shows too."""
    command = [sys.executable, "-m", "hatchling", "build", "-d", output, "-t"]

    def made(target: str, project: Path) -> Path:
        done = subprocess.run([*command, target], cwd=project, capture_output=True, text=True)
        require(done.returncode == 0, f"the {target} was not built:\n{done.stderr}")
        return max(output.glob("*.whl" if target == "wheel" else "*.tar.gz"), key=_made_at)

    with tarfile.open(made("sdist", ROOT)) as sdist:
        names = [name.split("/")[1:] for name in sdist.getnames()]
        sdist.extractall(folder / "sdist", filter="data")
    junk = [each for each in names if each[0] not in _SDIST or "__pycache__" in each]
    require(not junk, f"the sdist holds {junk}")
    wheel = made("wheel", next((folder / "sdist").iterdir()))
    due = {
        f"boundarylab/{name}" for name in (*sources(*_CODE), "main.py", "__init__.py", "py.typed")
    }
    with ZipFile(wheel) as archive:
        held = {name for name in archive.namelist() if ".dist-info/" not in name}
    require(held == due, f"the wheel lacks {sorted(due - held)} and adds {sorted(held - due)}")
    return wheel


def _made_at(path: Path) -> float:
    return path.stat().st_mtime


def install(wheel: Path, prefix: Path, clean: bool) -> tuple[Path, Path]:
    """Gives the folder of the environment's programs, and that of the installed package."""
    venv.create(prefix, symlinks=sys.platform != "win32")
    paths = sysconfig.get_paths("venv", {"base": str(prefix), "platbase": str(prefix)})
    programs, packages = Path(paths["scripts"]), Path(paths["purelib"])
    pip = [sys.executable, "-m", "pip", "--python", prefix, "install", "-q", "--no-compile"]
    subprocess.run([*pip, wheel, *([] if clean else ["--no-deps", "--no-index"])], check=True)
    if not clean:  # Python does not read the .pth files of a folder that is added in this way
        (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"), "locale")
    return programs, packages / "boundarylab"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clean", action="store_true", help="install the libraries too")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="leave the two files here")
    given = parser.parse_args()
    with TemporaryDirectory(ignore_cleanup_errors=True) as name:
        folder = Path(name).resolve()
        wheel = build(folder, (given.keep or folder / "dist").resolve())
        programs, home = install(wheel, folder / "a venv", given.clean)
        check_copies(home, *_CODE)
        user, program = User(folder / "elsewhere"), programs / "boundary-lab"
        engine, again = json.loads(user.run(programs / "python", "-c", _IN_A_NOTEBOOK))
        require(Path(engine).is_relative_to(home), f"the engine came from {engine}")
        user.report_on_a_spreadsheet(program)
        user.draw_an_example(program)
        user.animate_in_a_second_process(*again)
        user.open_a_lesson(programs / "boundary-lab-window", home)
    print(f"{wheel.name} installs and runs.")


if __name__ == "__main__":
    main()
