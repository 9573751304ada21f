"""The base of everything that is stored."""

from typing import dataclass_transform

from msgspec import Struct, field


@dataclass_transform(field_specifiers=(field,))  # so that a type checker lets its subclasses be frozen
class Strict(Struct, forbid_unknown_fields=True):
    """Refuses a field that it does not know, so that a renamed one is never dropped in silence."""
