"""Lessons and decks: data files of slides."""
