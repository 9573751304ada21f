"""Passing for a Guilder with a forged seal: rarer goods and lower prices, until somebody looks closely."""

from engine.model.catalogues import Skills
from engine.model.gang import Alignment, Gang
from engine.model.questions import Option, Question, confirm
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.gangs.abilities import carried, with_ability
from engine.rules.necromunda.gangs.alignment import outlaw
from engine.rules.necromunda.gangs.holdings import type_of
from engine.rules.necromunda.tables.protective_gear import lose_gear


def forgery_options(turn: Turn, gang: Gang) -> list[Option]:
    """Never automatic, since it risks the gang's alignment."""
    seal = turn.tables.of(Skills).seal
    if gang.visit.forging or not with_ability(gang, seal.name):
        return []

    def show() -> None:
        gang.visit.forging = True
        turn.tell(gang, f"Shows its {seal.name} at the Trading Post.")

    def ask() -> Question:
        gain = f"This cycle every rarity is {seal.relief} lower, and each item is {seal.off} credits cheaper."
        risk = "Two 1s or two 6s in that roll give you away: the seal is lost, and the gang is outlawed."
        return confirm(f"Show the {seal.name}?", [f"{gain} No price falls below {seal.lowest}.", risk], show)

    return [Option("seal", f"Show the {seal.name}", more=ask)]


def forged_price(turn: Turn, gang: Gang, name: str, price: int) -> int:
    """What one item costs once the seal, if it is in use, has been tried on its seller."""
    seal = turn.tables.of(Skills).seal
    if not gang.visit.forging or price <= seal.lowest or not (bearers := with_ability(gang, seal.name)):
        return price
    roll = turn.roll(gang, seal.off, "forged seal")
    lowered = max(seal.lowest, price - roll.total)
    turn.tell(gang, f"The seal brings {name} down from {price} to {lowered}.", roll)
    if max(roll.faces.count(1), roll.faces.count(6)) > 1:
        gang.visit.forging = False
        turn.tell(gang, "is found out as a forger.", lead=bearers[0].name, headline=True)
        if item := carried(bearers[0], seal.name):
            lose_gear(turn, gang, bearers[0], item)
        kind = type_of(turn, gang)
        if gang.alignment is Alignment.LAW_ABIDING and not (kind.fixed_alignment or kind.ignores_alignment):
            outlaw(turn, gang)
    return lowered
