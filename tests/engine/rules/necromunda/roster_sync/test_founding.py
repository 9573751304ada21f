import pytest

from engine.model.campaign import Actor
from engine.model.fighter import Rank
from engine.model.game import Phase
from engine.model.gang import Alignment
from engine.model.refusal import Refusal
from engine.readers.roster import Roster
from engine.readers.text import read_text
from engine.rules.necromunda.gangs.holdings import type_of
from engine.rules.necromunda.roster_sync.changes import open_books
from engine.rules.necromunda.roster_sync.composition import composition_warnings, founding_warnings
from engine.rules.necromunda.roster_sync.founding import FoundGang
from engine.rules.necromunda.roster_sync.importing import ImportRoster
from engine.rules.necromunda.trade.by_hand import AddFighter
from tests.club import ARBITRATOR, Club, text_of

LIST = "Grub - Leader - 245 - Cl 4\nNix - Ganger - 90\nRunt - Juve - 40"


def founded(roster=None, type="Goliath"):
    club = Club(gangs=0, cycle=0, phase=Phase.SETUP)
    roster = read_text(roster) if isinstance(roster, str) else roster
    club.founding = club.play(FoundGang("Slags", type, Alignment.OUTLAW, roster), Actor(1, "Sam"))
    return club


def begin_play(club):
    club.game.cycle = 1
    return club.do(lambda turn: open_books(turn, club.a))


def test_the_rest_of_the_thousand_goes_to_the_stash():
    club = founded(LIST + "\nOld Tam - Ganger - 80 - dead")
    assert (club.a.credits, club.a.rating, len(club.a.fighters), club.asked(club.a)) == (625, 375, 3, [])
    [card] = club.posted()
    assert "Slags" in card.title and "led by Grub" in text_of(card)


def test_a_gang_with_no_roster_is_offered_the_paste_box():
    club = founded()
    club.answer(club.a, values=[LIST], ref=club.founding.show)
    assert (club.a.credits, club.a.leader.name) == (625, "Grub")


def test_only_an_arbitrator_founds_a_gang_with_no_player():
    club, command = founded(), FoundGang("Ghosts", "Delaque", Alignment.OUTLAW, no_player=True)
    with pytest.raises(Refusal, match="Arbitrator"):
        club.play(command, Actor(2, "Kim"))
    club.play(command)
    assert (club.b.name, club.campaign.seats) == ("Ghosts", {1: 1})


@pytest.mark.parametrize(("cost", "rulings"), [(1000, []), (1001, ["AcceptRoster"])])
def test_a_gang_over_the_limit_goes_to_the_arbitrator(cost, rulings):
    club = founded(f"Grub - Leader - {cost}")
    assert (club.asked(None), bool(club.a.fighters)) == (rulings, not rulings)


@pytest.mark.parametrize(("answer", "books"), [("Accept", (1300, 35, 9)), ("Turn it down", (0, 1000, 1))])
def test_a_veteran_gang_brings_its_books_if_accepted(answer, books):
    club = founded("Grub - Leader - 1300\nCredits: 35\nReputation: 9")
    with pytest.raises(Refusal, match="Arbitrator"):
        club.answer(club.a, answer, ref="0.1")
    club.answer(ARBITRATOR, answer)
    assert (club.a.rating, club.a.credits, club.reputation(club.a)) == books


def test_totals_stand_in_for_a_roster_until_one_comes():
    club = founded(Roster(rating=375, credits=625, reputation=1))
    assert (club.a.rating, club.a.credits) == (375, 625)
    club.play(ImportRoster(read_text(LIST)), club.a)
    assert (club.a.rating, club.a.credits, club.a.sync.unlisted_value) == (375, 625, 0)


def test_until_it_plays_a_gang_can_be_rewritten():
    club = founded(LIST)
    club.play(ImportRoster(read_text("Grub - Leader - 200\nMog - Ganger - 60")), club.a)
    club.answer(club.a, "Confirm import", ref="ConfirmImport")
    assert ([one.name for one in club.a.fighters.values()], club.a.credits) == (["Grub", "Mog"], 740)
    club.answer(club.a, "Mog", "Confirm", ref="RetireFighter-")
    club.play(AddFighter("Tor", "Stimmer", 800), club.a)
    assert (club.a.credits, club.a.memory.departed) == (0, [])
    with pytest.raises(Refusal, match="costs 35 credits"):
        club.play(AddFighter("Pip", "Juve", 35), club.a)


def test_what_a_roster_leaves_out_is_asked():
    club = founded("Grub - 245\nNix - Heavy - 90\nMog - Heavy - 95\nRunt - 40", type="Venators")
    club.answer(club.a, "Grub")
    club.answer(club.a, "Champion")
    club.answer(club.a, "Juve", ref="WhichRank")
    club.answer(club.a, "7+")
    assert [one.rank for one in club.a.fighters.values()] == [Rank.LEADER, Rank.CHAMPION, Rank.CHAMPION, Rank.JUVE]
    assert (club.a.leader.profile, club.asked(club.a)) == ({"Cl": 7}, [])


def test_two_leaders_become_one():
    club = founded("Grub - Leader - 245\nNix - Leader - 90")
    club.answer(club.a, "Nix")
    assert [one.rank for one in club.a.fighters.values()] == [Rank.CHAMPION, Rank.LEADER]


def test_composition_warns_and_never_blocks():
    club = founded(LIST + "".join(f"\nC{n} - Champion - 100" for n in range(3)))
    assert len(club.a.fighters) == 6 and "2 Champions" in text_of(club.founding.reply)


def test_a_gang_that_plays_with_no_roster_is_asked_its_cost_and_never_pays_twice():
    club = founded()
    [letter] = begin_play(club).announcements
    assert not club.game.flow.lanes
    club.answer(club.a, "Just give its cost", values=[375], ref=letter.card.links[0].ref)
    assert (club.a.credits, club.a.rating, club.asked(club.a)) == (625, 375, [])
    club.play(ImportRoster(read_text(LIST)), club.a)
    club.answer(club.a, "Confirm import", ref="ConfirmImport")
    assert (club.a.credits, club.a.rating, club.asked(club.a)) == (625, 375, [])


def test_a_bad_paste_leaves_the_question_open():
    club = founded()
    begin_play(club)
    with pytest.raises(Refusal, match="no fighters"):
        club.answer(club.a, values=["hello"], ref="RosterOrCost")
    assert club.asked(club.a) == ["RosterOrCost"]


@pytest.mark.parametrize("type", ["Corrupted Goliath", "goliath (infected)", "Goliath Outcasts", "Venators (Goliath)"])
def test_a_houses_offshoot_gets_its_boons(type):
    club = founded(LIST, type)
    assert type_of(club.scene(), club.a).house == "Goliath"
    assert "no rules" not in text_of(club.founding.reply)


def test_the_founding_reply_names_everyone_it_read():
    assert "Grub, Nix and Runt" in text_of(founded(LIST).founding.reply)


def test_only_founding_limits_champions():
    gang = founded("A - Champion - 90\nB - Champion - 90\nC - Champion - 90\n3x Bruiser - 55").a
    assert (composition_warnings(gang), len(founding_warnings(gang))) == ([], 1)


@pytest.mark.parametrize(("answer", "type"), [("Make it Goliath", "Goliath"), ("Keep it as typed", "Golaith")])
def test_a_mistyped_house_is_put_right_in_one_tap(answer, type):
    club = founded(type="Golaith")
    assert club.question(club.a, ref=club.founding.show).title == "Did you mean Goliath?"
    outcome = club.answer(club.a, answer, ref=club.founding.show)
    assert (club.a.type, club.question(club.a, ref=outcome.show).title) == (type, "Add your roster")


def test_a_house_is_not_put_right_by_a_stranger_or_once_the_gang_plays():
    club = founded(LIST, "Golaith")
    with pytest.raises(Refusal, match="Arbitrator"):
        club.answer(Actor(2, "Kim"), "Make it Goliath", ref=club.founding.show)
    begin_play(club)
    with pytest.raises(Refusal, match="settled"):
        club.answer(club.a, "Make it Goliath", ref=club.founding.show)


def test_a_type_like_no_other_is_just_noted():
    assert "no rules for “Zzyzx”" in text_of(founded(LIST, "Zzyzx").founding.reply)


@pytest.mark.parametrize(
    ("typed", "advice"), [("gnager", "mean Ganger"), ("stimer", "mean Stimmer"), ("zzz", "one of Leader")]
)
def test_a_mistyped_rank_gets_a_suggestion(typed, advice):
    club = founded(LIST)
    with pytest.raises(Refusal, match=f"no rank called “{typed}”.*{advice}"):
        club.play(AddFighter("Pip", typed, 35), club.a)
