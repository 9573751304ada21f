"""What holds in a Dominion Campaign after every command."""

from collections import Counter

from engine.model.battle import Stage
from engine.model.story import as_lines
from engine.model.territory import TerritoryKind
from engine.rules.dominion.challenges.answering import unanswered
from engine.rules.dominion.phases import last_cycle
from engine.rules.kernel.lanes import ask
from engine.rules.kernel.turn import looking
from tests.club import text_of
from tests.dominion import FOREIGN_WORDS

_BEING_PLAYED = (Stage.OPEN, Stage.REPORTED, Stage.DISPUTED)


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
    cards = (each.card for each in outcome.announcements)
    asked = (ask(looking(scene), decision.pending) for decision in game.flow.decisions.values())
    for said in (*map(text_of, cards), *(line.in_words for line in outcome.lines), *map(_words_of, asked)):
        assert not FOREIGN_WORDS.search(said), said


def _words_of(question):
    options = (f"{each.label} {each.detail} {each.barred}" for each in question.every_option() if not each.unlisted)
    return "\n".join([question.title, *(line.in_words for line in as_lines(question.lines)), *options])
