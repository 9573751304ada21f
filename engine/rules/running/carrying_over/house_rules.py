"""What a club has decided about how it plays, apart from anything that happened in play."""

from contextlib import suppress

from msgspec.structs import replace

from engine.model.copying import copied
from engine.model.game import Game
from engine.model.inventions import InventedResource, Inventions
from engine.model.names import counted
from engine.model.refusal import Refusal
from engine.rules.kernel.ruleset import foreign_tables, ruleset_of
from engine.rules.running.creation import new_game
from engine.rules.running.inventions.checks import check_inventions, check_joining
from engine.rules.running.inventions.terms import terms_of


def house_rules(source: Game, ruleset: str = "") -> Game:
    """A game that has not begun, with these house rules. Another kind of campaign takes those that it can play."""
    game = new_game(source.name, ruleset or source.ruleset)
    offered = [{setting.field for setting in ruleset_of(each).settings} for each in (source, game)]
    shared = {"starting_credits", *set.intersection(*offered)}
    game.settings = replace(game.settings, **{field: getattr(source.settings, field) for field in shared})
    game.tables = {id: table for id, table in source.tables.items() if id not in foreign_tables(game)}
    game.wares = source.wares
    game.inventions = _playable(game, source.inventions)
    return copied(game)


def _playable(game: Game, inventions: Inventions) -> Inventions:
    """Where there are no titles, a resource comes without its own."""
    titled = terms_of(game).awards_titles
    made = [
        replace(each, title="") if isinstance(each, InventedResource) and not titled else each
        for each in inventions.portable.made
    ]
    with suppress(Refusal):
        check_inventions(game, Inventions(tuple(made)))
        return Inventions(tuple(made))
    kept = Inventions()
    for each in sorted(made, key=lambda each: not isinstance(each, InventedResource)):  # others may depend on these
        with suppress(Refusal):
            check_joining(game, kept, each)
            kept = kept.including(each)
    return kept


def in_brief(game: Game) -> list[str]:
    counts = (len(game.tables), "house table"), (len(game.wares), "price"), (len(game.inventions.made), "invention")
    return ["the settings", *(counted(count, what) for count, what in counts if count)]


def left_behind(source: Game, game: Game) -> list[str]:
    """The names of the house rules that `game` could not take."""
    tables = [table.name for id, table in source.tables.items() if id not in game.tables]
    return tables + [each.name for each in source.inventions.made if not game.inventions.named(each.name)]
