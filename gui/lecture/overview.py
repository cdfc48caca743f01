"""Every slide at a glance, to jump to one."""

from PySide6.QtCore import QDeadlineTimer, QEvent, QObject, QSize, Qt, Signal
from PySide6.QtGui import QColor, QIcon, QKeyEvent, QPainter, QPixmap
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from engine.lessons.titles import plain_title
from gui.lecture.previews import SlidePreviews
from gui.lessons.open_lesson import OpenLesson
from gui.style.theme import Theme

Key = Qt.Key
_CELL = 230  # the least width of a slide with its margins
_TYPING_MS = 1000


class SlideOverview(QListWidget):
    """Covers `host` until a slide is chosen. Pictures show slides as they open, with no answer."""

    closed = Signal()

    def __init__(
        self, host: QWidget, theme: Theme, opened: OpenLesson, previews: SlidePreviews
    ) -> None:
        super().__init__(host)
        self._host, self._theme, self._opened, self._previews = host, theme, opened, previews
        self._typed, self._typing = "", QDeadlineTimer(0)
        colours, px = theme.colours, theme.px
        self.setAccessibleName("Overview of the slides")
        self.setViewMode(QListWidget.ViewMode.IconMode)
        self.setMovement(QListWidget.Movement.Static)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setStyleSheet(
            f"""QListWidget {{ background: {colours.desk}; border: none; outline: none;
                padding: {px(10)}px; font-size: {theme.type_size("small")}px; }}
            QListWidget::item {{ border: {px(2)}px solid transparent; border-radius: {px(7)}px; }}
            QListWidget::item:hover {{ background: {colours.well}; }}
            QListWidget::item:selected {{
                background: {colours.well}; color: {colours.ink}; border-color: {colours.focus};
            }}"""
        )
        self.addItems(
            [f"{n}. {plain_title(s.title)}" for n, s in enumerate(opened.lesson.slides, start=1)]
        )
        self.itemClicked.connect(self._go)
        self.itemActivated.connect(self._go)
        self.verticalScrollBar().valueChanged.connect(self._ask_for_pictures)
        previews.thumbnail_drawn.connect(self._show_picture)
        for signal in (
            opened.slide_changed,
            opened.app.document.opened,
            opened.app.theme_changed,
            opened.off_script_changed,
        ):
            signal.connect(self.close)
        host.installEventFilter(self)
        self._cover_host()
        self.show()
        self.setCurrentRow(opened.index)
        self.setFocus()
        self._ask_for_pictures()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if watched is self._host and event.type() == QEvent.Type.Resize and self.isVisible():
            self._cover_host()
        return super().eventFilter(watched, event)

    def event(self, event: QEvent) -> bool:
        """A slide's number, Home and End move the choice. They are shortcuts everywhere else."""
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            moves = event.text().isdecimal() or event.key() in (Key.Key_Home, Key.Key_End)
            event.setAccepted(moves)
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Key.Key_Escape:
            self.close()
        elif event.key() in (Key.Key_Return, Key.Key_Enter):
            self._go(self.currentItem())
        else:
            super().keyPressEvent(event)
        event.accept()  # or an arrow at the edge would step the training

    def keyboardSearch(self, search: str) -> None:
        """Digits that are typed in quick succession make one number."""
        self._typed = ("" if self._typing.hasExpired() else self._typed) + search
        self._typing.setRemainingTime(_TYPING_MS)
        if self._typed.isdecimal() and 1 <= int(self._typed) <= self.count():
            self.setCurrentRow(int(self._typed) - 1)

    def closeEvent(self, event: object) -> None:
        if self.isVisible():
            self._host.removeEventFilter(self)
            self.deleteLater()
            self.closed.emit()

    def _cover_host(self) -> None:
        px = self._theme.px
        self.setGeometry(self._host.rect())
        room = self.width() - px(32)
        width = room // max(room // px(_CELL), 1)
        slide = self._previews.size
        self.setIconSize(slide * ((width - px(20)) / slide.width()))
        self.setGridSize(QSize(width, self.iconSize().height() + px(40)))
        for index in range(self.count()):
            self.item(index).setSizeHint(self.gridSize() - QSize(px(6), px(6)))
            self._show_picture(index)

    def _show_picture(self, index: int) -> None:
        picture = QPixmap(self.iconSize() * self.devicePixelRatioF())
        picture.fill(QColor(self._theme.colours.card))
        with QPainter(picture) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            if (image := self._previews.thumbnails.get(index)) is not None:
                painter.drawImage(picture.rect(), image)
            painter.setPen(QColor(self._theme.colours.line))
            painter.drawRect(picture.rect().adjusted(0, 0, -1, -1))
        icon = QIcon(picture)
        icon.addPixmap(picture, QIcon.Mode.Selected)  # untinted
        self.item(index).setIcon(icon)

    def _ask_for_pictures(self) -> None:
        seen = self.viewport().rect()
        rows = range(self.count())
        self._previews.draw_thumbnails(
            row for row in rows if self.visualItemRect(self.item(row)).intersects(seen)
        )

    def _go(self, item: QListWidgetItem) -> None:
        if self.isVisible():
            self._opened.go_to(self.row(item))
