"""A scene, the run that it gives, and a snapshot of both."""
