"""A scenario's rewards that depend on what happened at the table: counted in the report, and then rolled."""

from engine.model.dice import repeated
from engine.model.gang import Gang
from engine.model.questions import Option, Select
from engine.model.scenarios import Extra, Pay
from engine.rules.kernel.ruleset import ruleset_of
from engine.rules.necromunda.battle.details.shapes import Itemised
from engine.rules.necromunda.battle.sides import opponents, scenario_of, won
from engine.rules.necromunda.gangs.books import add_credits, add_reputation


class Extras(Itemised):
    """For each of the scenario's extras, its count or the position of its outcome."""

    field, label = "extras", "Scenario extras"

    def _on_offer(self) -> dict[str, Extra]:
        """Keyed by scenario as well, so that a count does not outlive a change of scenario."""
        return {
            f"{self.battle.scenario}: {extra.name}": extra
            for extra in scenario_of(self.turn, self.battle).extras
            if extra.role in (None, self.side.role)
            and (won(self.battle, self.side) or not extra.winner_only)
            and (self.report.killed_hivers or not extra.for_hivers)
        }

    def applies(self) -> bool:
        return bool(self._on_offer()) and ruleset_of(self.turn.game).pays_rewards(self.turn, self.battle)

    def lists(self) -> dict[str, Select]:
        return {key: self._list(key, extra) for key, extra in self._on_offer().items()}

    def _list(self, key: str, extra: Extra) -> Select:
        names = [outcome.name for outcome in extra.outcomes] or [str(count) for count in range(extra.most + 1)]
        choices = [Option(str(place), name) for place, name in enumerate(names)]
        fallen = sum(len(side.report.casualties or []) for side in self.battle.sides if side is not self.side)
        return self.one_of(key, self.titled(extra.name), choices, extra.hint, fallen if extra.counts_enemies else None)

    def _counted(self) -> list[tuple[Extra, int]]:
        return [(extra, self.given[key]) for key, extra in self._on_offer().items() if key in self.given]

    def describe(self) -> str:
        told = (f"{extra.name}: {extra.outcomes[n].name if extra.outcomes else n}" for extra, n in self._counted())
        return "; ".join(told) or "none"

    def settle(self) -> None:
        rival = next(iter(opponents(self.turn, self.battle, self.gang)), None)
        for extra, count in self._counted():
            why = f"{extra.name[:1].upper()}{extra.name[1:]}"
            if extra.outcomes:
                outcome = extra.outcomes[count]
                self._pay(self.gang, outcome, f"{why}: {outcome.name}")
                if rival:
                    self._pay(rival, outcome.rival, f"{why}: {outcome.name}")
            else:
                pay = Pay(repeated(extra.credits, count), repeated(extra.reputation, count)) if count else extra.none
                self._pay(self.gang, pay, f"{why}: {count}", rival if extra.from_rival else None)

    def _pay(self, gang: Gang, pay: Pay, why: str, payer: Gang | None = None) -> None:
        roll = self.turn.roll(gang, pay.credits, "extra credits")
        credits = min(roll.total, payer.credits) if payer else roll.total
        if roll.total:
            short = f", and {payer.name} has no more" if payer and credits < roll.total else ""
            add_credits(self.turn, gang, credits, why + short, roll)
        if payer and credits:
            add_credits(self.turn, payer, -credits, f"Taken by {gang.name}")
        roll = self.turn.roll(gang, pay.reputation, "extra reputation")
        if roll.total:
            add_reputation(self.turn, gang, roll.total, why, roll)
