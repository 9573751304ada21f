"""Items that are used at the Trading Post: a dose for an old injury, fuel, a writ and a curio."""

from functools import partial

from engine.model.catalogues import Skills
from engine.model.fighter import Fighter
from engine.model.gang import Alignment, Gang
from engine.model.questions import Option, PickOne, Question, confirm
from engine.model.territory import Territory
from engine.model.territory_cards import TerritoryCards
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.gangs.abilities import carried
from engine.rules.necromunda.gangs.books import stashed, unstash
from engine.rules.necromunda.gangs.fighters import fighter_option
from engine.rules.necromunda.gangs.holdings import held_by
from engine.rules.necromunda.gangs.territories import is_staked, swap_card
from engine.rules.necromunda.gangs.wares import tags_of
from engine.rules.necromunda.tables.mending import mend
from engine.rules.necromunda.tables.protective_gear import lose_gear
from engine.rules.necromunda.trade.equipping import at_hand, take_in_hand


def dose_options(turn: Turn, gang: Gang) -> list[Option]:
    remedy = turn.tables.of(Skills).remedy
    spare = stashed(gang, remedy.name)

    def dose(fighter: Fighter, injury: str) -> None:
        if own := carried(fighter, remedy.name):
            lose_gear(turn, gang, fighter, own)
        elif spare:
            unstash(gang, spare)
        roll = turn.roll(gang, "D6", "remedy")
        cured = roll.total >= remedy.cures_on
        outcome = "is cured of" if cured else "still has"
        turn.tell(gang, f"takes {remedy.name}, and {outcome} {injury}.", roll, lead=fighter.name)
        if cured:
            mend(turn, gang, fighter, injury)

    choices = [
        Option(f"{fighter.id} {injury}", f"{fighter.name}: {injury}", partial(dose, fighter, injury))
        for fighter in gang.fighters.values()
        for injury in dict.fromkeys(fighter.injuries)
        if not fighter.captivity and (spare or carried(fighter, remedy.name))
    ]
    odds = f"A D6 of {remedy.cures_on} or more cures it. The dose is used up either way."
    ask = partial(Question, f"Which injury gets the {remedy.name}?", [odds], entry=PickOne("injury", choices))
    return [Option("dose", f"Use {remedy.name}", more=ask)] if choices else []


def fuel_options(turn: Turn, gang: Gang) -> list[Option]:
    if not (fuel := stashed(gang, turn.tables.of(Skills).fuel)):
        return []
    settlement = turn.tables.of(TerritoryCards).hq

    def settle(territory: Territory) -> None:
        turn.tell(
            gang, f"is made a Settlement, with the {unstash(gang, fuel).name}.", lead=territory.name, headline=True
        )
        swap_card(turn, territory, settlement)

    choices = [
        Option(
            str(each.id),
            each.name,
            more=partial(
                confirm, f"Make {each.name} a Settlement?", ["It loses its own boon for good."], partial(settle, each)
            ),
            barred="A battle is still to be fought for it." if is_staked(turn, each) else "",
        )
        for each in held_by(turn, gang)
        if each.card != settlement
    ]
    ask = partial(Question, "Which territory becomes a Settlement?", entry=PickOne("territory", choices))
    return [Option("fuel", f"Use {fuel.name}", more=ask)] if choices else []


def writ_options(turn: Turn, gang: Gang) -> list[Option]:
    name = turn.tables.of(Skills).writ
    bearer = next((one for one in gang.fighters.values() if not one.captivity and carried(one, name)), None)
    if not (bearer or stashed(gang, name)):
        return []

    def post(rival: Gang, mark: Fighter) -> None:
        if spare := stashed(gang, name):
            unstash(gang, spare)
        elif bearer and (own := carried(bearer, name)):
            lose_gear(turn, gang, bearer, own)
        mark.wanted = True
        turn.tell(gang, f"A {name} puts a bounty on {mark.name} of {rival.name}.", headline=True)

    def marks(rival: Gang) -> list[Fighter]:
        return [one for one in rival.fighters.values() if one.member and not one.wanted]

    def ask_whom(rival: Gang) -> Question:
        choices = [fighter_option(one, partial(post, rival, one)) for one in marks(rival)]
        terms = "A Law-Abiding gang that holds them captive can claim their full cost. The writ is used up."
        return Question(f"Whom of {rival.name}?", [terms], entry=PickOne("fighter", choices))

    rivals = [
        Option(str(rival.id), rival.name, more=partial(ask_whom, rival))
        for rival in turn.game.gangs.values()
        if rival is not gang and rival.alignment is Alignment.LAW_ABIDING and marks(rival)
    ]
    ask = partial(Question, "A bounty on a fighter of which gang?", entry=PickOne("gang", rivals))
    return [Option("writ", f"Use {name}", more=ask)] if rivals else []


def curio_options(turn: Turn, gang: Gang) -> list[Option]:
    """For one that a roster put on a fighter, since an import rolls no dice."""
    untried = [name for name in turn.tables.of(Skills).on_equipping if "curio" in tags_of(turn, name)]

    try_it = partial(take_in_hand, turn, gang)
    choices = [
        Option(f"{fighter.id} {item.name}", f"{fighter.name}: {item.name}", partial(try_it, fighter, item.name))
        for fighter in at_hand(gang)
        for item in {item.name: item for item in fighter.gear if item.name in untried}.values()
    ]
    terms = "It came in with your roster, so I have not rolled for it. It may be lost, or hurt its bearer."
    ask = partial(Question, "Try out which curio?", [terms], entry=PickOne("curio", choices))
    return [Option("curio", "Try out a curio", more=ask)] if choices else []


def item_options(turn: Turn, gang: Gang) -> list[Option]:
    kinds = (dose_options, fuel_options, writ_options, curio_options)
    return [option for options in kinds for option in options(turn, gang)]
