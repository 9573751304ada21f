"""Opening a declared battle, whose stake may have changed hands since the reveal."""

from functools import partial

from engine.model.actions import Attack
from engine.model.battle import Battle, BattleKind, Role, Side, Stage
from engine.model.gang import Gang
from engine.model.questions import Default, Option, Question, Tone
from engine.model.story import Kind
from engine.model.territory import Territory
from engine.rules.kernel.steps import Decision, Step, pending
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.battle.course import Conduct, begin_battle
from engine.rules.necromunda.battle.crews.secrecy import forget_crews
from engine.rules.necromunda.battle.preparation import refund_hired_guns
from engine.rules.necromunda.battle.sides import battle_at, forget_report, gang_sides, lane_of
from engine.rules.necromunda.battle.stages import move_to, void
from engine.rules.necromunda.battle.waiting import AwaitBothGangs, claim_lane


def open_battle(turn: Turn, battle: Battle) -> None:
    """Open a declared battle. A Takeover is fought against whoever holds its territory now."""
    game = turn.game
    if battle.kind is not BattleKind.TAKEOVER:
        begin_battle(turn, battle)
        return
    territory = game.territories.get(battle.territory)
    if territory is None or battle.sides[0].gang not in game.gangs:
        void(turn, battle)
    elif territory.holder == battle.sides[1].gang:
        begin_battle(turn, battle)
    elif territory.holder == battle.sides[0].gang:
        _skirmish_instead(turn, battle)
        begin_battle(turn, battle)
    else:
        with turn.in_lane(claim_lane(battle.id)):
            turn.then_for(game.gangs[battle.sides[0].gang], FollowClaim(battle.id))
            turn.then(BeginClaimedBattle(battle.id))


def reopen_claims_on(turn: Turn, territory: Territory) -> None:
    """Redirect the open, unplayed Takeovers of a territory that has changed hands to its new holder."""
    holder = turn.game.gangs[territory.holder]
    for battle in turn.game.battles.values():
        if battle.territory != territory.id or battle.over or battle.sides[1].gang == holder.id:
            continue
        if battle.played:
            fate = f"was played against {battle.sides[1].name}, so cannot take it from {holder.name}"
        elif battle.sides[0].gang == holder.id:
            fate = "becomes a Skirmish"
        else:
            fate = f"follows it to {holder.name}, or becomes a Skirmish if {battle.sides[0].name} prefers"
        turn.tell(None, f"The claim on {territory.name} {fate}.", lead=f"{battle.title}.")
        lane = turn.game.flow.lanes.get(lane_of(battle))
        if lane and pending(Conduct(battle.id)) in lane.steps and not battle.played:
            forget_report(battle)
            back_to_the_queue(turn, battle)
            begin_when_free(turn, battle)


def back_to_the_queue(turn: Turn, battle: Battle) -> None:
    """Its traps are laid again when it opens, if no other battle has used them up."""
    turn.drop_lane(lane_of(battle))
    for _, gang in gang_sides(turn, battle):
        gang.secrets.traps.pop(battle.id, None)
    move_to(turn, battle, Stage.QUEUED)


def begin_when_free(turn: Turn, battle: Battle) -> None:
    with turn.in_lane(claim_lane(battle.id)):
        turn.then(AwaitBothGangs(battle.id), BeginClaimedBattle(battle.id))


def _skirmish_instead(turn: Turn, battle: Battle) -> None:
    turn.topic = Kind.BATTLE
    turn.tell(None, f"The claim on {battle.stake} becomes a Skirmish.", lead=f"{battle.title}.")
    _redraw_attack(turn, battle, battle.sides[1].gang, 0)
    battle.kind, battle.territory, battle.stake = BattleKind.SKIRMISH, 0, ""


def _redraw_attack(turn: Turn, battle: Battle, defender: int, territory: int) -> None:
    aggressor = battle.sides[0].gang
    declared = Attack(aggressor, battle.sides[1].gang, battle.territory)
    attacks = turn.game.attacks
    attacks[:] = [Attack(aggressor, defender, territory) if attack == declared else attack for attack in attacks]


class FollowClaim(Decision, frozen=True):
    battle: int

    def ask(self, turn: Turn, gang: Gang) -> Question | None:
        battle = battle_at(turn, self.battle, Stage.QUEUED)
        territory = turn.game.territories.get(battle.territory) if battle else None
        if battle is None or territory is None or territory.holder in battle.gangs:
            return None
        holder, first = turn.game.gangs[territory.holder], battle.sides[1]

        def follow() -> None:
            _redraw_attack(turn, battle, holder.id, territory.id)
            refund_hired_guns(turn, battle, first)
            forget_crews(turn, battle)
            for _, each in gang_sides(turn, battle):
                if each is not gang:
                    each.secrets.hands.pop(battle.id, None)
            battle.sides[1] = Side(holder.name, Role.DEFENDER, holder.id)

        return Question(
            f"{territory.name} has changed hands",
            [f"{holder.name} holds it now. Press your claim against them, or settle things with {first.name}."],
            [
                Option("follow", f"Take on {holder.name}", follow, tone=Tone.MAIN),
                Option("skirmish", f"Skirmish {first.name}", partial(_skirmish_instead, turn, battle)),
            ],
            default=Default(f"It takes on {holder.name} for {territory.name}.", follow),
        )


class BeginClaimedBattle(Step, frozen=True):
    battle: int

    def run(self, turn: Turn) -> None:
        if battle := battle_at(turn, self.battle, Stage.QUEUED):
            open_battle(turn, battle)
