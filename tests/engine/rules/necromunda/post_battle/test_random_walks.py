"""A gang with every territory answers its Wrap-Up at random. Nothing crashes or stalls, and the books add up."""

from contextlib import suppress
from random import Random

import msgspec
import pytest

from engine.model.campaign import Campaign
from engine.model.fighter import Captivity, Item
from engine.model.gang import Person
from engine.model.questions import Form
from engine.model.refusal import Refusal
from engine.model.tables import catalogue
from engine.model.territory_cards import TerritoryCards
from engine.rules.kernel.answers import Answer
from engine.rules.necromunda.post_battle.advancement import ApplyExperience
from engine.rules.necromunda.post_battle.boons import CollectBoons
from engine.rules.necromunda.post_battle.captives import ManageCaptives
from engine.rules.necromunda.post_battle.doc import VisitDoc
from engine.rules.necromunda.trade.trading_post import TradingPost
from engine.views.prompts import prompt
from tests.club import Club


def busy_club(chance):
    club = Club(type=chance.choice(["Escher", "Cawdor", "Outcasts", "Genestealer Cult"]))
    club.game.event = chance.choice(["", "Caravan", "Trading Post Looted!", "Slaver Guild Visit"])
    club.hold(club.a, *catalogue(TerritoryCards).special)
    gang = club.a
    gang.titles, gang.corpses = ["Freeholder", "Hive Boss"], chance.choice([0, 2, 200])
    gang.people = [Person("Smooth Talker", 1), Person("Hooded Stranger", 1)]
    gang.stash = [Item("Lasgun", 15, 2), Item("Chrono-crystal", bound=True)]
    for fighter in gang.fighters.values():
        fighter.xp, fighter.critical, fighter.skills = chance.randrange(30), chance.random() < 0.3, ["Savvy Trader"]
    for fighter in list(club.b.fighters.values())[1:]:
        fighter.captivity = Captivity(1, 1, rescue_spent=True)
    return club


def random_answer(club, chance):
    scene, path = club.scene(club.a), []
    stored = msgspec.msgpack.encode(club.campaign)
    while True:
        shown = prompt(scene, path=path)
        question = shown.question
        assert msgspec.msgpack.encode(club.campaign) == stored
        assert path or question.default
        if isinstance(question.entry, Form):
            return Answer(shown.ref, tuple(path), tuple(field.example for field in question.entry.fields))
        options = list(question.every_option())
        assert len({option.token for option in options}) == len(options)
        if not (legal := [option for option in options if not option.barred]):
            path = []
            continue
        option = chance.choice(legal)
        path.append(option.token)
        if option.do:
            return Answer(shown.ref, tuple(path))


@pytest.mark.parametrize("seed", range(12))
def test_random_answers_finish_with_every_credit_explained(seed):
    chance = Random(seed)
    club = busy_club(chance)
    club.run(club.a, CollectBoons(), VisitDoc(), ManageCaptives(), TradingPost(), ApplyExperience())
    for _ in range(60):
        if club.asked(club.a):
            with suppress(Refusal):
                club.play(random_answer(club, chance), club.a)
            club.campaign = msgspec.msgpack.decode(msgspec.msgpack.encode(club.campaign), type=Campaign)
    for _ in range(30):
        if club.asked(club.a):
            club.default(club.a)
    changes = [line.change for line in club.history.lines if line.gang == 1 and line.change]
    explained = sum(change.after - change.before for change in changes if change.stat == "Credits")
    assert club.a.credits == 100 + explained >= 0
    assert (club.asked(club.a), club.posted()) == ([], [])
    assert not any(fighter.critical for fighter in club.a.fighters.values())
