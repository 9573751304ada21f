"""What must hold of an imported campaign beyond its types: the limits, and that its parts refer to one another.

Every export must import, so nothing is required here that play does not ensure. Where play has no limit, or had none
in an earlier version, the limit here only keeps out a file that would swamp the bot.
"""

from collections.abc import Container, Iterable, Mapping
from unicodedata import normalize

import msgspec
from msgspec import Struct

from engine.model.battle import Battle
from engine.model.catalogues import Titles
from engine.model.dice import parse
from engine.model.effects import Effect, Learn, Upgrade
from engine.model.fighter import Fighter
from engine.model.flow import Pending
from engine.model.game import Game, Phase
from engine.model.gang import Gang, Secrets
from engine.model.invented_tables import tables_with
from engine.model.limits import MAX_GANGS, MAX_NOTE, check_number, clean_name
from engine.model.names import fold
from engine.model.parts import parts_of
from engine.model.refusal import Refusal, require
from engine.model.settings import FEWEST_STARTING_CREDITS, MOST_STARTING_CREDITS
from engine.model.settlement import Posting
from engine.model.tables import Row, Table, Tables, catalogue, shipped_tables
from engine.model.tales import MAX_TALES
from engine.model.territory import Territory
from engine.model.territory_cards import TerritoryCards
from engine.model.trade import HIGHEST_RARITY
from engine.model.upgrades import Upgrades
from engine.readers.prices import MAX_WARES
from engine.rules.kernel.ruleset import ruleset_of, rulesets
from engine.rules.kernel.steps import Decision, GangStep, Ruling, Step, rule_of, rules_by_name
from engine.rules.kernel.turn import CAMPAIGN_LANE
from engine.rules.necromunda.battle.settlement.accounts import FIGHTER_ACCOUNTS, gang_accounts
from engine.rules.necromunda.tables.checks import table_faults
from engine.rules.running.corrections.postings import LOST, STAKE
from engine.rules.running.inventions.checks import check_each, check_inventions
from engine.transfer.document import MAX_ENTRIES, PublicCampaign

_LARGEST_NUMBER = 10**11  # room for any instant
_LONGEST_TEXT = 100 * MAX_NOTE  # a line may list a whole stash
_LONGEST_CAUSE = 300
_MOST_PARTS = 10_000  # territories, battles, steps and decisions, or one gang's fighters or stash entries
_MAP_REACH = 2_000
_MOST_CYCLES = 10_000


class Damaged(Refusal):
    def __init__(self, cause: str) -> None:
        super().__init__(f"That file is damaged: {cause[:_LONGEST_CAUSE].rstrip('.')}. Nothing was imported.")


def check_values(value: object, path: str) -> None:
    """No text, number or list is large enough to swamp the bot."""
    if isinstance(value, str):
        if len(value) > _LONGEST_TEXT:
            raise Damaged(f"the text at {path} is too long")
    elif isinstance(value, int):
        if abs(value) > _LARGEST_NUMBER:
            raise Damaged(f"the number at {path} is too large")
    elif isinstance(value, Struct):
        for name, member in zip(value.__struct_encode_fields__, msgspec.structs.astuple(value), strict=True):
            if member:
                check_values(member, f"{path}.{name}")
    elif isinstance(value, dict):
        if len(value) > MAX_ENTRIES:
            raise Damaged(f"{path} has too many keys")
        for key, member in value.items():
            check_values(key, path)
            check_values(member, f"{path}.{key}")
    elif isinstance(value, list | tuple):
        if len(value) > MAX_ENTRIES:
            raise Damaged(f"the list at {path} is too long")
        for place, member in enumerate(value):
            check_values(member, f"{path}[{place}]")


def check_campaign(campaign: PublicCampaign) -> None:
    game, founded = campaign.game, range(1, campaign.gangs_founded + 1)
    try:
        _check_names([game.name], "campaign")
        _known([game.ruleset], rulesets(), "it is of an unknown kind")
        require(0 <= game.cycle <= _MOST_CYCLES, f"there is no cycle {game.cycle}")
        _check_members(game.gangs, campaign.gangs_founded, MAX_GANGS, "gangs")
        _check_names([gang.name for gang in game.gangs.values()], "gang")
        _known(game.order, founded, "the initiative order names an unknown gang")
        require(len(set(game.order)) == len(game.order), "the initiative order names a gang twice")
        _known((action.gang for action in game.actions), founded, "an action belongs to an unknown gang")
        _check_settings_and_prices(game)
        _check_tales(game)
        _check_tables(game)
        _check_territories(game)
        for gang in game.gangs.values():
            _check_gang(game, gang, founded)
        _check_members(game.battles, game.battles_made, _MOST_PARTS, "battles")
        for part in parts_of([game.battles, game.corrections, game.reversals]):
            if isinstance(part, Battle):
                _check_battle(game, part, founded)
            elif isinstance(part, Posting):
                accounts = {*FIGHTER_ACCOUNTS, LOST} if part.fighter else {*gang_accounts(), STAKE}
                _known([part.account], accounts, "a correction names an unknown line of the books")
        _check_flow(game, founded)
    except Refusal as refusal:
        raise Damaged(str(refusal)) from None


def _known(things: Iterable[object], known: Container[object], otherwise: str) -> None:
    for thing in things:
        require(thing in known, f"{otherwise} ({thing})")


def _check_members(members: Mapping[int, Gang | Fighter | Battle | Territory], made: int, most: int, what: str) -> None:
    require(len(members) <= most, f"it has {len(members):,} {what}, and the limit is {most:,}")
    require(made >= 0, f"its count of {what} is below zero")
    for id, member in members.items():
        require(
            id == member.id and 0 < id <= made, f"number {id} among the {what} does not match its id or their count"
        )


def _check_names(names: list[str], what: str, *, unique: bool = True) -> None:
    for name in names:
        # A name that the bot cut short, or took a control character out of, may have a space too many.
        spaced = normalize("NFC", " ".join(filter(None, name.split(" "))))
        require(clean_name(name, f"A {what}'s name") == spaced, f"a {what}'s name has control characters")
    require(not unique or len(set(map(fold, names))) == len(names), f"one {what} has the name of another")


def _check_settings_and_prices(game: Game) -> None:
    own = ruleset_of(game)
    for setting in (setting for ruleset in rulesets().values() for setting in ruleset.settings):
        values = setting.values if own.offers(setting.field) else [getattr(own.new_settings(), setting.field)]
        _known([getattr(game.settings, setting.field)], values, f"“{setting.label}” has an unknown value")
    check_number(game.settings.starting_credits, "Starting credits", FEWEST_STARTING_CREDITS, MOST_STARTING_CREDITS)
    require(len(game.wares) <= MAX_WARES, f"it has more than {MAX_WARES:,} prices")
    _check_names([ware.name for ware in game.wares.values()], "priced item", unique=False)
    for ware in game.wares.values():
        check_number(ware.cost, f"The price of {ware.name}", 0)
        check_number(ware.rarity, f"The rarity of {ware.name}", 0, HIGHEST_RARITY)


def _check_tales(game: Game) -> None:
    require(len(game.tales) <= MAX_TALES, f"it has more than {MAX_TALES} pieces of story")
    _check_names([tale.title for tale in game.tales], "story", unique=False)
    require(all(len(tale.text) <= MAX_NOTE for tale in game.tales), "a piece of story is too long")


def _check_tables(game: Game) -> None:
    _known(game.tables, shipped_tables(), "it replaces an unknown table")
    accepted: dict[str, Table] = {}
    for id, table in game.tables.items():
        faults = table_faults(Tables(accepted), id, table)
        require(not faults, f"the table {id} cannot be played. {' '.join(faults[:1])}")
        accepted[id] = table
    check_inventions(game, game.inventions)
    for entered in game.table_dice:
        require(entered.faces, "some real dice have no faces")
        _known(entered.faces, range(1, entered.sides + 1), "a real die shows a face that it does not have")


def _check_territories(game: Game) -> None:
    cards, territories = tables_with(game.tables, game.inventions).of(TerritoryCards), game.territories.values()
    _check_members(game.territories, game.territories_made, _MOST_PARTS, "territories")
    _check_names([territory.name for territory in territories], "territory")
    named = [*game.deck, *(territory.card for territory in territories)]
    _known(
        named, cards.special.keys() | cards.minor.keys() | cards.withdrawn.keys(), "it has an unknown territory card"
    )
    _known((territory.holder for territory in territories), {0, *game.gangs}, "an unknown gang holds a territory")
    reach = max((abs(axis) for place in game.map.places.values() for axis in place), default=0)
    require(reach <= _MAP_REACH, "a territory lies far off the map")


def _check_gang(game: Game, gang: Gang, founded: range) -> None:
    fighters = gang.fighters.values()
    _check_members(gang.fighters, gang.fighters_made, _MOST_PARTS, f"fighters of {gang.name}")
    _check_names([fighter.name for fighter in fighters], "fighter", unique=False)
    require(len(gang.stash) <= _MOST_PARTS, f"the stash of {gang.name} has too many entries")
    amounts = [gang.credits, gang.heat, *(fighter.xp for fighter in fighters), *(item.count for item in gang.stash)]
    amounts += (*(budget.credits for budget in gang.budgets), *gang.resources.values())
    require(min(amounts) >= 0, f"{gang.name} has credits, Heat, XP or items below zero")
    require(all(len(note.text) <= 2 * MAX_NOTE for note in gang.notes), f"a note of {gang.name} is too long")
    _known(
        gang.titles, tables_with(game.tables, game.inventions).of(Titles).titles, f"{gang.name} has an unknown title"
    )
    captors = (fighter.captivity.captor for fighter in fighters if fighter.captivity)
    _known(captors, founded, f"an unknown gang holds a fighter of {gang.name}")
    _known((rumour.target for rumour in gang.rumours), founded, f"{gang.name} has a rumour about an unknown gang")
    _known(gang.secrets.traps, game.battles, f"{gang.name} has traps in an unknown battle")
    require(gang.secrets == Secrets(traps=gang.secrets.traps), f"it holds secrets of {gang.name}")
    for charge in gang.heat_due:
        parse(charge.amount)
    for terms in (terms for fighter in fighters for terms in fighter.terms):
        parse(terms.survivor_xp)
    require(all(_can_wait(each.effect) for each in gang.memory.put_off), f"{gang.name} is owed an unknown gift")


def _can_wait(effect: Effect) -> bool:
    return effect.list in catalogue(Upgrades).lists if isinstance(effect, Upgrade) else isinstance(effect, Learn)


def _check_battle(game: Game, battle: Battle, founded: range) -> None:
    which = f"battle {battle.id}"
    require(2 <= len(battle.sides) <= MAX_GANGS + 1, f"{which} has too few sides, or too many")
    require(not battle.guests, f"{which} names Discord users")
    if battle.circumstances:
        check_each(game, battle.circumstances.inventions)
    _known(battle.gangs, founded, f"an unknown gang fights in {which}")
    _known([battle.territory], range(game.territories_made + 1), f"{which} is for an unknown territory")
    _known((mark.side for mark in battle.tracker.marks), range(len(battle.sides)), f"{which} tracks an unknown side")
    _known(battle.result.winners if battle.result else (), range(len(battle.sides)), f"an unknown side won {which}")


def _check_flow(game: Game, founded: range) -> None:
    lanes, decisions = game.flow.lanes, game.flow.decisions.values()
    steps = [step for lane in lanes.values() for step in lane.steps]
    require(len(steps) + len(decisions) <= _MOST_PARTS, "it has too many steps waiting")
    under_way = game.phase not in (Phase.SETUP, Phase.ENDED)
    require(under_way == bool(CAMPAIGN_LANE in lanes and lanes[CAMPAIGN_LANE].steps), "its steps do not fit its phase")
    _known((decision.lane for decision in decisions), {"", *lanes}, "a decision holds up an unknown lane")
    for step in steps:
        _check_pending(game, step, (Step, GangStep, Decision, Ruling), founded)
    for decision in decisions:
        _check_pending(game, decision.pending, (Decision, Ruling), founded)


def _check_pending(game: Game, waiting: Pending, shapes: tuple[type, ...], founded: range) -> None:
    kind = rules_by_name().get(waiting.kind)
    require(kind and issubclass(kind, shapes) and kind not in shapes, f"it has an unknown step ({waiting.kind})")
    require("user" not in waiting.fields, f"the step {waiting.kind} names a Discord user")
    try:
        rule = rule_of(waiting)
    except msgspec.ValidationError as error:
        raise Refusal(f"the step {waiting.kind} cannot be read. {error}") from None
    owners = founded if isinstance(rule, GangStep | Decision) else [0]
    _known([waiting.gang], owners, f"the step {waiting.kind} belongs to an unknown gang")
    _known([waiting.fields.get("battle", 0)], range(game.battles_made + 1), f"{waiting.kind} is for an unknown battle")
    # Effects that are waiting came from a table, so they must be fit for one.
    if effects := [part for part in parts_of(rule) if isinstance(part, Effect)]:
        rows = tuple(Row(name="Waiting", roll=face, effects=(effect,)) for face, effect in enumerate(effects, 1))
        faults = table_faults(Tables(game.tables), "waiting", Table("Waiting", f"D{len(rows)}", rows))
        require(not faults, f"the step {waiting.kind} cannot be played. {' '.join(faults[:1])}")
