"""The document, undo, the player and the selection, which all the views share."""
