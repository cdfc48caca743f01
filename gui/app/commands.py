"""Every command of the window, with its keys, and the main menu that lists them."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QPoint
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from engine.base.settings import Setting
from engine.data.points import MAX_CLASSES
from gui.app.about import show_about
from gui.app.appearance import Appearance
from gui.canvas.canvas import ZOOM_STEP
from gui.canvas.layers.boundary import TRAIL_SHOWN
from gui.canvas.paint_context import MODEL_HIDDEN, SNAP
from gui.canvas.tools.pen import INK_TOOLS
from gui.export.commands import ExportCommands
from gui.files.commands import FileCommands
from gui.launcher.commands import LauncherCommands
from gui.lecture.handout_commands import HandoutCommands
from gui.lecture.lecture import Lecture
from gui.lessons.actions import LessonActions
from gui.panels.panel import hidden_option
from gui.presenting.pen_commands import PenCommands
from gui.presenting.presenter import Presenter
from gui.state.app_state import AppState
from gui.state.wall import ENLARGED_OPTION, WALL_PANEL
from gui.style.painting import tooltip
from gui.widgets.actions import action
from gui.widgets.menus import fresh_menu
from gui.workspace.catalogue import PANELS, TOOLS, tools_for
from gui.workspace.class_list import add_class, key_of
from gui.workspace.examples import Examples
from gui.workspace.view_commands import ViewCommands
from gui.workspace.workspace import Workspace

if TYPE_CHECKING:
    from gui.lecture.console import ButtonRows


class Commands(QObject):
    """`workspace` gives the window's present content."""

    def __init__(
        self,
        window: QMainWindow,
        app: AppState,
        presenter: Presenter,
        appearance: Appearance,
        lessons: LessonActions,
        workspace: Callable[[], Workspace],
    ) -> None:
        super().__init__(window)
        self._window, self._app, self._workspace = window, app, workspace
        self._presenter, self._appearance, self._lessons = presenter, appearance, lessons
        document, player = app.document, app.player
        make = partial(action, window)
        self.examples = Examples(app, lambda: bool(lessons.opened and lessons.opened.off_script))
        self.files = FileCommands(app, window, lambda: presenter.presenting)
        self.files.opening.lesson_chosen.connect(lessons.open_file)
        self.files.opening.deck_backup_chosen.connect(lessons.open_deck_backup)
        self.export = ExportCommands(window, app, lessons.slide_state)
        self.handouts = HandoutCommands(window, app, lessons, self.export)
        lessons.handing_out += self.handouts.actions
        self.launcher = LauncherCommands(app)

        self.undo = make("Undo", document.undo, ("Ctrl+Z",))
        self.redo = make("Redo", document.redo, ("Ctrl+Shift+Z", "Ctrl+Y"))
        self.clear = make("Clear", self._clear, help="Remove every point, in sight or not.")
        self.type_point = make("Type a point…", lambda: workspace().canvas.edit_point(), ("T",))
        self.fit = make("Zoom to points", document.fit, ("F",), "Bring all the points into view.")
        self.snap = self._switch(SNAP, "G")
        self.hide_model = self._switch(MODEL_HIDDEN, "H")
        self.trail = self._switch(TRAIL_SHOWN)
        self.pens = PenCommands(window, app)
        self.present = make(
            "Present", presenter.toggle, ("F5", "Shift+F5"), "Fill the screen, for a lecture."
        )
        self.tools = {
            t: make(t.label, partial(self._take_tool, t.name), (t.key,), t.help)
            for t in TOOLS
            if t.name not in INK_TOOLS
        }
        self._forward = make("Step", partial(self._click, 1), ("PgDown",))
        self._back = make("Step back", partial(self._click, -1), ("PgUp",))
        self._blank = make("Blank the screen", presenter.toggle_blank, ("B", "."))
        self.lecture = Lecture(
            window, app, presenter, lessons, lambda: self.for_views, self._console_buttons
        )
        self.groups: dict[str, list[QAction]] = {
            "File": self.files.actions,
            "Export": self.export.actions,
            "Lessons": [*lessons.actions, *lessons.deck_actions, *self.handouts.actions],
            "Edit": [self.undo, self.redo, self.type_point, self.clear],
            "Tools": [*self.tools.values()],
            "Ink": self.pens.actions,
            "Training": [
                make("Play or pause", player.toggle, ("Space",)),
                self._forward,
                self._back,
                make("Reset", player.reset, ("Home",)),
                make("Finish", player.finish, ("End",)),
                make("Go to step…", lambda: workspace().player.step.ask(), ("Ctrl+G",)),
            ],
            "View": [
                make("Zoom in", partial(self._zoom, ZOOM_STEP), ("+", "=")),
                make("Zoom out", partial(self._zoom, 1 / ZOOM_STEP), ("-",)),
                self.fit,
                self.snap,
                self.hide_model,
                self.trail,
                make("Wall of models", self._toggle_wall, ("W",), "Several models side by side."),
                make("Reveal what is hidden", self._reveal, ("R",)),
                make("Larger text", partial(appearance.resize_text, 1), ("Ctrl++", "Ctrl+=")),
                make("Smaller text", partial(appearance.resize_text, -1), ("Ctrl+-",)),
            ],
            "Lecture": [
                self.present,
                self._blank,
                make("Spotlight", presenter.toggle_spotlight, ("S",)),
                lessons.off_script,
                lessons.as_prepared,
                *self.lecture.actions,
            ],
        }
        self._menu = fresh_menu(window, self.fill_menu)
        make("Menu", self._show_menu, ("F10",))
        self.keys = make("Keys", self._show_keys, ("?", "F1"))
        self.about = make("About Boundary Lab", lambda: show_about(window, app.theme))
        self.quit = make("Quit", window.close, ("Ctrl+Q",))
        self.class_keys = {
            key_of(label): make("Pick a class", partial(self._take_class, label), (key_of(label),))
            for label in range(MAX_CLASSES)
        }
        self.for_views = ViewCommands(
            open=self.files.open,
            save=self.files.save,
            undo=self.undo,
            redo=self.redo,
            clear=self.clear,
            fit=self.fit,
            snap=self.snap,
            hide_model=self.hide_model,
            trail=self.trail,
            present=self.present,
            off_script=lessons.off_script,
            as_prepared=lessons.as_prepared,
            lessons=lessons.show_course,
            examples=self.examples,
            fill_menu=self.fill_menu,
            fill_export_menu=self.export.fill_menu,
        )
        document.scene_changed.connect(self._refresh)
        document.view_changed.connect(self._refresh)
        document.changed.connect(self._enable_training)
        document.wall.changed.connect(self._enable_training)
        app.theme_changed.connect(self._enable_training)
        self._refresh()

    def menus(self) -> dict[str, Callable[[QMenu], None]]:
        """Each menu's title, and what fills it."""
        own = {"File": self._fill_file_menu, "Export": self.export.fill_menu}
        return {title: own.get(title) or partial(self._fill_group, title) for title in self.groups}

    def fill_menu(self, menu: QMenu) -> None:
        for title, fill in self.menus().items():
            fill(menu.addMenu(title))
        menu.addSeparator()
        menu.addActions([self.keys, self.about, self.quit])

    def _fill_group(self, title: str, menu: QMenu) -> None:
        further: dict[str, Callable[[QMenu], None]] = {
            "Ink": self.pens.fill_menu,
            "View": self._appearance.fill_menu,
            "Lecture": self._presenter.fill_menu,
        }
        menu.addActions(self.groups[title])
        if title == "Lessons":  # a student's commands, and then a lecturer's
            menu.insertSeparator(self._lessons.deck_actions[0])
        if title in further:
            menu.addSeparator()
            further[title](menu)

    def _console_buttons(self) -> "ButtonRows":
        lessons, lecture = self._lessons, self.lecture
        turns = {"‹ Back": self._back, "Next ›": self._forward, "All slides": lecture.show_overview}
        script = {"Change": lessons.off_script, "Back to the slide": lessons.as_prepared}
        ink = {each.text(): each for each in self.pens.tools.values()}
        screens = {"Blank": self._blank, "Swap": lecture.swap}
        screens["Leave" if self._presenter.presenting else "Present"] = self.present
        return (turns, script), (ink, screens)

    def _fill_file_menu(self, menu: QMenu) -> None:
        self.files.fill_menu(menu)
        self.launcher.fill_menu(menu)

    def _switch(self, option: Setting, *keys: str) -> QAction:
        document = self._app.document

        def flip() -> None:
            document.set_option(option.name, not document.option(option))

        return action(self._window, option.label, flip, keys, option.help, checkable=True)

    def _refresh(self) -> None:
        document = self._app.document
        for each, step in ((self.undo, document.undoable.top), (self.redo, document.redoable.top)):
            each.setEnabled(step is not None)
            text = f"{each.text()} {step.text}" if step else f"Nothing to {each.text().lower()}"
            keys = each.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
            each.setToolTip(tooltip(f"{text} ({keys})"))
        self._forward.setText("Reveal, or next slide" if document.visiting else "Step")
        self._back.setText("Previous slide" if document.visiting else "Step back")
        self.clear.setEnabled(len(document.scene.data.y) > 0)
        self.snap.setChecked(document.option(SNAP))
        self.hide_model.setChecked(document.option(MODEL_HIDDEN))
        self.trail.setChecked(document.option(TRAIL_SHOWN))
        self._enable_training()
        suiting = tools_for(document.scene)
        for tool, each in self.tools.items():
            each.setEnabled(tool in suiting)

    def _enable_training(self) -> None:
        """A model with no steps has none of these, but a clicker still turns slides."""
        has_steps, turns_slides = self._app.player.has_steps, self._app.document.visiting
        for each in self.groups["Training"]:
            clicks = each in (self._forward, self._back)
            each.setEnabled(has_steps or (clicks and (turns_slides or self._presenter.presenting)))

    def _click(self, direction: int) -> None:
        """A clicker's button ends a blank screen, or else turns a slide, or else steps."""
        blank, player = self._presenter.blank, self._app.player
        if self.lecture.overview is not None:
            self.lecture.overview.close()
        if blank.isVisible():
            blank.hide()
        elif not self._lessons.turn(direction):
            player.forward() if direction > 0 else player.back()

    def _clear(self) -> None:
        scene = self._app.document.scene
        cleared = replace(
            scene.with_data(scene.data.cleared()),
            recipe=None,
            process=None,
            title="",
            seal="sealed",
        )
        self._app.document.edit(cleared, "clearing")

    def _show_menu(self) -> None:
        """It also works while presenting, where there is no button for it."""
        self._menu.popup(self._window.mapToGlobal(QPoint()))

    def _show_keys(self) -> None:
        """Those of the menus first, in their order."""
        in_menus = [each for group in self.groups.values() for each in group]
        self._presenter.toggle_keys(dict.fromkeys((*in_menus, *self._window.actions())))

    def _zoom(self, factor: float) -> None:
        self._workspace().canvas.zoom(factor)

    def _toggle_wall(self) -> None:
        document = self._app.document
        document.set_option(ENLARGED_OPTION, "none" if document.wall_fills else WALL_PANEL)

    def _reveal(self) -> None:
        document = self._app.document
        for option in (MODEL_HIDDEN, *(hidden_option(panel.name) for panel in PANELS)):
            if document.option(option):
                document.set_option(option.name, False)

    def _take_tool(self, name: str) -> None:
        self._app.selection.take_tool(name)

    def _take_class(self, label: int) -> None:
        """The key after the last class adds one."""
        count = len(self._app.document.scene.data.classes)
        if label < count:
            self._app.selection.take_class(label)
        elif label == count > 0:
            add_class(self._app)
        elif count:
            self._app.notify(f"There are {count} classes. Press {key_of(count)} to add another.")
