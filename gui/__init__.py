"""The window: it draws what the engine computes, and turns gestures into edits.

All of it is internal. The public API is `boundarylab.engine`.
"""
