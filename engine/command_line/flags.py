"""What can be typed: the commands and their flags."""

import argparse
import math
import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NoReturn

from ..api.keywords import DECIMAL_MARKS, FINISH, GROUPS, MODELS, SETTING_KEYWORDS
from ..base.errors import InputError
from ..base.settings import Choice, Number, Numbers, Setting, Switch
from ..base.spelling import as_flag
from ..files.scene_file import SUFFIX
from ..files.tables.dates import ORDERS
from ..models.families import TASKS
from . import COMMANDS, terminal

FIGURE_SUFFIXES = (".png", ".svg", ".pdf", ".gif")

_SIDES = range(200, 8193)
_PANEL_HELP = "canvas (the default), window, or a panel such as loss. A wrong name lists them."
_USAGES = {
    "report": "SOURCE [flags]",
    "figure": "SOURCE [flags] -o FILE",
    "check": "FILE.blesson [--json]",
    "handout": "FILE.blesson -o FILE.pdf [--answers]",
    "questions": "[KIND ...] [--count N] [--seed N] (--json | -o FILE | --list) [--answers]",
    "grade": "HOMEWORK.blesson HAND-IN ... -o MARKS.csv",
}
_OVERVIEW = """\
usage: boundary-lab [SOURCE]                          open the window
       boundary-lab report SOURCE [flags] [--json]    train and print the results
       boundary-lab figure SOURCE [flags] -o FILE     write .png, .svg, .pdf or .gif
       boundary-lab check FILE.blesson [--json]       verify a lesson's claims and solutions
       boundary-lab handout FILE.blesson -o FILE.pdf  write a page for each slide
       boundary-lab questions [KIND ...] -o FILE      write exercises as .pdf or Moodle .xml
       boundary-lab grade HOMEWORK HAND-IN ... -o CSV mark a class's homework

SOURCE is a table, a saved scene (.blab) or example:NAME, such as example:iris.
For the flags, see: boundary-lab report --help"""

# What was typed, by name. A flag that was left out has no entry.
Flags = dict[str, Any]


def parse(arguments: Sequence[str]) -> Flags | None:
    """The flags of one of the commands; None if help was asked for, and has been shown."""
    command, *rest = arguments
    if command in ("-h", "--help"):
        terminal.show(_OVERVIEW)
        return None
    if command not in COMMANDS:
        raise InputError(
            f"“{command}” is not a command, and the window takes one source and no flags. "
            f"Try {', '.join(COMMANDS)} or --help."
        )
    parser = parser_of(command)
    if {"-h", "--help"} & set(rest):
        terminal.show(parser.format_help().rstrip())
        return None
    return vars(parser.parse_args(rest))


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        if message.endswith("expected one argument"):
            message += "; a value that starts with a minus sign needs =, as in --at=-1,2"
        raise InputError(f"{self.prog}: {message.removeprefix('argument ')}")


def parser_of(command: str) -> argparse.ArgumentParser:
    parser = _Parser(
        prog=f"boundary-lab {command}",
        usage=f"%(prog)s {_USAGES[command]}",
        allow_abbrev=False,
        add_help=False,
        argument_default=argparse.SUPPRESS,
    )
    if command in ("questions", "grade"):
        (_add_questions if command == "questions" else _add_grade)(parser)
        return parser
    if _USAGES[command].startswith("FILE.blesson"):
        _add_lesson(parser.add_argument, command)
        return parser
    parser.add_argument(
        "source", metavar="SOURCE", help="A table, a saved scene (.blab) or example:NAME."
    )
    _add_output(parser.add_argument_group("output").add_argument, command)
    _add_data(parser.add_argument_group("data (guessed when left out)").add_argument)
    _add_training(parser.add_argument_group("training").add_argument)
    groups = {title: parser.add_argument_group(title) for title in GROUPS}
    for name, declarations in SETTING_KEYWORDS.items():
        groups[next(iter(declarations))].add_argument(as_flag(name), **_argument(declarations))
    return parser


def _add_lesson(add: Callable[..., object], command: str) -> None:
    add("lesson", type=Path, metavar="FILE.blesson", help="A lesson or a deck.")
    if command == "check":
        add("--json", action="store_true", help="Print strict JSON instead of text.")
    else:
        pdf = _file_ending(".pdf")
        add("-o", "--output", required=True, type=pdf, metavar="FILE.pdf", help="The handout.")
        add("--answers", action="store_true", help="Show every answer and explanation.")


def _add_questions(parser: argparse.ArgumentParser) -> None:
    add, one_of = parser.add_argument, parser.add_mutually_exclusive_group(required=True)
    add("kinds", nargs="*", default=[], metavar="KIND", help="Default: every kind.")
    add("--count", default=1, type=_whole(1), metavar="N", help="Of each kind. Default: 1.")
    add("--seed", default=0, type=_whole(0), metavar="N", help="Decides the numbers. Default: 0.")
    add("--answers", action="store_true", help="End a PDF with its key and worked solutions.")
    one_of.add_argument("--json", action="store_true", help="Print strict JSON.")
    file = _file_ending(".pdf", ".xml")
    one_of.add_argument("-o", "--output", type=file, metavar="FILE", help="A PDF, or Moodle XML.")
    one_of.add_argument("--list", action="store_true", help="Print the kinds' names and titles.")


def _add_grade(parser: argparse.ArgumentParser) -> None:
    add, csv = parser.add_argument, _file_ending(".csv")
    add(
        "homework", type=Path, metavar="HOMEWORK.blesson", help="The file that the class was given."
    )
    add("hand_ins", nargs="+", type=Path, metavar="HAND-IN", help="Files, or folders of them.")
    add("-o", "--output", required=True, type=csv, metavar="MARKS.csv", help="A row a student.")


def _add_output(add: Callable[..., object], command: str) -> None:
    if command == "report":
        add("--json", action="store_true", help="Print strict JSON instead of text.")
        add("--at", action="append", metavar="X,X", help="Also predict here.")
    else:
        figure = _file_ending(*FIGURE_SUFFIXES)
        add("-o", "--output", required=True, type=figure, metavar="FILE", help="The figure.")
        add("--panel", default="canvas", metavar="NAME", help=_PANEL_HELP)
        add("--at", action="append", metavar="X,X", help="The place to explain.")
        add("--size", default=(1920, 1080), type=_size, metavar="WxH", help="Default: 1920x1080.")
    add("--save", type=_file_ending(SUFFIX), metavar="FILE.blab", help="Save the scene and step.")


def _add_data(add: Callable[..., object]) -> None:
    add("--x", nargs="+", metavar="COL", help="The features, by name or by position from 1.")
    add("--all-features", action="store_true", help="Every column that could be a feature.")
    add("--target", metavar="COL", help="The column to predict.")
    add("--also-target", nargs="+", metavar="COL", help="Further numbers to predict at once.")
    add("--task", choices=list(TASKS), help="Whether the target is a class or a number.")
    add("--sheet", metavar="NAME", help="A workbook's sheet, by name or by position from 1.")
    add("--separator", metavar="MARK", help="One mark, or comma, semicolon, tab, pipe or space.")
    add(
        "--decimal",
        type=_decimal_mark,
        choices=list(DECIMAL_MARKS.values()),
        help="The decimal mark.",
    )
    add("--header", action=argparse.BooleanOptionalAction, help="Whether columns have names.")
    add("--encoding", metavar="NAME", help="Of text that is not Unicode, such as gbk or cp1251.")
    add("--dates", choices=ORDERS, help="For dates such as 01/02/2024.")


def _add_training(add: Callable[..., object]) -> None:
    add("--model", choices=MODELS, help="Default: logistic, one-vs-all or linear, by the data.")
    add(
        "--steps",
        type=_steps,
        metavar="N|finish",
        help="Stop after this many steps or splits. Default: finish, or a saved scene's step.",
    )
    add(
        "--weights",
        type=_numbers,
        metavar="W,W,...",
        help="Starting weights, in the data's units: row after row, or neuron after neuron.",
    )
    add(
        "--output-weights",
        type=_numbers,
        metavar="A,A,...",
        help="With several targets, how much each one counts in the loss.",
    )


def _argument(declarations: Mapping[str, Setting]) -> dict[str, Any]:
    """The arguments of `add_argument` for a setting, from its declaration in each group."""
    first, *others = declarations.values()

    def read(text: str) -> Any:
        for setting in others:
            with suppress(InputError):
                return setting.read(text)
        try:
            return first.read(text)
        except InputError as error:
            raise argparse.ArgumentTypeError(str(error)) from error

    defaults = "; ".join(
        _default(setting) + (f" for {title}" if others else "")
        for title, setting in declarations.items()
    )
    domain, help = first.domain, f"{first.help} Default: {defaults}.".replace("%", "%%")
    if isinstance(domain, Switch):
        return {"action": argparse.BooleanOptionalAction, "help": help}
    metavar = "NAME"
    if isinstance(domain, Number):
        metavar = ("N" if domain.whole else "X") + ("|none" if domain.none else "")
    elif isinstance(domain, Numbers):
        metavar = ("N,N,..." if domain.item.whole else "X,X,...") + ("|none" if domain.none else "")
    return {"type": read, "metavar": metavar, "help": help}


def _default(setting: Setting) -> str:
    if isinstance(setting.domain, Choice):
        return f"{setting.default} ({setting.domain.describe()})"
    return setting.domain.write(setting.default)


def _numbers(text: str) -> tuple[float, ...]:
    try:
        numbers = tuple(float(part) for part in text.replace("−", "-").split(","))
        if all(map(math.isfinite, numbers)):
            return numbers
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"“{text}” is not finite numbers with commas between them.")


def _steps(text: str) -> int | str:
    if text == FINISH:
        return text
    if not re.fullmatch(r"[0-9]{1,15}", text):
        raise argparse.ArgumentTypeError(f"“{text}” is not a whole number from 0 up, or {FINISH}.")
    return int(text)


def _whole(least: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not re.fullmatch(r"[0-9]{1,15}", text) or int(text) < least:
            raise argparse.ArgumentTypeError(f"“{text}” is not a whole number from {least} up.")
        return int(text)

    return read


def _decimal_mark(text: str) -> str:
    return DECIMAL_MARKS.get(text, text)


def _size(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"([0-9]{1,9})[x×]([0-9]{1,9})", text.lower())
    if not found or any(int(side) not in _SIDES for side in found.groups()):
        sides = f"sides from {_SIDES[0]} to {_SIDES[-1]}"
        raise argparse.ArgumentTypeError(f"“{text}” is not a size such as 1920x1080, with {sides}.")
    return int(found[1]), int(found[2])


def _file_ending(*suffixes: str) -> Callable[[str], Path]:
    def read(text: str) -> Path:
        if Path(text).suffix.lower() not in suffixes:
            raise argparse.ArgumentTypeError(f"“{text}” does not end in {' or '.join(suffixes)}.")
        return Path(text)

    return read
