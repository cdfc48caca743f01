"""Colours, sizes, fonts and the drawing helpers that every view uses."""
