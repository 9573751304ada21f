"""Adding to a settled report. A player adds to their own side and names the opponent's MVP, each thing once."""

from collections.abc import Iterator
from functools import partial
from itertools import chain

from engine.model.battle import Battle, Stage
from engine.model.catalogues import Skills
from engine.model.gang import Gang
from engine.model.questions import Default, Option, PickOne, Question, Tone
from engine.rules.kernel.ruleset import ruleset_of
from engine.rules.kernel.steps import Decision, GangStep
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.battle.details.common import (
    Crew,
    Mvp,
    details_of,
    mvps_to_name,
    quick_to_check,
    typed_in_already,
)
from engine.rules.necromunda.battle.details.shapes import Detail, Itemised
from engine.rules.necromunda.battle.details.supplements import KilledHorror, WoundedHorror
from engine.rules.necromunda.battle.report.draft import naming
from engine.rules.necromunda.battle.report.late_claims import add_late, is_claimed
from engine.rules.necromunda.battle.sides import battle_at, opponents
from engine.rules.necromunda.battle.supplements.horror_card import known_horror
from engine.rules.necromunda.gangs.abilities import carried


def _missing(turn: Turn, battle: Battle, gang: Gang) -> Iterator[Detail]:
    if not battle.was_fought:
        return
    # Only a correction may add a surprise Horror that was never revealed, whoever is asking.
    not_theirs = (Mvp,) if known_horror(battle) else (Mvp, WoundedHorror, KilledHorror)
    own = (detail for detail in details_of(turn, battle, gang) if not isinstance(detail, not_theirs))
    for detail in chain(own, mvps_to_name(turn, battle, gang)):
        if _can_be_added(detail) and not typed_in_already(detail):
            yield detail


def _can_be_added(detail: Detail) -> bool:
    return detail.can_follow and not detail.answered and detail.applies() and not is_claimed(detail)


def invite_details(turn: Turn, battle: Battle, gang: Gang) -> None:
    """Offer to add the missing details. The player is notified only if XP depends on them."""
    for rival in opponents(turn, battle, gang):
        if (report := battle.side_of(rival.id).report).mvp not in rival.fighters:
            report.mvp = None  # the MVP must be alive, so one who has died is named afresh
    missing = _missing(turn, battle, gang)
    turn.open(
        gang, AddDetails(battle.id), quiet=not any(isinstance(detail, Crew | Mvp | Itemised) for detail in missing)
    )


def additions(turn: Turn, battle: Battle, gang: Gang) -> Question | None:
    def option(detail: Detail) -> Option:
        label = f"MVP of {detail.gang.name}" if isinstance(detail, Mvp) else detail.label
        ask = partial(detail.ask, partial(add_late, detail))
        return Option(f"{detail.field}{detail.gang.id}", label, more=partial(naming, battle, ask))

    if not (missing := list(_missing(turn, battle, gang))):
        return None
    usual = [detail for detail in missing if detail.worth_a_button][:8]
    others = [option(detail) for detail in missing if not any(detail is each for each in usual)]
    return Question(
        f"Add to the report: {battle.title} ({battle.kind})",
        [
            "Say who fought, so that they get their XP." if any(isinstance(each, Crew) for each in missing) else "",
            "You can add each of these once, until the cycle ends. Your opponent confirms any gain.",
        ],
        [option(detail) for detail in usual],
        PickOne("another detail", others) if others else None,
    )


class AddDetails(Decision, frozen=True):
    lasting = afterthought = True

    battle: int

    def stands(self, turn: Turn, gang: Gang) -> bool:
        battle = battle_at(turn, self.battle, Stage.FINISHED)
        if battle is None or not battle.was_fought:
            return False
        side = battle.side_of(gang.id)
        for kind in quick_to_check(ruleset_of(turn.game)):
            if _can_be_added(kind(turn, battle, side, gang)):
                return True
        return any(_missing(turn, battle, gang))

    def ask(self, turn: Turn, gang: Gang) -> Question | None:
        battle = battle_at(turn, self.battle, Stage.FINISHED)
        question = additions(turn, battle, gang) if battle else None
        if question:
            later = partial(turn.keep_open, release=True)
            question.default = Default("Its part of the report stays as it is.", later)
            question.options.append(Option("done", "Done for now", later, tone=Tone.MAIN))
        return question


class CallForCrews(GangStep, frozen=True):
    """The last chance of XP for taking part, and to name the opponents' MVPs. No gang waits for its own to be named."""

    def run(self, turn: Turn, gang: Gang) -> None:
        for battle in turn.game.battles.values():
            if gang.id in battle.gangs:
                mvps = (NameMvp(battle.id, rival.id) for rival in opponents(turn, battle, gang))
                turn.then_for(gang, NameCrew(battle.id), *mvps)


class CallForEarners(GangStep, frozen=True):
    """Ask who fought before the Trading Post, if the gang has gear that earns credits in a battle."""

    def run(self, turn: Turn, gang: Gang) -> None:
        earners = turn.tables.of(Skills).battle_income | turn.tables.of(Skills).victory_income
        if any(carried(one, name) for name in earners for one in gang.fighters.values()):
            turn.then_for(gang, *(NameCrew(each.id) for each in turn.game.battles.values() if gang.id in each.gangs))


class NameMvp(Decision, frozen=True):
    battle: int
    of: int

    def ask(self, turn: Turn, gang: Gang) -> Question | None:
        battle = battle_at(turn, self.battle, Stage.FINISHED)
        if not (battle and (mvp := next(mvps_to_name(turn, battle, gang, self.of), None))):
            return None
        takedowns = list((mvp.report.takedowns or {}).values())
        likeliest = max(mvp.fought(), key=lambda fighter: (takedowns.count(fighter.id), fighter.cost))
        question = mvp.ask(partial(add_late, mvp))
        question.lines = [f"In {mvp.battle.title} ({mvp.battle.kind}).", *question.lines]
        question.default = Default(
            f"{likeliest.name} is the MVP of {mvp.gang.name}.", partial(add_late, mvp, likeliest.id)
        )
        return question


class NameCrew(Decision, frozen=True):
    battle: int

    def ask(self, turn: Turn, gang: Gang) -> Question | None:
        battle = battle_at(turn, self.battle, Stage.FINISHED)
        if battle is None or not battle.was_fought:
            return None
        crew = Crew(turn, battle, battle.side_of(gang.id), gang)
        if crew.answered or not crew.applies():
            return None
        question = crew.ask(partial(add_late, crew))
        question.title = f"Who fought in {battle.title} ({battle.kind})?"
        only_casualties = partial(add_late, crew, [])
        if question.options:
            question.options[0].tone = Tone.MAIN
            everyone = partial(add_late, crew, [fighter.id for fighter in crew.candidates()])
            question.default = Default("Everyone who was fit earns XP for taking part.", everyone)
        else:  # more were fit than could be fielded, so only the player knows who fought
            question.default = Default("Only the casualties earn XP for taking part.", only_casualties, risky=True)
        question.options.append(Option("none", "Only the casualties", only_casualties))
        return question
