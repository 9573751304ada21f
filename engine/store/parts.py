"""A campaign's state as separately encoded parts, so that a command stores only what it changed."""

import zlib
from functools import lru_cache
from operator import attrgetter
from typing import Any

from msgspec import Raw, msgpack, structs

from engine.model.battle import Battle
from engine.model.campaign import Campaign
from engine.model.fighter import Fighter, Item
from engine.model.game import Game
from engine.model.gang import Gang
from engine.model.memory import Memory
from engine.store.formats import current_format, upgrade

Parts = dict[str, bytes]

_BY_KEY = ("gangs", "battles")  # a part for each member, and one for their order
_FIELDS = {f"campaign/{field.name}": field for field in structs.fields(Campaign) if field.name != "game"} | {
    f"game/{field.name}": field for field in structs.fields(Game) if field.name not in _BY_KEY
}
_MEMBERS = {
    "game/gangs/": Gang,
    "game/battles/": Battle,
    "fighters/": dict[int, Fighter],
    "stash/": list[Item],
    "remembered/": Memory,
}
_CHECKS: dict[str, msgpack.Decoder[Any]] = {key: msgpack.Decoder(kind) for key, kind in _MEMBERS.items()} | {
    key: msgpack.Decoder(field.type) for key, field in _FIELDS.items()
}
_values_of = attrgetter(*(key.removeprefix("campaign/").replace("/", ".") for key in _FIELDS))
_encode = msgpack.Encoder().encode
_EMPTIED = {"fighters": _encode({}), "stash": _encode([]), "remembered": _encode({})}
_NO_MEMORY = Memory()
_campaign = msgpack.Decoder(Campaign)
_fields = msgpack.Decoder(dict[str, Raw])


def split(campaign: Campaign) -> Parts:
    game = campaign.game
    parts = dict(zip(_FIELDS, map(_encode, _values_of(campaign)), strict=True))
    parts["order/gangs"], parts["order/battles"] = _encode(list(game.gangs)), _encode(list(game.battles))
    for id, battle in game.battles.items():
        parts[f"game/battles/{id}"] = _encode(battle)
    for id, gang in game.gangs.items():
        bare, fighters, stash, memory = _keys_of_gang(id)
        parts[bare] = _encode(structs.replace(gang, fighters={}, stash=[], memory=_NO_MEMORY))
        parts[fighters], parts[stash], parts[memory] = _encode(gang.fighters), _encode(gang.stash), _encode(gang.memory)
    return parts


@lru_cache(maxsize=1024)
def _keys_of_gang(id: int) -> tuple[str, str, str, str]:
    return f"game/gangs/{id}", f"fighters/{id}", f"stash/{id}", f"remembered/{id}"


def join(parts: Parts, stored_format: int) -> Campaign:
    game: dict[str, Any] = {
        "gangs": {id: _gang(parts, id) for id in msgpack.decode(parts["order/gangs"])},
        "battles": {id: Raw(parts[f"game/battles/{id}"]) for id in msgpack.decode(parts["order/battles"])},
    }
    document: dict[str, Any] = {"game": game}
    for key, part in parts.items():
        level, _, name = key.partition("/")
        if level == "campaign":
            document[name] = Raw(part)
        elif level == "game" and "/" not in name:
            game[name] = Raw(part)
    whole = _encode(document)
    if stored_format != current_format():
        whole = _encode(upgrade(msgpack.decode(whole), stored_format))
    return _campaign.decode(whole)


def without_rosters(parts: Parts) -> Parts:
    """Fighters, stashes and memories are most of a campaign, so it joins much faster with them emptied."""
    return {key: _EMPTIED.get(key.partition("/")[0], part) for key, part in parts.items()}


def _gang(parts: Parts, id: int) -> object:
    bare, fighters, stash, memory = _keys_of_gang(id)
    if fighters not in parts:  # format 1 has a gang in one part
        return Raw(parts[bare])
    fields = _fields.decode(parts[bare]) | {"fighters": Raw(parts[fighters]), "stash": Raw(parts[stash])}
    if compressed := parts.get(f"memory/{id}"):  # as format 2 has it
        fields["memory"] = Raw(zlib.decompress(compressed))
    elif memory in parts:
        fields["memory"] = Raw(parts[memory])
    return fields


def changes(before: Parts, after: Parts) -> list[str]:
    """The keys of the new and changed parts. Raises if one would not load, so a faulty rule cannot lose a campaign."""
    changed = [key for key, part in after.items() if before.get(key) != part]
    for key in changed:
        if check := _CHECKS.get(key) or _CHECKS.get(key[: key.rfind("/") + 1]):
            check.decode(after[key])
    return changed
