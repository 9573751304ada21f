"""Finding the battle that a command means."""

import re
from collections.abc import Collection, Iterable

import msgspec

from engine.model.battle import Battle, Stage
from engine.model.correction import Income
from engine.model.names import find, fold
from engine.model.refusal import Refusal
from engine.model.story import Record
from engine.rules.kernel.scene import Scene
from engine.rules.necromunda.battle.menu import BattleMenu
from engine.rules.necromunda.battle.mustering import CrewMenu
from engine.rules.necromunda.battle.report.draft import REPORT
from engine.rules.running.overrides.battles import BattleOverride

_BY_URGENCY = (
    Stage.DISPUTED,
    Stage.REPORTED,
    Stage.OPEN,
    Stage.SETTLING,
    Stage.QUEUED,
    Stage.POSTPONED,
    Stage.FINISHED,
)
_OUTLINE = {"id", "kind", "cycle", "sides", "stage", "gateway"}


def _name(title: str, id: int) -> str:
    return f"{title[:80]} (battle {id})"


def battles_by_name(scene: Scene) -> dict[str, Battle]:
    """This cycle's battles under unique names: the actor's own first, and among them the most pressing."""
    gang = scene.gang_if_any()
    battles = [battle for battle in scene.game.battles.values() if battle.stage in _BY_URGENCY]
    battles.sort(key=lambda battle: (not (gang and gang.id in battle.gangs), _BY_URGENCY.index(battle.stage)))
    return {_name(battle.title, battle.id): battle for battle in battles}


def battle_meant(scene: Scene, name: str = "", likely: Collection[Stage] = ()) -> Battle:
    """Of battles that fit the name equally, one at a `likely` stage comes first."""
    battles = dict(sorted(battles_by_name(scene).items(), key=lambda named: named[1].stage not in likely))
    if not battles:
        raise Refusal("There is no battle just now.")
    return battle_among(battles, name) if name else next(iter(battles.values()))


def show_ref(scene: Scene, name: str = "") -> str:
    return BattleMenu(str(battle_meant(scene, name).id)).ref


def report_ref(scene: Scene, name: str = "") -> tuple[str, list[str]]:
    """The prompt and path for /battle report: the report itself when it is open, else whatever its stage allows."""
    battle, gang = battle_meant(scene, name), scene.gang_if_any()
    if not (scene.is_arbitrator or (gang and gang.id in battle.gangs)):
        raise Refusal("You have no battle to report." if not name else "Only the gangs in a battle can report it.")
    return BattleMenu(str(battle.id)).ref, [REPORT] if battle.stage is Stage.OPEN else []


def crew_ref(scene: Scene, name: str = "") -> str:
    gang, battle = scene.acting_gang(), battle_meant(scene, name)
    own = [each for each in battles_by_name(scene).values() if gang.id in each.gangs and each.stage is Stage.OPEN]
    if not (name or own):
        raise Refusal("You have no battle that is ready to play.")
    return CrewMenu(str((battle if name else own[0]).id)).ref


def ruling_ref(scene: Scene) -> str:
    """A disputed battle if there is one, or else the choice of them all."""
    disputed = (str(battle.id) for battle in scene.game.battles.values() if battle.stage is Stage.DISPUTED)
    return BattleOverride(next(disputed, "")).ref


def outline_of(record: Record) -> Battle:
    """Only enough to name and list the battle, which is a small part of its record."""
    fields = msgspec.json.decode(record.body, type=dict[str, msgspec.Raw])
    return msgspec.json.decode(msgspec.json.encode({key: fields[key] for key in _OUTLINE & fields.keys()}), type=Battle)


def battles_to_rule_on(scene: Scene, past: Iterable[Battle]) -> dict[str, Battle]:
    """This cycle's battles, and then these."""
    void = (battle for battle in scene.game.battles.values() if battle.stage is Stage.VOID)
    others = [*void, *(battle for battle in past if battle.id not in scene.game.battles)]
    return battles_by_name(scene) | {_name(battle.title, battle.id): battle for battle in others}


def battles_to_correct(scene: Scene, past: Iterable[Battle]) -> dict[str, Battle]:
    """The acting gang's own finished battles."""
    gang, battles = scene.acting_gang(), battles_to_rule_on(scene, past)
    return {name: each for name, each in battles.items() if each.stage is Stage.FINISHED and gang.id in each.gangs}


def battle_number(name: str) -> str | None:
    """From a name as it was offered, or a bare number."""
    found = re.search(r"(?:^|\bbattle )#?(\d{1,9})\)?$", name.strip(), re.IGNORECASE)
    return found[1] if found else None


def battle_among(battles: dict[str, Battle], name: str) -> Battle:
    """By its title, its number, all its gangs in any order, or some of them. Of those that fit as well, the first."""
    number = battle_number(name)
    named = {fold(gang) for gang in re.split(r"\s+(?:v|vs|versus)\.?\s+", name, flags=re.IGNORECASE)}

    def fit(battle: Battle) -> tuple[bool, ...]:
        gangs = {fold(side.name) for side in battle.sides}
        return fold(battle.title) == fold(name), str(battle.id) == number, named == gangs, named <= gangs

    best = max(battles.values(), key=fit, default=None)
    return best if best and any(fit(best)) else battles[find(name, battles, str, "battle")]


def incomes(records: Iterable[Record]) -> tuple[Income, ...]:
    return tuple(paid for record in records for paid in msgspec.json.decode(record.body, type=list[Income]))
