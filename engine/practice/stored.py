"""Reading JSON that carries its format's name and version."""

from typing import TypeVar

import msgspec

from ..base.errors import InputError, NewerFileError

T = TypeVar("T")


class ForeignFileError(InputError):
    """A file that is whole, but is not the one that is wanted."""


class _Heading(msgspec.Struct):
    format: str = ""
    version: int = 0


def decode_versioned(data: bytes | str, kind: type[T], name: str, version: int) -> T:
    """Raises InputError if it is damaged, of another format, or of a later version."""
    try:
        heading = msgspec.json.decode(data, type=_Heading)
        if heading.format != name or heading.version < 1:
            raise ForeignFileError(f"It is not a {name}.")
        if heading.version > version:
            raise NewerFileError(
                f"It needs a newer Boundary Lab (format {heading.version}; this reads {version})."
            )
        return msgspec.json.decode(data, type=kind)
    except msgspec.ValidationError as error:
        raise InputError(f"It is damaged: {str(error)[:150].replace('`', '')}.") from None
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        raise InputError(f"It is damaged, or is not a {name}.") from None
