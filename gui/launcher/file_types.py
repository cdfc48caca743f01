"""The kinds of file that a double-click opens in the app."""

from typing import NamedTuple


class FileType(NamedTuple):
    word: str
    suffix: str
    parent_type: str  # the media type of its syntax

    @property
    def name(self) -> str:
        return f"Boundary Lab {self.word}"

    @property
    def media_type(self) -> str:
        return f"application/x-boundary-lab-{self.word}"


FILE_TYPES = (
    FileType("scene", ".blab", "application/json"),
    FileType("lesson", ".blesson", "text/plain"),
)
