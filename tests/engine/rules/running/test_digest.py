from engine.rules.necromunda.gangs.fighters import remove_fighter
from engine.rules.running.standings import digest, standings
from tests.club import Club, text_of


def test_it_tells_what_changed_hands_who_fell_and_the_titles_won_and_lost():
    club = Club()
    tunnels = club.hold(club.a, "tunnels")
    club.a.titles = ["Freeholder"]
    club.game.opening = standings(club.scene())
    tunnels.holder, club.a.titles, club.b.titles = club.b.id, [], ["Freeholder"]
    club.do(lambda turn: remove_fighter(turn, club.a, club.a.fighters[5], "is killed", "lost"))
    card = digest(club.scene())
    said = {section.heading: [line.in_words for line in section.lines] for section in card.details.sections}
    assert said["Changed hands"] == ["Tunnels: Ashes → Blades"]
    assert "Loses the title: Freeholder" in said["Ashes"] and "Gains the title: Freeholder" in said["Blades"]
    assert "Kid is killed" in text_of(card.details)
    assert "Kid of Ashes" in text_of(card) and "Tunnels: Ashes → Blades" in text_of(card)
    assert card.show_map
