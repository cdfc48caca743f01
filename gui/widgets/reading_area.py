"""Words that scroll. With the focus on them, a screen reader reads them all."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QScrollArea, QWidget

from gui.widgets.accessible import Role, expose
from gui.widgets.summary import lines_of


class ReadingArea(QScrollArea):
    def __init__(self, name: str, content: QWidget) -> None:
        super().__init__(widgetResizable=True)
        self._content = content
        self.setWidget(content)
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        expose(self, Role.Grouping)

    def in_words(self) -> str:
        return "\n".join(lines_of(self._content))
