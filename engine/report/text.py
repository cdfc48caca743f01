"""A report's facts, set out for reading."""

import re
import textwrap
import unicodedata
from collections.abc import Sequence
from typing import Any

from ..data.dataset import default_columns
from ..kinds import kinds_for
from ..scene import SETTINGS
from ..scoring import AVERAGES, CLASS_SCORES, MATRIX_SCORES, REGRESSION_SCORES, SCORES
from ..sentence import UNDEFINED, amount, counted, decimals, number, one_line
from .facts import SET_KEYS, Facts

Lines = list[str]
Row = Sequence[str]

_WIDTH = 96
_DEEPEST_INDENT = 40


def as_text(found: Facts) -> str:
    data, model = found["data"], found["model"]
    sets = {which.label: found[key] for key, which in SET_KEYS.items() if found[key]}
    sections = {"Data": _data(data), "Model": _model(model, data["task"])}
    if "nodes" in model:
        sections["Tree (under each test, yes comes first)"] = _tree(model["nodes"], data)
    elif "weights" in model:
        sections["Weights, in the data's units"] = _weights(model, data["features"])
    if sets:
        sections["Scores"] = _scores(sets, model["loss_name"], data["task"])
    for label, scores in sets.items() if data["classes"] else ():
        title = f"The {label} set (rows are true classes, columns predicted ones)"
        sections[title] = _by_class(scores, list(data["classes"]))
    if found["at"]:
        sections["Predictions"] = _answers(found["at"], data)
    return "\n\n".join(
        "\n".join([title, *(f"  {one_line(line)}".rstrip() for line in lines)])
        for title, lines in sections.items()
    )


def _data(data: Facts) -> Lines:
    dropped = f" ({data['dropped']:,} dropped)" if data["dropped"] else ""
    means = zip(data["features"], data["means"], strict=True)
    rows = [
        ("Rows", f"{data['rows']:,}{dropped}"),
        ("Features", ", ".join(f"{name} (mean {_number(mean)})" for name, mean in means)),
        ("Target", data["target"]),
    ]
    if data["classes"]:
        counts = (f"{name} ({amount(count)})" for name, count in data["classes"].items())
        rows.append(("Classes", ", ".join(counts)))
    return _labelled(rows)


def _model(model: Facts, task: str) -> Lines:
    changed = [
        f"{SETTINGS[name].label}: {SETTINGS[name].domain.write(value)}"
        for name, value in model["settings"].items()
        if value != SETTINGS[name].default
    ]
    size = counted(model["parameters"], "parameter")
    if "leaves" in model:
        size = f"{counted(model['leaves'], 'leaf', 'leaves')}, depth {model['depth']}, {size}"
    rows = [
        ("Kind", f"{kinds_for(task)[model['kind']].label} ({size})"),
        ("Settings", "; ".join(changed) or "the defaults"),
        ("Steps", f"{model['steps']:,}" + (" (finished)" if model["finished"] else "")),
        ("Cost", _number(model["cost"], 6)),
        ("Last step", model["sentence"]),
    ]
    return _labelled(rows)


def _weights(model: Facts, features: list[str]) -> Lines:
    equation = model["equation"]
    by_term = zip(equation["terms"], *equation["weights"], strict=True)
    rows = [[term, *(number(w, equation["digits"]) for w in weights)] for term, *weights in by_term]
    symbols = zip(default_columns(len(features)), features, strict=True)
    legend = [f"{symbol} is {name}" for symbol, name in symbols if symbol != name]
    return _table([["", *model["output_names"]], *rows]) + textwrap.wrap(", ".join(legend), _WIDTH)


def _tree(nodes: list[Facts], data: Facts) -> Lines:
    rows = [["", "Points", "Impurity", "By class" if data["classes"] else ""]]
    for node in nodes:
        if node["feature"] is not None:
            says = f"{data['features'][node['feature']]} ≤ {number(node['threshold'], 8)}"
        else:
            says = f"→ {node['prediction'] if data['classes'] else _number(node['prediction'], 6)}"
        indent = "  " * min(node["depth"], _DEEPEST_INDENT)
        counts = " / ".join(map(amount, node["counts"] or ()))
        rows.append([indent + says, f"{node['samples']:,}", _score(node["impurity"]), counts])
    return _table(rows)


def _scores(sets: dict[str, Facts], loss: str, task: str) -> Lines:
    def row(label: str, *path: str) -> Row:
        values: list[Any] = list(sets.values())
        for key in path:
            values = [value[key] for value in values]
        return [label, *map(_score, values)]

    rows: list[Row] = [["", *sets], ["Points", *(f"{each['rows']:,}" for each in sets.values())]]
    rows.append(row(f"Mean loss ({loss})", "loss"))
    if task == "regress":
        return _table(rows + [row(kind.label, name) for name, kind in REGRESSION_SCORES.items()])
    first = next(iter(sets.values()))
    abstains = len(first["confusion"][0]) > len(first["confusion"])
    names = [name for name in MATRIX_SCORES if abstains or name != "coverage"]
    rows += [row(MATRIX_SCORES[name].label, name) for name in names]
    rows.append(row(f"Accuracy of always “{first['dummy']['prediction']}”", "dummy", "accuracy"))
    return _table(rows) + ["Accuracy and the like count the decided points only."] * abstains


def _by_class(scores: Facts, classes: list[str]) -> Lines:
    answers = [*classes, "no decision"][: len(scores["confusion"][0])]
    names = [*CLASS_SCORES, "auc"]
    rows = [["", *answers, "", *(SCORES[name].label for name in names)]]
    for label, counts in enumerate(scores["confusion"]):
        values = (_score(scores[name][label]) for name in names)
        rows.append([classes[label], *map(amount, counts), "", *values])
    for average, kind in AVERAGES.items():
        values = (_score(scores[average][name]) for name in CLASS_SCORES)
        rows.append([kind.label, *[""] * len(answers), "", *values, ""])
    return _table(rows)


def _answers(answers: list[Facts], data: Facts) -> Lines:
    probable = answers[0]["probabilities"] is not None
    outputs = [f"P({name})" if probable else name for name in data["classes"] or ()]
    rows = [["At", data["target"], *outputs]]
    for answer in answers:
        said = answer["prediction"]
        if not data["classes"]:
            said = _number(said, 6)
        place = ", ".join(number(value, 8) for value in answer["x"])
        values = map(_score, answer["outputs"] or ())
        rows.append([place, "no decision" if said is None else said, *values])
    return _table(rows)


def _number(value: float | None, digits: int = 4) -> str:
    return UNDEFINED if value is None else number(value, digits)


def _score(value: float | None) -> str:
    return UNDEFINED if value is None else decimals(value, 4)


def _labelled(rows: Sequence[tuple[str, str]]) -> Lines:
    return [
        line
        for label, text in rows
        for line in textwrap.wrap(f"{label:<11}{text}", _WIDTH, subsequent_indent=" " * 11)
    ]


def _table(rows: Sequence[Row]) -> Lines:
    """The first column is set to the left and the others to the right."""
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    lines = []
    for row in rows:
        gaps = [" " * (width - _width(cell)) for cell, width in zip(row, widths, strict=True)]
        rest = [gap + cell for gap, cell in zip(gaps[1:], row[1:], strict=True)]
        lines.append("  ".join([row[0] + gaps[0], *rest]))
    return lines


def _width(text: str) -> int:
    """In a terminal, an East Asian character takes two places and an accent none."""
    if text.isascii():
        return len(text)
    return len(text) + sum(
        -1 if unicodedata.combining(each) else unicodedata.east_asian_width(each) in "WF"
        for each in re.findall(r"[^ -~]", text.lstrip())
    )
