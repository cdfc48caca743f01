"""Giving a lesson as a lecture: the console, the overview of slides, and the handout."""
