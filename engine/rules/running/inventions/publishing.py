"""Putting an invention in play, changing it and retiring it."""

from contextlib import ExitStack

from msgspec.structs import replace

from engine.model.battle import Stage
from engine.model.catalogues import Titles
from engine.model.gang import Gang
from engine.model.invented_tables import card_key
from engine.model.inventions import InventedEvent, InventedItem, InventedScenario, InventedTerritory, Invention
from engine.model.names import fold
from engine.model.refusal import Refusal
from engine.model.story import Card, Kind, Line
from engine.rules.kernel.scene import Scene
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.battle.card import announce_battle
from engine.rules.necromunda.gangs.sector_map import lay_out
from engine.rules.necromunda.gangs.territories import add_territory, give_territory, reputation_follows
from engine.rules.running.inventions.checks import check_joining
from engine.rules.running.inventions.occasions import strike
from engine.rules.running.inventions.terms import noun_of, terms_of
from engine.rules.running.inventions.wording import described


def stays_secret(scene: Scene, invention: Invention) -> bool:
    """Whether this is a secret event that is yet to begin. One that the players know of cannot be hidden again."""
    coming = isinstance(invention, InventedEvent) and invention.secret and invention.first_cycle > scene.game.cycle
    return coming and not scene.game.inventions.named(invention.name)


def check(scene: Scene, invention: Invention) -> None:
    """Refuse an invention that cannot go into play now, or that clashes with a secret event that is yet to begin."""
    inventions = scene.game.inventions
    for secret in scene.campaign.workshop.secrets.made:
        inventions = inventions if inventions.named(secret.name) else inventions.including(secret)
    check_joining(scene.game, inventions, invention)
    if isinstance(invention, InventedTerritory) and invention.retired and is_on_the_map(scene, invention):
        raise Refusal(f"{invention.name} is on the map. Take it out of play first, with /arbitrator territory.")
    staged = any(each.scenario == invention.name and not each.over for each in scene.game.battles.values())
    if isinstance(invention, InventedScenario) and invention.retired and staged:
        raise Refusal(f"A battle is being played as {invention.name}. Retire it once that is over.")


def is_on_the_map(scene: Scene, place: InventedTerritory) -> bool:
    return any(each.card == card_key(place) for each in scene.game.territories.values())


def put_on_the_map(turn: Turn, place: InventedTerritory, holder: Gang | None) -> None:
    with turn.story(Kind.OVERRIDE, f"{place.name} is on the map"):
        deed = f"gives {place.name} to {holder.name}." if holder else f"leaves {place.name} for gangs to fight over."
        turn.tell(None, deed, lead=turn.actor.name)
        if card_key(place) in turn.game.deck:
            turn.game.deck.remove(card_key(place))
        territory = add_territory(turn, card_key(place))
        if holder:
            give_territory(turn, territory, holder)
        lay_out(turn)


def forget(turn: Turn, name: str) -> None:
    """Drop its draft, and any secret version."""
    workshop = turn.campaign.workshop
    turn.campaign.workshop = replace(
        workshop, drafts=workshop.drafts.without(name), secrets=workshop.secrets.without(name)
    )


def keep_draft(turn: Turn, name: str, draft: Invention | None) -> None:
    """In place of the draft that has this name, if there is one."""
    drafts = turn.campaign.workshop.drafts.without(name)
    turn.campaign.workshop = replace(turn.campaign.workshop, drafts=drafts.including(draft) if draft else drafts)


def publish(turn: Turn, invention: Invention) -> None:
    check(turn, invention)
    game, old = turn.game, turn.game.inventions.named(invention.name)
    if isinstance(invention, InventedEvent) and not old and 0 < invention.first_cycle < game.cycle:
        raise Refusal(f"Cycle {invention.first_cycle} is over. Change when it begins.")
    keep_draft(turn, invention.name, None)
    if stays_secret(turn, invention):
        workshop = turn.campaign.workshop
        turn.campaign.workshop = replace(workshop, secrets=workshop.secrets.including(invention))
        return
    if not old:
        forget(turn, invention.name)
    verb = "retires" if invention.retired else "invents" if not old else "brings back" if old.retired else "changes"
    noun = noun_of(game, invention)
    with turn.story(Kind.OVERRIDE, f"{noun.capitalize()}: {invention.name}"):
        turn.tell(None, f"{verb} the {noun} {invention.name}.", lead=turn.actor.name)
        for line in () if invention.retired else described(turn, invention):
            turn.tell(None, line.text, lead=line.lead)
        with ExitStack() as holders:
            for gang in game.gangs.values():
                holders.enter_context(reputation_follows(turn, gang, invention.name))
            turn.take_up(game.inventions.including(invention))
        _follow(turn, old, invention)
    # The preview that follows says the rest.
    turn.outcome.reply = Card(Kind.OVERRIDE, "Done", [Line("The channel has been told.")])
    if invention.at_table or (old and old.at_table):
        for battle in game.battles.values():
            if battle.stage is Stage.OPEN:
                announce_battle(turn, battle)


def _follow(turn: Turn, old: Invention | None, new: Invention) -> None:
    """Bring the rest of the game into line."""
    game = turn.game
    for gang in game.gangs.values():
        for title in [title for title in gang.titles if title not in turn.tables.of(Titles).titles]:
            gang.titles.remove(title)
            turn.tell(gang, f"loses the title {title}.", lead=gang.name)
    match new:
        case InventedTerritory() if new.retired:
            game.deck = [card for card in game.deck if card != card_key(new)]
        case InventedTerritory() if game.deck and (old is None or old.retired):
            game.deck.append(card_key(new))
        case InventedItem():
            game.wares.pop(fold(new.name), None)
        case InventedEvent():
            if game.event == new.name and (new.retired or new.first_cycle):
                game.event = ""
            if new.runs_in(game.cycle) and not new.retired:
                if new.instead:
                    terms_of(game).end_rolled_event(turn)
                if not (isinstance(old, InventedEvent) and old.runs_in(game.cycle)):
                    strike(turn, new)
