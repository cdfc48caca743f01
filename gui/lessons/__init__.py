"""Lessons, decks and the glossary."""
