"""The editor's keys, which depend on what it is doing."""

from collections.abc import Callable
from functools import partial

from gui.canvas.tools.pen import INK_TOOLS
from gui.lessons.editor.deck_files import DeckFiles
from gui.lessons.editor.inspector import Inspector
from gui.lessons.editor.live_slide import LiveSlide
from gui.lessons.editor.slide_commands import SlideCommands
from gui.widgets.keys import SECOND_KEYS

Command = Callable[[], object]


def editor_keys(
    live: LiveSlide,
    files: DeckFiles,
    slides: SlideCommands,
    inspector: Inspector,
    add_view: Command,
    present: Command,
) -> dict[str, Command]:
    """Undo takes back changes to the picture first, and then those to the deck."""
    document, deck = live.app.document, live.deck
    escape = {} if live.app.selection.tool in INK_TOOLS else {"Esc": live.stop}
    if live.recording:
        keep, cancel = partial(live.end_recording, True), partial(live.end_recording, False)
        return {"Ctrl+Return": keep} | dict.fromkeys(escape, cancel)
    keys: dict[str, Command] = {
        "Ctrl+Z": document.undo if document.undoable.top else deck.undo,
        "Ctrl+S": files.save,
        "Ctrl+Shift+S": files.save_as,
        "Ctrl+O": files.ask_what_to_open,
        "Ctrl+M": slides.create,
        "F5": present,
        SECOND_KEYS["F5"]: present,
    }
    redo = document.redo if document.redoable.top else deck.redo
    keys |= dict.fromkeys(("Ctrl+Y", "Ctrl+Shift+Z"), redo)
    if live.opened:
        keys["Ctrl+D"] = add_view if live.picture_changed else slides.duplicate
        for number, tab in enumerate(inspector.forms, start=1):
            keys[f"Ctrl+{number}"] = partial(inspector.enter_tab, tab)
    if live.picture_changed:
        keys["Ctrl+U"] = live.update_picture
    return keys | escape
