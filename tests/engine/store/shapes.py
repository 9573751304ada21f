"""The shape of everything that is stored: each class, field, type, default and enum value, one to a line."""

import enum
import re
import sys

import msgspec
from msgspec import inspect

import bot.client  # noqa: F401  its modules declare the notes
from bot.delivery.notes import Note
from engine.model.campaign import Campaign
from engine.model.story import Announcement
from engine.rules.kernel.steps import Menu, Upkeep, rules_by_name
from engine.store.deltas import _Delta
from engine.store.directory import Listing
from engine.store.entries import Entry
from engine.store.formats import UPGRADES
from engine.store.journal import Counts
from engine.transfer.document import RECORD_TYPES, Document

Shapes = dict[str, str]

_RENAMED = {"Claim": "Addition"}  # only for a class whose own name is not stored, so never a step or decision


def upgradable() -> Shapes:
    """The state, whose steps, decisions and table rules are stored under their class names."""
    rules = {name: kind for name, kind in rules_by_name().items() if not issubclass(kind, Menu | Upkeep)}
    return shapes_of(Campaign, *rules.values()) | {
        name: next(base.__name__ for base in kind.__mro__ if base.__module__ == Menu.__module__)
        for name, kind in rules.items()
    }


def permanent() -> Shapes:
    """What no upgrade sees: the log, the records, queued announcements and delivery's notes."""
    declared = (
        each for name in list(sys.modules) if name.startswith("bot.") for each in vars(sys.modules[name]).values()
    )
    notes = {f"note {each._name}": each._blank for each in declared if isinstance(each, Note)}
    fixed = shapes_of(Entry, Announcement, Listing, Counts, _Delta, *RECORD_TYPES.values(), *notes.values())
    return fixed | {name: _describe(inspect.type_info(kind), {}) for name, kind in notes.items()}


def everything() -> Shapes:
    return dict(sorted((shapes_of(Document) | permanent() | upgradable()).items()))


def shapes_of(*roots) -> Shapes:
    return {name: shape for name, shape in _walk(roots).items() if isinstance(name, str)}


def classes_in(*roots) -> list[type]:
    return [kind for kind in _walk(roots) if isinstance(kind, type)]


def _walk(roots):
    found = {}
    for root in inspect.multi_type_info(roots):
        _describe(root, found)
    return found


def _describe(kind, found):
    """A type in words. The classes within it are added to `found`."""
    match kind:
        case inspect.UnionType():
            return "|".join(sorted(_describe(each, found) for each in kind.types))
        case inspect.DictType():
            return f"dict[{_describe(kind.key_type, found)},{_describe(kind.value_type, found)}]"
        case inspect.TupleType():
            return f"tuple[{','.join(_describe(each, found) for each in kind.item_types)}]"
        case inspect.CollectionType():
            return f"list[{_describe(kind.item_type, found)}]"
        case inspect.LiteralType():
            return "|".join(sorted(map(repr, kind.values)))
        case inspect.Metadata():
            return _describe(kind.type, found)
        case inspect.EnumType() | inspect.StructType() | inspect.NamedTupleType():
            if kind.cls not in found:
                found[kind.cls] = True
                assert kind.cls.__name__ not in found, f"Two stored classes are called {kind.cls.__name__}"
                _add_class(kind, found)
            return kind.cls.__name__
    return type(kind).__name__.removesuffix("Type").lower()


def _add_class(kind, found):
    name = kind.cls.__name__
    if issubclass(kind.cls, enum.Enum):
        found[name] = "enum"
        found |= {f"{name}.{member.value}": "value" for member in kind.cls}
        return
    by_position = getattr(kind, "array_like", True)
    tag = f" tagged {kind.tag_field}={kind.tag}" if getattr(kind, "tag", None) else ""
    found[name] = ("array" if by_position else "object") + tag
    for position, field in enumerate(kind.fields):
        place = f" at {position}" if by_position else ""
        found[f"{name}.{field.encode_name}"] = _describe(field.type, found) + place + _default(field)


def _default(field):
    if field.required:
        return ""
    value = field.default if field.default_factory is msgspec.NODEFAULT else field.default_factory()
    return f" = {msgspec.json.encode(value, order='deterministic').decode()}"


def breaks(old: Shapes, new: Shapes) -> list[str]:
    """The names whose stored form would no longer be read, or would be read as something else."""
    changed = [name for name, shape in old.items() if not _still_reads(shape, new.get(name))]
    required = [
        name
        for name, shape in new.items()
        if name not in old and name.partition(".")[0] in old and shape != "value" and " = " not in shape
    ]
    gone = {name for name in changed if name not in new}
    return [name for name in changed + required if "." not in name or name.partition(".")[0] not in gone]


def _still_reads(old, new):
    """A type may be widened to a union that holds it."""
    if new is None:
        return False
    (old_type, _, old_rest), (new_type, _, new_rest) = old.partition(" "), new.partition(" ")
    if " = " not in old:  # a value was always stored, so a new default is never read
        new_rest = f" {new_rest}".partition(" = ")[0].strip()
    return old_rest == new_rest and _members(old_type) <= _members(new_type)


def _members(type_):
    """Each name in a type, with its place: `dict[int,A|B]` has A and B as a dict's second argument."""
    members, place = set(), []
    for name, after in re.findall(r"([^][|,]*)([][|,]?)", type_):
        if name:
            members.add((*place, name))
        if after == "[":
            place.append(name)
        elif after == ",":
            place[-1] += ","
        elif after == "]":
            place.pop()
    return members


def written(shapes: Shapes, stored_format: int) -> str:
    return "".join(f"{name}\t{shape}\n" for name, shape in {"format": stored_format, **shapes}.items())


def read(text: str) -> tuple[Shapes, int]:
    for old, new in _RENAMED.items():
        text = re.sub(rf"(?m)(^|\t){old}\b", rf"\1{new}", text)
    shapes = dict(line.split("\t") for line in text.splitlines())
    return shapes, int(shapes.pop("format"))


def unguarded(old: Shapes, new: Shapes, stored_format: int) -> list[str]:
    """The breaks since a release that no later upgrade covers, or that lie where no upgrade reaches."""
    later = (each for number, upgrades in UPGRADES.items() if number > stored_format for each in upgrades)
    covered = {name for each in later for name in each.covers}
    beyond_reach = {name.partition(".")[0] for name in permanent()}
    return [name for name in breaks(old, new) if name not in covered or name.partition(".")[0] in beyond_reach]
