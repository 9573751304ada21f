"""An uploaded dice table."""

import re

import msgspec

from engine.model.refusal import Refusal
from engine.model.tables import Table
from engine.readers.cells import quoted
from engine.readers.files import check_size, decode

_LONGEST_CAUSE = 300


def read_table(name: str, content: bytes) -> Table:
    """Parse a table, checking only its shape. Whether it is playable depends on the campaign's other tables."""
    check_size(name, len(content))
    try:
        return msgspec.toml.decode(decode(name, content), type=Table)
    except msgspec.ValidationError as error:
        cause, _, where = str(error).partition(" - at ")
        row = re.match(r"`\$\.rows\[(\d+)\]", where)
        if where.endswith(".do`"):
            cause = cause.replace("Invalid value", "there is no effect called")
        place = f"Row {int(row[1]) + 1}" if row else quoted(name)
        raise Refusal(f"{place}: {cause[:_LONGEST_CAUSE].replace('`', '')}.") from None
    except (msgspec.DecodeError, RecursionError, ValueError) as error:
        raise Refusal(f"{quoted(name)} is not a TOML table: {str(error)[:_LONGEST_CAUSE]}.") from None
