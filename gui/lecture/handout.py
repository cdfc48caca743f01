"""The handout: a PDF with a page for each slide, drawn as vectors and text."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from PySide6.QtCore import QCoreApplication, QEvent, QSize
from PySide6.QtWidgets import QLabel, QSizePolicy

from engine.lessons.format import Lesson
from engine.lessons.preparation import PreparedSlide
from engine.lessons.stops import Stop, last_stop
from engine.lessons.titles import plain_title
from gui.export.controls import ControlReplacer
from gui.export.overflow import hidden_height
from gui.export.pdf import encode_pages
from gui.export.recording import PaintItem, record_painting
from gui.lecture.slide_figure import SlideFigure
from gui.lessons.name_check import check_names
from gui.lessons.questions import NumberField
from gui.style.theme import Theme
from gui.workspace.panel_host import PanelHost
from gui.workspace.view_commands import ViewCommands

_PAGE = QSize(960, 540)  # points, as a wide slide
_LAID_OUT = QSize(1440, 810)
_THEME = Theme(scale=1.3, presenting=True, interactive=False)
_GROWTH, _MOST_PASSES = 1.1, 20


def encode_handout(
    lesson: Lesson,
    slides: Sequence[PreparedSlide],
    answers: bool,
    commands: ViewCommands,
    count: Callable[[int, int], object],
) -> bytes:
    """Each slide after its builds. `count` is told the pages that are done and due."""
    check_names(slides)
    figure_at = partial(SlideFigure, lesson, slides, notes=True)

    def pages() -> Iterator[list[PaintItem]]:
        for index, slide in enumerate(lesson.slides):
            count(index, len(slides))
            stop = last_stop(lesson.slides, index) if answers else Stop(index, len(slide.builds))
            with figure_at(stop, _THEME, _LAID_OUT, commands) as figure:
                yield _page(figure)
            QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    return encode_pages(pages(), _PAGE, plain_title(lesson.title))


def _page(figure: SlideFigure) -> list[PaintItem]:
    """The slide is laid out larger, and so printed smaller, until all its words are in sight."""
    view = figure.view
    figure.settle()
    panels = [host.panel for host in view.findChildren(PanelHost) if host.panel]
    controlled = filter(None, (view.controls, *panels, *(panel.header for panel in panels)))
    replacers = [ControlReplacer(part, _THEME) for part in controlled]
    for _ in range(_MOST_PASSES):
        _hide_buttons(figure)
        for replacer in replacers:
            replacer.refresh()
        for text in view.panels.findChildren(QLabel):
            if text.sizeHint().width() > view.panels.width():  # it would widen its panel
                text.setWordWrap(True)
                text.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        figure.settle()
        words_dropped = (
            view.card.isVisible() and view.card.words.prose and view.card.words.isHidden()
        )
        if not (words_dropped or hidden_height(figure.widget)):
            break
        figure.widget.setFixedSize(figure.widget.size() * _GROWTH)
    return record_painting(figure.widget, _PAGE)


def _hide_buttons(figure: SlideFigure) -> None:
    """A question keeps its options, or its field to write in."""
    view = figure.view
    view.card.steps.hide()
    view.player.hide()
    if isinstance(view.card.answer, NumberField):
        view.card.answer.check.hide()
        view.card.answer.field.clearFocus()
    for host in view.findChildren(PanelHost):
        host.menu_button.hide()
        host.enlarge.hide()
        host.reveal.setText("Shown with the answer")
        host.reveal.setStyleSheet("background: transparent; border: none")
