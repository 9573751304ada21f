"""The Arbitrator stages Gateway to Hell or the Underhells, beside the cycle's own battles."""

from functools import partial

from engine.model.battle import Battle, BattleKind
from engine.model.gang import Gang
from engine.model.questions import Option, PickOne, PickSome, Question, Tone
from engine.model.refusal import Refusal
from engine.model.tables import catalogue
from engine.model.tabletop.gateway import GatewayRules, Variant
from engine.rules.kernel.scene import Access
from engine.rules.kernel.steps import Menu
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.battle.course import begin_battle
from engine.rules.necromunda.battle.sides import new_battle
from engine.rules.necromunda.battle.supplements.underhells_briefing import make_underhells, phase_question
from engine.rules.necromunda.battle.tabletop.gateway.staging import fewest_gangs, make_gateway
from engine.rules.necromunda.battle.tabletop.taps import AtTable


def _unfinished(turn: Turn, kind: BattleKind) -> list[Battle]:
    if not turn.game.cycle:
        raise Refusal("The campaign's first cycle has not begun. Add one_off:True to play this outside the campaign.")
    return [battle for battle in turn.game.battles.values() if battle.kind is kind and not battle.over]


def _begin(turn: Turn, battle: Battle, why: str) -> None:
    with turn.override(f"The Arbitrator stages {battle.kind}: {battle.title}", why):
        begin_battle(turn, battle)
    AtTable(turn, battle).show()


class StageGateway(Menu, frozen=True):
    access = Access.ARBITRATOR

    def ask(self, turn: Turn) -> Question:
        if staged := _unfinished(turn, BattleKind.GATEWAY):
            raise Refusal(f"{staged[0].title} is at the Ash Gate already. Finish or void that battle first.")
        briefings = catalogue(GatewayRules).briefings
        options = [
            Option(variant.name, variant, more=partial(_occasion, turn, variant), detail=briefings[variant].summary)
            for variant in Variant
        ]
        return Question("Stage Gateway to Hell", options=options)


def _occasion(turn: Turn, variant: Variant) -> Question:
    finale = "The cycle waits for it, and you can then end the campaign."
    options = [
        Option("finale", "The finale", more=partial(_gangs, turn, variant, True), detail=finale),
        Option("extra", "An extra battle", more=partial(_gangs, turn, variant, False), detail="It holds nobody up."),
    ]
    return Question("What is the occasion?", options=options)


def _gangs(turn: Turn, variant: Variant, finale: bool) -> Question:
    gangs = {str(gang.id): gang for gang in turn.playing()}

    def stage(keys: list[str]) -> None:
        battle = new_battle(turn, BattleKind.GATEWAY, [gangs[key] for key in keys])
        for side in battle.sides:
            side.rating = gangs[str(side.gang)].rating
        make_gateway(turn, battle, variant, finale=finale)
        summary = catalogue(GatewayRules).briefings[variant].summary
        _begin(turn, battle, f"The campaign's finale. {summary}" if finale else summary)

    choices = [Option(key, gang.name, detail=f"Rating {gang.rating:,}") for key, gang in gangs.items()]
    everyone = Option("all", "Every gang", partial(stage, list(gangs)), tone=Tone.MAIN)
    entry = PickSome("gang", choices, stage, fewest_gangs(variant)) if len(gangs) > fewest_gangs(variant) else None
    return Question("Which gangs fight?", ["The battle opens as soon as you answer."], [everyone], entry)


class StageUnderhells(Menu, frozen=True):
    access = Access.ARBITRATOR

    def ask(self, turn: Turn) -> Question:
        below = {gang for battle in _unfinished(turn, BattleKind.UNDERHELLS) for gang in battle.gangs}
        choices = [
            Option(
                str(gang.id),
                gang.name,
                more=partial(_phases, turn, gang),
                barred=f"{gang.name} is in the Underhells already." if gang.id in below else "",
            )
            for gang in turn.playing()
        ]
        lines = ["It holds nobody up. XP, injuries and Data Crystals count, and nothing else does."]
        return Question("Who goes into the Underhells?", [*lines], entry=PickOne("gang", choices))


def _phases(turn: Turn, gang: Gang) -> Question:
    def stage(phase: str) -> None:
        battle = new_battle(turn, BattleKind.UNDERHELLS, [gang])
        make_underhells(battle, phase)
        _begin(turn, battle, "Whoever plays the Malstrain takes that seat in the round tracker.")

    return phase_question(lambda phase: Option(phase, phase, partial(stage, phase)))
