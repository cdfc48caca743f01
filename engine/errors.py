"""The errors that the user can correct."""

OUT_OF_MEMORY = "There is not enough memory for this. Try fewer rows or a lower degree."


class InputError(ValueError):
    """Bad input. The message names the cause in plain words and is shown as it is."""


class NewerFileError(InputError):
    """A file that uses something that this version does not know. It is not damaged."""
