"""Background file access, autosaving and recent files, for scenes, decks and exports alike."""
