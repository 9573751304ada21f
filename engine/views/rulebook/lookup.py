"""/rules: the article that was asked for or, when that is unsure, the likely ones to choose from."""

from collections.abc import Sequence
from hashlib import blake2b
from typing import TYPE_CHECKING, NamedTuple

from cachetools import LRUCache
from msgspec import msgpack

from engine.model.campaign import CLOCK, Campaign
from engine.model.limits import MAX_NAME
from engine.model.refusal import Refusal
from engine.model.story import Card, Kind, Line, Lines, as_lines
from engine.rules.kernel.ruleset import ruleset_of
from engine.rules.kernel.scene import Scene
from engine.rules.running.creation import new_game
from engine.views.rulebook.article import EVERY_CAMPAIGN, RULE, Article
from engine.views.rulebook.articles import ACTION, SUPPLEMENT, articles

if TYPE_CHECKING:
    from engine.views.rulebook.search import Search

# For looking things up where there is no campaign.
AS_PRINTED = Scene(Campaign(0, 0, 0, b"", new_game("")), CLOCK, 0)

MOST_OFFERED = 5
_MOST_SEE_ALSO = 3
_MOST_INDEXES = 8


class Reading(NamedTuple):
    card: Card
    offers: dict[str, str]  # what else can be chosen: each one's label, by a token that is short enough for a button
    sure: bool = True  # otherwise the card only asks which was meant


_searches: "LRUCache[bytes, Search]" = LRUCache(_MOST_INDEXES)


def _search(scene: Scene, extra: Sequence[Article]) -> "Search":
    """`extra` are a campaign's own articles. Campaigns that would have the same articles share one search."""
    from engine.views.rulebook.search import Search  # its library is not needed to start

    game = scene.game
    named = [gang.name for gang in game.gangs.values()] if game.inventions.made else []  # an event may name them
    house = msgpack.encode((game.tables, game.wares, game.ruleset, game.inventions, named, extra))
    if house not in _searches:
        kept = (article for article in articles(scene) if article.campaign in (EVERY_CAMPAIGN, scene.game.ruleset))
        _searches[house] = Search([*kept, *extra])
    return _searches[house]


def topics_like(scene: Scene, typed: str, extra: Sequence[Article] = ()) -> dict[str, str]:
    """The names that match, each with what kind of thing it is."""
    search = _search(scene, extra)
    sure, likely, _ = search.find(typed)
    firsts = (search.entries[key][0] for key in (sure, *search.starting(typed.strip()), *likely) if key)
    return {first.name: first.kind.partition(":")[0] for first in firsts}


def look_up(scene: Scene, typed: str, extra: Sequence[Article] = ()) -> Reading:
    search, shown = _search(scene, extra), typed.strip()[:MAX_NAME]
    if not shown:
        return Reading(_contents(search), {})
    sure, likely, is_core_rule = search.find(typed)
    if sure:
        return Reading(_card(scene, search.entries[sure]), _offers(search, likely[:_MOST_SEE_ALSO]))
    missing = f"No rule is called “{shown}”." if likely else f"I have no rule about “{shown}”."
    if is_core_rule:
        missing += " I do not hold the rulebook's rules for moving and fighting."
    if not likely:
        raise Refusal(f"{missing} /rules on its own lists the topics.")
    card = Card(Kind.PROMPT, "Is it one of these?", [Line(f"{missing} These come closest.")])
    return Reading(card, _offers(search, likely[:MOST_OFFERED]), sure=False)


def look_up_offer(scene: Scene, token: str, extra: Sequence[Article] = ()) -> Reading:
    for key, entry in _search(scene, extra).entries.items():
        if _token(key) == token:
            return look_up(scene, entry[0].name, extra)
    raise Refusal("That rule is no longer here. /rules on its own lists the topics.")


def _token(key: str) -> str:
    return blake2b(key.encode(), digest_size=8).hexdigest()


def _offers(search: "Search", keys: tuple[str, ...]) -> dict[str, str]:
    return {_token(key): search.entries[key][0].name for key in keys}


def _card(scene: Scene, entry: list[Article]) -> Card:
    card = Card(Kind.CAMPAIGN, entry[0].name)
    for article in entry:
        lines = [*article.lines, *_settings(scene, article)]
        if article.kind == RULE:
            card.lines += as_lines(lines)
        else:
            card.add(article.kind, lines)
    return card


def _settings(scene: Scene, article: Article) -> Lines:
    bearing = (setting for setting in ruleset_of(scene.game).settings if setting.field in article.settings)
    return [Line(each.values[getattr(scene.game.settings, each.field)], lead=f"{each.label}:") for each in bearing]


def _contents(search: "Search") -> Card:
    card = Card(Kind.CAMPAIGN, "The rules", [Line("Type /rules with a name or a question. Rough spelling will do.")])
    topics = (entry[0].name for entry in search.entries.values() if entry[0].kind in (RULE, ACTION, SUPPLEMENT))
    card.add("Topics", [", ".join(topics)])
    card.add("And by name", ["Any injury, skill, territory, hanger-on, scenario or item, and any table or result."])
    return card
