"""Charts: pyqtgraph in the colours of the theme."""

from gui.charts.loading import import_pyqtgraph

import_pyqtgraph()
