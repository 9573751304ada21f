"""Adding to a settled report. A player adds to their own side and names the opponent's MVP, each thing once."""

from collections.abc import Iterator
from functools import partial
from itertools import chain

from engine.model.battle import Battle, Stage
from engine.model.gang import Gang
from engine.model.questions import Default, Option, PickOne, Question, Tone
from engine.rules.kernel.steps import Decision, GangStep
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.battle.details.common import (
    BonusXp,
    Bottled,
    Crew,
    KilledHivers,
    Mvp,
    ScenarioRewards,
    Story,
    unanswered_details,
)
from engine.rules.necromunda.battle.details.shapes import Detail
from engine.rules.necromunda.battle.details.supplements import KilledHorror, WoundedHorror
from engine.rules.necromunda.battle.report.late_claims import add_late, is_claimed
from engine.rules.necromunda.battle.sides import battle_at, opponents
from engine.rules.necromunda.battle.supplements.horror_card import known_horror

_WORTH_A_BUTTON = (Crew, BonusXp, Mvp, ScenarioRewards, WoundedHorror, KilledHorror)
_QUICK_TO_CHECK = (Story, KilledHivers, Bottled)  # these need no look at a roster


def _missing(turn: Turn, battle: Battle, gang: Gang) -> Iterator[Detail]:
    if not battle.was_fought:
        return
    # Only a correction may add a surprise Horror that was never revealed, whoever is asking.
    not_theirs = (Mvp,) if known_horror(battle) else (Mvp, WoundedHorror, KilledHorror)
    own = (detail for detail in unanswered_details(turn, battle, gang) if not isinstance(detail, not_theirs))
    mvps = (Mvp(turn, battle, battle.side_of(rival.id), rival) for rival in opponents(turn, battle, gang))
    for detail in chain(own, mvps):
        if _can_be_added(detail):
            yield detail


def _can_be_added(detail: Detail) -> bool:
    return detail.can_follow and not detail.answered and detail.applies() and not is_claimed(detail)


def invite_details(turn: Turn, battle: Battle, gang: Gang) -> None:
    """Offer to add the missing details. The player is notified only if XP depends on them."""
    missing = _missing(turn, battle, gang)
    turn.open(gang, AddDetails(battle.id), quiet=not any(isinstance(detail, Crew | Mvp) for detail in missing))


def additions(turn: Turn, battle: Battle, gang: Gang) -> Question | None:
    def option(detail: Detail) -> Option:
        label = f"MVP of {detail.gang.name}" if isinstance(detail, Mvp) else detail.label
        return Option(f"{detail.field}{detail.gang.id}", label, more=partial(detail.ask, partial(add_late, detail)))

    if not (missing := list(_missing(turn, battle, gang))):
        return None
    usual = [detail for detail in missing if isinstance(detail, _WORTH_A_BUTTON)][:8]
    others = [option(detail) for detail in missing if not any(detail is each for each in usual)]
    return Question(
        f"Add to the report: {battle.title} ({battle.kind})",
        [
            "Say who fought so that they get their XP. You can add these until the cycle ends, each of them once.",
            "XP, rewards or other gains that you claim wait for your opponent to confirm them.",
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
        for kind in _QUICK_TO_CHECK:
            if getattr(side.report, kind.field) is None and _can_be_added(kind(turn, battle, side, gang)):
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
    """The last chance of XP for taking part, before XP is spent."""

    def run(self, turn: Turn, gang: Gang) -> None:
        turn.then_for(gang, *(NameCrew(battle.id) for battle in turn.game.battles.values() if gang.id in battle.gangs))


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
