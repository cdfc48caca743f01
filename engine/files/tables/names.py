"""What a column's name says about it."""

import re

_CLASS = {"class", "classes", "label", "labels", "species", "klasse", "classe", "clase"}
_TARGET = _CLASS | {"target", "outcome", "response", "diagnosis", "survived", "variety"}
_REMARKS = {"remark", "remarks", "note", "notes", "comment", "comments", "description"}
_ID = {"id", "uid", "uuid", "rowid", "rownames", "rowname"}
_COUNTER = {"index", "idx", "row", "no", "nr", "num", "number", "obs", "case", "serial", "unnamed"}
_AXIS = re.compile(r"[xyzt][\d₀-₉]*|time|day|week|month|year|age|step|epoch", re.IGNORECASE)
_PREDICTION = re.compile(r"predicted|p\(.*\)", re.DOTALL)


def _words(name: str) -> list[str]:
    """PassengerId and passenger_id are both "passenger", "id"."""
    return re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower())


def is_target_name(name: str) -> bool:
    return name.lower() in _TARGET


def mentions_target(name: str) -> bool:
    return not _TARGET.isdisjoint(_words(name))


def is_class_name(name: str) -> bool:
    return name.lower() in _CLASS


def is_remark_name(name: str) -> bool:
    return name.lower() in _REMARKS


def is_id_name(name: str) -> bool:
    words = _words(name)
    return bool(words) and (words[-1] in _ID or words[0] == "id") and not mentions_target(name)


def is_counter_name(name: str) -> bool:
    """A name that marks an id if its column holds whole numbers that all differ."""
    words = _words(name)
    return name in ("", "#") or (bool(words) and words[-1] in _COUNTER)


def is_axis_name(name: str) -> bool:
    return bool(_AXIS.fullmatch(name))


def is_prediction_name(name: str) -> bool:
    return bool(_PREDICTION.fullmatch(name))
