"""The bar above a lesson: the way out, where one is, and the glossary."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QFrame, QMenu, QSizePolicy

from engine.lessons.titles import plain_title
from gui.controls.basics import ActionButton, IconButton, button, row
from gui.controls.menus import MenuButton, add_item, fresh_menu
from gui.teaching.prose_label import TitleLabel
from gui.teaching.sitting import Sitting

if TYPE_CHECKING:
    from gui.window import Window


class LessonBar(QFrame):
    """On the stage it shrinks to one line: a title and the slide's number."""

    def __init__(self, sitting: Sitting, window: "Window") -> None:
        super().__init__()
        self._sitting = sitting
        theme, teacher, commands = sitting.lab.theme, window.teacher, window.commands
        px = theme.px
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.title = TitleLabel(theme)
        role = "quiet" if theme.presenting else ""
        self.slides = MenuButton(theme, "Go to any slide.", self._fill, role=role)
        self.notes = button("Notes", "Show your notes to the room, or hide them.", "quiet")
        self.notes.setCheckable(True)
        self.notes.setParent(self)
        if theme.presenting:
            layout = row(self.title, self.notes, self.slides)
            layout.setContentsMargins(px(12), px(5), px(10), 0)
        else:
            self.setProperty("role", "bar")
            help = "Go back to your own work, as you left it."
            what = "deck" if sitting.slides[0].slide.scene.snapshot else "lesson"
            menu = IconButton("menu", "Menu", "Every command.", theme, "")
            menu.setMenu(fresh_menu(menu, commands.fill_menu))
            layout = row(
                self.title,
                self.slides,
                ActionButton(teacher.actions[0], "Lessons"),
                button(
                    "Glossary", "What the terms mean.", "", lambda: teacher.definitions.browse()
                ),
                ActionButton(commands.present, "Present"),
                button(f"Leave the {what}", help, on_click=teacher.school.leave),
                menu,
                spacing=px(8),
            )
            layout.setContentsMargins(px(14), px(8), px(10), px(9))
        layout.setStretch(0, 1)
        self.setLayout(layout)

    def show_slide(self, titled: bool) -> None:
        """`titled` puts the slide's own title here, for when it has no card."""
        sitting = self._sitting
        self.slides.show_text(f"Slide {sitting.index + 1} of {len(sitting.slides)}")
        self.notes.setVisible(sitting.lab.theme.presenting and bool(sitting.slide.notes))
        self.notes.setChecked(sitting.notes_on_stage)
        if titled:
            self.title.show_title(sitting.slide.title, "large")
        elif sitting.lab.theme.presenting:
            self.title.show_title(sitting.lesson.title, "small", quiet=True)
        else:
            self.title.show_title(sitting.lesson.title, "heading")

    def _fill(self, menu: QMenu) -> None:
        sitting = self._sitting
        for index, staged in enumerate(sitting.slides):
            tick = "  ✓" if index in sitting.progress.done else ""
            text = f"{index + 1}. {plain_title(staged.slide.title)}{tick}"
            add_item(menu, text, partial(sitting.go_to, index), checked=index == sitting.index)
