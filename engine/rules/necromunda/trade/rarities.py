"""The two finds that have no list price: a Mung Vase, and a Caryatid."""

from functools import partial

from engine.model.fighter import Fighter, Item, Rank
from engine.model.gang import Gang
from engine.model.limits import MAX_FIGHTERS
from engine.model.names import fold
from engine.model.questions import Option, confirm
from engine.rules.kernel.steps import GangStep
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.gangs.books import add_credits, add_reputation, cannot_afford, stashed, unstash
from engine.rules.necromunda.gangs.fighters import enlist, remove_fighter
from engine.rules.necromunda.gangs.holdings import reputation_of
from engine.rules.necromunda.gangs.mung_vase import VASE
from engine.rules.necromunda.trade.prices import Market
from engine.rules.necromunda.trade.purchase import Till

_VASE_RARITY = 12
# By D6. On a 6, a Leader who passes an Intelligence test sees that it is no fake.
_VASE_FETCHES = ("D3x5", "D6x10", "D6x10", "D6x20", "D6x20", "D6x20")
_GENUINE = "D6x50"
_USUAL_INTELLIGENCE = 7
_CARYATID = "Caryatid"
_CARYATID_RARITY = 15
_BONDS_ON = 20


def vase_options(turn: Turn, gang: Gang) -> list[Option]:
    price, options = gang.visit.vase_price, []

    def ask_price() -> None:
        roll = turn.roll(gang, "2D6x10", "vase price")
        gang.visit.vase_price = roll.total
        turn.tell(gang, f"A {VASE} is on offer for {roll.total} credits.", roll)

    def buy() -> None:
        Till(turn, gang).pay_for(Item(VASE, price, paid=price), [])
        gang.visit.bargains_struck.append(VASE)

    if vase := stashed(gang, VASE):
        terms = "It is probably a fake, and fetches from 5 to 300 credits."
        sell = partial(confirm, f"Sell the {VASE}?", [terms], partial(_sell, turn, gang, vase))
        options.append(Option("vase", f"Sell the {VASE}", more=sell))
    if price and VASE not in gang.visit.bargains_struck:
        options.append(Option("buy vase", f"Buy the {VASE} for {price}", buy, barred=cannot_afford(gang, price)))
    elif not price and Market(turn, gang).reach(illegal=False) >= _VASE_RARITY:
        options.append(Option("price vase", f"Ask the price of a {VASE}", ask_price))
    return options


def _sell(turn: Turn, gang: Gang, vase: Item) -> None:
    unstash(gang, vase)
    appraisal = turn.roll(gang, "D6", "vase appraisal")
    turn.tell(gang, f"The {VASE} is appraised.", appraisal)
    fetches = _VASE_FETCHES[appraisal.total - 1]
    if appraisal.total == len(_VASE_FETCHES) and (leader := gang.leader):
        test = turn.roll(gang, "2D6", "vase test")
        passed = test.total >= leader.profile.get("Int", _USUAL_INTELLIGENCE)
        turn.tell(gang, "sees that it is genuine." if passed else "takes it for a fake.", test, lead=leader.name)
        fetches = _GENUINE if passed else fetches
    roll = turn.roll(gang, fetches, "vase sale")
    add_credits(turn, gang, roll.total, f"Sold the {VASE}", roll)


def _caryatid(gang: Gang) -> Fighter | None:
    return next((one for one in gang.fighters.values() if fold(one.type or one.name) == fold(_CARYATID)), None)


class ReadOmens(GangStep, frozen=True):
    """After the Trading Post: a Caryatid may come or go, and reputation follows it."""

    def run(self, turn: Turn, gang: Gang) -> None:
        memory, leader = gang.memory, gang.leader
        if (caryatid := _caryatid(gang)) and (fall := memory.omen_reputation - reputation_of(turn, gang)) > 0:
            roll = turn.roll(gang, "D6", "abandonment", -fall)
            turn.tell(gang, "senses the gang's fall.", roll, lead=caryatid.name)
            if roll.total <= 1 and roll.faces != (6,):
                remove_fighter(turn, gang, caryatid, "abandons the gang", dead=False)
        elif not (caryatid or memory.omen_reputation) and leader:
            _attract(turn, gang, leader)
        if _caryatid(gang):
            if not memory.omen_reputation:
                add_reputation(turn, gang, 1, f"A {_CARYATID} is a good omen")
            memory.omen_reputation = reputation_of(turn, gang)
        elif memory.omen_reputation:
            add_reputation(turn, gang, -1 - 2, f"The {_CARYATID} is gone")
            memory.omen_reputation = 0


def _attract(turn: Turn, gang: Gang, leader: Fighter) -> None:
    if Market(turn, gang).reach(illegal=False) >= _CARYATID_RARITY and len(gang.fighters) < MAX_FIGHTERS:
        roll = turn.roll(gang, "2D6", "caryatid", reputation_of(turn, gang))
        bonds = roll.total >= _BONDS_ON
        turn.tell(gang, f"A {_CARYATID} {'takes to' if bonds else 'passes by'} {leader.name}.", roll, headline=bonds)
        if bonds:
            enlist(gang, _CARYATID, Rank.BEAST, 0, _CARYATID)
            leader.gear.append(Item(_CARYATID))
