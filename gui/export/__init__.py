"""Figures, animations, tables and scripts to take away."""
