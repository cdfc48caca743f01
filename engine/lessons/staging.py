"""The earlier name of `prepare_slides`, which tests/released imports."""

from .preparation import prepare_slides

stage = prepare_slides
