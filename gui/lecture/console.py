"""The presenter's console: the live slide, what comes next, the notes and the time."""

from collections.abc import Mapping

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QAction, QCloseEvent, QImage, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QFrame, QSizePolicy, QWidget

from engine.lessons.markup import verbatim
from engine.lessons.stops import Stop
from engine.lessons.titles import plain_title
from gui.lecture.previews import SlidePreviews
from gui.lecture.slide_pictures import LivePicture, SlidePicture
from gui.lecture.timer import Stopwatch, TimeBar
from gui.lessons.open_lesson import OpenLesson
from gui.lessons.prose_label import ProseLabel
from gui.style.stylesheet import palette, stylesheet
from gui.style.theme import Theme
from gui.widgets.basics import ActionButton, ShortLabel, column, frame, label, row
from gui.widgets.reading_area import ReadingArea
from gui.widgets.tab_order import move_focus

Buttons = Mapping[str, QAction]  # by the button's text
ButtonRows = tuple[tuple[Buttons, Buttons], ...]  # each with a left and a right part

_USUAL = QSize(1280, 720)  # the size at which the theme's scale is 1
_NOTES_ZOOM = 1.3
_SCROLL_KEYS = (Qt.Key.Key_Up, Qt.Key.Key_Down)


class _Notes(ReadingArea):
    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Only Up and Down scroll, so that a clicker still turns the slides."""
        if event.key() in _SCROLL_KEYS:
            super().keyPressEvent(event)
        else:
            event.ignore()


class PresenterConsole(QFrame):
    """A window of its own, always dark. Every key of the presented `window` works in it."""

    dismissed = Signal()

    def __init__(
        self,
        window: QWidget,
        opened: OpenLesson,
        previews: SlidePreviews,
        stopwatch: Stopwatch,
        buttons: ButtonRows,
        size: QSize,
    ) -> None:
        super().__init__()
        self._window, self._opened, self._previews = window, opened, previews
        scale = min(size.width() / _USUAL.width(), size.height() / _USUAL.height())
        self.theme = theme = Theme(dark=True, scale=max(scale, 1))
        px = theme.px
        self.setWindowTitle("Boundary Lab: presenter's console")
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setProperty("role", "desk")
        self.setPalette(palette(theme))
        self.setStyleSheet(stylesheet(theme))
        self.addActions(window.actions())

        self.position, self.coming = ShortLabel(role="brand"), ShortLabel(role="brand")
        self.live, self.next = LivePicture(theme, window), SlidePicture(theme, "What comes next")
        self.notes = ProseLabel(theme, "lead")
        self.shared_notes = ProseLabel(theme, "lead", theme.colours.muted)
        self.notes.set_zoom(_NOTES_ZOOM)
        self._shared_heading = label("Notes for students", "note")
        self._no_notes = label("This slide has no private notes.", "note")
        notes = (self.notes, self._no_notes, self._shared_heading, self.shared_notes)
        self.scroller = _Notes("Notes", frame("", column(*notes, None, spacing=px(8))))
        self.time = TimeBar(theme, stopwatch)

        rows = (
            row(*_buttons(left), None, *_buttons(right), spacing=px(6)) for left, right in buttons
        )
        left = frame("", column(self.position, self.live, *rows, self.time, spacing=px(10)))
        card = frame("card", column(self.scroller, margin=px(12)))
        right = frame("", column(self.coming, self.next, card, spacing=px(10)))
        self.live.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        for each in (self.position, self.coming, self.next):
            each.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        layout = row(left, right, margin=px(16), spacing=px(16))
        layout.setStretch(0, 62)
        layout.setStretch(1, 38)
        self.setLayout(layout)
        self.resize(size)
        self.setFocus()

        self._shown: tuple[object, ...] = ()
        self._notes_of: int | None = None
        previews.next_drawn.connect(self.next.show_image)
        for signal in (opened.slide_changed, opened.changed, opened.off_script_changed):
            signal.connect(self._refresh)
        self._refresh()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Up and Down scroll the notes. Other keys that are not shortcuts go to the window."""
        if event.key() in _SCROLL_KEYS:
            self.scroller.keyPressEvent(event)
        else:
            QApplication.sendEvent(self._window, event)

    def focusNextPrevChild(self, next: bool) -> bool:
        return move_focus(self, next)

    def resizeEvent(self, event: QResizeEvent) -> None:
        slide = self._previews.size
        width = 0.38 * (self.width() - self.theme.px(48))
        height = min(width * slide.height() / slide.width(), 0.42 * self.height())
        self.next.setFixedHeight(round(height))

    def closeEvent(self, event: QCloseEvent) -> None:
        self.dismissed.emit()

    def _refresh(self) -> None:
        opened, slide, coming = self._opened, self._opened.slide, self._opened.next_stop()
        shown = (opened.stop, coming, opened.off_script, opened.app.theme.dark)
        if shown == self._shown:
            return
        self._shown = shown
        parts = [f"Slide {opened.index + 1} of {len(opened.slides)}"]
        parts += [f"build {opened.built} of {len(slide.builds)}"] if slide.builds else []
        parts += ["off script"] if opened.off_script else []
        self.position.setText(" · ".join(parts))
        self.coming.setText(f"Next: {self._name(coming)}")
        self.next.show_image(QImage(), "" if coming else "This is the last slide.")
        self._previews.draw_next(coming)
        self.notes.show_prose(verbatim(slide.private_notes))
        self.shared_notes.show_prose(verbatim(slide.notes))
        self._no_notes.setHidden(bool(self.notes.prose))
        self._shared_heading.setVisible(bool(self.shared_notes.prose))
        if self._notes_of != opened.index:
            self._notes_of = opened.index
            self.scroller.verticalScrollBar().setValue(0)

    def _name(self, stop: Stop | None) -> str:
        if stop is None:
            return "the end"
        slide = self._opened.lesson.slides[stop.slide]
        if stop.slide != self._opened.index:
            return f"{stop.slide + 1}. {plain_title(slide.title)}"
        if stop.answered or stop.revealed:
            return "the answer" if slide.asks else "the reveal"
        return f"build {stop.built} of {len(slide.builds)}"


def _buttons(actions: Buttons) -> list[ActionButton]:
    return [ActionButton(action, text) for text, action in actions.items()]
