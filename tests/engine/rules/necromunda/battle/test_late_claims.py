import pytest

from engine.model.pace import DAY
from engine.rules.kernel.lanes import holding_decisions, take_default
from tests.club import ARBITRATOR
from tests.cycle import advance, club_with_land, fight, open_battle
from tests.time_passing import set_deadline, wait

MENU = "BattleMenu-1"


def settled(club=None):
    club = open_battle(club)
    fight(club, club.b, "Blades won")
    return club


def wrap_up(club, gang, stop=""):
    """The gang takes its defaults, but says nothing about a claim."""
    club.script("mvp", 1, 1)  # so that a gang which has finished gains too little to spend
    club.script("participation 1", 1, 1)
    left = (stop, "ConfirmAddition", "WithdrawAddition")

    def in_its_way(decision):
        return decision.pending.gang == gang.id or decision.pending.kind == "NameMvp"

    while club.game.cycle == 1 and (
        owed := [d for d in holding_decisions(club.scene()) if in_its_way(d) and d.pending.kind not in left]
    ):
        club.do(lambda turn: take_default(turn, owed[0]))


def last_word(club=None):
    """Ashes claim a fortune with their last taps of the cycle."""
    club = settled(club)
    wrap_up(club, club.b)
    wrap_up(club, club.a, stop="TradingPost")
    club.answer(club.a, "Scenario rewards", values=["5000", "20"], ref=MENU)
    wrap_up(club, club.a)
    return club


def dispute(club):
    club.answer(club.b, "Dispute", "Confirm", ref="ConfirmAddition")


def state(club):
    return club.game.cycle, club.a.credits > 5000


def logged(club, words):
    return sum(words in line.text for line in club.history.lines)


def test_the_last_player_to_finish_cannot_confirm_their_own_claim():
    club = last_word()
    assert (state(club), club.a.titles) == ((1, False), [])
    club.answer(club.b, "Confirm it", ref="ConfirmAddition")
    assert (state(club), logged(club, "with no answer")) == ((2, True), 0)


def test_advancing_the_claimant_alone_accepts_nothing():
    club = settled()
    club.answer(club.a, "Scenario rewards", values=["5000", "0"], ref=MENU)
    wrap_up(club, club.b)
    advance(club, club.a)
    assert state(club) == (1, False)


@pytest.mark.parametrize("by_the_clock", [False, True])
@pytest.mark.parametrize(("disputed", "fate"), [(False, "accepted, with no answer"), (True, "lapses, with no ruling")])
def test_a_deadline_or_an_advance_settles_a_claim_and_says_how(by_the_clock, disputed, fate):
    club = club_with_land()
    set_deadline(club, "The rest of the cycle", "2 days")
    last_word(club)
    if disputed:
        dispute(club)
    wait(club, DAY)
    assert state(club) == (1, False)
    wait(club, DAY) if by_the_clock else advance(club)
    assert (state(club), logged(club, fate), club.asked(None)) == ((2, not disputed), 1, [])


def test_a_claim_just_before_the_deadline_leaves_the_opponent_the_full_time():
    club = club_with_land()
    set_deadline(club, "The rest of the cycle", "2 days")
    wrap_up(settled(club), club.b)
    wait(club, 2 * DAY - 60)
    club.answer(club.a, "Scenario rewards", values=["5000", "20"], ref=MENU)
    wait(club, DAY)
    assert state(club) == (1, False)
    wait(club, DAY)
    assert state(club) == (2, True)


@pytest.mark.parametrize("ruling", ["Allow it", "Refuse it"])
def test_disputing_last_leaves_the_claim_to_the_arbitrator(ruling):
    club = last_word()
    dispute(club)
    club.answer(ARBITRATOR, ruling, values=["I was there."])
    assert state(club) == (2, ruling == "Allow it")


def test_a_disputed_claim_can_be_withdrawn():
    club = last_word()
    dispute(club)
    club.answer(club.a, "Withdraw it", ref="WithdrawAddition")
    assert (state(club), logged(club, "is withdrawn"), club.asked(None)) == ((2, False), 1, [])


def after_a_horror():
    club = open_battle()
    club.answer(ARBITRATOR, "Choose one", "Peril Minoris", "Possessed Hiver", ref="HorrorMenu-1")
    club.answer(ARBITRATOR, "It appears now", ref="HorrorMenu-1")
    fight(club, club.b, "Blades won")
    return club


def test_a_late_kill_of_the_horror_waits_for_the_opponent_and_only_one_gang_has_it():
    club = after_a_horror()
    before = club.reputation(club.a)
    for gang in (club.a, club.b):
        club.answer(gang, "Killed the Horror", "Boss", ref=MENU)
    assert (club.reputation(club.a), club.a.leader.xp) == (before, 0)
    club.answer(club.b, "Confirm it", ref="ConfirmAddition")
    assert (club.reputation(club.a), club.a.leader.xp) == (before + 1, 2)
    assert ("ConfirmAddition" in club.asked(club.a), logged(club, "the claim is dropped")) == (False, 1)


def test_a_late_wound_on_the_horror_waits_but_claiming_nothing_does_not():
    club = after_a_horror()
    club.answer(club.a, "Killed the Horror", "None of them", ref=MENU)
    assert "ConfirmAddition" not in club.asked(club.b)
    club.answer(club.a, "Wounded the Horror", values=[1], ref=MENU)
    assert (club.a.leader.xp, "ConfirmAddition" in club.asked(club.b)) == (0, True)


def test_an_mvp_named_before_the_crew_is_counted_in_it():
    club = settled()
    club.script("mvp", 2)
    club.script("participation 1", 3)
    club.answer(club.b, "MVP of Ashes", "Boss", ref=MENU)
    club.answer(club.a, "Who fought", values=[3], ref=MENU)
    assert (set(club.game.battles[1].sides[0].report.crew), club.a.leader.xp) == ({1, 3}, 5)


@pytest.mark.parametrize("confirmed", [False, True])
def test_so_is_a_fighter_for_whom_xp_is_claimed(confirmed):
    club = settled()
    club.answer(club.a, "Other XP", values=["Boss: 3"], ref=MENU)
    if confirmed:
        club.answer(club.b, "Confirm it", ref="ConfirmAddition")
    wrap_up(club, club.a, stop="NameCrew")
    club.answer(club.a, "Only the casualties", ref="NameCrew")
    assert club.game.battles[1].sides[0].report.crew == [1]
