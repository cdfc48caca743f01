"""The bar above a lesson: its title, the list of slides, and buttons."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QMenu, QSizePolicy

from engine.lessons.titles import plain_title
from gui.lessons.open_lesson import OpenLesson
from gui.lessons.prose_label import TitleLabel
from gui.widgets.basics import ActionButton, IconButton, button, label, row
from gui.widgets.menus import MenuButton, add_item, fresh_menu
from gui.workspace.view_commands import ViewCommands


class LessonBar(QFrame):
    """In presentation mode it is one line: a title and the slide's number."""

    glossary_requested = Signal()
    leave_requested = Signal()

    def __init__(self, opened: OpenLesson, commands: ViewCommands) -> None:
        super().__init__()
        self._opened = opened
        theme = opened.app.theme
        px = theme.px
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.title = TitleLabel(theme)
        role = "quiet" if theme.presenting else ""
        self.slides = MenuButton(theme, "Go to any slide.", self._fill, role=role)
        self.notes = button("Notes", "Show your notes to the room, or hide them.", "quiet")
        self.notes.setCheckable(True)
        self.notes.setParent(self)
        self._number = label("", "note")  # on paper, in place of the menu of slides
        self._number.setParent(self)
        self._number.setHidden(theme.interactive)
        if not theme.interactive:
            layout = row(self.title, self._number)
            layout.setContentsMargins(px(12), px(8), px(14), px(4))
        elif theme.presenting:
            change = ActionButton(commands.off_script, "Change", "quiet")
            layout = row(self.title, self.notes, change, self.slides)
            layout.setContentsMargins(px(12), px(5), px(10), 0)
        else:
            self.setProperty("role", "bar")
            help = "Go back to your own work, as you left it."
            what = "deck" if opened.slides[0].slide.scene.snapshot else "lesson"
            menu = IconButton("menu", "Menu", "Every command.", theme, "")
            menu.setMenu(fresh_menu(menu, commands.fill_menu))
            layout = row(
                self.title,
                self.slides,
                ActionButton(commands.lessons, "Lessons"),
                button("Glossary", "What the terms mean.", "", self.glossary_requested.emit),
                ActionButton(commands.present, "Present"),
                button(f"Leave the {what}", help, on_click=self.leave_requested.emit),
                menu,
                spacing=px(8),
            )
            layout.setContentsMargins(px(14), px(8), px(10), px(9))
        layout.setStretch(0, 1)
        self.setLayout(layout)

    def show_slide(self, titled: bool) -> None:
        """`titled` puts the slide's own title here, for when it has no card."""
        opened = self._opened
        theme, number = opened.app.theme, f"Slide {opened.index + 1} of {len(opened.slides)}"
        self.slides.show_text(number)
        self._number.setText(number)
        self.notes.setVisible(theme.presenting and theme.interactive and bool(opened.slide.notes))
        self.notes.setChecked(opened.notes_presented)
        if titled:
            self.title.show_title(opened.slide.title, "large")
        elif theme.presenting:
            self.title.show_title(opened.lesson.title, "small", quiet=True)
        else:
            self.title.show_title(opened.lesson.title, "heading")

    def _fill(self, menu: QMenu) -> None:
        opened = self._opened
        for index, prepared in enumerate(opened.slides):
            tick = "  ✓" if index in opened.progress.done else ""
            text = f"{index + 1}. {plain_title(prepared.slide.title)}{tick}"
            add_item(menu, text, partial(opened.go_to, index), checked=index == opened.index)
