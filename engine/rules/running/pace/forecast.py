"""What advancing would do, found by advancing copies of the campaign.

A copy has no secrets and rolls stand-in dice, so it can give away neither. Several are played, with different dice,
and only what they all agree on is told.
"""

from collections.abc import Iterator
from typing import NamedTuple

from engine.model.battle import Stage
from engine.model.copying import copied
from engine.model.dice import KeyedDice
from engine.model.game import Phase
from engine.model.gang import Secrets
from engine.model.names import listed
from engine.model.story import Card, Kind, Line
from engine.rules.kernel.lanes import holding_decisions
from engine.rules.kernel.ruleset import ruleset_of
from engine.rules.kernel.scene import Scene
from engine.rules.kernel.turn import Turn
from engine.rules.running.pace.defaults import advance
from engine.rules.running.pace.obeying import Taken

_REHEARSALS = 4
_RISKS, _DEFAULTS, _AFTERWARDS = "Take care", "Defaults", "Then"
_BECOMES = {Stage.OPEN: "opens", Stage.POSTPONED: "is postponed", Stage.VOID: "is called off"}
_DICE_TO_COME = "Dice are still to be rolled, so later choices can differ. Any that they bring takes its default too."


class Foreseen(NamedTuple):
    heading: str
    words: str
    gang: int = 0
    already_asked: bool = False  # the decision is open now, so no dice roll can prevent it


def foresee(scene: Scene, gang: int) -> list[Foreseen]:
    """Predict what `advance` would do for the same gang."""
    foreseen, rolled = _rehearse(scene, gang, 0)
    if not rolled:
        return foreseen
    others = [set(_rehearse(scene, gang, number)[0]) for number in range(1, _REHEARSALS)]
    agreed = [each for each in foreseen if each.already_asked or all(each in other for other in others)]
    return [*agreed, Foreseen(_AFTERWARDS, _DICE_TO_COME)]


def forecast_card(scene: Scene, gang: int) -> Card:
    """Gangs that take the same default share a line."""
    whose: dict[str, dict[str, list[str]]] = {heading: {} for heading in (_RISKS, _DEFAULTS, _AFTERWARDS)}
    for each in foresee(scene, gang):
        names = whose[each.heading].setdefault(each.words, [])
        if each.gang and (name := scene.game.gangs[each.gang].name) not in names:
            names.append(name)
    card = Card(Kind.OVERRIDE, "What advancing does")
    for heading, said in whose.items():
        card.add(heading, [Line(words, lead=_lead(scene, names)) for words, names in said.items()])
    return card


def _lead(scene: Scene, names: list[str]) -> str:
    if len(names) < 2:
        return f"{names[0]}:" if names else ""
    return "Every gang:" if len(names) == len(scene.game.gangs) else f"Each of {listed(sorted(names))}:"


def _rehearse(scene: Scene, gang: int, number: int) -> tuple[list[Foreseen], bool]:
    """Advance one copy of the campaign. Returns what happened, and whether any dice were rolled."""
    campaign = copied(scene.campaign)
    campaign.dice_key, campaign.game.table_dice, campaign.game.dice_salt = bytes([number]), [], ""
    campaign.game.dice_thrown = {}
    for each in campaign.game.gangs.values():
        each.secrets = Secrets()
    copy = Turn(campaign, scene.actor, scene.now, KeyedDice(campaign.dice_key))
    taken = advance(copy, gang)
    return [*_defaults(scene, taken), *_aftermath(scene, copy, taken)], bool(copy.outcome.rolls)


def _defaults(scene: Scene, taken: list[Taken]) -> Iterator[Foreseen]:
    for decision, wait, phase, default in taken:
        if scene.game.phase is Phase.DECLARATIONS and phase is not Phase.DECLARATIONS:
            return  # what follows the reveal hangs on the declarations, which the copy lacks
        gang = 0 if wait.battle else decision.pending.gang
        asked = decision.id in scene.game.flow.decisions
        if default.forecast and not asked:
            yield from (Foreseen(_RISKS, words, gang) for words in default.forecast)
        else:
            yield Foreseen(_RISKS if default.risky else _DEFAULTS, default.says, gang, asked)


def _aftermath(scene: Scene, copy: Turn, taken: list[Taken]) -> Iterator[Foreseen]:
    before, after = scene.game, copy.game
    named = {each.wait.battle for each in taken}
    for battle in before.battles.values():
        stage = after.battles.get(battle.id, battle).stage
        if stage is not battle.stage and stage in _BECOMES and battle.id not in named:
            yield Foreseen(_AFTERWARDS, f"{battle.title} {_BECOMES[stage]}.")
    if (after.cycle, after.phase) != (before.cycle, before.phase):
        if follows := ruleset_of(before).phase_ends.get(before.phase):
            yield Foreseen(_AFTERWARDS, follows)
    else:
        for decision in holding_decisions(copy):
            if decision.pending.gang:
                yield Foreseen(_AFTERWARDS, "The campaign waits for its own choices.", decision.pending.gang)
