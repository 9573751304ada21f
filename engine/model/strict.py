"""The base of everything that is stored."""

from msgspec import Struct


class Strict(Struct, forbid_unknown_fields=True):
    """Refuses a field that it does not know, so that a renamed one is never dropped in silence."""
