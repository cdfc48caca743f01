"""The parts of the slide editor."""
