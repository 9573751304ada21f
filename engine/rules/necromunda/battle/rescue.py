"""Rescue missions: one against each captor a cycle, for all the captives that it holds."""

from functools import partial

from engine.model.battle import Battle, BattleKind, Stage
from engine.model.fighter import Captivity, Fighter
from engine.model.game import Phase
from engine.model.gang import Gang
from engine.model.names import listed
from engine.model.questions import Default, Option, Question, Tone, confirm, nothing
from engine.model.scenarios import Scenarios
from engine.model.story import Lines
from engine.rules.kernel.steps import Decision, GangStep, Step, kind_of
from engine.rules.kernel.turn import Turn, gang_lane
from engine.rules.necromunda.battle.course import begin_battle
from engine.rules.necromunda.battle.sides import battle_at, forget_rewards, lane_of, new_battle, nobody_to_rescue
from engine.rules.necromunda.battle.waiting import AwaitBothGangs
from engine.rules.necromunda.post_battle.captives import ManageCaptives
from engine.rules.necromunda.post_battle.doc import VisitDoc
from engine.rules.necromunda.post_battle.recovery import ReturnMissing

_TENDED = "wounded tended"
_CONSIDERED = "rescues considered"


def _rescuable(turn: Turn, owner: Gang, captor: int) -> list[tuple[Fighter, Captivity]]:
    if _tried(captor) in owner.used or captor not in (gang.id for gang in turn.playing()):
        return []
    return _due_a_rescue(turn, owner, captor)


def _tried(captor: int) -> str:
    return f"rescue from {captor}"


def _due_a_rescue(turn: Turn, owner: Gang, captor: int) -> list[tuple[Fighter, Captivity]]:
    captives = ((fighter, fighter.captivity) for fighter in owner.fighters.values() if fighter.captivity)
    return [
        (fighter, held) for fighter, held in captives if held.captor == captor and held.rescue_from <= turn.game.cycle
    ]


def has_yet_to(turn: Turn, gang: int, step: type[GangStep]) -> bool:
    lane = turn.game.flow.lanes.get(gang_lane(gang))
    return lane is not None and any(kind_of(waiting) is step for waiting in lane.steps)


def _captors(turn: Turn, owner: Gang) -> list[Gang]:
    holding = {fighter.captivity.captor for fighter in owner.fighters.values() if fighter.captivity}
    return [turn.game.gangs[captor] for captor in sorted(holding) if _rescuable(turn, owner, captor)]


def _mount_rescue(turn: Turn, owner: Gang, captor: Gang) -> None:
    battle = new_battle(turn, BattleKind.RESCUE, [owner, captor])
    battle.scenario = turn.tables.of(Scenarios).rescue
    battle.dice_name = f"rescue {turn.game.cycle} {owner.id} {captor.id}"
    turn.tell(owner, f"mounts a rescue against {captor.name}, to be played when both are free.", lead=owner.name)
    begin_rescue(turn, battle)
    turn.show("")


def begin_rescue(turn: Turn, battle: Battle) -> None:
    """New or resumed, it is this cycle's one rescue against that captor."""
    owner, captor = (turn.game.gangs[gang] for gang in battle.gangs)
    if not battle.played:
        captives = _due_a_rescue(turn, owner, captor.id)
        if (wanted := [fighter.id for fighter, _ in captives]) != battle.captives:
            # Any drafted result is out of date, because the captives may have changed.
            battle.captives, battle.result, battle.sides[0].report.freed = wanted, None, None
            forget_rewards(battle)
        for _, held in captives:
            held.rescue_spent = False  # nobody is sold while the rescue is on
    if _tried(captor.id) not in owner.used:
        owner.used.append(_tried(captor.id))
    with turn.in_lane(lane_of(battle)):
        turn.then(AwaitCaptorsDoc(battle.id), AwaitBothGangs(battle.id))
    begin_battle(turn, battle)
    for gang in (owner, captor):
        if _CONSIDERED in gang.used and not has_yet_to(turn, gang.id, AwaitRescues):
            # A resumed rescue can come after the gang's Wrap-Up has gone past these.
            with turn.in_lane(gang_lane(gang.id)):
                see_rescues_through(turn, gang)


def see_rescues_through(turn: Turn, gang: Gang) -> None:
    """A rescue's casualties get their own visit to the Doc, and only then are captives dealt with."""
    turn.then_for(gang, AwaitRescues(), ReturnMissing(), VisitDoc(), ManageCaptives())


def in_a_rescue(turn: Turn) -> set[int]:
    """The gangs with a rescue to finish. A postponed one holds nobody up."""
    rescues = (battle for battle in turn.game.battles.values() if battle.kind is BattleKind.RESCUE and not battle.over)
    return {gang for rescue in rescues if rescue.stage is not Stage.POSTPONED for gang in rescue.gangs}


def early_rescue_options(turn: Turn, owner: Gang) -> list[Option]:
    """A rescue may be played straight after the battle, while both players are still at the table."""
    if turn.game.phase is not Phase.ACTIONS or turn.game.past_actions(owner.id):
        return []
    lines = ["This uses your one rescue against them for this cycle. It opens once neither of you is in a battle."]
    return [
        Option(
            f"rescue{captor.id}",
            f"Rescue from {captor.name} now",
            more=partial(confirm, "Play the rescue now?", [*lines], partial(_mount_rescue, turn, owner, captor)),
        )
        for captor in _captors(turn, owner)[:5]
    ]


class AwaitCaptorsDoc(Step, frozen=True):
    """In the Wrap-Up, the captor's own wounded are tended before a rescue."""

    battle: int

    def ready(self, turn: Turn) -> bool:
        game, lanes = turn.game, turn.game.flow.lanes
        rescue = battle_at(turn, self.battle, Stage.QUEUED)
        if rescue is None or nobody_to_rescue(turn, rescue):
            return True
        captor = game.gangs[rescue.sides[1].gang]
        return game.phase is not Phase.DOWNTIME or _TENDED in captor.used or gang_lane(captor.id) not in lanes


class RescueMissions(GangStep, frozen=True):
    def run(self, turn: Turn, gang: Gang) -> None:
        gang.used.append(_TENDED)
        turn.then_for(gang, *(AttemptRescue(captor.id) for captor in _captors(turn, gang)))
        turn.then_for(gang, RescuesConsidered())


class RescuesConsidered(GangStep, frozen=True):
    def run(self, turn: Turn, gang: Gang) -> None:
        gang.used.append(_CONSIDERED)


class AttemptRescue(Decision, frozen=True):
    captor: int

    def ask(self, turn: Turn, gang: Gang) -> Question | None:
        captives = _rescuable(turn, gang, self.captor)
        if not captives:
            return None
        captor, names = turn.game.gangs[self.captor], listed(fighter.name for fighter, _ in captives)
        mount = Option("rescue", "Mount a rescue", partial(_mount_rescue, turn, gang, captor), tone=Tone.MAIN)
        if not (untried := [held for _, held in captives if not held.rescue_spent]):
            lines: Lines = [f"{captor.name} still holds them, and may sell or dispose of them unless you do."]
            return Question(
                f"Try again to rescue {names}?",
                lines,
                [mount, Option("no", "Not now", nothing)],
                default=Default(
                    f"No new rescue is tried, so {captor.name} may sell or dispose of {names}.", nothing, risky=True
                ),
            )

        def carry() -> None:
            for _, held in captives:
                held.rescue_from, held.carried = turn.game.cycle + 1, True
            turn.tell(gang, f"The rescue of {names} waits for the next cycle.")

        def abandon() -> None:
            for _, held in captives:
                held.rescue_spent = True
            turn.tell(gang, f"Leaves {names} with {captor.name}.", headline=True)

        carried = all(held.carried for held in untried)
        put_off = "You have put this rescue off once already." if carried else ""
        warning = [f"{captor.name} may then sell or dispose of {names}."]
        return Question(
            f"Rescue {names}?",
            [f"{captor.name} holds them, and cannot sell or dispose of them until you have tried or given up."],
            [
                mount,
                Option("carry", "Try next cycle", carry, barred=put_off),
                Option(
                    "abandon", "Leave them", more=partial(confirm, "Leave them?", [*warning], abandon), tone=Tone.DANGER
                ),
            ],
            default=Default(f"The rescue of {names} waits for the next cycle.", carry),
        )


class AwaitRescues(GangStep, frozen=True):
    """A gang waits for the rescues that it is in, and a captor also for those that may yet be mounted against it."""

    def ready(self, turn: Turn, gang: Gang) -> bool:
        game = turn.game
        if gang.id in in_a_rescue(turn):
            return False
        undecided = (
            owner
            for owner in turn.playing()
            if _CONSIDERED not in owner.used
            and (gang_lane(owner.id) in game.flow.lanes or (game.phase is Phase.ACTIONS and gang.id in game.gone_ahead))
        )
        return not any(_rescuable(turn, owner, gang.id) for owner in undecided)
