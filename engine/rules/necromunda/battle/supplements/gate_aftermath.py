"""After Gateway to Hell: the attackers' reputation, the defender's fate, and perhaps the end of the campaign."""

from functools import partial

from engine.model.battle import Battle, Role, Stage
from engine.model.questions import Default, Option, Question, Tone, nothing
from engine.model.story import Line, Lines
from engine.model.tables import catalogue
from engine.model.tabletop.gateway import GatewayRules, Variant
from engine.rules.kernel.ruleset import ruleset_of
from engine.rules.kernel.steps import MenuRole, Ruling
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.battle.sides import battle_at, gang_sides, won
from engine.rules.necromunda.battle.supplements.gate import played_as, runners
from engine.rules.necromunda.gangs.books import add_reputation


def attackers_reputation(battle: Battle) -> int:
    """What each attacker earns, win or lose."""
    rules = catalogue(GatewayRules)
    if not played_as(battle, Variant.STANDARD) or (battle.result and battle.result.forfeit):
        return 0
    return rules.reputation + rules.bottled_reputation * bool(battle.sides[-1].report.defender_bottled)


def fates(battle: Battle) -> list[Line]:
    rules = catalogue(GatewayRules)
    sides = (battle.sides[place] for place in runners(battle))
    return [Line(rules.escaped_fate if won(battle, side) else rules.caught_fate, lead=side.name) for side in sides]


def settle_gateway(turn: Turn, battle: Battle) -> None:
    bottled = ", where the defender bottled out" if battle.sides[-1].report.defender_bottled else ""
    for side, gang in gang_sides(turn, battle):
        if side.role is Role.ATTACKER and (earned := attackers_reputation(battle)):
            add_reputation(turn, gang, earned, f"Fought at the Ash Gate{bottled}")
    for fate in fates(battle):
        turn.tell(None, fate.text, lead=fate.lead)


class AfterTheGate(Ruling, frozen=True):
    """A finale's ruling holds up the cycle, so the titles stand still until the Arbitrator has answered."""

    battle: int

    def ask(self, turn: Turn) -> Question | None:
        battle = battle_at(turn, self.battle, Stage.FINISHED)
        if battle is None or battle.gateway is None:
            return None
        defender = turn.game.gangs.get(battle.sides[-1].gang) if played_as(battle, Variant.STANDARD) else None
        if not (defender or battle.gateway.finale):
            return None

        def go_to(ref: str) -> None:
            turn.keep_open()
            turn.show(ref)

        tone = Tone.MAIN if battle.gateway.finale else Tone.PLAIN
        options = [Option("end", "End the campaign", partial(go_to, MenuRole.END_CAMPAIGN.ref()), tone=tone)]
        honour = ruleset_of(turn.game).honour
        lines: Lines = [*fates(battle), f"If you end the campaign now, every gang's {honour}s count as they stand."]
        if defender:
            retire = partial(go_to, MenuRole.RETIRE_DEFENDER.ref(battle.id))
            options.append(Option("retire", f"Retire {defender.name}", retire, tone=Tone.DANGER))
            lines.append("If it goes on, the story has the defender leave it. Nothing happens until you confirm.")
        return Question(
            "After the Ash Gate",
            lines,
            [*options, Option("on", "Play on", nothing)],
            default=Default("The campaign plays on after the Ash Gate.", nothing),
        )
