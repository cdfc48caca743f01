"""The licences of what the bundle carries, gathered from the very copies that go into it."""

import platform
import re
import shutil
import subprocess
import sys
import sysconfig
from importlib import metadata
from pathlib import Path
from typing import Any

_PREFACE = """\
Boundary Lab carries the software below. The folders beside this file hold the licences.

Qt and Qt for Python (PySide6, shiboken6) are copyright The Qt Company Ltd. and other contributors.
They are used unchanged under the GNU Lesser General Public License, version 3, which is in Qt/ with
the GPL that it builds on. They are separate files in the folders PySide6 and shiboken6, which you
may replace with your own builds. Their source is at https://download.qt.io/official_releases/, and
the notices of the code within Qt are at https://doc.qt.io/qt-6/licenses-used-in-qt.html.

The fonts are Inter and STIX Two Math, under the SIL Open Font License (resources/fonts/OFL.txt),
and DejaVu Sans, under the Bitstream Vera licence. Each font's file holds its own notice.
"""
_LICENCE = re.compile(r"\.dist-info/(licenses/|LICEN[CS]E|COPYING|NOTICE)", re.IGNORECASE)


def write_notices(found: Any, folder: Path) -> list[tuple[str, str, str]]:
    """Gives PyInstaller's entries for the folder. `found` is its Analysis."""
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(Path(__file__).parent / "licences", folder / "Qt")
    lines = [_PREFACE, f"Python {platform.python_version()}: PSF-2.0"]
    for home in (sysconfig.get_path("stdlib"), sys.base_prefix):
        for text in Path(home).glob("LICENSE*.txt"):
            _copy(text, folder / "Python" / text.name)
    for package in _packages(found):
        lines.append(f"{package.name} {package.version}: {_terms(package)}")
        for file in package.files or ():
            if _LICENCE.search(file.as_posix()):
                _copy(Path(file.locate()), folder.joinpath(package.name, *file.parts[1:]))
    for name, source, kind in found.binaries:
        if kind == "BINARY" and source.startswith(("/lib", "/usr/lib")):
            lines.append(f"{name}: from the system that built this bundle")
            for text in _debian_notices(source):
                _copy(text, folder / name / text.name)
    (folder / "README.txt").write_text("\n".join(lines) + "\n", "utf-8")
    files = sorted(each for each in folder.rglob("*") if each.is_file())
    return [(str(each.relative_to(folder.parent)), str(each), "DATA") for each in files]


def _packages(found: Any) -> list[metadata.Distribution]:
    modules = {re.split(r"[./\\]", name)[0] for name, _, _ in [*found.pure, *found.binaries]}
    owners = metadata.packages_distributions()
    names = {name for module in modules for name in owners.get(module, ())}
    return [metadata.distribution(name) for name in sorted(names, key=str.lower)]


def _terms(package: metadata.Distribution) -> str:
    about = package.metadata
    classes = [each for each in about.get_all("Classifier", []) if each.startswith("License")]
    named = ", ".join(each.rpartition(" :: ")[2] for each in classes)
    return about.get("License-Expression") or named or about.get("License", "").partition("\n")[0]


def _debian_notices(library: str) -> list[Path]:
    if shutil.which("dpkg-query") is None:
        return []
    command = ["dpkg-query", "--search", f"*/{Path(library).name}"]
    owners = subprocess.run(command, capture_output=True, text=True).stdout.splitlines()
    texts = (Path("/usr/share/doc", each.partition(":")[0], "copyright") for each in owners)
    return [each for each in texts if each.is_file()]


def _copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, target)
