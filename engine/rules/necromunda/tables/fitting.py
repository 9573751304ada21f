"""What a table does to a fighter's gear: gifts, upgrades, and finding out what a curio is."""

from functools import partial

from msgspec.structs import replace

from engine.model import effects as fx
from engine.model.effects import Subject
from engine.model.fighter import Fighter, Item
from engine.model.gang import Gang
from engine.model.limits import MAX_NAME
from engine.model.names import fold
from engine.model.questions import Option, PickOne, Question
from engine.model.upgrades import Upgrade, UpgradeGroup, Upgrades
from engine.rules.kernel.steps import Decision
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.gangs.abilities import carried
from engine.rules.necromunda.gangs.fighters import change_stat
from engine.rules.necromunda.roster_sync.baselines import change_cost
from engine.rules.necromunda.tables.mending import mend
from engine.rules.necromunda.tables.protective_gear import lose_gear
from engine.rules.necromunda.tables.putting_off import put_off


def fit(turn: Turn, gang: Gang, fighter: Fighter, name: str, cost: int) -> None:
    """It is free, but counts towards their cost like any gear."""
    fighter.gear.append(Item(name, cost))
    turn.tell(gang, f"gains {name}.", change=change_cost(gang, fighter, cost), lead=fighter.name)


def change_item(turn: Turn, gang: Gang, fighter: Fighter, effect: fx.Identify | fx.UseUp, name: str) -> None:
    if not (item := carried(fighter, name)):
        return
    if isinstance(effect, fx.UseUp):
        lose_gear(turn, gang, fighter, item)
        return
    known = replace(item, name=f"{item.name} ({effect.kind})"[:MAX_NAME], count=1)
    item.count -= 1
    fighter.gear = [*(each for each in fighter.gear if each.count), known]


def _described(upgrade: Upgrade) -> str:
    stats = ", ".join(f"{better:+} {stat}" for stat, better in upgrade.stats.items())
    return ". ".join(filter(None, (upgrade.text, stats, f"Worth {upgrade.cost}")))


class ChooseUpgrade(Decision, frozen=True):
    effect: fx.Upgrade
    subject: Subject

    def ask(self, turn: Turn, gang: Gang) -> Question | None:
        if not (fighter := gang.fighters.get(self.subject.fighter)):
            return None
        offered = turn.tables.of(Upgrades).lists[self.effect.list]
        groups = [
            Option(
                group.name,
                group.name,
                more=partial(self._ask_which, turn, gang, fighter, group),
                detail=f"Mends {' or '.join(group.mends)}" if group.mends else "",
            )
            for group in offered.groups
            if self._open_to(turn, fighter, group)
        ]
        if not groups:
            return None
        return Question(
            f"{self.subject.why}: {self.effect.list}",
            [offered.ask.replace("{fighter}", fighter.name)],
            entry=PickOne("kind", groups),
            default=put_off(turn, gang, self.effect, self.subject, f"{fighter.name}'s {self.effect.list}"),
        )

    def _levelled(self, turn: Turn) -> bool:
        return turn.tables.of(Upgrades).lists[self.effect.list].levels

    def _open_to(self, turn: Turn, fighter: Fighter, group: UpgradeGroup) -> list[Upgrade]:
        had = {fold(name) for name in (*fighter.skills, *(item.name for item in fighter.gear))}
        places = [place for place, upgrade in enumerate(group.upgrades) if fold(upgrade.name) in had]
        rest = group.upgrades[places[-1] :] if places and self._levelled(turn) else group.upgrades
        return [each for each in rest if fold(each.name) not in had and fighter.rank in (each.ranks or [fighter.rank])]

    def _ask_which(self, turn: Turn, gang: Gang, fighter: Fighter, group: UpgradeGroup) -> Question:
        def take(upgrade: Upgrade, stats: dict[str, int]) -> None:
            for earlier in group.upgrades if self._levelled(turn) else ():
                if item := carried(fighter, earlier.name):
                    lose_gear(turn, gang, fighter, item)
            fit(turn, gang, fighter, upgrade.name, upgrade.cost)
            for stat, better in (upgrade.stats | stats).items():
                change_stat(turn, gang, fighter, stat, better)
            if injury := next((injury for injury in group.mends if injury in fighter.injuries), None):
                turn.tell(gang, f"has their {injury} mended.", lead=fighter.name)
                mend(turn, gang, fighter, injury)

        def option(label: str, upgrade: Upgrade, stats: dict[str, int], detail: str = "") -> Option:
            if len(stats) < len(upgrade.picks):
                return Option(label, label, more=partial(ask_stat, upgrade, stats), detail=detail)
            return Option(label, label, partial(take, upgrade, stats), detail=detail)

        def ask_stat(upgrade: Upgrade, stats: dict[str, int]) -> Question:
            better = upgrade.picks[len(stats)]
            choices = [option(stat, upgrade, stats | {stat: better}) for stat in upgrade.among if stat not in stats]
            title = f"{upgrade.name}: what gets {'better' if better > 0 else 'worse'}?"
            return Question(title, entry=PickOne("characteristic", choices))

        choices = [option(each.name, each, {}, _described(each)) for each in self._open_to(turn, fighter, group)]
        terms = "It is free, and its worth is added to their cost."
        return Question(f"{fighter.name}: {group.name}", [terms], entry=PickOne("upgrade", choices))
