"""What stands under the preview: its clicker, updating its picture, private notes and findings."""

import re
from functools import partial

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QFrame, QSizePolicy

from engine.lessons.checking import Finding
from engine.lessons.stops import Stop
from gui.lessons.editor.form import TextField
from gui.lessons.editor.live_slide import LiveSlide
from gui.style.painting import tooltip
from gui.widgets.basics import IconButton, ShortLabel, button, column, label, row
from gui.widgets.keys import native_keys

HEIGHT = 150
_NARROWEST_ROW = 400
_NOTES = "Private notes. Only you see them, on the console while you present."
_MOST_FINDINGS = 2
_FIELD_NAMES = {
    r"builds\[(\d+)\].*": r"Build \1",
    **{rf"choice.options\[{n}\].*": f"Option {c}" for n, c in enumerate("ABCDEF", start=1)},
    r"number.wrong\[(\d+)\].*": r"Slip \1",
    r"task.wrong\[(\d+)\].*": r"Wrong turn \1",
    r"task.done|task.solution.*": "Task",
    r"(?:choice|number|task)\.(\w+)": r"\1",
    r"claims.*": "Claim",
    r"scene.*": "Picture",
    r"reveal.*": "The answer's change",
    r"image.*": "Image",
}


def worded(finding: Finding) -> str:
    """With the field named as the forms name it."""
    matches = ((re.fullmatch(p, finding.field), name) for p, name in _FIELD_NAMES.items())
    name = next((match.expand(name) for match, name in matches if match), finding.field)
    return f"{name[0].upper()}{name[1:]}: {finding.message}" if name else finding.message


class SlideFooter(QFrame):
    def __init__(self, live: LiveSlide) -> None:
        super().__init__()
        self._live, theme = live, live.app.theme
        self.setFixedHeight(theme.px(HEIGHT))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        back, on = partial(self._turn, -1), partial(self._turn, 1)
        clicker = (
            IconButton("back", "Clicker back", "One press back (Page Up).", theme, "", back),
            IconButton("forward", "Clicker on", "One press on (Page Down).", theme, "", on),
        )
        self.place = ShortLabel(role="note")
        change = "Set up the picture with all the controls of the main view (I)."
        self.change = button("Change the picture…", change, on_click=live.change_picture)
        update = native_keys("Keep the picture as it is now, with its ink (Ctrl+U).")
        self.update_slide = button("Update the slide", update, "primary", live.update_picture)
        self.notes = TextField("Private notes", placeholder=_NOTES)
        self.notes.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.notes.edited.connect(partial(live.set, ("private_notes",), typing=True))
        self.findings = label("", "error", wrap=True)
        self._top = row(row(*clicker, self.place, None), self.update_slide, self.change)
        self._top.setStretch(0, 1)
        parts = column(self._top, self.findings, self.notes, spacing=theme.px(5))
        parts.setStretch(2, 1)
        self.setLayout(parts)
        app = live.app
        for signal in (
            app.document.changed,
            app.document.view_changed,
            app.selection.pointed_changed,
        ):
            signal.connect(self._show_state)
        live.turned.connect(self._show_state)
        live.shown.connect(self._show_slide)
        live.drafts.progressed.connect(self._show_findings)
        self._show_slide()

    def resizeEvent(self, event: QResizeEvent) -> None:
        narrow = self.width() < self._live.app.theme.px(_NARROWEST_ROW)
        ways = QBoxLayout.Direction
        self._top.setDirection(ways.TopToBottom if narrow else ways.LeftToRight)

    def _turn(self, direction: int) -> None:
        if self._live.opened:
            self._live.opened.turn(direction)

    def _show_slide(self) -> None:
        if draft := self._live.draft:
            self.notes.show_text(draft.slide.private_notes)
            self.change.setVisible(draft.slide.layout not in ("section", "image"))
        self._show_state()
        self._show_findings()

    def _show_state(self) -> None:
        if (opened := self._live.opened) and not self._live.recording:
            self.update_slide.setVisible(self._live.picture_changed)
            self.place.setText(_named(opened.stop, len(opened.slide.builds)))

    def _show_findings(self) -> None:
        draft = self._live.draft
        if draft is None or (draft.fault is None and draft.findings is None):
            return  # the earlier findings stay until the check has run
        findings = self._live.drafts.findings(draft.slide)
        lines = [worded(each) for each in findings]
        if draft.fault:
            lines[0] += " The deck cannot be shown until this is mended."
        more = f" And {len(lines) - _MOST_FINDINGS} more." if len(lines) > _MOST_FINDINGS else ""
        self.findings.setText("\n".join(lines[:_MOST_FINDINGS]) + more)
        self.findings.setToolTip(tooltip("\n".join(lines)))
        colours = self._live.app.theme.colours
        colour = colours.muted if all(each.warning for each in findings) else colours.wrong
        self.findings.setStyleSheet(f"color: {colour}")
        self.findings.setVisible(bool(lines))


def _named(stop: Stop, builds: int) -> str:
    if stop.answered or stop.revealed:
        return "With the answer"
    return f"After build {stop.built} of {builds}" if stop.built else "As the slide opens"
