"""The lines of the books that only an Underhive battle can change, and how a correction puts each right."""

from typing import ClassVar

from msgspec import json
from msgspec.structs import replace

from engine.model.gang import Fortification, HeatCharge, Person
from engine.rules.necromunda.battle.settlement.accounts import (
    FIGURE,
    CampaignAccounts,
    Desk,
    GangAccount,
    Shape,
    Tally,
    edit_list,
    listing,
    tally_of,
)
from engine.rules.underhive.heat import set_heat


def _charge(text: str) -> HeatCharge:
    return json.decode(text, type=HeatCharge)


def _works(fortification: Fortification) -> Tally:
    return {} if fortification is Fortification.NONE else {fortification.value: 1}


_FLAG = Shape(FIGURE.tally, lambda tally: tally.get("", 0) > 0)
_WORKS = Shape(_works, lambda tally: Fortification(next(iter(tally), Fortification.NONE)))


def _lacking(tally: Tally) -> Tally:
    """Negate a tally, for things that the ledger counts as they are lost or used up."""
    return {what: -count for what, count in tally.items()}


def _heat(desk: Desk, _: str, amount: int) -> None:
    set_heat(desk.turn, desk.gang, desk.gang.heat + amount, f"{desk.gang.name}: {amount:+} Heat")


def _heat_due(desk: Desk, what: str, amount: int) -> None:
    gang, charge = desk.gang, _charge(what)
    due = edit_list(gang.heat_due, charge, amount)
    if amount > 0:
        desk.say(f"{gang.name}: {charge.why}, +{charge.amount} Heat next cycle.")
    else:
        fate = "is struck from the bill" if due else "was billed already; use /arbitrator adjust"
        desk.say(f"{gang.name}: {charge.why} (+{charge.amount} Heat) {fate}.")


def _people_lost(desk: Desk, name: str, amount: int) -> None:
    gang = desk.gang
    person = next((person for person in gang.people if person.name == name), None)
    if person and amount > 0:
        gang.people.remove(person)
        desk.aside.people[name] = person
        desk.say(f"is lost to {gang.name}.", name)
    elif not person and amount < 0:
        known = next((person for person in desk.footing.people if person.name == name), None)
        gang.people.append(replace(desk.aside.people.get(name) or known or Person(name, desk.turn.game.cycle)))
        desk.say(f"is back with {gang.name}.", name)


def _fortification(desk: Desk, works: str, amount: int) -> None:
    """Spend or restore a fortification, leaving alone any that was built since the battle."""
    gang = desk.gang
    built = Fortification(works)
    was, now = (built, Fortification.NONE) if amount > 0 else (Fortification.NONE, built)
    if gang.fortified_in == desk.footing.fortified_in and gang.fortification is was:
        gang.fortification = now
        desk.say(f"{gang.name}: Fortify is {'used up' if amount > 0 else 'given back'}.")


def _speech(desk: Desk, _: str, amount: int) -> None:
    gang = desk.gang
    if gang.inspired_in == desk.footing.inspired_in and gang.inspired == (amount > 0):
        gang.inspired = amount < 0
        desk.say(f"{gang.name}: the Inspirational Speech is {'used up' if amount > 0 else 'given back'}.")


class UnderhiveAccounts(CampaignAccounts):
    lines: ClassVar = {
        "heat": GangAccount(FIGURE, lambda gang: {"": gang.heat}, _heat, passing=True),
        "heat_due": GangAccount(listing(_charge), lambda gang: tally_of(gang.heat_due), _heat_due),
        "people_lost": GangAccount(
            listing(str), lambda gang: {person.name: -1 for person in gang.people}, _people_lost
        ),
        "fortification": GangAccount(_WORKS, lambda gang: _lacking(_works(gang.fortification)), _fortification),
        "inspired": GangAccount(_FLAG, lambda gang: {"": -gang.inspired}, _speech),
    }
