from string import Formatter

from engine.model.names import with_article
from engine.model.story import Kind
from engine.model.tables import catalogue
from engine.rules.necromunda.gangs.flavour import Flavour, gang_flavour
from tests.club import Club, text_of
from tests.cycle import fill_in, open_battle, report


def test_a_takeover_opens_with_the_result_and_keeps_its_dice_in_the_details():
    club = open_battle(takeover=True)
    fill_in(club, club.a, "Ashes won", {2: [3]})
    report(club, club.a, "Confirm and send")
    club.script("injuries", 4, 4)
    club.default(club.b)
    card = [card for card in club.posted(Kind.BATTLE) if card.title.startswith("Takeover")][-1]
    assert card.lines[0].in_words == "Ashes beat Blades. Old Ruins 2 falls to Ashes."
    assert "Gunner: Eye Injury" in text_of(card) and "D66" not in text_of(card)
    assert "D66 44" in text_of(club.details(card))


def test_flavour_names_a_fighter_and_a_place_and_varies():
    club, lines = Club(), set()
    club.give_hqs()
    for club.game.cycle in range(1, 6):
        lines.add(text := gang_flavour(club.scene(), "raid", club.a).text)
        assert "Ashes HQ" in text and any(fighter.name in text for fighter in club.a.fighters.values())
    assert len(lines) == 5


def test_every_line_of_flavour_uses_only_the_names_that_its_occasion_gives():
    own = {"victory": {"winner", "loser"}, "draw": {"gangs"}, "explore": {"party", "gang"}}
    for occasion, lines in catalogue(Flavour).lines.items():
        used = {name for line in lines for _, name, _, _ in Formatter().parse(line) if name}
        assert used <= own.get(occasion, {"fighter", "gang"}) | {"place"}


def test_an_article_follows_the_sound():
    nouns = ["an Agility", "a Brawn", "a Unique", "an Underhells", "an Honoured"]
    assert [with_article(noun.split()[1]) for noun in nouns] == nouns
