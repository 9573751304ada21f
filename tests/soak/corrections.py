"""Three properties of corrections, to be checked at any moment of a simulated campaign.

Each check takes a table like `Simulation`, a `Random`, and the campaign's records so far, oldest first. Without records
it reaches only this cycle's battles. It says whether it found anything to correct. The first plays on the table. The
others play on copies, since a correction can settle an open question, and play would then move on.
"""

from contextlib import suppress

import msgspec

from engine.autoplay.player import random_answer, ways_on
from engine.autoplay.simulation import ARBITRATOR, Simulation
from engine.model.battle import Battle, Casualty, Result, Rewards, Stage
from engine.model.copying import copied
from engine.model.game import Phase
from engine.model.history import BATTLE, INCOME
from engine.model.questions import Option
from engine.model.refusal import Refusal
from engine.rules.kernel.answers import Answer, locate
from engine.rules.kernel.ruleset import ruleset_of
from engine.rules.kernel.scene import Scene
from engine.rules.kernel.turn import looking
from engine.rules.necromunda.battle.report.draft import REPORT
from engine.rules.necromunda.battle.sides import could_fight, gang_sides
from engine.rules.running.corrections.reopening import CorrectBattle, ReopenBattle, _apply
from engine.rules.running.corrections.replay import wound_back
from engine.rules.underhive.ruleset import Underhive
from engine.rules.underhive.titles import AwardTitles
from engine.views.battles import incomes
from tests.club import Do

# The last two are what a player may have copied to their roster, which includes what a wrong report said.
_NOT_BOOKS = ("news", "headlines", "secrets", "causes", "imported", "reimported")


def books(game):
    """Every gang and territory, with lists in no particular order."""

    def unordered(value):
        if isinstance(value, dict):
            return {key: unordered(each) for key, each in value.items() if key not in _NOT_BOOKS}
        return sorted(map(unordered, value), key=repr) if isinstance(value, list | tuple) else value

    return unordered(msgspec.to_builtins({"gangs": game.gangs, "territories": game.territories}))


def differences(old, new, path=""):
    if isinstance(old, dict) and isinstance(new, dict):
        return [each for key in old | new for each in differences(old.get(key), new.get(key), f"{path}/{key}")]
    return [] if old == new else [f"{path}: {old} became {new}"]


def _ways_of_editing(question):
    ways = [(way, 1) for way, _ in ways_on(question)]
    return [(way, 1) for way, _ in ways if isinstance(way, Option) and way.key == REPORT] or ways


def _retell(turn, correction, chance):
    """Random answers seldom change much, so this goes for what does: the winner, deaths, captures and rewards."""
    draft, past = correction.draft, wound_back(turn, correction.original)
    draft.result = Result(chance.choice([(0,), (0,), (1,), ()]))
    for side, gang in gang_sides(past, draft):
        report, fit = side.report, [fighter.id for fighter in could_fight(draft, side, gang)]
        if chance.random() < 0.5:
            fallen = chance.sample(fit, min(len(fit), chance.randint(0, 2)))
            report.casualties = [Casualty(id, chance.choice([0, 11, 44, 55, 61, 66])) for id in fallen]
            report.seriously_injured = report.vanished = None
        if chance.random() < 0.5:
            report.rewards = Rewards(chance.choice(["0", "D6x10", "400"]), chance.choice(["0", "-2", "6"]))
        if side is draft.sides[0] and draft.captives:
            report.freed = draft.captives if draft.result.winners == (0,) else []


class _Everything:
    def __contains__(self, key):
        return True


class _Desk:
    """An Arbitrator with the log to hand."""

    def __init__(self, table, records):
        self.table, self.records = table, list(records)

    @property
    def game(self):
        return self.table.campaign.game

    def scene(self):
        return Scene(self.table.campaign, ARBITRATOR, self.table.now)

    def _latest(self, kind):
        return {record.key: record for record in self.records if record.kind == kind}

    def pick(self, chance):
        """One of the last few battles, since they have most to do with the titles, or any."""
        game = self.game
        if game.phase is Phase.ENDED or len(game.corrections) >= 4:
            return None
        ids = {*map(int, self._latest(BATTLE)), *game.battles} - game.corrections.keys()
        for id in sorted(ids, key=lambda id: -id * chance.random() ** 0.3):
            battle = self.battle(id)
            if battle.over and battle.gangs and game.gangs.keys() >= set(battle.gangs):
                return battle
        return None

    def battle(self, id):
        known = self.game.battles.get(id)
        return copied(known) if known else msgspec.json.decode(self._latest(BATTLE)[str(id)].body, type=Battle)

    def reopen(self, id):
        self.table.play(ARBITRATOR, ReopenBattle(self.battle(id), incomes(self._latest(INCOME).values())))
        return looking(self.scene()).open_decisions(CorrectBattle, battle=id)[0].id

    def garble(self, id, chance):
        """Reopen it, and make it void or tell it differently. Returns the draft."""
        ref = self.reopen(id)
        if self.game.corrections[id].original.stage is Stage.FINISHED and chance.random() < 0.2:
            self.table.play(ARBITRATOR, Answer(ref, ("void",)))
            return copied(self.game.corrections[id].draft)
        self.table.play(ARBITRATOR, Do(lambda turn: _retell(turn, turn.game.corrections[id], chance)))
        for _ in range(chance.randint(0, 3)):
            with suppress(Refusal):
                if answer := random_answer(self.scene(), ref, chance, _ways_of_editing):
                    self.table.play(ARBITRATOR, answer)
        return copied(self.game.corrections[id].draft)

    def enter(self, report):
        """Reopen it, with its report as in that version."""
        self.reopen(report.id)

        def fill(turn):
            draft, given = turn.game.corrections[report.id].draft, copied(report)
            draft.result, draft.scenario, draft.sides = given.result, given.scenario, given.sides
            draft.rewards_asked = given.rewards_asked

        self.table.play(ARBITRATOR, Do(fill))

    def apply(self, id, *, reverse=True):
        """Without the preview, which costs several times as much."""

        def apply(turn):
            _apply(turn, turn.game.corrections[id], _Everything() if reverse else ())

        self.records += self.table.play(ARBITRATOR, Do(apply)).records

    def confirm(self, id, *, reverse=True):
        ref = looking(self.scene()).open_decisions(CorrectBattle, battle=id)[0].id
        options = locate(looking(self.scene()), ref).question.option("preview").more().options
        answer = Answer(ref, ("preview", options[-1 if reverse else 0].token), ("A check.",))
        self.records += self.table.play(ARBITRATOR, answer).records


def check_an_unchanged_report_changes_nothing(table, chance, records=()):
    desk = _Desk(table, records)
    if not (battle := desk.pick(chance)):
        return False
    before = books(desk.game)
    desk.reopen(battle.id)
    desk.confirm(battle.id)
    assert not (found := differences(before, books(desk.game))), (battle.id, found)
    return True


def check_correcting_back_restores_the_books(table, chance, records=()):
    """What followed is reversed every time, or kept every time."""
    desk, reverse = _Desk(_paused_copy(table), records), chance.random() < 0.7
    if not (battle := desk.pick(chance)):
        return False
    before = books(desk.game)
    for _ in range(chance.choice([1, 1, 2, 3])):
        desk.garble(battle.id, chance)
        desk.apply(battle.id, reverse=reverse)
    desk.enter(battle)
    desk.apply(battle.id, reverse=reverse)
    assert not (found := differences(before, books(desk.game))), (battle.id, found)
    return True


def check_titles_follow_the_corrected_history(table, chance, records=()):
    """Titles that are awarded and then corrected are those that would be awarded after the same corrections."""
    game = table.campaign.game
    if not isinstance(ruleset_of(game), Underhive):
        return False
    if game.phase is Phase.ENDED or not game.cycle or (game.award and game.award.cycle == game.cycle):
        return False
    early, late = _Desk(_paused_copy(table), records), _Desk(_paused_copy(table), records)
    held = {id: list(gang.titles) for id, gang in game.gangs.items()}
    early.table.play(ARBITRATOR, Do(AwardTitles().run))
    for _ in range(chance.randint(1, 4)):
        if not (battle := early.pick(chance)):
            return False
        late.enter(early.garble(battle.id, chance))
        early.apply(battle.id)
        late.apply(battle.id)
    for id, gang in late.game.gangs.items():
        gang.titles = held[id]
    late.table.play(ARBITRATOR, Do(AwardTitles().run))
    corrected, awarded = ({id: gang.titles for id, gang in desk.game.gangs.items()} for desk in (early, late))
    assert corrected == awarded, (corrected, awarded)
    return True


def _paused_copy(table):
    """With nothing left to decide, so that only corrections change it."""
    twin = Simulation(2, 0)
    twin.campaign, twin.now = copied(table.campaign), table.now
    twin.campaign.game.flow.lanes, twin.campaign.game.flow.decisions = {}, {}
    twin.campaign.game.corrections = {}
    return twin


def misreport(table, chance, records=()):
    """Leave a correction standing, so that later checks meet battles that have been corrected before."""
    desk = _Desk(table, records)
    if battle := desk.pick(chance):
        desk.garble(battle.id, chance)
        desk.confirm(battle.id, reverse=chance.random() < 0.5)
    return battle is not None


CHECKS = (
    check_an_unchanged_report_changes_nothing,
    check_correcting_back_restores_the_books,
    check_titles_follow_the_corrected_history,
)
