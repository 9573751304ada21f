"""What holds in a Dominion Campaign after every command."""

import re
from collections import Counter

from engine.model.battle import Stage
from engine.model.inventions import InventedEvent
from engine.model.territory import TerritoryKind
from engine.rules.dominion.challenges.answering import unanswered
from engine.rules.dominion.phases import last_cycle
from tests.club import text_of
from tests.dominion import FOREIGN_WORDS

_BEING_PLAYED = (Stage.OPEN, Stage.REPORTED, Stage.DISPUTED)
_EVENT = re.compile(r"\b[Ee]vent\b")  # none is rolled, but an Arbitrator can invent one


def check_dominion(scene, outcome):
    game = scene.game
    assert game.cycle <= last_cycle(game.settings)
    unsettled = [battle for battle in game.battles.values() if not battle.over]
    staked = Counter(each.territory for each in (*unsettled, *unanswered(scene)) if each.territory)
    assert all(times == 1 for times in staked.values()), "A territory is staked twice"
    assert all(game.territories[id].kind is not TerritoryKind.HQ for id in staked if id in game.territories)
    on = (each for each in unsettled if each.holds_the_cycle and not each.finale and each.stage in _BEING_PLAYED)
    playing = Counter(gang for battle in on for gang in battle.gangs)
    assert all(battles == 1 for battles in playing.values()), "A gang has two battles open"
    assert not game.event and not any(g.heat or g.heat_due or g.titles or g.people for g in game.gangs.values())
    has_events = any(isinstance(each, InventedEvent) for each in game.inventions.made)
    cards = (each.card for each in outcome.announcements)
    for said in (*map(text_of, cards), *(line.in_words for line in outcome.lines)):
        assert not FOREIGN_WORDS.search(_EVENT.sub("", said) if has_events else said), said
