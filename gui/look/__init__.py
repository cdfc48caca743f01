"""Colours, sizes, fonts and the strokes that every view draws with."""
