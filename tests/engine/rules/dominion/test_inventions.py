"""Inventions in a campaign that pays after every battle, and rolls its scenarios on 2D6."""

import pytest

from engine.model.refusal import Refusal
from engine.rules.running.overrides.gangs import GangOverride
from engine.rules.running.starting import StartCampaign
from tests.club import ARBITRATOR
from tests.cycle import fight
from tests.dominion import at_the_table, dominion_club, finish, holder, in_cycle
from tests.inventing import MADE, REF, fill, invent, preview, retire


def test_a_territory_invented_before_the_start_joins_the_pool():
    club = dominion_club()
    invent(club, "Territory", "Pump House")
    club.play(StartCampaign())
    assert holder(club, "Pump House") is None and len(club.game.territories) == 2 + 6


def test_a_later_one_is_left_unclaimed_and_pays_whoever_wins_it():
    club = in_cycle()
    invent(club, "Resource", "Scrap")
    invent(club, "Territory", "Pump House", gets="2 Scrap")
    club.answer(ARBITRATOR, MADE, "Pump House", "Nobody", ref=REF)
    fight(at_the_table(club, "Pump House"), club.a, "Ashes won")
    finish(club)
    assert (holder(club, "Pump House"), club.a.resources, club.b.resources) == (club.a, {"Scrap": 2}, {})


def test_a_scenario_takes_over_a_row_until_it_is_retired():
    club = in_cycle()
    invent(club, "Scenario", "Deep Shaft")
    assert "It is never rolled" in club.told()
    invent(club, "Scenario", "Pump House", further={"place": "In place of The Trap"})
    assert "a roll of 8-9 on Dominion scenarios" in club.told()
    with pytest.raises(Refusal, match="has that place"):
        fill(club, MADE, "Deep Shaft", preview(club, "Deep Shaft").options[1].label, place="In place of The Trap")
    assert club.scene().tables["dominion_scenarios"].row(9).name == "Pump House"
    retire(club, "Pump House")
    assert club.scene().tables["dominion_scenarios"].row(9).name == "The Trap"


def test_no_roll_on_a_table_is_offered_where_there_is_none():
    club = in_cycle()
    invent(club, "Territory", "Pump House")
    offered = [
        each.label for each in club.question(ARBITRATOR, MADE, "Pump House", "Add an effect", ref=REF).entry.choices
    ]
    assert "Credits" in offered and not {"Heat", "A roll on a table"} & set(offered)


def test_a_settlement_follows_its_gang_s_new_name():
    club = in_cycle()
    club.answer(ARBITRATOR, "Ashes", "Name and type", values=["Embers", club.a.type, ""], ref=GangOverride().ref)
    assert holder(club, "Embers Settlement") is club.a
