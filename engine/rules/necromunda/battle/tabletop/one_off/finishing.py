"""Finishing a one-off game. There are no books, so its card lists what each gang has earned."""

from collections import Counter
from collections.abc import Iterator
from functools import partial

from engine.model.battle import Battle, Role, Stage
from engine.model.names import counted, fold
from engine.model.questions import Option, Tone, confirm
from engine.model.story import Line
from engine.model.tables import catalogue
from engine.model.tabletop.gateway import GatewayRules
from engine.model.tabletop.horrors import Horrors
from engine.model.tabletop.tracker import Deed
from engine.model.tabletop.underhells import UnderhellsRules
from engine.rules.kernel.steps import MenuRole
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.battle.card import announce_battle, battle_card
from engine.rules.necromunda.battle.report.draft import REPORT
from engine.rules.necromunda.battle.report.summary import Report
from engine.rules.necromunda.battle.supplements.gate_aftermath import attackers_reputation, fates
from engine.rules.necromunda.battle.supplements.underhells_briefing import is_malstrain
from engine.rules.necromunda.battle.tabletop.one_off.injuries import injuries_to_copy


def put_away(turn: Turn, battle: Battle, stage: Stage) -> None:
    battle.stage = stage
    announce_battle(turn, battle)
    del turn.game.battles[battle.id]
    turn.show(MenuRole.ONE_OFF_GAMES.ref())


def finish_option(turn: Turn, battle: Battle) -> Option:
    def finish() -> None:
        if not (battle.result and battle.result.forfeit):
            gangs = (place for place in range(len(battle.sides)) if not is_malstrain(battle, place))
            battle.aftermath = [line for place in gangs for line in _earnings(turn, battle, place)]
        battle.aftermath += fates(battle)
        put_away(turn, battle, Stage.FINISHED)
        turn.outcome.reply = battle_card(turn, battle)

    return Option(REPORT, "Finish game", more=Report(turn, battle, finish, "Confirm the end").next_question)


def abandon_option(turn: Turn, battle: Battle) -> Option:
    abandon = partial(put_away, turn, battle, Stage.VOID)
    ask = partial(confirm, "Abandon this game?", ["It cannot be brought back."], abandon, tone=Tone.DANGER)
    return Option("abandon", "Abandon the game", more=ask, tone=Tone.DANGER)


def _earnings(turn: Turn, battle: Battle, place: int) -> Iterator[Line]:
    side, horrors = battle.sides[place], catalogue(Horrors)
    xp, names = Counter[str](), dict[str, str]()
    for mark in battle.tracker.of(Deed.WOUND, Deed.KILL, side=place):
        name = names.setdefault(fold(mark.names[0]), mark.names[0])
        xp[name] += horrors.kill_xp if mark.deed is Deed.KILL else horrors.wound_xp
    reputation = horrors.kill_reputation * battle.tracker.has(Deed.KILL, side=place)
    earned = [f"{amount} XP for {name}" for name, amount in xp.items()]
    if side.role is Role.ATTACKER and (at_the_gate := attackers_reputation(battle)):
        reputation += at_the_gate
        earned.append(f"{catalogue(GatewayRules).xp} XP for each fighter who took part")
    if reputation:
        earned.append(f"{reputation} reputation")
    if side.report.crystals:
        earned.append(counted(side.report.crystals, catalogue(UnderhellsRules).crystal))
    if earned:
        yield Line(f"{'; '.join(earned)}.", lead=f"{side.name}:")
    yield from injuries_to_copy(turn, battle, place)
