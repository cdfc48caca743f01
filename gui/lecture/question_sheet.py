"""A sheet of questions as a file: a PDF on A4, or Moodle XML with its pictures."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

import numpy as np
from PySide6.QtCore import QCoreApplication, QEvent, QPointF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from engine.base.sentence import counted
from engine.base.work import complete
from engine.lessons.markup import read
from engine.lessons.preparation import prepare_slide
from engine.practice.moodle import moodle_xml
from engine.practice.parts import ChoicePart, CutPart, LinePart, letter
from engine.practice.plain import asking, labels
from engine.practice.question import Question
from engine.practice.sheet import SheetQuestion
from gui.export.offscreen import CANVAS, OffscreenFigure, build_figure
from gui.export.pdf import encode_pages
from gui.export.recording import PaintItem, moved, record_painting
from gui.export.svg import encode_png
from gui.lessons.typesetting import ProseLayout
from gui.state.selection import PointerTarget
from gui.style.theme import Theme

T = TypeVar("T")

_A4 = QSize(595, 842)  # points
_POINTS = 0.5  # in a pixel of the layout
_MARGIN, _WIDTH, _GAP = 100, 990, 44
_DRAWN, _PRINTED = QSize(880, 760), QSize(440, 380)  # a picture
_DRAWN_SCALE = 1.8
_THEME = Theme(scale=1.45, interactive=False)


def encode_sheet(
    questions: Sequence[SheetQuestion],
    suffix: str,
    seed: int,
    answers: bool,
    count: Callable[[int, int], object],
) -> bytes:
    """With `answers`, a PDF ends with its key. `count` is told the questions done and due."""

    def numbered() -> Iterator[tuple[int, SheetQuestion]]:
        for index, asked in enumerate(questions):
            count(index, len(questions))
            yield index + 1, asked

    if suffix == ".xml":
        images = ((asked.name, _picture(asked.question, _as_png)) for _, asked in numbered())
        return moodle_xml(questions, {name: png for name, png in images if png})

    def pages() -> Iterator[list[PaintItem]]:
        yield from _pages(f"Questions, set {seed}", (_asked(*each) for each in numbered()))
        if answers:
            yield from _pages(f"Answers, set {seed}", (_solved(*each) for each in numbered()))

    return encode_pages(pages(), _A4, f"Questions, set {seed}")


def _picture(
    question: Question, take: Callable[[OffscreenFigure], T], solved: bool = False
) -> T | None:
    """None where there is nothing to see or to draw on, or nothing new in the solution."""
    picture = question.picture
    drawn_on = any(isinstance(part, LinePart | CutPart) for part in question.parts)
    if not picture or not (not picture.show_model if solved else picture.scene.points or drawn_on):
        return None
    prepared = complete(prepare_slide(picture.slide("Question")))
    state = prepared.answered if solved else prepared.opening
    shown = {"canvas.model-hidden": not (solved or picture.show_model), "canvas.snap": drawn_on}
    view = replace(state.view, options={**state.view.options, **shown})
    snapshot = replace(state.snapshot(), view=view)
    with build_figure(snapshot, CANVAS, _DRAWN, scale=_DRAWN_SCALE) as figure:
        if state.probe:
            figure.app.selection.ask_about(PointerTarget(place=np.array(state.probe)))
        figure.settle()
        taken = take(figure)
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    return taken


def _as_png(figure: OffscreenFigure) -> bytes:
    return encode_png(figure.image())


def _as_vectors(figure: OffscreenFigure) -> list[PaintItem]:
    return record_painting(figure.widget, _PRINTED * _POINTS)


@dataclass(frozen=True)
class _SheetBlock:
    """A question or its solution, with any picture to its right. It stays on one page."""

    text: ProseLayout
    picture: list[PaintItem] | None = None

    @classmethod
    def of(cls, paragraphs: Sequence[str], picture: list[PaintItem] | None = None) -> "_SheetBlock":
        """Paper has no links, so terms are plain words."""
        prose = tuple(
            replace(each, spans=tuple(replace(span, term="") for span in each.spans))
            for each in read("\n\n".join(paragraphs))
        )
        width = _WIDTH - (_PRINTED.width() + _GAP / 2 if picture else 0)
        return cls(ProseLayout(prose, width, _THEME, "body", _THEME.colours.ink), picture)

    @property
    def height(self) -> float:
        return max(self.text.height, _PRINTED.height() if self.picture else 0)


def _asked(number: int, asked: SheetQuestion) -> _SheetBlock:
    question = asked.question
    marks = counted(len(question.parts), "mark").replace(" ", "\N{NO-BREAK SPACE}")
    parts = map(asking, labels(question), question.parts)
    heading = f"**{number}. {asked.kind.title}** ({marks})"
    return _SheetBlock.of([heading, question.text, *parts], _picture(question, _as_vectors))


def _solved(number: int, asked: SheetQuestion) -> _SheetBlock:
    paragraphs = [f"**{number}. {asked.kind.title}**"]
    for label, part in zip(labels(asked.question), asked.question.parts, strict=True):
        option = f"{letter(part.value)}. " if isinstance(part, ChoicePart) else ""
        paragraphs += [f"**{label}Answer:** {option}{part.answer_text}", *part.steps]
    return _SheetBlock.of(paragraphs, _picture(asked.question, _as_vectors, solved=True))


def _pages(title: str, blocks: Iterator[_SheetBlock]) -> Iterator[list[PaintItem]]:
    number, page = 1, _SheetPage(f"{title}, page 1")
    for block in blocks:
        if not page.add(block):
            yield page.items()
            number += 1
            page = _SheetPage(f"{title}, page {number}")
            page.add(block)
    yield page.items()


class _SheetPage(QWidget):
    def __init__(self, heading: str) -> None:
        super().__init__()
        self.setFixedSize(_A4 / _POINTS)
        self._placed: list[tuple[float, _SheetBlock]] = [(_MARGIN, _SheetBlock.of([heading]))]

    def add(self, block: _SheetBlock) -> bool:
        """False if there is no room. An empty page takes any block."""
        top, last = self._placed[-1]
        top += last.height + _GAP
        fits = top + block.height <= self.height() - _MARGIN or len(self._placed) == 1
        if fits:
            self._placed.append((top, block))
        return fits

    def items(self) -> list[PaintItem]:
        items, left = record_painting(self, _A4), _MARGIN + _WIDTH - _PRINTED.width()
        for top, block in self._placed:
            items += (moved(each, QPointF(left, top) * _POINTS) for each in block.picture or ())
        return items

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), Qt.GlobalColor.white)
            for top, block in self._placed:
                painter.save()
                painter.translate(_MARGIN, top)
                block.text.paint(painter)
                painter.restore()
