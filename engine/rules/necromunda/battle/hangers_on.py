"""What hangers-on offer before a battle: a boast, a dose on credit, and a useful lie."""

from functools import partial

from engine.model.battle import Battle, Side
from engine.model.bends import Bend
from engine.model.crew import Places
from engine.model.fighter import Item
from engine.model.gang import Gang
from engine.model.questions import Option, PickOne, Question, confirm
from engine.model.story import Kind
from engine.model.trade import Ware
from engine.rules.kernel.ruleset import ruleset_of
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.battle.card import announce_battle
from engine.rules.necromunda.battle.crews.secrecy import is_in
from engine.rules.necromunda.battle.scenario import can_still_change, set_scenario
from engine.rules.necromunda.battle.sides import won
from engine.rules.necromunda.gangs import books
from engine.rules.necromunda.gangs.influences import bender
from engine.rules.necromunda.gangs.useful_lies import lies_left, tell_a_lie, terms_of_a_lie
from engine.rules.necromunda.gangs.wares import all_wares

_BOAST, _CONSIGNMENT, _LIE = "boast", "consignment", "lie"
_CONSIGNED_TAG, _CONSIGNED_TOO = "drug", "Medicae Kit"


def hanger_on_options(turn: Turn, battle: Battle, side: Side, gang: Gang) -> list[Option]:
    """Each is for once a battle, and only before it is fought."""
    if battle.result or battle.played or battle.tracker.round:
        return []
    options = []
    if source := bender(turn, gang, Bend.BOAST):
        options.append(Option(_BOAST, "Boast", more=partial(_boast, turn, battle, side, gang, source.name)))
    if bender(turn, gang, Bend.CONSIGNMENT):
        options.append(Option(_CONSIGNMENT, "Chems on credit", more=partial(_consign, turn, side, gang)))
    if lies_left(gang) and (lies := _lies(turn, battle, side, gang)):
        question = Question("Count which die as a 6?", ["One lie before each battle.", terms_of_a_lie(gang)], lies)
        options.append(Option(_LIE, "Tell a useful lie", more=lambda: question))
    return [option for option in options if option.key not in side.spent]


def _boast(turn: Turn, battle: Battle, side: Side, gang: Gang, herald: str) -> Question:
    def boast() -> None:
        turn.topic = Kind.BATTLE
        side.spent.append(_BOAST)
        with turn.noting(side.prepared):
            turn.tell(gang, f"tells everyone that {gang.name} will win.", lead=herald)
        announce_battle(turn, battle)

    return confirm("Boast of victory?", ["If you win, you gain D3 more reputation. If you lose, you lose 1."], boast)


def answer_for_a_boast(turn: Turn, battle: Battle, side: Side, gang: Gang) -> None:
    if not (_BOAST in side.spent and battle.result and battle.result.winners):
        return
    if won(battle, side):
        roll = turn.roll(gang, "D3", "boast")
        books.add_reputation(turn, gang, roll.total, "Made good its boast", roll)
    else:
        books.add_reputation(turn, gang, -1, "Its boast was empty")


def _consign(turn: Turn, side: Side, gang: Gang) -> Question:
    wrap_up = ruleset_of(turn.game).wrap_up

    def take(ware: Ware) -> None:
        turn.topic = Kind.BATTLE
        side.spent.append(_CONSIGNMENT)
        item = Item(ware.name, ware.cost, paid=ware.cost)
        books.stash(gang, item)
        gang.memory.consigned.append(item)
        turn.tell(gang, f"To the stash, for this battle: {ware.name}. {ware.cost} credits are due in the {wrap_up}.")

    choices = [
        Option(ware.name, ware.name, partial(take, ware), detail=f"{ware.cost} credits")
        for ware in all_wares(turn)
        if _CONSIGNED_TAG in ware.tags or ware.name == _CONSIGNED_TOO
    ]
    terms = f"Take one now, and pay in the {wrap_up}. If you do not, your Chem Dealer leaves and no other will come."
    return Question("Chems on credit", [terms], entry=PickOne("chem", choices))


def _lies(turn: Turn, battle: Battle, side: Side, gang: Gang) -> list[Option]:
    """A D3 is a halved D6, so counts as a 3."""

    def lie(about: str) -> None:
        turn.topic = Kind.BATTLE
        side.spent.append(_LIE)
        tell_a_lie(turn, gang, about)

    def change_scenario(name: str) -> None:
        lie("the scenario")
        battle.scenario_roll = 6
        for each in battle.sides:
            each.shift = 0
        set_scenario(turn, battle, name, f"{gang.name} counts the roll as a 6.")

    def enlarge(places: Places, part: str) -> None:
        lie("its numbers")
        more = places.short_of.pop(part)
        setattr(places, part, getattr(places, part) + more)
        places.lines.append(turn.tell(gang, f"{more} more {part}.", lead="Crew size:"))
        announce_battle(turn, battle)

    lies = []
    if can_still_change(battle, gang) and turn.tables[battle.scenario_table].die == "D6" and battle.scenario_roll < 6:
        name = turn.tables[battle.scenario_table].row(6).name
        lies.append(Option("scenario", f"Scenario: {name}", partial(change_scenario, name)))
    if side.places and not is_in(battle, gang):
        for part, more in side.places.short_of.items():
            lies.append(Option(part, f"Crew: {more} more {part}", partial(enlarge, side.places, part)))
    return lies
