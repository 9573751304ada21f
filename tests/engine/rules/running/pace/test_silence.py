"""One gang's silence costs no other gang a choice, and the Arbitrator sees each default before it is taken."""

from random import Random

import msgspec
import pytest

from engine.model.battle import Stage
from engine.model.campaign import Campaign
from engine.model.fighter import Captivity
from engine.model.game import Phase
from engine.model.pace import DAY, HOUR
from engine.model.questions import Unfinished
from engine.model.refusal import Stale
from engine.rules.kernel.answers import Answer
from engine.store.formats import upgrade
from engine.views.board import board
from tests.club import ARBITRATOR, NOW, text_of
from tests.cycle import SHOWDOWN, advance, begin_cycle, club_with_land, declare, declare_all, fill_in, report
from tests.soak.deadlines import check_advance, check_silence
from tests.time_passing import set_deadline, wait

REST = "The rest of the cycle"


def in_downtime(deadline="3 days"):
    club = club_with_land()
    set_deadline(club, REST, deadline)
    begin_cycle(club)
    declare_all(club)
    return club


def captor_waiting(deadline="3 days"):
    """Ashes holds one of Blades' fighters, and can go no further until Blades has thought about a rescue."""
    club = in_downtime(deadline)
    club.b.fighters[5].captivity = Captivity(club.a.id, 1)
    club.a.fighters[1].xp = 12
    club.answer(club.a, "Clock In")
    assert club.asked(club.a) == []
    return club


def dues(club):
    return sorted(deadline.due for deadline in club.campaign.pace.deadlines.values())


def preview(club, gang=None):
    return text_of(club.question(ARBITRATOR, ref=f"Advance-{gang.id if gang else ''}").card())


def test_a_captor_that_was_only_waiting_gets_time_of_its_own():
    club = captor_waiting()
    wait(club, 3 * DAY)
    assert "I take the safe defaults for Blades." in club.told()
    assert (club.asked(club.a), club.asked(club.b), dues(club)) == (["TradingPost"], [], [NOW + 6 * DAY])
    club.answer(club.a, "Done")
    assert club.asked(club.a) == ["SpendExperience"]
    wait(club, 3 * DAY)
    assert club.game.cycle == 2


@pytest.mark.parametrize(
    ("deadline", "given"), [("3 days", 3 * DAY), ("monday 8am", 7 * DAY + 60), ("18 Jan 8am", 6 * HOUR)]
)
def test_an_answer_at_the_last_minute_leaves_the_waiting_gang_its_time(deadline, given):
    club = captor_waiting(deadline)
    wait(club, 3 * DAY - 60)
    club.answer(club.b, "Clock In")
    club.answer(club.b, "Try next cycle")
    assert dues(club) == [NOW + 3 * DAY, club.now + given]
    assert "Open choices for Ashes:" in text_of(board(club.scene()))


def test_advancing_everyone_leaves_a_waiting_gang_its_choices():
    club = captor_waiting()
    assert "Ashes: The campaign waits for its own choices." in preview(club)
    advance(club)
    assert (club.asked(club.a), club.asked(club.b)) == (["TradingPost"], [])


def test_the_properties_hold_for_a_waiting_captor():
    campaign = captor_waiting().campaign
    assert check_advance(campaign, NOW)
    assert sum(check_silence(campaign, NOW, Random(seed)).total() for seed in range(3))


@pytest.mark.parametrize("away", [False, True])
def test_the_preview_warns_of_a_death_before_the_docs_fee_is_rolled(away):
    club = club_with_land()
    begin_cycle(club)
    declare_all(club, *[("Skirmish", "Blades")] if away else [])
    club.a.fighters[3].critical, club.a.away_until = True, NOW + DAY if away else 0
    before = msgspec.json.encode(club.campaign)
    assert "Take care" in preview(club) and "Ashes: Gunner is critically injured, and will die unless" in preview(club)
    assert msgspec.json.encode(club.campaign) == before


def test_the_preview_names_each_default_once_for_all_who_take_it():
    shown = preview(in_downtime())
    assert "Every gang: Its Downtime action: Clock In." in shown
    assert "Every gang: It leaves the Trading Post" in shown and "The cycle ends" in shown


@pytest.mark.parametrize("everyone", [False, True])
def test_the_preview_says_what_becomes_of_each_queued_battle(everyone):
    club = club_with_land(3)
    begin_cycle(club)
    club.script("scenarios", *[SHOWDOWN] * 3)
    declare_all(club, ("Skirmish", "Blades"), ("Skirmish", "Cinders"), ("Skirmish", "Ashes"))
    whom = None if everyone else club.a
    shown = preview(club, whom)
    advance(club, whom)
    stages = [battle.stage for battle in club.game.battles.values()]
    assert stages == ([Stage.POSTPONED] * 3 if everyone else [Stage.POSTPONED, Stage.OPEN, Stage.QUEUED])
    for battle in club.game.battles.values():
        assert (f"{battle.title} is postponed." in shown) == (battle.stage is Stage.POSTPONED)
        assert (f"{battle.title} opens." in shown) == (battle.stage is Stage.OPEN)


def test_a_preview_that_play_has_overtaken_cannot_be_confirmed():
    club = in_downtime()
    tap = Answer("Advance-", (club.question(ARBITRATOR, ref="Advance-").options[0].token,))
    club.answer(club.a, "Clock In")
    with pytest.raises(Stale):
        club.play(tap)


def extra_battle_reported():
    club = club_with_land(3)
    set_deadline(club, "Confirming a report", "2 days")
    set_deadline(club, "Battles", "1 day")
    begin_cycle(club)
    club.script("scenarios", SHOWDOWN)
    club.answer(ARBITRATOR, "Stage an extra battle", "Ashes", values=[club.b.id], ref="BattleOverride-")
    assert not dues(club)
    battle = fill_in(club, club.a, "Ashes won")
    report(club, club.a, "Confirm and send")
    return club, battle


def test_an_extra_battles_report_is_accepted_at_its_deadline_even_in_the_next_cycle():
    club, battle = extra_battle_reported()
    wait(club, DAY)
    advance(club)
    advance(club)
    assert (club.game.cycle, battle.stage, dues(club)) == (2, Stage.REPORTED, [NOW + 2 * DAY])
    wait(club, DAY)
    assert battle.stage is Stage.FINISHED


def test_an_extra_battles_report_does_not_wait_for_a_gang_that_is_away():
    club, battle = extra_battle_reported()
    club.do(lambda turn: setattr(club.b, "away_until", NOW + DAY))
    assert battle.stage is Stage.FINISHED


@pytest.mark.parametrize(("ref", "path"), [("Declare", ()), ("StandingOrdersMenu-", ("Declaration",))])
def test_the_last_declaration_is_confirmed_first_however_it_is_made(ref, path):
    club = club_with_land()
    begin_cycle(club)
    declare(club, club.a, "Develop", "Recover")
    with pytest.raises(Unfinished):
        club.answer(club.b, *path, "Skirmish", "Ashes", ref=ref)
    assert (club.game.phase, club.b.secrets.declaration) == (Phase.DECLARATIONS, None)
    club.answer(club.b, *path, "Skirmish", "Ashes", "Confirm and reveal", ref=ref)
    assert club.game.phase is Phase.ACTIONS


def test_a_deadline_is_echoed_in_the_campaigns_zone_and_tomorrow_stays_put():
    club = club_with_land()
    club.answer(ARBITRATOR, "Time zone", values=["GMT+1"], ref="Deadlines-")
    assert "it is now Friday 15 January 2027, 09:00" in text_of(club.posted()[-1])
    set_deadline(club, "Declarations", "tomorrow 8pm")
    assert "Saturday 16 January 2027, 20:00 (UTC+01:00)" in text_of(club.posted()[-1])
    club.now += DAY
    begin_cycle(club)
    assert set(dues(club)) == {NOW + DAY + 11 * HOUR}


def test_extending_until_tomorrow_counts_from_today():
    club = in_downtime("1 day")
    club.answer(ARBITRATOR, "Extend", values=["tomorrow 8pm"], ref="Deadlines-")
    assert set(dues(club)) == {NOW + DAY + 12 * HOUR}


def test_a_shared_deadline_that_was_stored_keeps_running():
    club = in_downtime()
    stored = msgspec.to_builtins(club.campaign, builtin_types=[bytes])
    stored["pace"]["deadlines"] = {"1 downtime": {"due": NOW + 9 * DAY}}
    club.campaign = msgspec.convert(upgrade(stored, 2), Campaign)
    club.do(lambda turn: None)
    assert dues(club) == [NOW + 9 * DAY] * 2
