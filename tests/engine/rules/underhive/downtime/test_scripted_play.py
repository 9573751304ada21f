"""Scripted players reach every decision of the Favours and hangers-on, across restarts, and the credits add up."""

from contextlib import suppress
from random import Random

import msgspec

from engine.autoplay.player import random_answer
from engine.model.campaign import Campaign
from engine.model.catalogues import HangersOn
from engine.model.fighter import Item, Rank
from engine.model.refusal import Refusal
from engine.model.tables import catalogue
from engine.rules.necromunda.gangs.alignment import outlaw
from engine.rules.necromunda.gangs.fighters import enlist
from engine.rules.underhive.wrap_up import WrapUp
from engine.views.prompts import prompt
from tests.engine.rules.underhive.downtime.test_appeal import appealing

FAVOURS = [("favours_goliath", 11), ("favours_goliath", 13), ("favours_van_saar", 13), ("favours_genestealer", 7)]
DECISIONS = {
    *("ChooseSkill", "ChooseUpgrade", "ChooseOutcome", "ChooseSpeciality", "ChooseHealing"),
    *("LieAboutBoon", "PayWhisperMerchant", "PayForConsignments", "TakeTheFall"),
}


def play_out(club, chance, seen):
    for _ in range(60):
        if not (asked := club.asked(club.a)):
            return
        seen.update(asked)
        scene = club.scene(club.a)
        with suppress(Refusal):
            if answer := random_answer(scene, prompt(scene).ref, chance):
                club.play(answer, club.a)
        club.campaign = msgspec.msgpack.decode(msgspec.msgpack.encode(club.campaign), type=Campaign)
    raise AssertionError(f"Still asked {asked}")


def test_scripted_players_answer_every_one():
    seen = set()
    for seed, favour in enumerate(FAVOURS * 2):
        chance, club = Random(seed), appealing(*favour)
        play_out(club, chance, seen)
        club.hold(club.a, "settlement", "bone_shrine")
        for kind in catalogue(HangersOn).hangers_on:
            enlist(club.a, kind.name, Rank.HANGER_ON, kind.cost, kind.name).services = 5
        club.a.stash, club.a.memory.consigned = [Item("Xenoculum", 80)], [Item("Spur", 35, paid=35)]
        club.do(lambda turn, club=club: outlaw(turn, club.a))
        club.a.leader.gear, club.a.leader.injuries = [Item("Hyper Healing")], ["Hobbled"]
        club.script("healing", 6)
        club.run(club.a, WrapUp())
        play_out(club, chance, seen)
        changes = [line.change for line in club.history.lines if line.gang == 1 and line.change]
        assert club.a.credits == 100 + sum(each.after - each.before for each in changes if each.stat == "Credits")
    assert seen >= DECISIONS
