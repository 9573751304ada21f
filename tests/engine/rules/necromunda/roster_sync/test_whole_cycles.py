"""Seeded cycles of play, shopping elsewhere, exports and imports, checked against a ledger that the test keeps."""

import random
from dataclasses import dataclass, field

import pytest

from engine.model.fighter import Captivity
from engine.readers.files import read_file
from engine.readers.text import read_text
from engine.readers.workbook import write_sheet
from engine.rules.necromunda.gangs.fighters import change_stat, remove_fighter, send_to_recovery
from engine.rules.necromunda.post_battle.advances import improve_stat
from engine.rules.necromunda.roster_sync.changes import close_cycle, open_books
from engine.rules.necromunda.roster_sync.importing import ImportRoster
from engine.rules.necromunda.trade.buying import roster_app_question
from tests.club import ROSTER, Club

PURSE = 10_000
SHOP = {"Rivet lance": 35, "Sump hook": 20, "Lasgun": 15}  # only the last is a ware that the bot knows


@dataclass
class Row:
    rank: str
    cost: int
    xp: int = 0
    stats: dict = field(default_factory=lambda: {"M": 6, "WS": 6, "BS": 6})
    gear: list = field(default_factory=list)
    injuries: list = field(default_factory=list)
    status: str = "Alive"


class Season:
    """`truth` is each living fighter as they really are; `app` is the player's roster, which lags until they copy."""

    def __init__(self, seed):
        self.chance, self.club = random.Random(seed), Club()
        self.truth = {name: Row(rank.label, cost) for name, rank, cost in ROSTER}
        self.app = {name: Row(rank.label, cost) for name, rank, cost in ROSTER}
        self.spent, self.undeclared, self.unimported, self.files, self.exports = 0, 0, set(), [], []
        self.club.a.credits, self.club.a.sync.costed = PURSE, True
        self.import_app()
        self.club.do(lambda turn: open_books(turn, self.club.a))

    def fighter(self, name):
        return next(one for one in self.club.a.fighters.values() if one.name == name)

    def take(self, roster, slipped="", slip=0):
        def conditions():
            return {one.name: (one.unfit, list(one.injuries), one.profile.get("M", 6)) for one in fighters()}

        club, fighters = self.club, lambda: self.club.a.fighters.values()
        before = conditions()
        club.play(ImportRoster(roster), club.a)
        while "ConfirmImport" in club.asked(club.a):
            title = club.question(club.a, ref="ConfirmImport").title
            if name := next((name for name in self.truth if title == f"What did you change for {name}?"), None):
                self.explain(name, slip if name == slipped else 0)
            else:
                club.answer(club.a, "Confirm import", ref="ConfirmImport")
        after = conditions()
        assert before.items() <= after.items(), "nobody is freed, healed, hurt again or dropped"
        assert after.keys() <= self.truth.keys(), "nobody is revived or doubled"

    def explain(self, name, slip):
        real, here = self.truth[name], self.fighter(name)
        figures = [real.cost + slip, real.xp, 20 * (here.profile["BS"] - real.stats["BS"])]
        self.club.answer(self.club.a, "Something else", values=figures, ref="ConfirmImport")

    def app_file(self):
        rows = (
            [
                name,
                row.rank,
                row.cost,
                row.xp,
                *row.stats.values(),
                ";".join(row.gear),
                ";".join(row.injuries),
                row.status,
            ]
            for name, row in self.app.items()
        )
        return read_text(
            "Name,Rank,Cost,XP,M,WS,BS,Gear,Injuries,Status\n" + "\n".join(",".join(map(str, r)) for r in rows)
        )

    def import_app(self, *_):
        self.files.append(self.app_file())
        self.take(self.files[-1])
        self.unimported.clear()

    def copy(self, name, real):
        fighter = self.fighter(name)
        status = "Captive" if fighter.captivity else "Recovery" if fighter.unfit else "Alive"
        self.app[name] = Row(real.rank, real.cost, real.xp, dict(real.stats), [*real.gear], [*real.injuries], status)

    def earn(self, name, real):
        if name not in self.unimported:
            real.xp += 3
            self.fighter(name).xp += 3

    def advance_here(self, name, real):
        if real.xp >= 6 and real.stats["WS"] > 2 and name not in self.unimported:
            real.xp, real.cost, real.stats["WS"] = real.xp - 6, real.cost + 20, real.stats["WS"] - 1
            self.fighter(name).xp -= 6
            self.club.do(lambda turn: improve_stat(turn, self.club.a, self.fighter(name), "WS", 20))

    def advance_in_the_app(self, name, real):
        if real.xp >= 6 and real.stats["BS"] > 2:
            real.xp, real.cost, real.stats["BS"] = real.xp - 6, real.cost + 20, real.stats["BS"] - 1
            self.copy(name, real)
            self.unimported.add(name)

    def suffer(self, name, real):
        if real.stats["M"] > 1:
            real.stats["M"] -= 1
            real.injuries.append("Hobbled")
            hurt = self.fighter(name)
            hurt.injuries.append("Hobbled")
            self.club.do(lambda t: (change_stat(t, self.club.a, hurt, "M", -1), send_to_recovery(t, self.club.a, hurt)))

    def be_captured(self, name, _):
        self.fighter(name).captivity = None if self.fighter(name).captivity else Captivity(2, 9)

    def die(self, name, _):
        if name != "Boss" and name not in self.unimported and self.chance.random() < 0.3:
            del self.truth[name]
            self.club.do(lambda turn: remove_fighter(turn, self.club.a, self.fighter(name), "is killed"))

    def shop(self, name, real):
        item, price = self.chance.choice(list(SHOP.items()))
        for row in (real, self.app[name]):
            row.gear.append(item)
            row.cost += price
        self.spent += price
        self.undeclared += price
        self.unimported.add(name)

    def hire(self, *_):
        name = f"Recruit {len(self.app)}"
        self.truth[name], self.app[name] = Row("Ganger", 50), Row("Ganger", 50)
        self.spent += 50
        self.undeclared += 50
        self.import_app()

    def declare(self, *_):
        values, self.undeclared = [str(self.undeclared), ""], 0
        self.club.do(lambda turn: roster_app_question(turn, self.club.a).entry.do(values))

    def pay(self, *_):
        if "PayForRise" in self.club.asked(self.club.a):
            before = self.club.a.credits
            self.club.answer(
                self.club.a, self.club.question(self.club.a, ref="PayForRise").options[0].label, ref="PayForRise"
            )
            self.undeclared -= before - self.club.a.credits

    def export(self, *_):
        if len(self.exports) < 2:
            self.exports.append(read_file("r.xlsx", write_sheet("Ashes", list(self.club.a.fighters.values()))))

    def import_an_export(self, *_):
        if self.exports:
            self.take(self.chance.choice(self.exports))

    def import_the_last_file_again(self, *_):
        self.take(self.files[-1])

    def mistype(self, name, _):
        self.import_app()
        slip = self.chance.choice([-30, 700])
        self.app[name].cost += slip
        self.take(self.app_file(), name, slip)
        self.app[name].cost -= slip
        self.import_app()

    def import_an_older_file(self, *_):
        self.import_app()
        self.take(self.chance.choice(self.files[-3:]))
        self.import_app()

    def play_a_cycle(self):
        moves = [self.copy, self.earn, self.earn, self.earn, self.advance_here, self.advance_in_the_app, self.suffer]
        moves += [self.be_captured, self.die, self.shop, self.shop, self.hire, self.declare, self.pay, self.export]
        moves += [self.import_app, self.import_an_export, self.import_the_last_file_again]
        moves += [self.mistype, self.import_an_older_file]
        for move in self.chance.choices(moves, k=14):
            move(*self.chance.choice(list(self.truth.items())[:3]))
        for fighter in self.club.a.fighters.values():
            fighter.recovery_until = 0
        self.club.do(lambda turn: close_cycle(turn, self.club.a))
        self.club.game.cycle += 1


@pytest.mark.parametrize("seed", range(25))
def test_nothing_is_free_or_paid_twice_and_nobody_changes_unbidden(seed):
    season = Season(seed)
    for _ in range(5):
        season.play_a_cycle()
    for name, real in season.truth.items():
        season.copy(name, real)
    season.import_app()
    season.pay()
    gang = season.club.a
    assert (PURSE - gang.credits, gang.stash) == (season.spent, [])
    books = {
        one.name: (one.cost, one.xp, one.profile["WS"], one.profile["BS"], sum(item.count for item in one.gear))
        for one in gang.fighters.values()
    }
    assert books == {
        name: (real.cost, real.xp, real.stats["WS"], real.stats["BS"], len(real.gear))
        for name, real in season.truth.items()
    }
    assert gang.rating == sum(real.cost for real in season.truth.values())
