"""PyInstaller's recipe for a folder that runs without Python. See docs/installing.md."""
# ruff: noqa: F821 (PyInstaller provides SPECPATH, workpath and the build's classes)

import sys
import tomllib
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files

ROOT, WORK = Path(SPECPATH).parents[1], Path(workpath)
sys.path[:0] = [SPECPATH, str(ROOT)]

from branding import IDENTIFIER, NAME, icon_file, info_plist, version_resource  # noqa: E402
from notices import write_notices  # noqa: E402
from trimming import UNUSED_MODULES, trim, without_symbols  # noqa: E402

VERSION = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
WINDOWS, MACOS = sys.platform == "win32", sys.platform == "darwin"

resources = [each for each in (ROOT / "resources").iterdir() if each.name != "packaging"]
found = Analysis(
    [str(ROOT / "main.py")],
    pathex=[str(ROOT)],
    datas=[
        *(
            (str(each), f"resources/{each.name}" if each.is_dir() else "resources")
            for each in resources
        ),
        *(
            data
            for name in ("ziamath", "ziafont", "latex2mathml")
            for data in collect_data_files(name)
        ),
    ],
    # Imported by name, at run time.
    hiddenimports=["ziamath.fonts", "ziafont.fonts"],
    excludes=UNUSED_MODULES,
    runtime_hooks=[str(Path(SPECPATH, "without_opengl.py"))],
)
trim(found)
found.datas += write_notices(found, WORK / "licences")
if sys.platform == "linux":
    found.binaries = without_symbols(found.binaries, WORK / "stripped")

icon = str(icon_file(ROOT / "resources" / "icon.svg", WORK)) if WINDOWS or MACOS else None
modules = PYZ(found.pure)


def program(name, console):
    return EXE(
        modules,
        found.scripts,
        exclude_binaries=True,
        name=name,
        console=console,
        icon=icon,
        version=version_resource(VERSION) if WINDOWS else None,
        upx=False,
    )


programs = [program("boundary-lab", console=not MACOS)]
if WINDOWS:  # a program there either opens a console or cannot print
    programs.append(program(NAME, console=False))
folder = COLLECT(*programs, found.binaries, found.datas, name="boundary-lab", upx=False)
if MACOS:
    BUNDLE(
        folder,
        name=f"{NAME}.app",
        icon=icon,
        bundle_identifier=IDENTIFIER,
        version=VERSION,
        info_plist=info_plist(Path(icon).name),
    )
