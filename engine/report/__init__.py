"""The results of one step of a run, as strict JSON or as text."""

from .facts import as_json, check_place, facts
from .text import as_text

__all__ = ["as_json", "as_text", "check_place", "facts"]
