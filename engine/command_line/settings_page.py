"""Writes docs/settings.md from the settings' declarations."""

from pathlib import Path

from ..api.keywords import SETTING_KEYWORDS
from ..base.settings import Choice, Setting, Switch, declared
from ..base.spelling import as_flag
from ..files.atomic import write_atomically
from ..models.families import FAMILIES
from ..training.scene import SHARED_SETTINGS

PAGE = Path(__file__).resolve().parents[2] / "docs" / "settings.md"

_HEAD = """\
# Settings

The name is the one in a [scene file](scene-files.md). A setting without a
[flag](commands.md) is set in the window.

This page is generated from the declarations: `python -m engine.command_line.settings_page`.
"""
_SECTION = """
## {}

| Setting | Name | Flag | Values | Default | Effect |
|---|---|---|---|---|---|
"""


def page() -> str:
    groups = {"Every model": SHARED_SETTINGS}
    groups |= {f.title[0].upper() + f.title[1:]: dict(declared(f.settings)) for f in FAMILIES}
    text = _HEAD
    first_under: dict[str, str] = {}  # a row is written once, and later sections link to it
    for title, group in groups.items():
        text += _SECTION.format(title)
        repeated: dict[str, list[str]] = {}
        for name, setting in group.items():
            row = f"| {' | '.join(_cells(setting))} |\n"
            if first_under.setdefault(row, title) == title:
                text += row
            else:
                repeated.setdefault(first_under[row], []).append(f"`{name}`")
        for earlier, names in repeated.items():
            link = f"[{earlier}](#{earlier.lower().replace(' ', '-')})"
            text += f"\nAs under {link}: {', '.join(names)}.\n"
    return text


def _cells(setting: Setting) -> list[str]:
    name, domain = setting.name, setting.domain
    flags = [as_flag(name), as_flag(name, False)] if isinstance(domain, Switch) else [as_flag(name)]
    effect = setting.help
    if setting.only_if:
        other, values = setting.only_if
        effect += f" Only when `{other}` is one of: {', '.join(map(str, values))}."
    cells = [
        setting.label,
        f"`{name}`",
        ", ".join(f"`{each}`" for each in flags) if name in SETTING_KEYWORDS else "",
        domain.describe(),
        setting.default if isinstance(domain, Choice) else domain.write(setting.default),
        effect,
    ]
    return [cell.replace("|", "\\|") for cell in cells]


if __name__ == "__main__":
    write_atomically(PAGE, page().encode())
