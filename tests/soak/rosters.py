"""A player who keeps their gang in another app ends with the same books as one who makes the same choices in the bot.

`AppPlayer(simulation, gang_id).act()` may be called between any two moves of a campaign. Run this module to try it over
many seeds.
"""

import argparse
from collections import Counter
from copy import deepcopy
from random import Random

from engine.autoplay.simulation import Simulation
from engine.model.catalogues import Skills
from engine.model.copying import copied
from engine.model.fighter import STATS, Rank
from engine.model.game import Phase
from engine.model.questions import follow, typed
from engine.model.refusal import Refusal
from engine.readers.cells import item_counts
from engine.readers.text import read_text
from engine.rules.kernel.answers import Answer, locate
from engine.rules.kernel.play import play
from engine.rules.kernel.scene import Scene
from engine.rules.kernel.steps import rule_of
from engine.rules.kernel.turn import looking
from engine.rules.necromunda.gangs.budgets import budgets_of
from engine.rules.necromunda.gangs.wares import bionic_named
from engine.rules.necromunda.post_battle.advancement import SpendExperience
from engine.rules.necromunda.roster_sync.gear import by_ware, ware_key, worth
from engine.rules.necromunda.roster_sync.importing import ConfirmImport, ImportRoster
from engine.rules.necromunda.roster_sync.merging import is_founding
from engine.rules.necromunda.roster_sync.paying import PayForRise
from engine.rules.necromunda.roster_sync.planning import plan_for
from engine.rules.necromunda.roster_sync.readings import Reading
from engine.rules.necromunda.trade.buying import buy_question
from engine.rules.necromunda.trade.equipping import equip_question
from engine.rules.necromunda.trade.purchase import Till
from tests.club import Do

_PROFILE = dict(zip(STATS, (5, 4, 4, 3, 3, 1, 4, 1, 7, 7, 7, 7), strict=True))
_LEADERS_MIND = {"Ld": 5, "Wil": 6, "Int": 6}  # or one with a poor Cool makes the roster look like 2026's
_SHOP = {"Boltgun": 55, "Lasgun": 15, "Telescopic Sight": 25, "Mesh Armour": 15, "Sump Hook": 20, "Rivet Lance": 35}
_ACCESSORIES = ("Telescopic Sight", "Infra-sight", "Mono-sight", "Gunshroud")
_FITTED = ("{} ({})", "{} with {}", "{} + {}", "{} w/ {}", "{} [{}]", "{}, {}")
_HARM = {"Hand Injury": "-1 WS", "Eye Injury": "-1 BS", "Hobbled": "-1 M", "Humiliated": "-1 Ld, -1 Cl"}
_DETAILS = ("xp", "gear", "skills", "injuries", "profile")


def _needs_the_bot(scene, name):
    """Taking one of these asks a question or rolls a die, which an app cannot do."""
    return bionic_named(name) or name in scene.tables.of(Skills).on_equipping


class AppPlayer:
    """Their app has a line for each fighter, which lags until they copy the campaign's changes to it.

    It assumes that nobody else imports for the gang. After an undo or a correction, make a new one.
    """

    def __init__(self, simulation, gang_id, chance=None):
        self._simulation, self._id, self._chance = simulation, gang_id, chance or simulation.chance
        self._kept = {detail for detail in _DETAILS if self._chance.random() < 0.7}
        self._lines, self._costs, self._begun = {}, {}, False
        self.tally = Counter()

    def act(self):
        """Copy some changes, or perhaps shop and advance in the app and then import it."""
        gang = self._simulation.campaign.game.gangs.get(self._id)
        if gang is None or self._scene.game.phase is Phase.ENDED or is_founding(self._scene, gang) or not gang.fighters:
            return
        if not self._begun:
            self._begin()
        elif self._chance.random() < 0.5:
            self._copy(gang, self._chance.choice([0.3, 1]))
        else:
            self._reimport()

    @property
    def _gang(self):
        return self._simulation.campaign.game.gangs[self._id]

    @property
    def _scene(self):
        return Scene(self._simulation.campaign, self._simulation.player_of(self._id), self._simulation.now)

    def _play(self, command):
        return self._simulation.play(self._simulation.player_of(self._id), command)

    def _begin(self):
        self._begun, before = True, copied(self._gang)
        self._copy(before, 1)
        for line in self._lines.values() if "profile" in self._kept else ():
            line.profile = _PROFILE | (_LEADERS_MIND if line.rank is Rank.LEADER else {}) | line.profile
        self._import(before, {}, [])

    def _copy(self, gang, share):
        for id in sorted({*self._lines, *gang.fighters}):
            if self._chance.random() >= share:
                continue
            if id in gang.fighters:
                self._lines[id] = deepcopy(gang.fighters[id])
            else:
                del self._lines[id]

    def _reimport(self):
        twin, advanced, unstashed = copied(self._simulation.campaign), Counter(), []
        self._choices = []
        present = [id for id in self._lines if id in self._gang.fighters]
        for id in self._chance.sample(present, min(len(present), self._chance.randrange(3))):
            for choose in self._chance.sample([self._advance, self._buy, self._equip], self._chance.choice([1, 1, 2])):
                twin = self._in_both(twin, id, choose, advanced, unstashed)
        meant = twin.game.gangs[self._id]
        costs = {id: self._costs_given(id) for id in present}
        self._import(meant, advanced, unstashed)
        # A purchase that exactly matches an uncopied rise looks like a copy of it, until that is copied too.
        misread = [id for id in present if self._gang.fighters[id].cost != meant.fighters[id].cost]
        if misread and all(self._gang.fighters[id].cost < meant.fighters[id].cost and costs[id] for id in misread):
            self.tally["put right by the next copy"] += 1
            self._copy(meant, 1)
            self._import(meant, advanced, unstashed)
        ours, theirs = self._books(self._gang), self._books(meant)
        differences = {
            key: (ours.get(key), theirs.get(key)) for key in ours | theirs if ours.get(key) != theirs.get(key)
        }
        assert not differences, f"(imported, made in the bot): {differences} after {self._choices}\n{self._text}"

    def _costs_given(self, id):
        """Whether the campaign has changed their cost since the last import."""
        last = self._gang.memory.imported.get(id)
        return last is not None and last.stated.cost != self._gang.fighters[id].cost

    def _in_both(self, twin, id, choose, advanced, unstashed):
        """Make one choice by the bot's own menus in a twin of the campaign, and the same choice in the app."""
        trial, line, before = copied(twin), self._lines[id], twin.game.gangs[self._id].fighters[id]
        made = []

        def act(turn):
            gang = turn.game.gangs[self._id]
            choose(turn, gang, gang.fighters[id])
            made.append(copied(gang))  # before any lane moves on

        try:
            play(trial, self._scene.actor, Do(act), self._simulation.now)
        except (Refusal, IndexError):  # not on offer, or nothing to pick from
            return twin
        after = made[0].fighters[id]
        spent, gained = before.xp - after.xp, after.gear[len(before.gear) :]
        unseen = "profile" in self._kept and not line.profile.keys() >= before.profile.keys()  # no line could show it
        if spent > line.xp or after.rank is not before.rank or (spent and unseen):
            return twin
        stowed = {item.name for item in line.gear} - {item.name for item in before.gear}
        last = self._gang.memory.imported.get(id)
        if last and "gear" in self._kept:  # taking it off and on again between imports leaves the line as it was
            stowed |= set(Counter(last.stated.gear) - Counter(item_counts(before.gear)))
        if any(ware_key(self._scene, item.name) in by_ware(self._scene, Counter(stowed)) for item in gained):
            return twin  # their app still has it on the fighter
        line.xp, line.cost = line.xp - spent, line.cost + after.cost - before.cost
        line.gear, line.skills = line.gear + gained, line.skills + after.skills[len(before.skills) :]
        for stat in line.profile.keys() & after.profile.keys():
            line.profile[stat] += after.profile[stat] - before.profile[stat]
        advanced[id] += after.cost - before.cost - worth(gained)
        unstashed += gained if choose == self._equip else []
        self._choices.append((line.name, choose.__name__, gained))
        self.tally[choose.__name__.strip("_")] += 1
        twin.game.gangs[self._id] = made[0]
        return twin

    def _pick(self, question):
        return self._chance.choice(
            [choice for choice in question.entry.choices if not choice.barred and choice.key != "other"]
        )

    def _advance(self, turn, gang, fighter):
        if not (question := SpendExperience().ask(turn, gang)):
            raise Refusal("Nobody can advance.")
        option = question.option(str(fighter.id))
        while option.more:
            option = self._pick(option.more())
        option.do()

    def _buy(self, turn, gang, fighter):
        name, price = self._chance.choice(list(_SHOP.items()))
        if gang.sync.owed or any(ware_key(turn, item.name) == ware_key(turn, name) for item in self._gang.stash):
            raise Refusal("They would use the one in the stash.")
        follow(buy_question(Till(turn, gang)), ["other"])[0].entry.submit([name, str(price), "House list", "", ""])
        follow(equip_question(turn, gang), [str(fighter.id)])[0].entry.submit([typed(name)])

    def _equip(self, turn, gang, fighter):
        """Only where the stash has one price for it, since a roster cannot say which was taken."""
        prices = {(item.name, item.value) for item in gang.stash if not _needs_the_bot(turn, item.name)}
        name = self._chance.choice([n for n, value in sorted(prices) if value and [m for m, _ in prices].count(n) == 1])
        follow(equip_question(turn, gang), [str(fighter.id)])[0].entry.submit([typed(name)])

    def _claim_free_gear(self, meant):
        """What a budget paid for when the same shopping was done in the bot."""
        used = sum(budget.credits for budget in self._gang.budgets) - sum(budget.credits for budget in meant.budgets)
        while used > 0 and self._gang.sync.owed and (bill := self._open(PayForRise)):
            budgets = enumerate(budgets_of(self._scene, self._gang))
            drawn_on = [
                each for each in self._gang.budgets if self._gang.budgets.count(each) > meant.budgets.count(each)
            ]
            place, budget = next((place, budget) for place, budget in budgets if budget in drawn_on)
            value = min(used, budget.credits, self._gang.sync.owed)
            self._play(Answer(bill.id, ("budget", f"{place} {budget.why}"), (str(value),)))
            used -= value

    def _open(self, kind):
        found = (each for each in looking(self._scene).open_decisions(kind) if each.pending.gang == self._id)
        return next(found, None)

    def _import(self, meant, advanced, unstashed):
        """The player answers every question truthfully, and pays what they are then asked."""
        if not self._lines:
            return
        self._text = self._sheet() if "profile" in self._kept or self._chance.random() < 0.3 else self._typed()
        self._play(ImportRoster(read_text(self._text)))
        self.tally["imports"] += 1
        while decision := self._open(ConfirmImport):
            waiting = rule_of(decision.pending)
            if doubt := next(
                iter(plan_for(self._scene, self._gang, waiting.roster, waiting.answers).merge.doubts), None
            ):
                self._explain(decision, doubt, meant.fighters[doubt.fighter.id], advanced.get(doubt.fighter.id, 0))
            else:
                self._play(Answer(decision.id, ("confirm",)))
        for item in [] if "gear" in self._kept else unstashed:
            held, due = (sum(i.count for i in gang.stash if i.name == item.name) for gang in (self._gang, meant))
            if held > due and (bill := self._open(PayForRise)):
                question = locate(looking(self._scene), bill.id).question.option("stash").more()
                key = next(choice.key for choice in question.entry.choices if choice.label == item.name)
                self._play(Answer(bill.id, ("stash",), (key,)))
        self._claim_free_gear(meant)
        if bill := self._open(PayForRise):
            self._play(Answer(bill.id, (f"pay{self._gang.sync.owed}",)))

    def _explain(self, decision, doubt, meant, advance):
        truth = Reading(meant.cost, meant.xp, advance if meant.xp != doubt.fighter.xp else 0)
        question = locate(looking(self._scene), decision.id).question
        offered = dict(zip(doubt.likely, question.entry.choices, strict=False))
        self.tally["asked" if truth in offered else "asked for figures"] += 1
        if truth in offered:
            self._play(Answer(decision.id, (offered[truth].token,)))
        else:
            figures = tuple(map(str, (truth.cost, truth.xp, truth.advance)))
            self._play(Answer(decision.id, (typed("Something else"),), figures))

    def _books(self, gang):
        """All but what their app does not keep, and so cannot bring in."""

        def wares(items):
            return Counter(ware_key(self._scene, item.name) for item in items for _ in range(item.count))

        sync = gang.sync
        books = {"credits": gang.credits + sync.unlisted_value + sync.prepaid - sync.owed - sync.debt}
        # Declared spending is used up before a budget is, so only their sum is the same both ways.
        books["credits"] += sum(budget.credits for budget in gang.budgets)
        books["stash"] = wares(gang.stash), worth(gang.stash)
        for one in gang.fighters.values():
            kept = {"gear": wares(one.gear), "skills": sorted(one.skills), "profile": one.profile}
            facts = {"cost": one.cost, "xp": one.xp, "rank": one.rank, "injuries": sorted(one.injuries)}
            facts |= {"unfit": one.unfit} | {detail: kept[detail] for detail in kept.keys() & self._kept}
            books |= {f"{one.name}'s {what}": fact for what, fact in facts.items()}
        return books

    def _any_case(self, name):
        return self._chance.choice([name, name, name.lower(), name.upper()])

    def _lists(self, line):
        chance = self._chance
        names = Counter(item.name for item in line.gear for _ in range(item.count))
        fitted = [name for name in names if name in _ACCESSORIES and names[name] == 1]
        guns = [name for name in names if name.endswith("gun") and names[name] == 1]
        gear = []
        for gun, accessory in zip(guns, fitted, strict=False):
            gear.append(chance.choice(_FITTED[:-1]).format(self._any_case(gun), self._any_case(accessory)))
            del names[gun], names[accessory]
        for name, count in names.items():
            spelt = self._any_case(name)
            gear += (
                chance.choice([[spelt] * count, [f"{spelt} x{count}"], [f"{count}x {spelt}"]]) if count > 1 else [spelt]
            )
        injuries = [
            chance.choice(["{}", "{} ({})", "{} [{}]"] if name in _HARM else ["{}"]).format(
                self._any_case(name), _HARM.get(name)
            )
            for name in line.injuries
        ]
        lists = {"gear": chance.sample(gear, len(gear)), "skills": line.skills, "injuries": injuries}
        return {detail: entries for detail, entries in lists.items() if detail in self._kept}

    def _sheet(self):
        rows = []
        for line in self._lines.values():
            row = {"Name": line.name, "Rank": line.rank.label, "Cost": line.cost}
            row |= {"XP": line.xp} if "xp" in self._kept else {}
            row |= {stat: line.profile.get(stat, "") for stat in STATS} if "profile" in self._kept else {}
            rows.append(row | {detail: "; ".join([*entries, ""]) for detail, entries in self._lists(line).items()})
        return "\n".join("\t".join(map(str, cells)) for cells in [rows[0], *(row.values() for row in rows)])

    def _typed(self):
        chance, text = self._chance, []
        for line in self._lines.values():
            head = chance.choice(["{} - {} - {}", "{} ({}) {}cr", "{}, {}, {} credits"])
            head = head.format(line.name, line.rank.label, line.cost)
            head += chance.choice([" - XP {}", ", {} XP", " ({}xp)"]).format(line.xp) if "xp" in self._kept else ""
            lists = self._lists(line)
            if lists.get("injuries") and chance.random() < 0.5:
                head += f" - {', '.join(lists.pop('injuries'))}"
            text += [head, *(f"{detail.title()}: {', '.join(entries) or 'none'}" for detail, entries in lists.items())]
        return "\n".join(text)


def play_campaign(seed, cycles):
    simulation = Simulation(gangs=2, seed=seed, fighters=5)
    list(simulation.set_up())
    chance = Random(f"apps {seed}")
    players = [AppPlayer(simulation, gang, chance) for gang in simulation.campaign.game.gangs]
    often = chance.choice([0.1, 0.3])
    for _ in simulation.play_until(cycles):
        if chance.random() < often:
            chance.choice(players).act()
    return sum((player.tally for player in players), Counter())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--campaigns", type=int, default=200)
    parser.add_argument("--cycles", type=int, default=8)
    options = parser.parse_args()
    tally = Counter()
    for seed in range(options.campaigns):
        try:
            tally += play_campaign(seed, options.cycles)
        except Exception as error:
            error.add_note(f"In the campaign with seed {seed}")
            raise
    print(f"The books always agreed: {dict(tally)}")


if __name__ == "__main__":
    main()
