"""A campaign's state as separately encoded parts, so that a command stores only what it changed."""

from functools import lru_cache
from operator import attrgetter
from typing import Any, get_args

from msgspec import Raw, msgpack, structs

from engine.model.campaign import Campaign
from engine.model.game import Game
from engine.store.formats import current_format, upgrade

Parts = dict[str, bytes]

_BY_KEY = ("gangs", "battles")  # a part for each member, and one for their order
_CAMPAIGN_FIELDS = {f"campaign/{field.name}": field for field in structs.fields(Campaign) if field.name != "game"}
_GAME_FIELDS = {f"game/{field.name}": field for field in structs.fields(Game) if field.name not in _BY_KEY}
_FIELDS = _CAMPAIGN_FIELDS | _GAME_FIELDS
_CHECKS = {key: msgpack.Decoder(field.type) for key, field in _FIELDS.items()} | {
    f"game/{field.name}/": msgpack.Decoder(get_args(field.type)[1])
    for field in structs.fields(Game)
    if field.name in _BY_KEY
}
_values_of = attrgetter(*(key.removeprefix("campaign/").replace("/", ".") for key in _FIELDS))
_encode = msgpack.Encoder().encode
_campaign = msgpack.Decoder(Campaign)


def split(campaign: Campaign) -> Parts:
    parts = dict(zip(_FIELDS, map(_encode, _values_of(campaign)), strict=True))
    for name in _BY_KEY:
        members = getattr(campaign.game, name)
        ids = tuple(members)
        parts[f"order/{name}"] = _encode(ids)
        parts.update(zip(_keys(name, ids), map(_encode, members.values()), strict=True))
    return parts


@lru_cache(maxsize=256)
def _keys(name: str, ids: tuple[int, ...]) -> list[str]:
    return [f"game/{name}/{id}" for id in ids]


def join(parts: Parts, stored_format: int) -> Campaign:
    game: dict[str, Any] = {}
    document: dict[str, Any] = {"game": game}
    for key, part in parts.items():
        level, _, name = key.partition("/")
        if level == "campaign":
            document[name] = Raw(part)
        elif level == "order":
            game[name] = {member: Raw(parts[f"game/{name}/{member}"]) for member in msgpack.decode(part)}
        elif level == "game" and "/" not in name:
            game[name] = Raw(part)
    whole = _encode(document)
    if stored_format == current_format():
        return _campaign.decode(whole)
    campaign = _campaign.decode(_encode(upgrade(msgpack.decode(whole), stored_format)))
    campaign.game.pack()
    return campaign


def changes(before: Parts, after: Parts) -> list[str]:
    """The keys of the new and changed parts. Raises if one would not load, so a faulty rule cannot lose a campaign."""
    changed = [key for key, part in after.items() if before.get(key) != part]
    for key in changed:
        if check := _CHECKS.get(key) or _CHECKS.get(key[: key.rfind("/") + 1]):
            check.decode(after[key])
    return changed
