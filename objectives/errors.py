"""The one exception for bad input."""


class InputError(ValueError):
    """Something that a user gave cannot be used. The message says why, in words for that user."""
