"""The window: it draws what the engine computes, and turns gestures into edits."""
