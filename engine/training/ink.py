"""Ink: what a lecturer draws over the picture."""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta

MOST_STROKES = 500
LONGEST_STROKE = 2000  # points

InkColour = Literal["red", "blue", "green", "orange", "yellow", "black"]
Coordinate = Annotated[float, Meta(ge=-1e300, le=1e300)]


class Stroke(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A line of ink, in the data's coordinates. Black is drawn white in the dark theme."""

    points: Annotated[
        tuple[tuple[Coordinate, Coordinate], ...], Meta(min_length=1, max_length=LONGEST_STROKE)
    ]
    tool: Literal["pen", "highlighter"] = "pen"
    colour: InkColour = "red"


Ink = Annotated[tuple[Stroke, ...], Meta(max_length=MOST_STROKES)]
