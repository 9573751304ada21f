import pytest

from engine.model.battle import Role
from engine.model.campaign import Actor
from engine.model.fighter import Rank
from engine.model.gang import Fortification, Person
from engine.model.refusal import Refusal
from engine.model.story import Kind
from engine.rules.necromunda.gangs.fighters import enlist
from tests.club import Club, text_of
from tests.cycle import agree, club_with_land, fill_in, open_battle

STANDARD = (
    "Tunnel Skirmish, The Trap, Forgotten Riches, The Marauders, Sneak Attack, Smash & Grab, Looters, Ambush, "
    "Border Dispute, Sabotage, Downtown Dust-Up, Shootout, Escort Mission, Dome Rush, Defile the Relic, "
    "Riches in the Dark, Showdown, Intelligence Gathering, Settlement Raid, Tech Raid"
)
DECK = [f"Card {number}" for number in range(20)]


def scenario(club):
    return club.game.battles[1].scenario


def card(club):
    return text_of(club.posted(Kind.BATTLE)[-1])


def underdog_battle(face, holder="b", takeover=False):
    club = club_with_land()
    getattr(club, holder).titles = ["Underdog"]
    open_battle(club, takeover=takeover)
    club.script("underdog_scenarios", face)
    club.answer(getattr(club, holder), "Underdog table")
    return club


@pytest.mark.parametrize(("face", "name"), list(enumerate(STANDARD.split(", "), 1)))
def test_the_scenario_table_with_each_ones_book_and_crews(face, name):
    text = card(open_battle(scenario=face))
    assert f"Scenario: {name} (" in text
    assert "Crews:" in text


@pytest.mark.parametrize(
    ("face", "name", "role"),
    [
        (1, "Desperate Raid", Role.ATTACKER),
        (2, "Assassinate", Role.ATTACKER),
        (3, "Data-Purge", Role.DEFENDER),
        (4, "Experimental Testing", Role.ATTACKER),
    ],
)
@pytest.mark.parametrize("holder", ["a", "b"])
def test_in_a_skirmish_an_underdog_scenario_casts_its_own_roles(face, name, role, holder):
    club = underdog_battle(face, holder)
    assert (scenario(club), club.game.battles[1].side_of(getattr(club, holder).id).role) == (name, role)


def test_the_aggressor_of_a_takeover_always_attacks():
    assert underdog_battle(1, takeover=True).game.battles[1].sides[0].role is Role.ATTACKER


@pytest.mark.parametrize("face", [5, 6])
def test_five_and_six_are_the_underdogs_choice(face):
    club = underdog_battle(face)
    club.answer(club.b, "Tech Raid")
    assert (scenario(club), club.asked(club.b)) == ("Tech Raid", ["Fight"])


def test_a_reroll_needs_both_and_can_be_agreed_again():
    club = open_battle()
    club.script("scenarios", 8, 7)
    club.answer(club.a, "Propose a re-roll")
    club.answer(club.a, "Propose a re-roll")
    club.answer(club.b, "Decline")
    assert (scenario(club), club.asked(club.b)) == ("Showdown", ["Fight"])
    for expected in ("Ambush", "Looters"):
        club.answer(club.b, "Propose a re-roll")
        club.answer(club.a, "Agree")
        assert scenario(club) == expected


def test_the_warmonger_forces_one_reroll():
    club = club_with_land()
    club.b.titles = ["Warmonger"]
    open_battle(club)
    club.script("scenarios", 8)
    club.answer(club.b, "Force a re-roll", "Confirm")
    assert scenario(club) == "Ambush"
    for gang in (club.a, club.b):
        assert "Force a re-roll" not in [option.label for option in club.question(gang).options]


def test_narkers_shift_by_one_and_cancel_each_other():
    club = club_with_land()
    for gang in (club.a, club.b):
        enlist(gang, "Nose", Rank.HANGER_ON, 30, "'Narker")
    open_battle(club, scenario=2)
    club.answer(club.a, "Shift the scenario", "-1: Tunnel Skirmish")
    assert scenario(club) == "Tunnel Skirmish"
    club.answer(club.b, "Shift the scenario", "+1: The Trap")
    assert scenario(club) == "The Trap"


def test_only_the_defender_knows_which_six_traps_are_real():
    club = club_with_land()
    club.b.fortification = Fortification.TRAPPED
    club.script("real traps", 2, 2, 2, 2, 2, 2)
    open_battle(club, takeover=True)
    assert "2, 3, 4, 5, 6 and 7" in club.question(club.b).lines[0].text
    assert (
        club.question(club.a).lines
        == club.question(Actor(99, "Arbitrator", club.b.id)).lines
        == ["Play it, then report the result."]
    )
    assert "6 and 7" not in card(club) + club.told()


def test_the_card_names_the_unfit_and_every_rule_in_force():
    club = club_with_land()
    club.a.fighters[5].recovery_until = 1
    club.a.people = [Person("Local Figurehead", 0)]
    club.hold(club.b, "tunnels")
    club.script("local figurehead", 3)
    text = card(open_battle(club, event=5))
    assert all(part in text for part in ("Kid (in Recovery)", "D3 3", "Tunnels:", "Gas Leak:", "Unstable Footing"))


def test_a_dealers_doses_are_rolled_once_onto_the_card():
    club = club_with_land()
    club.a.people = [Person("Back-Alley Dealer", 0)]
    open_battle(club)
    club.script("doses", 6, 3)
    club.answer(club.a, "Dose fighters", values=[1, 5])
    assert all(part in card(club) for part in ("Boss: Wired", "Kid: Snake Oil"))
    with pytest.raises(Refusal):
        club.answer(club.a, "Dose fighters", values=[1])


@pytest.mark.parametrize(
    ("deck", "cause"),
    [
        (DECK[:11], "has 11"),
        ([*DECK, "More"], "has 21"),
        ([*DECK[:11], "unstable footing"], "banned"),
        ([*DECK[:12], "card 1"], "twice"),
    ],
)
def test_a_deck_is_twelve_to_twenty_different_cards_and_none_banned(deck, cause):
    club = Club()
    with pytest.raises(Refusal, match=cause):
        club.answer(club.a, "Tactics deck", values=["\n".join(deck)], ref="GangMatters-")


@pytest.mark.parametrize("size", [12, 20])
def test_two_cards_are_drawn_in_secret_and_the_deck_is_fixed_until_the_wrap_up(size):
    club = club_with_land()
    club.answer(club.a, "Tactics deck", values=[", ".join(DECK[:size])], ref="GangMatters-")
    open_battle(club)
    club.script("tactics", 4, 1)
    club.answer(club.a, "Draw two tactics")
    assert club.question(club.a).lines[0].text == "Card 3 and Card 0"
    assert "Card 3" not in card(club) + club.told()
    with pytest.raises(Refusal, match="Wrap-Up"):
        club.answer(club.a, "Tactics deck", values=[", ".join(DECK)], ref="GangMatters-")


def test_a_new_scenario_forgets_the_rewards_drafted_for_the_old():
    club = open_battle(scenario=2)
    battle = fill_in(club, club.a, "Ashes won")
    club.script("scenarios", 17)
    club.answer(club.a, "Propose a re-roll")
    club.answer(club.b, "Agree")
    agree(club, club.a, battle)
    assert (club.a.credits, club.b.credits) == (100, 100)
