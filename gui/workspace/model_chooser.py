"""The popup that offers every model, grouped by family, each with a picture and a line."""

from collections.abc import Collection, Sequence
from functools import partial
from itertools import combinations, pairwise

from PySide6.QtCore import QPoint, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QPushButton, QWidget

from engine.base.work import Work
from engine.models.families import FAMILIES
from engine.models.family import Kind
from gui.state.app_state import AppState
from gui.state.jobs import Job
from gui.style.painting import draw_sentence, draw_text, line_height, wrap
from gui.style.theme import Theme
from gui.widgets.basics import column, frame, label, prepare, row, scroll_area, scroll_to
from gui.widgets.popup import Popup
from gui.workspace.examples import pick_model
from gui.workspace.model_pictures import PICTURE, picture_of

_WIDTH, _PADDING, _MARGIN = 336, 6, 10  # of an entry, within it, and around them all
_MOST_COLUMNS, _PER_COLUMN = 3, 5
_ARROWS = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}


class ModelEntry(QPushButton):
    def __init__(self, kind: Kind, theme: Theme, width: int) -> None:
        super().__init__()
        self.kind, self._theme = kind, theme
        self.picture: QPixmap | None = None
        self.setAccessibleName(kind.label)
        self.setAccessibleDescription(kind.help)
        self.setCheckable(True)
        left, padding = theme.px(PICTURE.width() + 2 * _PADDING + 4), theme.px(_PADDING)
        room = width - left - padding
        lines = len(wrap((kind.help,), room, theme, "small")) * line_height(theme, "small")
        self._name = QRectF(left, padding, room, line_height(theme))
        self._line = QRectF(left, self._name.bottom(), room, lines)
        bottom = max(round(self._line.bottom()), padding + theme.px(PICTURE.height()))
        self.setFixedSize(width, bottom + padding)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        theme, corner = self._theme, self._theme.px(_PADDING)
        with QPainter(self) as painter:
            if self.picture is not None:
                painter.drawPixmap(QPointF(corner, corner), self.picture)
            font = theme.font("body", True)
            draw_text(painter, self._name, self.kind.label, font, theme.colours.ink)
            draw_sentence(
                painter, self._line, (self.kind.help,), theme, "small", theme.colours.muted
            )


def even_columns(heights: Sequence[int], count: int) -> list[range]:
    """The indexes in each column, in order, such that the tallest column is as short as can be."""
    ways = combinations(range(1, len(heights)), min(count, len(heights)) - 1)
    splits = ([range(*ends) for ends in pairwise((0, *cuts, len(heights)))] for cuts in ways)
    return min(splits, key=lambda split: max(sum(heights[i] for i in part) for part in split))


class ModelChooser(Popup):
    """Opens under `opener`. With `only`, it offers just the models of those names."""

    def __init__(self, app: AppState, opener: QWidget, only: Collection[str] = ()) -> None:
        window = opener.window()
        while (outer := window.parentWidget()) is not None:  # the opener may be in a popup
            window = outer.window()
        super().__init__(window)
        self._app = app
        px, task = app.theme.px, app.document.scene.data.task
        offered: dict[str, list[Kind]] = {}
        for family in FAMILIES:
            for kind in family.kinds:
                if kind.task == task and (not only or kind.name in only):
                    offered.setdefault(family.group or family.title, []).append(kind)
        room = window.width() - px(2 * _MARGIN + 14)
        wanted = -(-sum(map(len, offered.values())) // _PER_COLUMN)
        count = max(1, min(wanted, _MOST_COLUMNS, round(room / px(_WIDTH))))
        width = min(px(_WIDTH), room // count)
        self.entries: list[ModelEntry] = []
        groups = [self._group(title, kinds, width) for title, kinds in offered.items()]
        parts = even_columns([group.sizeHint().height() for group in groups], count)
        columns = (column(*(groups[i] for i in part), None, spacing=px(8)) for part in parts)
        self._content = frame("", row(*columns, margin=px(_MARGIN), spacing=0))
        area = scroll_area(self._content)
        self.setLayout(column(area))
        self.setAccessibleName("Models")
        self.pop_up(opener.mapToGlobal(QPoint(-12, opener.height() - 8)))
        present = next((each for each in self.entries if each.isChecked()), self.entries[0])
        present.setFocus()
        scroll_to(present)
        self.drawing = Job(self)
        self.drawing.start(self._draw_pictures())

    def sizeHint(self) -> QSize:
        return self._content.sizeHint() + QSize(self._app.theme.px(12), self._app.theme.px(4))

    def eventFilter(self, watched: object, event: object) -> bool:
        """An arrow key moves to the nearest entry in its direction."""
        pressed = isinstance(event, QKeyEvent) and event.type() == QKeyEvent.Type.KeyPress
        if not (pressed and isinstance(event, QKeyEvent) and event.key() in _ARROWS):
            return False
        assert isinstance(watched, ModelEntry)
        direction, here = QPoint(*_ARROWS[Qt.Key(event.key())]), watched.mapTo(self, QPoint())
        offsets = {each: each.mapTo(self, QPoint()) - here for each in self.entries}
        ahead = [each for each, by in offsets.items() if QPoint.dotProduct(by, direction) > 0]
        if ahead:
            nearest = min(ahead, key=lambda each: (abs(offsets[each].x()), abs(offsets[each].y())))
            nearest.setFocus()
            scroll_to(nearest)
        return True

    def _group(self, title: str, kinds: Sequence[Kind], width: int) -> QWidget:
        theme = self._app.theme
        heading = label(title[0].upper() + title[1:], "note")
        heading.setIndent(theme.px(_PADDING))
        heading.setFixedSize(width, round(line_height(theme)))
        entries = [ModelEntry(kind, theme, width) for kind in kinds]
        for entry in entries:
            prepare(entry, "", "row", partial(self._choose, entry.kind.name))
            entry.setChecked(entry.kind.name == self._app.document.scene.model)
            entry.installEventFilter(self)
        self.entries += entries
        return frame("", column(heading, *entries, spacing=theme.px(1)))

    def _draw_pictures(self) -> Work[None]:
        for entry in self.entries:
            ratio = self.devicePixelRatioF()
            entry.picture = yield from picture_of(entry.kind, self._app.theme, ratio)
            entry.update()

    def _choose(self, name: str) -> None:
        self.close()
        pick_model(self._app, name)
