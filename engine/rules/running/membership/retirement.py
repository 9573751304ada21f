"""Win or lose, the Ash Gate's defender leaves the hive in the story. In the campaign, the Arbitrator decides."""

from engine.model.battle import Stage
from engine.model.questions import Question, Tone, confirm
from engine.model.refusal import Stale
from engine.model.tabletop.gateway import Variant
from engine.rules.kernel.ruleset import ruleset_of
from engine.rules.kernel.scene import Access
from engine.rules.kernel.steps import Menu, MenuRole
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.battle.sides import battle_named_by
from engine.rules.necromunda.battle.supplements.gate import played_as
from engine.rules.necromunda.battle.supplements.gate_aftermath import fates
from engine.rules.running.membership.leaving import remove_gang, what_goes_with


class RetireDefender(Menu, frozen=True):
    role = MenuRole.RETIRE_DEFENDER
    access = Access.ARBITRATOR

    def ask(self, turn: Turn) -> Question:
        battle = battle_named_by(turn, self.subject)
        gang = turn.game.gangs.get(battle.sides[-1].gang)
        if gang is None or battle.stage is not Stage.FINISHED or not played_as(battle, Variant.STANDARD):
            raise Stale("That battle has no defender to retire.")

        def retire() -> None:
            with turn.override(f"{gang.name} is retired", f"{gang.name} {fates(battle)[0].text}"):
                remove_gang(turn, gang)

        lost = f"Its {ruleset_of(turn.game).honour}s go with it, and would not count if the campaign then ended."
        lines = [*what_goes_with(turn, gang), lost]
        return confirm(f"Retire {gang.name}?", lines, retire, "Confirm retirement", Tone.DANGER)
