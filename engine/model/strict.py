"""The base of everything that is stored."""

from typing import TYPE_CHECKING

from msgspec import Struct

if TYPE_CHECKING:  # mypy lets only Struct itself have both frozen and mutable subclasses
    Strict = Struct
else:

    class Strict(Struct, forbid_unknown_fields=True, gc=False):
        """Refuses a field that it does not know, so that a renamed one is never dropped in silence.

        What can be stored holds no reference cycle, so it does without the garbage collector's header.
        """
