"""Run as the bundle starts: empty modules in place of Qt's OpenGL bindings, which weigh 10 MB.

pyqtgraph imports them and derives a class from one, but calls them only in a view that asks for
OpenGL, as none of the app's does.
"""

import sys
from types import ModuleType

for _name in ("PySide6.QtOpenGL", "PySide6.QtOpenGLWidgets"):
    sys.modules[_name] = ModuleType(_name)
vars(sys.modules["PySide6.QtOpenGLWidgets"])["QOpenGLWidget"] = type("QOpenGLWidget", (), {})
