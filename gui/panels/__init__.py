"""The base class of the panels, and the controls for settings."""
