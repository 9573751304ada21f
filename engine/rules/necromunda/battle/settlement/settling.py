"""What an agreed report does to the books: injuries, XP, rewards and the stake."""

from engine.model.battle import Battle, BattleKind, Side, Stage
from engine.model.bends import Bend
from engine.model.deeds import UsedIllegalGear
from engine.model.effects import Subject
from engine.model.game import Phase
from engine.model.gang import Fortification, Gang
from engine.model.history import BATTLE
from engine.model.names import counted, fold
from engine.model.story import Kind
from engine.rules.kernel.ruleset import ruleset_of
from engine.rules.kernel.steps import Step
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.battle.card import announce_battle, fortification_in, result_in_words
from engine.rules.necromunda.battle.details.common import accept_rewards, details_of
from engine.rules.necromunda.battle.details.favours import end_favours_for_this_battle
from engine.rules.necromunda.battle.details.feats import ScenarioFeats
from engine.rules.necromunda.battle.details.shapes import Detail
from engine.rules.necromunda.battle.hangers_on import answer_for_a_boast
from engine.rules.necromunda.battle.house_rules import due_after
from engine.rules.necromunda.battle.settlement.casualties import SettleCasualty
from engine.rules.necromunda.battle.settlement.ledger import circumstances_now, on_the_record
from engine.rules.necromunda.battle.settlement.the_dead import note_last_battles
from engine.rules.necromunda.battle.sides import battle_at, gang_sides, note_as_played, opponents, won
from engine.rules.necromunda.battle.supplements.gate_aftermath import settle_gateway
from engine.rules.necromunda.battle.supplements.horror_card import known_horror
from engine.rules.necromunda.gangs.books import add_reputation, keep_note, unstash
from engine.rules.necromunda.gangs.fighters import add_xp, picked
from engine.rules.necromunda.gangs.influences import bender
from engine.rules.necromunda.gangs.mung_vase import VASE, risk_the_vase
from engine.rules.necromunda.gangs.wares import ware_named
from engine.rules.necromunda.roster_sync.baselines import change_cost
from engine.rules.necromunda.tables.effects import apply

_RESCUE_REPUTATION = 2


def queue_settlement(turn: Turn, battle: Battle) -> None:
    if not battle.played:
        note_as_played(turn, battle)
    battle.settled_in, battle.in_wrap_up = turn.game.cycle, turn.game.phase is Phase.DOWNTIME
    battle.gone_ahead = [gang for gang in battle.gangs if gang in turn.game.gone_ahead]
    _note_circumstances(turn, battle)
    if battle.result and not (battle.result.forfeit or battle.rewards_asked):  # an Arbitrator can skip that question
        accept_rewards(turn, battle)
    for side, gang in gang_sides(turn, battle):
        report = side.report
        turn.then_for(gang, *(SettleCasualty(battle.id, hurt.fighter, hurt.d66) for hurt in report.casualties or []))
        turn.then_for(
            gang, *(SettleCasualty(battle.id, hurt, may_succumb=True) for hurt in report.seriously_injured or [])
        )
    turn.then(SettleResult(battle.id))


def _note_circumstances(turn: Turn, battle: Battle) -> None:
    if battle.gangs and not (battle.circumstances or battle.applied):
        battle.circumstances = circumstances_now(turn, battle)


def settle_detail(detail: Detail) -> None:
    with on_the_record(detail.turn, detail.battle, detail.field):
        detail.settle()


def close_battle(turn: Turn, battle: Battle, stage: Stage) -> None:
    """Put a battle in the history. It stays in the state until the cycle ends, so that details can be added."""
    battle.stage = stage
    _note_circumstances(turn, battle)
    if known_horror(battle) is None:
        battle.horror = battle.surprise = None  # a surprise that never appeared stays out of the history
    for _, gang in gang_sides(turn, battle):
        gang.secrets.traps.pop(battle.id, None)
        gang.secrets.hands.pop(battle.id, None)
        gang.secrets.crews.pop(battle.id, None)
    note_last_battles(turn, battle)
    announce_battle(turn, battle)
    turn.record(BATTLE, str(battle.id), battle)


class SettleResult(Step, frozen=True):
    battle: int

    def run(self, turn: Turn) -> None:
        if not (battle := battle_at(turn, self.battle, Stage.SETTLING)):
            return
        turn.topic = Kind.BATTLE
        turn.tell(None, result_in_words(battle), lead=f"{battle.kind}: {battle.title}.")
        sides = list(gang_sides(turn, battle))
        # Gains of reputation come before losses: the stake is the winner's gain, and the loser's loss.
        for side, gang in sides:
            if not won(battle, side):
                _settle_side(turn, battle, side, gang)
        with on_the_record(turn, battle, "stake"):
            _settle_stake(turn, battle)
        for side, gang in sides:
            if won(battle, side):
                _settle_side(turn, battle, side, gang)
        close_battle(turn, battle, Stage.FINISHED)


def _settle_side(turn: Turn, battle: Battle, side: Side, gang: Gang) -> None:
    if battle.result and battle.result.forfeit:
        return
    with on_the_record(turn, battle, "fought"):
        gang.battles_fought += not (battle.underhells or battle.kind is BattleKind.PICK_UP)  # these earn no title
        gang.fought_against += (g.id for g in opponents(turn, battle, gang) if g.id not in gang.fought_against)
        if len(rivals := [other for other in battle.sides if other is not side]) == 1:
            gang.enemies_taken_out += len(rivals[0].report.casualties or [])
        gang.inspired = False
        if fortification_in(battle, gang) is not Fortification.NONE:
            gang.fortification = Fortification.NONE
        end_favours_for_this_battle(turn, gang)
        if VASE in side.spent and side.hired:
            risk_the_vase(turn, gang)
        _answer_for_illegal_gear(turn, side, gang)
    for detail in details_of(turn, battle, gang):
        if detail.answered:
            settle_detail(detail)
    with on_the_record(turn, battle, "leader"):
        ScenarioFeats(turn, battle, side, gang).reward_the_leader()
    with on_the_record(turn, battle, "boast"):
        answer_for_a_boast(turn, battle, side, gang)
    if turn.game.inventions.made:
        with on_the_record(turn, battle, "house rules"):
            for invention in due_after(turn, battle, side, gang):
                apply(turn, gang, invention.effects, Subject(invention.name))


def _answer_for_illegal_gear(turn: Turn, side: Side, gang: Gang) -> None:
    if used := side.report.illegal_gear:
        ruleset_of(turn.game).answer_for(turn, gang, UsedIllegalGear(used))
    if bender(turn, gang, Bend.CONFISCATION):
        for name in side.report.illegal_items:
            _confiscate(turn, gang, name)


def _confiscate(turn: Turn, gang: Gang, name: str) -> None:
    ware = ware_named(turn, name)
    spellings = {fold(spelling) for spelling in (name, *((ware.name, *ware.aliases) if ware else ()))}
    for fighter in gang.fighters.values():
        if item := next((item for item in fighter.gear if fold(item.name) in spellings), None):
            item.count -= 1
            fighter.gear = [kept for kept in fighter.gear if kept.count]
            change_cost(gang, fighter, -(item.value or (ware.cost if ware else 0)))
            turn.tell(gang, f"has their {item.name} confiscated.", lead=fighter.name)
            return
    if held := next((item for item in gang.stash if fold(item.name) in spellings), None):
        turn.tell(gang, f"Confiscated from the stash: {unstash(gang, held).name}")
    else:
        keep_note(turn, gang, f"Confiscated: {name}. Take it off your roster.")


def _settle_stake(turn: Turn, battle: Battle) -> None:
    gangs = turn.game.gangs
    winners = [gang for side, gang in gang_sides(turn, battle) if won(battle, side)]
    aggressor = gangs.get(battle.sides[0].gang)
    if battle.declared:
        ruleset_of(turn.game).settle_stake(turn, battle, winners)
    elif battle.gateway:
        settle_gateway(turn, battle)
    elif battle.kind is BattleKind.RESCUE and aggressor:
        _settle_rescue(turn, battle, aggressor, gangs.get(battle.sides[1].gang))


def _settle_rescue(turn: Turn, battle: Battle, owner: Gang, captor: Gang | None) -> None:
    """A captor who will not fight gives up every captive, and nobody earns anything."""
    rescuers = battle.sides[0]
    forfeit = bool(battle.result and battle.result.forfeit)
    out = battle.captives if forfeit and won(battle, rescuers) else rescuers.report.freed or []
    freed = [fighter for fighter in picked(owner, out) if fighter.captivity]
    for fighter in freed:
        fighter.captivity = None
        turn.tell(owner, "is free.", lead=fighter.name, headline=True)
    for fighter in picked(owner, battle.captives):
        if fighter.captivity:
            fighter.captivity.rescue_spent = True
    if forfeit or not freed:
        return
    for fighter in freed:
        add_xp(turn, owner, fighter, 1, "got out alive.")
    add_reputation(turn, owner, _RESCUE_REPUTATION * len(freed), f"Freed {counted(len(freed), 'captive')}")
    if captor:
        add_reputation(turn, captor, -len(freed), f"Lost {counted(len(freed), 'captive')}")
    if won(battle, rescuers) and (leader := owner.leader):
        roll = turn.roll(owner, "D3", "rescue leader")
        add_xp(turn, owner, leader, roll.total, "left nobody behind.", roll)
