"""A report's facts, set out for reading."""

import textwrap
from collections.abc import Sequence
from typing import Any

from ..base.sentence import amount, counted, number, one_line
from ..base.settings import declared
from ..base.text_table import WIDTH, Lines, Row, cell_number, cell_score, table
from ..data.column_types import write_date
from ..models.families import family_of, kinds_for
from ..models.family import Json
from ..scoring import AVERAGES, CLASS_SCORES, MATRIX_SCORES, REGRESSION_SCORES, SCORES
from ..training.scene import SHARED_SETTINGS
from .facts import SET_KEYS


def as_text(found: Json) -> str:
    data, model = found["data"], found["model"]
    sets = {which.label: found[key] for key, which in SET_KEYS.items() if found[key]}
    sections = {"Data": _data(data)}
    if found["process"]:
        sections["The process behind the points"] = _process(found["process"])
    sections["Model"] = _model(model, data["task"])
    sections |= family_of(model["kind"]).report_sections(model, data)
    if sets:
        sections["Scores"] = _scores(sets, model["loss_name"], data)
    for label, scores in sets.items() if data["classes"] else ():
        title = f"The {label} set (rows are true classes, columns predicted ones)"
        sections[title] = _by_class(scores, list(data["classes"]))
    if found["at"]:
        sections["Predictions"] = _answers(found["at"], data)
    return "\n\n".join(
        "\n".join([title, *(f"  {one_line(line)}".rstrip() for line in lines)])
        for title, lines in sections.items()
    )


def _data(data: Json) -> Lines:
    dropped = f" ({data['dropped']:,} dropped)" if data["dropped"] else ""
    features = map(_feature, data["features"], data["means"], data["levels"], data["dates"])
    rows = [
        ("Rows", f"{data['rows']:,}{dropped}"),
        ("Features", ", ".join(features)),
        ("Target", ", ".join(data.get("targets", [data["target"]]))),
    ]
    if data["classes"]:
        counts = (f"{name} ({amount(count)})" for name, count in data["classes"].items())
        rows.append(("Classes", ", ".join(counts)))
    return _labelled(rows)


def _feature(name: str, mean: float | None, levels: list[str] | None, date: bool) -> str:
    if levels:
        return f"{name} ({counted(len(levels), 'level')})"
    written = write_date(round(mean)) if date and mean is not None else cell_number(mean)
    return f"{name} (mean {written})"


def _process(process: Json) -> Lines:
    rows: list[Row] = [["Gaussian of", "Weight", "Mean", "Spread", "Tilt"]]
    for each in process["gaussians"]:
        mean, spread = (", ".join(map(number, each[name])) for name in ("mean", "spread"))
        rows.append([each["class"], number(each["weight"]), mean, spread, number(each["tilt"])])
    return [*table(rows), f"Bayes error: {cell_score(process['bayes_error'])}"]


def _model(model: Json, task: str) -> Lines:
    family = family_of(model["kind"])
    settings = {**SHARED_SETTINGS, **declared(family.settings)}
    changed = [
        f"{settings[name].label}: {settings[name].domain.write(value)}"
        for name, value in model["settings"].items()
        if value != settings[name].default
    ]
    size = family.report_size(model)
    rows = [
        ("Kind", f"{kinds_for(task)[model['kind']].label} ({size})"),
        ("Settings", "; ".join(changed) or "the defaults"),
        ("Steps", f"{model['steps']:,}" + (" (finished)" if model["finished"] else "")),
        ("Cost", cell_number(model["cost"], 6)),
        ("Last step", model["sentence"]),
    ]
    return _labelled(rows)


def _scores(sets: dict[str, Json], loss: str, data: Json) -> Lines:
    def row(label: str, *path: str | int) -> Row:
        values: list[Any] = list(sets.values())
        for key in path:
            values = [value[key] for value in values]
        return [label, *map(cell_score, values)]

    rows: list[Row] = [["", *sets], ["Points", *(f"{each['rows']:,}" for each in sets.values())]]
    rows.append(row(f"Mean loss ({loss})", "loss"))
    for output, target in enumerate(data.get("targets", ())):
        for name, kind in REGRESSION_SCORES.items():
            rows.append(row(f"{kind.label} of {target}", "by_target", output, name))
    if "targets" in data:
        return table(rows)
    if data["task"] == "regress":
        return table(rows + [row(kind.label, name) for name, kind in REGRESSION_SCORES.items()])
    first = next(iter(sets.values()))
    abstains = len(first["confusion"][0]) > len(first["confusion"])
    names = [name for name in MATRIX_SCORES if abstains or name != "coverage"]
    rows += [row(MATRIX_SCORES[name].label, name) for name in names]
    rows.append(row(f"Accuracy of always “{first['dummy']['prediction']}”", "dummy", "accuracy"))
    return table(rows) + ["Accuracy and the like count the decided points only."] * abstains


def _by_class(scores: Json, classes: list[str]) -> Lines:
    answers = [*classes, "no decision"][: len(scores["confusion"][0])]
    names = [*CLASS_SCORES, "auc"]
    rows = [["", *answers, "", *(SCORES[name].label for name in names)]]
    for label, counts in enumerate(scores["confusion"]):
        values = (cell_score(scores[name][label]) for name in names)
        rows.append([classes[label], *map(amount, counts), "", *values])
    for average, kind in AVERAGES.items():
        values = (cell_score(scores[average][name]) for name in CLASS_SCORES)
        rows.append([kind.label, *[""] * len(answers), "", *values, ""])
    return table(rows)


def _answers(answers: list[Json], data: Json) -> Lines:
    probable = answers[0]["probabilities"] is not None
    outputs = [f"P({name})" if probable else name for name in data["classes"] or ()]
    rows = [["At", ", ".join(data.get("targets", [data["target"]])), *outputs]]
    for answer in answers:
        said = answer["prediction"]
        if not data["classes"]:
            said = ", ".join(cell_number(v, 6) for v in (said if "targets" in data else [said]))
        place = ", ".join(v if isinstance(v, str) else number(v, 8) for v in answer["x"])
        values = map(cell_score, answer["outputs"] or ())
        rows.append([place, "no decision" if said is None else said, *values])
    return table(rows)


def _labelled(rows: Sequence[tuple[str, str]]) -> Lines:
    return [
        line
        for label, text in rows
        for line in textwrap.wrap(f"{label:<11}{text}", WIDTH, subsequent_indent=" " * 11)
    ]
