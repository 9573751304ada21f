"""Making a battle, and finding the gangs, fighters and event in it."""

from collections.abc import Iterator

from engine.model.battle import Battle, BattleKind, Role, Side, SideReport, Stage
from engine.model.bends import Bend
from engine.model.fighter import Fighter
from engine.model.gang import Gang
from engine.model.refusal import Stale
from engine.model.scenarios import Scenario, Scenarios
from engine.model.tables import Row
from engine.model.territory import Territory
from engine.rules.kernel.scene import Scene
from engine.rules.necromunda.gangs.fighters import picked

BEFORE_THE_REPORT = (Stage.QUEUED, Stage.OPEN, Stage.POSTPONED)


def new_battle(scene: Scene, kind: BattleKind, gangs: list[Gang], territory: Territory | None = None) -> Battle:
    """The first gang attacks."""
    game = scene.game
    game.battles_made += 1
    sides = [Side(gang.name, Role.DEFENDER if place else Role.ATTACKER, gang.id) for place, gang in enumerate(gangs)]
    battle = game.battles[game.battles_made] = Battle(game.battles_made, kind, game.cycle, sides)
    if territory:
        battle.territory, battle.stake = territory.id, territory.name
    return battle


def lane_of(battle: Battle) -> str:
    return f"battle {battle.id}"


def battle_at(scene: Scene, id: int, *stages: Stage) -> Battle | None:
    """The battle, if it is still in the state and at one of these stages."""
    battle = scene.game.battles.get(id)
    return battle if battle and battle.stage in stages else None


def battle_named_by(scene: Scene, subject: str) -> Battle:
    """The battle that a menu is about."""
    battle = scene.game.battles.get(int(subject)) if subject.isdecimal() else None
    if battle is None:
        raise Stale("That battle is over and in the books. Find it with /campaign log.")
    return battle


def gang_sides(scene: Scene, battle: Battle) -> Iterator[tuple[Side, Gang]]:
    """The sides that are gangs still in the campaign."""
    return ((side, scene.game.gangs[side.gang]) for side in battle.sides if side.gang in scene.game.gangs)


def opponents(scene: Scene, battle: Battle, gang: Gang) -> list[Gang]:
    return [other for _, other in gang_sides(scene, battle) if other is not gang]


def won(battle: Battle, side: Side) -> bool:
    return battle.result is not None and any(battle.sides[place] is side for place in battle.result.winners)


def event_name(scene: Scene, battle: Battle) -> str:
    """A battle keeps its event once it is reported, or if it stays open into another cycle."""
    kept = battle.played or (battle.stage is Stage.OPEN and battle.cycle != scene.game.cycle)
    return battle.event if kept else scene.game.event


def event_over(scene: Scene, battle: Battle) -> Row | None:
    """No event reaches the Underhells."""
    name = event_name(scene, battle)
    return scene.tables["events"].named(name) if name and not battle.underhells else None


def event_bend(scene: Scene, battle: Battle, bend: Bend) -> int:
    event = event_over(scene, battle)
    return event.bends.get(bend, 0) if event else 0


def could_fight(battle: Battle, side: Side, gang: Gang) -> list[Fighter]:
    """Those who were fit when the report was sent and, until it is settled, those who are fit now."""
    closed = battle.over and bool(side.fit)
    return [fighter for fighter in gang.fighters.values() if fighter.id in side.fit or not (closed or fighter.unfit)]


def captives_in(scene: Scene, battle: Battle) -> list[Fighter]:
    """Whom a rescue is for. Until it is played, that is only those whom the captor still holds."""
    owner = scene.game.gangs.get(battle.sides[0].gang)
    wanted = picked(owner, battle.captives) if owner else []
    return [f for f in wanted if battle.played or (f.captivity and f.captivity.captor == battle.sides[1].gang)]


def nobody_to_rescue(scene: Scene, battle: Battle) -> bool:
    return battle.kind is BattleKind.RESCUE and not battle.played and not captives_in(scene, battle)


def note_as_played(scene: Scene, battle: Battle) -> None:
    """Record the circumstances of the battle now, because its report may be agreed or added to much later."""
    if not battle.played:
        battle.event = event_name(scene, battle)
        battle.captives = [captive.id for captive in captives_in(scene, battle)]
        battle.played = True
    for side, gang in gang_sides(scene, battle):
        side.fit = [fighter.id for fighter in could_fight(battle, side, gang)]


def scenario_of(scene: Scene, battle: Battle) -> Scenario:
    return scene.tables.of(Scenarios).named(battle.scenario)


def forget_report(battle: Battle) -> None:
    battle.result = None
    for side in battle.sides:
        side.report = SideReport()


def forget_rewards(battle: Battle) -> None:
    """A draft report's rewards belong to one scenario and one result."""
    battle.rewards_asked = False
    for side in battle.sides:
        side.report.rewards = None
