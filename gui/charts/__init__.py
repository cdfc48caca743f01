"""Charts: axes and curves in the colours of the theme."""
