"""The menu bar of macOS. Elsewhere the ☰ button alone holds the menus."""

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMainWindow

from gui.app.commands import Commands
from gui.widgets.menus import fresh_menu


def add_menu_bar(window: QMainWindow, commands: Commands) -> None:
    bar = window.menuBar()
    for title, fill in commands.menus().items():
        menu = fresh_menu(bar, fill)
        menu.setTitle(title)
        fill(menu)  # macOS hides a menu that is empty
        bar.addMenu(menu)
    # macOS moves these two into the application's own menu.
    commands.about.setMenuRole(QAction.MenuRole.AboutRole)
    commands.quit.setMenuRole(QAction.MenuRole.QuitRole)
    bar.addMenu("Help").addActions([commands.keys, commands.about, commands.quit])
