"""A campaign's state as separately encoded parts, so that a command stores only what it changed."""

from functools import lru_cache
from operator import attrgetter
from typing import Any

from msgspec import Raw, msgpack, structs

from engine.model.battle import Battle
from engine.model.campaign import Campaign
from engine.model.fighter import Fighter, Item
from engine.model.game import Game
from engine.model.gang import Gang
from engine.store.formats import current_format, upgrade

Parts = dict[str, bytes]

PACKED = "memory/"  # how the key of a part that is compressed already begins

_BY_KEY = ("gangs", "battles")  # a part for each member, and one for their order
_FIELDS = {f"campaign/{field.name}": field for field in structs.fields(Campaign) if field.name != "game"} | {
    f"game/{field.name}": field for field in structs.fields(Game) if field.name not in _BY_KEY
}
_MEMBERS = {"game/gangs/": Gang, "game/battles/": Battle, "fighters/": dict[int, Fighter], "stash/": list[Item]}
_CHECKS: dict[str, msgpack.Decoder[Any]] = {key: msgpack.Decoder(kind) for key, kind in _MEMBERS.items()} | {
    key: msgpack.Decoder(field.type) for key, field in _FIELDS.items()
}
_values_of = attrgetter(*(key.removeprefix("campaign/").replace("/", ".") for key in _FIELDS))
_encode = msgpack.Encoder().encode
_EMPTIED = {"fighters": _encode({}), "stash": _encode([])}
_campaign = msgpack.Decoder(Campaign)
_fields = msgpack.Decoder(dict[str, Raw])


def watch(campaign: Campaign) -> None:
    """Call it when the campaign is just as its parts have it, and give those parts to the next `split`."""
    for gang in campaign.game.gangs.values():
        gang.reached = False


def split(campaign: Campaign, before: Parts | None = None) -> Parts:
    game = campaign.game
    parts = dict(zip(_FIELDS, map(_encode, _values_of(campaign)), strict=True))
    parts["order/gangs"], parts["order/battles"] = _encode(list(game.gangs)), _encode(list(game.battles))
    for id, battle in game.battles.items():
        parts[f"game/battles/{id}"] = _encode(battle)
    for id, gang in game.gangs.items():
        bare, fighters, stash, memory = _keys_of_gang(id)
        parts[bare], parts[memory] = _encode(gang.bare()), gang.pack()
        if gang.reached or before is None or fighters not in before:
            parts[fighters], parts[stash] = _encode(gang.fighters), _encode(gang.stash)
        else:
            parts[fighters], parts[stash] = before[fighters], before[stash]
    return parts


@lru_cache(maxsize=1024)
def _keys_of_gang(id: int) -> tuple[str, str, str, str]:
    return f"game/gangs/{id}", f"fighters/{id}", f"stash/{id}", f"{PACKED}{id}"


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
    """Fighters and stashes are most of a campaign, so it joins much faster with them emptied."""
    return {key: _EMPTIED.get(key.partition("/")[0], part) for key, part in parts.items()}


def _gang(parts: Parts, id: int) -> object:
    bare, fighters, stash, memory = _keys_of_gang(id)
    if fighters not in parts:  # format 1 has a gang in one part
        return Raw(parts[bare])
    rest = {"fighters": Raw(parts[fighters]), "stash": Raw(parts[stash])}
    return _fields.decode(parts[bare]) | rest | ({"memory": parts[memory]} if parts[memory] else {})


def changes(before: Parts, after: Parts) -> list[str]:
    """The keys of the new and changed parts. Raises if one would not load, so a faulty rule cannot lose a campaign."""
    changed = [key for key, part in after.items() if before.get(key) != part]
    for key in changed:
        if check := _CHECKS.get(key) or _CHECKS.get(key[: key.rfind("/") + 1]):
            check.decode(after[key])
    return changed
