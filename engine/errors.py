"""The one error that is the user's to mend."""


class InputError(ValueError):
    """Bad input. The message names the cause in plain words and is shown as it is."""
