"""What the student was doing when the app last closed. It is read at every start."""

import msgspec

from gui.state.preferences import prefer, store, stored_text

EXAM_KEY = "practice/exam"
_KEY = "practice/resume"


class Bookmark(msgspec.Struct, frozen=True):
    """A lesson's or a homework's file; or, with no `path`, the mock exam."""

    title: str
    path: str = ""


def bookmark() -> Bookmark | None:
    try:
        return msgspec.json.decode(stored_text(_KEY), type=Bookmark)
    except msgspec.MsgspecError:
        return None


def set_bookmark(place: Bookmark | None) -> None:
    try:
        text = msgspec.json.encode(place).decode() if place else ""
    except UnicodeError:  # a file's name need not be text
        text = ""
    if text != stored_text(_KEY):
        prefer(_KEY, text)


def has_studied() -> bool:
    return bool({"lessons", "practice"} & set(store().childGroups()))
