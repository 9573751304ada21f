"""/rules: finding an article by a rough name."""

from collections import defaultdict
from functools import lru_cache

from cachetools import LRUCache
from msgspec import msgpack

from engine.model.campaign import CLOCK, Campaign
from engine.model.catalogues import Titles
from engine.model.limits import MAX_NAME
from engine.model.names import fold, listed, suggest
from engine.model.refusal import Refusal
from engine.model.story import Card, Kind, Line, Lines, as_lines
from engine.rules.kernel.scene import Scene
from engine.rules.running.creation import new_game
from engine.rules.underhive.setup.settings import SETTINGS
from engine.views.rulebook.articles import RULE, Article, Topics, articles

# For looking things up where there is no campaign.
AS_PRINTED = Scene(Campaign(0, 0, 0, b"", new_game("")), CLOCK, 0)

_MOST_SEE_ALSO = 5
_MOST_INDEXES = 8
_MOST_SEARCHES = 256


class _Index:
    def __init__(self, scene: Scene) -> None:
        self.entries: dict[str, list[Article]] = defaultdict(list)  # by folded name
        for article in articles(scene):
            self.entries[fold(article.name)].append(article)
        self._spellings = {key: key for key in self.entries}
        for key, entry in self.entries.items():
            for alias in (alias for article in entry for alias in article.aliases):
                self._spellings.setdefault(fold(alias), key)
        self.matches = lru_cache(_MOST_SEARCHES)(self._matches)

    def _matches(self, typed: str) -> list[list[Article]]:
        """Best first."""
        exact = [fold(typed)] if fold(typed) in self._spellings else []
        keys = (self._spellings[spelling] for spelling in (*exact, *suggest(typed, self._spellings, str)))
        return [self.entries[key] for key in dict.fromkeys(keys)]


_indexes = LRUCache[bytes, _Index](_MOST_INDEXES)


def _index(scene: Scene) -> _Index:
    """Campaigns with the same house tables and prices share one."""
    house = msgpack.encode((scene.game.tables, scene.game.wares))
    index = _indexes[house] = _indexes.get(house) or _Index(scene)
    return index


def topics_like(scene: Scene, typed: str) -> dict[str, str]:
    """The names that match, each with what kind of thing it is."""
    return {first.name: first.kind.partition(":")[0] for first, *_ in _index(scene).matches(typed)}


def look_up(scene: Scene, typed: str) -> Card:
    if not typed.strip():
        return _contents(scene)
    matches = _index(scene).matches(typed)
    if not matches:
        raise Refusal(f"I know no rule called “{typed.strip()[:MAX_NAME]}”. /rules on its own lists the topics.")
    entry, *others = matches
    card = Card(Kind.CAMPAIGN, entry[0].name)
    for article in entry:
        lines = [*article.lines, *_settings(scene, article)]
        if article.kind == RULE:
            card.lines += as_lines(lines)
        else:
            card.add(article.kind, lines)
    if others:
        card.footer = f"See also: {', '.join(other[0].name for other in others[:_MOST_SEE_ALSO])}"
    return card


def _settings(scene: Scene, article: Article) -> Lines:
    bearing = (setting for setting in SETTINGS if setting.field in article.settings)
    return [Line(each.values[getattr(scene.game.settings, each.field)], lead=f"{each.label}:") for each in bearing]


def _contents(scene: Scene) -> Card:
    card = Card(Kind.CAMPAIGN, "The rules", [Line("Type /rules with a name. A rough one will do.")])
    titles = scene.tables.of(Titles).titles
    topics = [topic.name for topic in scene.tables.of(Topics).topics if topic.name not in titles]
    card.add("Topics", [", ".join(topics)])
    things = ("Downtime action", "event", "person", "title", "territory", "hanger-on", "scenario", "injury", "item")
    card.add("And by name", [f"Any {listed([*things, 'dice table'], 'or')}."])
    return card
