"""One plain sentence over the canvas, which never stops anything and goes away by itself."""

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QFrame, QWidget

from gui.controls.basics import IconButton, button, label, row
from gui.lab import Lab, Remedy

_LONGEST = 500  # characters


class Notice(QFrame):
    def __init__(self, lab: Lab, canvas: QWidget) -> None:
        super().__init__(canvas)
        self._lab, self._canvas = lab, canvas
        self.setProperty("role", "notice")
        self._remedy: Remedy | None = None
        self.text = label("", wrap=True)
        self.remedy = button("", "", on_click=self._apply)
        self._close = IconButton("close", "Dismiss", "Dismiss.", lab.theme, on_click=self.hide)
        px = lab.theme.px
        self._row = row(self.text, self.remedy, self._close, spacing=px(6))
        self._row.setContentsMargins(px(12), px(5), px(5), px(5))
        self._row.setStretch(0, 1)
        self.setLayout(self._row)
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._expire)
        self.hide()
        canvas.installEventFilter(self)
        lab.noticed.connect(self.say)
        lab.document.opened.connect(self.hide)

    def say(self, text: str, remedy: Remedy | None) -> None:
        self._remedy = remedy
        self.text.setText(text if len(text) <= _LONGEST else text[:_LONGEST] + "…")
        self.remedy.setText(remedy.label if remedy else "")
        self.remedy.setVisible(remedy is not None)
        self.show()
        self._place()
        self._timer.start(5000 + 60 * len(text))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._place()
        elif event.type() == QEvent.Type.MouseButtonPress:
            self.hide()
        return False

    def _place(self) -> None:
        theme = self._lab.theme
        wanted = round(theme.metrics().horizontalAdvance(self.text.text())) + theme.px(58)
        wanted += self.remedy.sizeHint().width() + theme.px(6) if self._remedy else 0
        width = min(wanted, self._canvas.width() - theme.px(70))
        height = max(self._row.totalHeightForWidth(width), self.minimumSizeHint().height())
        self.setGeometry(
            (self._canvas.width() - width + theme.px(44)) // 2, theme.px(30), width, height
        )

    def _expire(self) -> None:
        self._timer.start(2000) if self.underMouse() else self.hide()

    def _apply(self) -> None:
        self.hide()
        if self._remedy is not None:
            self._remedy.apply()
