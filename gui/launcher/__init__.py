"""How the desktop starts the app: its entry in the applications menu, and double-clicked files."""
