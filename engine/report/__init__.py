"""The results of one step of a run, as strict JSON or as text."""

from .facts import as_json, facts
from .text import as_text

__all__ = ["as_json", "as_text", "facts"]
