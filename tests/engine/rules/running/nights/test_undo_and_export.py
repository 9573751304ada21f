import pytest

from engine.model.battle import Stage
from engine.model.copying import copied
from engine.rules.running.nights.plan_menu import NightPlan
from engine.rules.running.nights.scheduling import ScheduleNights
from engine.transfer.exporting import export
from engine.transfer.importing import bring_up
from tests.club import ARBITRATOR
from tests.club_nights import meeting, open_battles, planned, say, skirmishes, wait_until
from tests.cycle import begin_cycle, club_with_land, fight
from tests.journalled import Journalled, referee_at


@pytest.fixture
async def referee(tmp_path):
    async with referee_at(tmp_path) as opened:
        yield opened


async def test_an_undo_leaves_the_nights_the_answers_and_their_order_alone(referee):
    kept = await Journalled.of(referee, club := club_with_land())
    begin_cycle(club)
    before = await kept.sync()
    club.play(ScheduleNights("thursdays"))
    say(club, club.a, "No")
    club.do(lambda turn: turn.tell(None, "Something to take back."))
    await kept.undo(before)
    assert club.campaign.nights.night.answers == {1: "No"}
    assert club.game.settings.club_night_order


async def test_an_undone_result_puts_its_battle_back_on_its_table(referee):
    kept = await Journalled.of(referee, club := meeting(3, *skirmishes("Blades", "Cinders")))
    wait_until(club, "01-21 19:00")
    before = await kept.sync()
    fight(club, club.a, "Draw")
    assert open_battles(club) == ["Blades v Cinders"]
    await kept.undo(before)
    assert (open_battles(club), club.game.gone_ahead) == (["Ashes v Blades"], [])
    assert planned(club) == {"Ashes v Blades": (1, 1), "Blades v Cinders": (2, 1)}
    assert club.campaign.nights.night.results == {}


async def test_an_import_has_no_nights_and_plays_on_from_the_middle_of_one(referee):
    kept = await Journalled.of(referee, club := meeting(4, *skirmishes("Blades", "Cinders")))
    wait_until(club, "01-21 19:00")
    fight(club, club.a, "Draw")
    await kept.sync()
    imported = await bring_up(referee, (await export(referee, kept.id, ARBITRATOR)).body, 1, 1, ARBITRATOR)
    copy = await referee.read(imported, ARBITRATOR, lambda scene: copied(scene.campaign))
    assert copy.nights.night is None
    assert (copy.game.gone_ahead, copy.game.battles[2].stage) == ([club.d.id, club.a.id], Stage.OPEN)


def test_an_arbitrator_who_plays_answers_for_their_own_gang_and_rules_in_the_open():
    club = meeting(3, *skirmishes("Blades", "Cinders"))
    club.campaign.seats[3] = ARBITRATOR.user
    say(club, ARBITRATOR, "One game only")
    assert club.campaign.nights.night.answers == {3: "One game only"}
    club.answer(ARBITRATOR, "Play this now", "Blades v Cinders", ref=NightPlan().ref)
    assert "Blades v Cinders is played now" in [card.title for card in club.posted()]
    club.answer(ARBITRATOR, "Carry over", "Carry the rest over", ref=NightPlan().ref)
    assert {battle.stage for battle in club.game.battles.values()} == {Stage.POSTPONED}
