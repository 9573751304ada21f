"""Keeping the night's plan in step with the campaign, and calling battles to their tables."""

from collections import Counter
from itertools import count

from engine.model.battle import Battle, Stage
from engine.model.nights import MOST_TABLES, Coming, Night, Progress, Slot
from engine.model.story import Kind
from engine.rules.kernel.ruleset import ruleset_of
from engine.rules.kernel.scene import Scene
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.battle.running_order import (
    call,
    earlier_claims,
    is_being_played,
    obstacle,
    running_order,
)
from engine.rules.necromunda.battle.sides import gang_sides
from engine.rules.necromunda.battle.waiting import gangs_involved
from engine.rules.running.nights.planner import Fixture, best_rounds


def attendance(scene: Scene, gang: int) -> Coming:
    playing = scene.game.gangs.get(gang)
    return scene.campaign.nights.coming(gang) if playing and not playing.away_until else Coming.NO


def _tables(scene: Scene) -> int:
    return scene.campaign.nights.tables or MOST_TABLES


def _has_a_table(scene: Scene, night: Night, battle: Battle) -> bool:
    """Whether it is being played tonight, or has been."""
    if night.progress < Progress.ON or battle.id in night.played_before or not battle.holds_the_cycle:
        return False
    if battle.stage in (Stage.POSTPONED, Stage.VOID) or (battle.played and not battle.was_fought):
        return False
    return battle.called or is_being_played(scene, battle)


def _in_use(scene: Scene, slots: dict[int, Slot]) -> set[int]:
    """The tables with a game on them now."""
    return {slot.table for id, slot in slots.items() if slot.taken and not scene.game.battles[id].played}


def _last_round(scene: Scene, taken: dict[int, Slot], gangs: set[int]) -> int:
    return max((slot.round for id, slot in taken.items() if gangs & set(scene.game.battles[id].gangs)), default=0)


def _taken_slots(scene: Scene, night: Night) -> dict[int, Slot]:
    """A battle that has begun keeps its planned slot where it can, and otherwise takes its gangs' next round."""
    begun = [battle for battle in scene.game.battles.values() if _has_a_table(scene, night, battle)]
    taken = {each.id: slot for each in begun if (slot := night.plan.get(each.id)) and slot.taken}
    for battle in sorted(begun, key=lambda each: each.id not in night.plan):
        if battle.id not in taken:
            planned, busy = night.plan.get(battle.id), _in_use(scene, taken)
            table = (
                planned.table if planned and planned.table not in busy else next(n for n in count(1) if n not in busy)
            )
            first = max(
                _last_round(scene, taken, set(battle.gangs)) + 1, *(_first_round(scene, gang) for gang in battle.gangs)
            )
            slots = (Slot(round, table, taken=True) for round in count(first))
            taken[battle.id] = next(slot for slot in slots if slot not in taken.values())
    return taken


def _first_round(scene: Scene, gang: int) -> int:
    return 2 if attendance(scene, gang) is Coming.LATE else 1


def may_play_in(scene: Scene, battle: Battle, ranked: list[Battle]) -> set[int]:
    """The gangs to keep free for a battle. An earlier claimant may hold the stake by then, and have to defend it."""
    return gangs_involved(scene, battle) | {claim.sides[0].gang for claim in earlier_claims(battle, ranked)}


def _fixtures(scene: Scene, night: Night, taken: dict[int, Slot]) -> tuple[Fixture, ...]:
    ranked = running_order(scene).ranked(scene)
    to_play = {battle.id: battle for battle in ranked if not battle.played and battle.id not in taken}
    fixtures = []
    for battle in to_play.values():
        gangs = may_play_in(scene, battle, ranked)
        first = max(_last_round(scene, taken, gangs) + 1, *(_first_round(scene, gang) for gang in gangs))
        rounds = range(first, scene.campaign.nights.rounds + 1)
        stays = night.progress is not Progress.OVER and all(_can_play(scene, taken, gang) for gang in gangs)
        fixtures.append(
            Fixture(
                battle.id,
                frozenset(gangs),
                tuple(round for round in rounds if stays and night.pinned.get(battle.id, round) == round),
                frozenset(claim.id for claim in earlier_claims(battle, ranked) if claim.id in to_play),
                battle.id in night.pinned,
            )
        )
    return tuple(fixtures)


def _can_play(scene: Scene, taken: dict[int, Slot], gang: int) -> bool:
    coming = attendance(scene, gang)
    return coming is not Coming.NO and not (coming is Coming.ONE_GAME and _last_round(scene, taken, {gang}))


def redraw(scene: Scene, night: Night) -> None:
    """Once players have been told their tables, a battle that stays in its round stays at its table."""
    battles, rounds = scene.game.battles, range(1, scene.campaign.nights.rounds + 1)
    night.pinned = {id: round for id, round in night.pinned.items() if id in battles and not battles[id].over}
    night.played_before = [id for id in night.played_before if id in battles and battles[id].played]  # after an undo
    plan = _taken_slots(scene, night)
    in_use = Counter(slot.round for slot in plan.values())
    chosen = best_rounds(
        _fixtures(scene, night, plan),
        tuple(max(0, _tables(scene) - in_use[round]) for round in rounds),
        frozenset(gang for gang in night.answers if attendance(scene, gang) is Coming.ONE_GAME),
    )
    told = night.plan if night.progress >= Progress.BRIEFED or night.pinned else {}
    kept = {id: old.table for id, round in chosen if (old := told.get(id)) and old.round == round}
    for id, round in sorted(chosen, key=lambda each: each[0] not in kept):
        used = {slot.table for slot in plan.values() if slot.round == round}
        free = [table for table in range(1, _tables(scene) + 1) if table not in used]
        plan[id] = Slot(round, kept[id] if kept.get(id) in free else free[0])
    night.plan = dict(sorted(plan.items(), key=lambda each: (each[1].round, each[1].table)))


def _next_to_call(scene: Scene, night: Night) -> Battle | None:
    """The first in the plan whose gangs are free, even if others are still in an earlier round."""
    if night.progress is not Progress.ON or len(_in_use(scene, night.plan)) >= _tables(scene):
        return None
    ranked, battles = running_order(scene).ranked(scene), scene.game.battles
    busy = {
        gang
        for id, slot in night.plan.items()
        if slot.taken and not battles[id].over
        for gang in gangs_involved(scene, battles[id])
    }
    if not any(slot.taken and battles[id].played for id, slot in night.plan.items()):
        busy |= {gang for gang in night.answers if attendance(scene, gang) is Coming.LATE}
    for battle in (battles[id] for id, slot in night.plan.items() if not slot.taken):
        gangs = may_play_in(scene, battle, ranked)
        if busy.isdisjoint(gangs) and not obstacle(scene, battle):
            return battle
        busy |= gangs
    return None


def call_to_tables(turn: Turn, night: Night) -> bool:
    """Draw the plan again, and put on whatever can start. Returns whether anything did."""
    redraw(turn, night)
    started = False
    while battle := _next_to_call(turn, night):
        call(turn, battle)
        started = True
        if not battle.over:
            night.plan |= _taken_slots(turn, night)
            turn.topic = Kind.BATTLE
            for _, gang in gang_sides(turn, battle):
                turn.tell(gang, f"is called to table {night.plan[battle.id].table}: {battle.title}.", lead=gang.name)
        redraw(turn, night)
    return started


def uncall(scene: Scene, gangs: set[int]) -> None:
    """Take back the calls to table of gangs that are not there after all, unless their battles have begun."""
    for battle in scene.game.battles.values():
        if battle.called and not battle.begun and gangs & set(battle.gangs):
            battle.called = False


def adopt_club_night_order(turn: Turn) -> bool:
    """Switch it on, in a campaign that can have a strict order instead. Returns whether it was off."""
    settings = turn.game.settings
    was_off = not settings.club_night_order and ruleset_of(turn.game).offers("club_night_order")
    settings.club_night_order |= was_off
    return was_off
