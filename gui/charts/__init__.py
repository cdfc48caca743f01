"""Charts: pyqtgraph in the colours of the theme."""
