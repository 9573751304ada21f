"""Applying a tracker mark to the battle and its draft report, and reverting it when its tap is taken back. Taps change
a battle only through here. Reverting undoes just that mark, so later edits to the report stand.
"""

from engine.model.battle import Battle, Casualty, Result
from engine.model.copying import copied
from engine.model.gang import Gang
from engine.model.tabletop.tracker import Deed, Mark, Replaced
from engine.rules.necromunda.battle.supplements.gate import victors


def carry_in(battle: Battle, mark: Mark) -> None:
    side = battle.sides[mark.side]
    report = side.report
    match mark.deed:
        case Deed.WOUND:
            mark.replaced = None if report.wounded_horror is None else Replaced(fighters=tuple(report.wounded_horror))
            report.wounded_horror = list(dict.fromkeys([*(report.wounded_horror or []), mark.fighter]))
        case Deed.KILL:
            mark.replaced = Replaced(killers=_claims(battle, "killed_horror"))
            for each in battle.sides:
                each.report.killed_horror = [mark.fighter] if each is side else None
        case Deed.HARVEST:
            mark.replaced = Replaced(number=report.crystals)
            report.crystals = (report.crystals or 0) + 1
        case Deed.OUT if mark.fighter and report.casualties is not None:
            # While casualties are unanswered, the report offers the tracker's as its answer.
            fallen = tuple(casualty.fighter for casualty in report.casualties)
            mark.replaced = Replaced(fighters=fallen)
            if mark.fighter not in fallen:
                report.casualties.append(Casualty(mark.fighter))
        case Deed.ARRIVED if report.crew is not None:
            report.crew = list(dict.fromkeys([*report.crew, mark.fighter]))
        case Deed.ENDED:
            before = battle.result
            mark.replaced = Replaced(winners=before.winners, forfeit=before.forfeit) if before else None
            battle.result = Result(victors(battle))
        case Deed.CREW:
            mark.replaced, side.starting_crew = Replaced(number=side.starting_crew), mark.number
        case Deed.LIMIT if battle.gateway:
            mark.replaced, battle.gateway.crew_limit = Replaced(number=battle.gateway.crew_limit), mark.number
        case Deed.FORCE:
            mark.replaced, battle.underhells = Replaced(force=battle.underhells), mark.force
        case Deed.HORROR:
            wounders, killers = _claims(battle, "wounded_horror"), _claims(battle, "killed_horror")
            mark.replaced = Replaced(horror=battle.horror, wounders=wounders, killers=killers)
            if mark.horror:
                battle.horror = copied(mark.horror)
            else:
                _set_horror(battle, Replaced())
        case Deed.SEAT:
            mark.replaced, battle.guests = Replaced(guests=tuple(battle.guests)), list(mark.guests)


def _claims(battle: Battle, field: str) -> dict[int, list[int]]:
    claims = {place: getattr(side.report, field) for place, side in enumerate(battle.sides)}
    return {place: claim for place, claim in claims.items() if claim is not None}


def _set_horror(battle: Battle, to: Replaced) -> None:
    """With who wounded and killed it."""
    battle.horror = to.horror
    for place, side in enumerate(battle.sides):
        side.report.wounded_horror, side.report.killed_horror = to.wounders.get(place), to.killers.get(place)


def carry_out(battle: Battle, mark: Mark) -> None:
    side, was = battle.sides[mark.side], mark.replaced or Replaced()
    report, newly_listed = side.report, mark.fighter not in (was.fighters or ())
    match mark.deed:
        case Deed.WOUND if newly_listed:
            others = [other for other in report.wounded_horror or [] if other != mark.fighter]
            report.wounded_horror = others if others or was.fighters is not None else None
        case Deed.KILL:
            for place, each in enumerate(battle.sides):
                each.report.killed_horror = was.killers.get(place)
        case Deed.HARVEST:
            left = max(0, (report.crystals or 0) - 1)
            report.crystals = left if left or was.number is not None else None
        case Deed.OUT if report.casualties and newly_listed:
            report.casualties = [casualty for casualty in report.casualties if casualty.fighter != mark.fighter]
        case Deed.ARRIVED if report.crew:
            report.crew = [fighter for fighter in report.crew if fighter != mark.fighter]
        case Deed.ENDED:
            battle.result = None if was.winners is None else Result(was.winners, was.forfeit)
        case Deed.CREW:
            side.starting_crew = was.number or 0
        case Deed.LIMIT if battle.gateway and was.number:
            battle.gateway.crew_limit = was.number
        case Deed.FORCE if was.force:
            battle.underhells = was.force
        case Deed.HORROR if mark.horror and was.horror:
            battle.horror = was.horror
        case Deed.HORROR:
            _set_horror(battle, was)
        case Deed.SEAT:
            battle.guests = list(was.guests)


def fallen_so_far(battle: Battle, gang: Gang) -> list[int]:
    """The gang's fighters whom the tracker has as Out of Action."""
    marks = battle.tracker.of(Deed.OUT, side=[side.gang for side in battle.sides].index(gang.id))
    return [fighter.id for fighter in gang.fit_fighters if any(mark.fighter == fighter.id for mark in marks)]
