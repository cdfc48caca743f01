"""Points, their sets and the built-in examples."""
