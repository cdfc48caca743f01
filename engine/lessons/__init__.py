"""Lessons and decks as data. Start reading at `format`; docs/lesson-files.md describes it."""
