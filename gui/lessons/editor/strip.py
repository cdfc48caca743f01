"""The strip of thumbnails, in which slides are chosen and dragged into order."""

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QContextMenuEvent, QKeyEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import QListWidget, QStyledItemDelegate, QStyleOptionViewItem

from engine.lessons.titles import plain_title
from gui.lessons.editor.drafts import Drafts
from gui.lessons.editor.slide_commands import SlideCommands
from gui.lessons.editor.thumbnails import paint_miniature
from gui.style.painting import LEFT, draw_text, tooltip
from gui.style.theme import Theme
from gui.widgets.menus import fresh_menu

WIDTH = 164
_Index = QModelIndex | QPersistentModelIndex


class SlideStrip(QListWidget):
    def __init__(self, theme: Theme, drafts: Drafts, commands: SlideCommands) -> None:
        super().__init__()
        self.theme, self.deck, self.drafts, self._commands = theme, drafts.deck, drafts, commands
        self._menu = fresh_menu(self, commands.fill_slide_menu)
        self.setAccessibleName("Slides")
        self.setFixedWidth(theme.px(WIDTH))
        self.setStyleSheet("SlideStrip { background: transparent; border: none; outline: none; }")
        self.setItemDelegate(_Thumbnail(self))
        self.setUniformItemSizes(True)
        self.setDragDropMode(QListWidget.DragDropMode.InternalMove)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._follow()
        self.currentRowChanged.connect(self._choose)
        self.model().rowsMoved.connect(self._move)
        self.deck.changed.connect(self._follow)
        drafts.progressed.connect(self._repaint)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self._menu.popup(event.globalPos())

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.scrollTo(self.currentIndex())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        moves = event.modifiers() & Qt.KeyboardModifier.ControlModifier
        if event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self._commands.delete()
        elif moves and event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self._commands.move(-1 if event.key() == Qt.Key.Key_Up else 1)
        else:
            super().keyPressEvent(event)

    def _follow(self) -> None:
        slides = self.deck.lesson.slides
        self.blockSignals(True)
        while self.count() > len(slides):
            self.takeItem(self.count() - 1)
        self.addItems([""] * (len(slides) - self.count()))
        for index, slide in enumerate(slides):
            text, item = f"{index + 1}. {plain_title(slide.title)}", self.item(index)
            if item.text() != text:
                item.setText(text)
                item.setToolTip(tooltip(text))
        self.setCurrentRow(self.deck.index)
        self.blockSignals(False)
        self._repaint()

    def _repaint(self) -> None:
        self.viewport().update()

    def _choose(self, index: int) -> None:
        self.deck.select(index)

    def _move(self, _: _Index, first: int, last: int, __: _Index, before: int) -> None:
        self.deck.move(first, before - 1 if before > first else before)


class _Thumbnail(QStyledItemDelegate):
    def __init__(self, strip: SlideStrip) -> None:
        super().__init__(strip)
        self._strip = strip

    def sizeHint(self, option: QStyleOptionViewItem, index: _Index) -> QSize:
        px = self._strip.theme.px
        return QSize(px(WIDTH - 10), px(108))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        strip, theme = self._strip, self._strip.theme
        slide, px, colours = strip.deck.lesson.slides[index.row()], theme.px, theme.colours
        chosen, draft = index.row() == strip.deck.index, strip.drafts.of(slide)
        corner = option.rect.topLeft()
        box = QRectF(corner.x() + px(2), corner.y() + px(2), px(WIDTH - 16), px(82))
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        edge = colours.line if not chosen else colours.focus if strip.hasFocus() else colours.ink
        painter.setPen(theme.pen(edge, 2 if chosen else 1))
        painter.setBrush(QColor(colours.card))
        painter.drawRoundedRect(box, px(5), px(5))
        paint_miniature(painter, box, slide, (draft and draft.pictures) or [], theme)
        faulty = any(not finding.warning for finding in strip.drafts.findings(slide))
        caption = QRectF(box.left(), box.bottom() + px(2), box.width(), px(18))
        colour = colours.wrong if faulty else colours.ink if chosen else colours.muted
        text = ("⚠ " if faulty else "") + index.data()
        draw_text(
            painter,
            caption,
            text,
            theme.font("small", chosen),
            colour,
            LEFT,
            Qt.TextElideMode.ElideRight,
        )
        painter.restore()
