"""No mix of overrides, comings and goings, deadlines and undos stalls a campaign, or crashes a rule or a view."""

import os
from contextlib import nullcontext, suppress
from copy import copy, deepcopy
from random import Random

import msgspec
import pytest

from engine.autoplay.player import random_answer
from engine.model.campaign import CLOCK, Actor, Campaign
from engine.model.game import Phase
from engine.model.gang import Alignment
from engine.model.pace import DAY, HOUR, Stretch
from engine.model.refusal import Refusal
from engine.model.sector_snapshot import sector
from engine.rules.kernel.lanes import holding_decisions
from engine.rules.necromunda.gangs.fighters import enlist
from engine.rules.necromunda.gangs.founding import found_gang
from engine.rules.running.membership.players import NoticeDeparture
from engine.rules.running.membership.seats import ClaimGang, HandOver
from engine.rules.running.pace.tick import Tick
from engine.rules.running.starting import StartCampaign
from engine.rules.running.undo.restoring import Undo
from engine.rules.running.undo.secrets_since import Hindsight
from engine.rules.underhive.setup.moving_in import MoveIn
from engine.views.board import board
from engine.views.prompts import prompt
from engine.views.standings import standings
from tests.club import ARBITRATOR, ROSTER, Club
from tests.cycle import advance

SEEDS = range(int(os.environ.get("UNDERHIVE_WALKS", "8")))
OVERRIDES = ["Gang", "Fighter", "Territory", "Event", "Initiative", "Battle", "Dice"]
ARBITRATORS_MENUS = [f"{name}Override-" for name in OVERRIDES] + ["SettingsMenu-", "Deadlines-", "ClubNight-"]
ARBITRATORS_MENUS += ["StageGateway-", "StageUnderhells-"]


class Walk:
    def __init__(self, seed):
        self.chance = chance = Random(seed)
        self.club = club = Club(chance.randint(2, 5), cycle=0, phase=Phase.SETUP)
        club.campaign.dice_key, club.dice = str(seed).encode(), None
        club.campaign.pace.allowed = {s: chance.choice(["2 days", "friday 8pm"]) for s in Stretch if seed % 3}
        self.users, self.past = 100, []
        club.play(chance.choice([StartCampaign(), StartCampaign(deal_at_random=True), MoveIn(4)]))

    def newcomer(self):
        self.users += 1
        return Actor(self.users, f"User {self.users}")

    def any_gang(self):
        return self.chance.choice(list(self.club.game.gangs.values()))

    def player_of(self, gang):
        user = self.club.campaign.seats.get(gang)
        return Actor(user, "Player") if user else Actor(ARBITRATOR.user, "Arbitrator", gang)

    def walk(self, actor, ref):
        if answer := random_answer(self.club.scene(actor), ref, self.chance):
            self.club.play(answer, actor)

    def answer(self):
        if decisions := [each for each in self.club.game.flow.decisions.values() if not each.quiet]:
            decision = self.chance.choice(decisions)
            self.walk(self.player_of(decision.pending.gang), decision.id)

    def override(self):
        self.walk(ARBITRATOR, self.chance.choice(ARBITRATORS_MENUS))

    def see_to_a_seat(self):
        self.walk(ARBITRATOR, "Players-")

    def use_a_menu(self):
        ref = self.chance.choice(["StandingOrdersMenu-"] * 6 + ["GangMatters-"] * 3 + ["Absence-", "LeaveCampaign-"])
        self.walk(self.player_of(self.any_gang().id), ref)

    def join(self):
        def found(turn):
            gang = found_gang(turn, f"Gang {turn.actor.user}", "Escher", Alignment.OUTLAW, turn.actor.user)
            for fighter in ROSTER:
                enlist(gang, *fighter)

        self.club.do(found, self.newcomer())

    def change_hands(self):
        gang, person = self.any_gang(), self.newcomer()
        command, by = self.chance.choice(
            [
                (ClaimGang(gang.name), person),
                (HandOver(gang.name, person.user, person.name), ARBITRATOR),
                (NoticeDeparture(self.player_of(gang.id).user), CLOCK),
            ]
        )
        self.club.play(command, by)

    def pass_time(self):
        club = self.club
        club.now += self.chance.choice([HOUR, DAY, 3 * DAY, 15 * DAY])
        self.check()  # people can look before the clock does
        club.play(Tick(self.chance.choice([0, 0, 0, club.now])), CLOCK)
        assert not 0 < club.campaign.wake_at <= club.now, "the clock would spin"

    def undo(self):
        def go_back(turn):
            present = copy(turn.campaign)
            turn.game = turn.campaign.game = deepcopy(self.chance.choice(self.past[-30:]))
            Undo(present.game, 1, Hindsight(deepcopy(turn.campaign), present)).run(turn)

        if self.past:
            self.club.do(go_back)

    def hurry(self):
        self.walk(ARBITRATOR, f"Advance-{self.chance.choice(['', self.any_gang().id])}")

    def step(self):
        weights = {self.answer: 50, self.override: 14, self.use_a_menu: 12, self.pass_time: 6, self.hurry: 3}
        weights |= {self.see_to_a_seat: 2, self.change_hands: 2, self.join: 2, self.undo: 1}
        if not self.club.game.gangs:
            weights = dict.fromkeys([self.join, self.pass_time, self.override], 1)
        [act] = self.chance.choices(list(weights), list(weights.values()))
        with nullcontext() if act == self.pass_time else suppress(Refusal):  # the clock may never be refused
            act()

    def check(self):
        club, game = self.club, self.club.game
        if any(not gang.away_until for gang in game.gangs.values()):
            assert holding_decisions(club.scene()), f"stalled at {game.flow.lanes}"
        for decision in holding_decisions(club.scene()):
            assert not (decision.pending.gang and game.gangs[decision.pending.gang].away_until)
        assert all(each.holder in game.gangs or not game.cycle for each in game.territories.values())
        captives = [f.captivity for gang in game.gangs.values() for f in gang.fighters.values() if f.captivity]
        assert all(held.captor in game.gangs for held in captives)
        seated = [user for gang, user in club.campaign.seats.items() if gang in game.gangs]
        assert len(seated) == len(set(seated))
        for view in (board, standings, lambda scene: sector(scene.game)):
            view(club.scene())
        for actor in (ARBITRATOR, *map(self.player_of, game.gangs)):
            if card := prompt(club.scene(actor)).question.card:
                card()
        self.past.append(game)
        club.campaign = msgspec.msgpack.decode(msgspec.msgpack.encode(club.campaign), type=Campaign)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_campaign_always_waits_for_someone_who_can_answer_and_can_be_moved_on(seed):
    walk = Walk(seed)
    for _ in range(250):
        walk.step()
        walk.check()

    walk.join()
    cycle = walk.club.game.cycle
    for _ in range(8):
        advance(walk.club)
        walk.check()
    assert walk.club.game.cycle >= cycle + 2
