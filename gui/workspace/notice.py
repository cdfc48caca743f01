"""One plain sentence over the canvas, which never stops anything and goes away by itself."""

from PySide6.QtCore import QEvent, QObject, QRect, QRectF, QTimer
from PySide6.QtWidgets import QFrame

from gui.canvas.view import CanvasView
from gui.state.app_state import AppState, Remedy
from gui.widgets.accessible import announce
from gui.widgets.basics import IconButton, button, label, row

_LONGEST = 500  # characters


class Notice(QFrame):
    def __init__(self, app: AppState, canvas: CanvasView) -> None:
        area = canvas.parentWidget() or canvas  # which stays in sight when the wall fills it
        super().__init__(area)
        self._app, self._canvas, self._area = app, canvas, area
        self.setProperty("role", "notice")
        self._remedy: Remedy | None = None
        self.text = label("", wrap=True)
        self.remedy = button("", "", on_click=self._apply)
        self._close = IconButton("close", "Dismiss", "Dismiss.", app.theme, on_click=self.hide)
        px = app.theme.px
        self._row = row(self.text, self.remedy, self._close, spacing=px(6))
        self._row.setContentsMargins(px(12), px(5), px(5), px(5))
        self._row.setStretch(0, 1)
        self.setLayout(self._row)
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._expire)
        self.hide()
        for watched in (canvas, area):
            watched.installEventFilter(self)
        app.noticed.connect(self.say)
        app.document.opened.connect(self.hide)

    def say(self, text: str, remedy: Remedy | None) -> None:
        self._remedy = remedy
        self.text.setText(text if len(text) <= _LONGEST else text[:_LONGEST] + "…")
        self.remedy.setText(remedy.label if remedy else "")
        self.remedy.setVisible(remedy is not None)
        self.setVisible(bool(text))
        self._place()
        self.raise_()
        announce(self, self.text.text())
        self._timer.stop() if remedy and remedy.stays else self._timer.start(5000 + 60 * len(text))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize and not self.isHidden():
            self._place()
        elif event.type() == QEvent.Type.MouseButtonPress:
            self.hide()
        return False

    def _place(self) -> None:
        """At an edge or in a corner, wherever it hides the fewest points."""
        theme = self._app.theme
        controls = theme.px(58)
        controls += self.remedy.sizeHint().width() + theme.px(6) if self._remedy else 0
        wanted = round(theme.metrics().horizontalAdvance(self.text.text())) + controls
        context, boxes = self._canvas.context(), []
        area = self.parentWidget() or self._area  # the whole view, on a slide with no picture
        covered = not self._canvas.isVisibleTo(area)
        room = area.rect() if covered else context.viewport.rect.toRect()
        room.adjust(6, 6, -6, -6)
        if covered:  # clear of the wall's scores
            room.setBottom(room.bottom() - theme.px(24))
        for widest in (room.width(), max(room.width() // 2, theme.px(200) + controls)):
            width = min(wanted, widest, area.width())
            height = max(self._row.totalHeightForWidth(width), self.minimumSizeHint().height())
            lefts = (room.center().x() - width // 2, room.left(), room.right() - width)
            tops = (room.top(), room.bottom() - height)[covered:]
            boxes += [QRect(max(x, 0), max(y, 0), width, height) for y in tops for x in lefts]
        least = min(boxes, key=lambda box: context.points_under(QRectF(box)))
        self.setGeometry(boxes[0] if covered else least)

    def _expire(self) -> None:
        self._timer.start(2000) if self.underMouse() else self.hide()

    def _apply(self) -> None:
        self.hide()
        if self._remedy is not None:
            self._remedy.apply()
