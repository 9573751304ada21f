import msgspec
import pytest

from engine.model.battle import Stage
from engine.model.fighter import Item, Rank
from engine.model.gang import Alignment, HeatCharge
from engine.model.refusal import Refusal
from engine.model.story import Kind
from engine.model.tables import Table
from engine.rules.running.overrides.house_tables import ReplaceTable, table_file
from engine.views.battles import battle_meant
from tests.club import ARBITRATOR, Club, text_of
from tests.cycle import advance, begin_cycle, club_with_land, declare_all, fight, open_battle, report


def override(club, menu, *labels, values=()):
    club.answer(ARBITRATOR, *labels, values=[*values, "Because."], ref=f"{menu}Override-")
    assert "Arbitrator: Because." in text_of(club.posted(Kind.OVERRIDE)[-1])


def test_alignment_titles_people_and_tallies():
    club = Club()
    club.a.heat_due = [HeatCharge("Overtime", "1")]
    override(club, "Gang", "Ashes", "Make it Outlaw")
    override(club, "Gang", "Ashes", "Titles", "Give Warmonger")
    override(club, "Gang", "Ashes", "People of Interest", "Give Pit Boss")
    override(club, "Gang", "Ashes", "Battles fought, unlisted value", values=[7, 0])
    override(club, "Gang", "Ashes", "Heat due next cycle", "Overtime")
    gang = club.a
    assert (gang.alignment, gang.titles, gang.people[0].name, gang.battles_fought) == (
        Alignment.OUTLAW,
        ["Warmonger"],
        "Pit Boss",
        7,
    )
    override(club, "Gang", "Ashes", "People of Interest", "Take away Pit Boss")
    assert (gang.people, gang.heat_due) == ([], [])


def test_stash_items_are_added_at_list_price_changed_and_removed():
    club = Club()
    override(club, "Gang", "Ashes", "Stash", "Add an item", values=["lasgun", 2, ""])
    assert club.a.stash == [Item("Lasgun", 15, 2)]
    override(club, "Gang", "Ashes", "Stash", "Lasgun", values=[5, 12])
    assert club.a.stash == [Item("Lasgun", 12, 5)]
    override(club, "Gang", "Ashes", "Stash", "Lasgun", values=[0, 12])
    assert club.a.stash == []


def test_a_renamed_gang_is_renamed_in_its_battle_but_never_to_a_rivals_name():
    club = open_battle()
    with pytest.raises(Refusal, match="already a gang"):
        override(club, "Gang", "Ashes", "Name and type", values=["blades", "Orlock"])
    override(club, "Gang", "Ashes", "Name and type", values=["Embers", "escher"])
    assert (club.game.battles[1].title, club.a.type) == ("Embers v Blades", "Escher")


def test_a_type_and_an_alignment_must_suit_each_other_as_at_founding():
    club = Club()
    with pytest.raises(Refusal, match="always Outlaw"):
        override(club, "Gang", "Ashes", "Name and type", values=["Embers", "helot chaos cult"])
    assert (club.a.name, club.a.type) == ("Ashes", "Orlock")
    override(club, "Gang", "Ashes", "Name and type", values=["Ashes", "palanite enforcers"])
    with pytest.raises(Refusal, match="always Law-Abiding"):
        override(club, "Gang", "Ashes", "Make it Outlaw", values=["palanite enforcers"])
    override(club, "Gang", "Ashes", "Make it Outlaw", values=["helot chaos cult"])
    assert (club.a.type, club.a.alignment) == ("Helot Chaos Cult", Alignment.OUTLAW)


def test_a_mistyped_house_is_queried_and_an_unknown_one_explained():
    club = Club()
    shown = club.answer(ARBITRATOR, "Ashes", "Name and type", values=["Ashes", "Eschre", ""], ref="GangOverride-").show
    club.answer(ARBITRATOR, "Make it Escher", ref=shown)
    override(club, "Gang", "Blades", "Name and type", values=["Blades", "Zoat Wranglers"])
    assert club.a.type == "Escher" and "no rules for “Zoat Wranglers”" in text_of(club.posted()[-1])


def test_an_hq_follows_its_gangs_name_unless_it_has_its_own():
    club = Club()
    club.give_hqs()
    club.game.territories[2].name = "Embers HQ"
    for old, new, hq in [
        ("Ashes", "Embers", "Embers HQ 2"),
        ("Embers", "Fangs", "Fangs HQ"),
        ("Blades", "X", "Fangs HQ"),
    ]:
        override(club, "Gang", old, "Name and type", values=[new, "Orlock"])
        assert [each.name for each in club.game.territories.values()] == [hq, "Embers HQ"]


def test_any_part_of_a_fighter_changes_at_no_cost():
    club = Club()
    override(club, "Fighter", "Ashes", "Kid", "Name, rank, cost, XP", values=["Big Kid", "leader", 90, 4])
    override(
        club,
        "Fighter",
        "Ashes",
        "Big Kid",
        "Injuries, skills, gear, profile",
        values=["Hobbled", "", "Axe", "m 4, Cl 6+"],
    )
    kid = club.a.fighters[5]
    assert (club.a.leader, club.a.fighters[1].rank, club.a.credits) == (kid, Rank.CHAMPION, 100)
    assert (kid.cost, kid.xp, kid.injuries, kid.gear[0].name, kid.profile) == (
        90,
        4,
        ["Hobbled"],
        "Axe",
        {"M": 4, "Cl": 6},
    )


def test_a_fighter_is_captured_freed_killed_and_brought_back():
    club = Club()
    override(club, "Fighter", "Ashes", "Kid", "Make captive", "Blades")
    assert club.a.fighters[5].captivity.captor == club.b.id
    override(club, "Fighter", "Ashes", "Kid", "Make fit and free")
    assert not club.a.fighters[5].unfit
    override(club, "Fighter", "Ashes", "Kid", "Kill")
    override(club, "Fighter", "Ashes", "Kid", values=["Kid", "Juve", 40, 0])
    assert (club.a.fighters[5].name, club.a.memory.departed) == ("Kid", [])


def test_territory_is_added_renamed_given_and_taken_with_its_reputation():
    club = club_with_land()
    override(club, "Territory", "Add a territory", "Ashes", "Slums", values=[""])
    override(club, "Territory", "Slums", "Rename", values=["Rat Town"])
    assert (club.reputation(club.a), club.reputation(club.b)) == (4, 2)
    override(club, "Territory", "Rat Town", "Blades")
    assert (club.reputation(club.a), club.reputation(club.b)) == (2, 4)
    override(club, "Territory", "Rat Town", "Take it out of play")
    assert (club.reputation(club.b), len(club.game.territories)) == (2, 4)


def test_an_hq_and_a_stake_stay_where_they_are():
    club = open_battle(takeover=True)
    for labels in (("Ashes HQ", "Blades"), ("Old Ruins 2", "Take it out of play")):
        with pytest.raises(Refusal):
            override(club, "Territory", *labels)


def test_a_new_event_reaches_the_cards_of_open_battles():
    club = open_battle()
    override(club, "Event", "Gas Leak")
    assert "Gas Leak:" in text_of(club.posted(Kind.BATTLE)[-1])
    club.script("events", 17)
    override(club, "Event", "Roll a new one")
    assert club.game.event == "Caravan"
    assert "Gas Leak" not in text_of(club.posted(Kind.BATTLE)[-1])


def test_a_new_order_moves_the_actions_not_yet_begun():
    club = club_with_land(3)
    begin_cycle(club)
    club.script("scenarios", 17, 17, 17)
    declare_all(club, ("Skirmish", "Blades"), ("Skirmish", "Cinders"), ("Skirmish", "Ashes"))
    override(club, "Initiative", "Set it", values=["cinders\nBlades"])
    assert (club.game.order, [action.gang for action in club.game.actions]) == ([3, 2, 1], [1, 3, 2])


def test_a_scenario_is_set_or_rolled_again():
    club = open_battle()
    club.script("scenarios", 8)
    override(club, "Battle", "Ashes v Blades", "Change the scenario", "Roll again")
    assert club.game.battles[1].scenario == "Ambush"
    override(club, "Battle", "Ashes v Blades", "Change the scenario", "Name any other", values=["Last Stand"])
    assert "Scenario: Last Stand" in text_of(club.posted(Kind.BATTLE)[-1])


def test_a_staged_battle_of_three_holds_nobody_up_and_needs_everyone_to_agree():
    club = club_with_land(3)
    begin_cycle(club)
    club.script("scenarios", 17)
    club.answer(ARBITRATOR, "Stage an extra battle", "Ashes", values=[2, 3], ref="BattleOverride-")
    advance(club)
    advance(club)
    battle = club.game.battles[1]
    assert (club.game.cycle, battle.stage) == (2, Stage.OPEN)
    report(club, club.a, values=[0, 2])
    for _ in range(2):
        report(club, club.a, "None of these")
    report(club, club.a, "Confirm and send")
    club.answer(club.b, "Confirm result", ref="ConfirmReport")
    assert battle.stage is Stage.REPORTED
    club.answer(club.c, "Confirm result", ref="ConfirmReport")
    assert [gang.battles_fought for gang in club.game.gangs.values()] == [1, 1, 1]


def test_real_dice_stand_in_for_that_gangs_next_roll_on_that_table_only():
    club = open_battle()
    override(club, "Dice", "Blades", "Lasting Injuries", values=["46"])
    club.script("injuries", 1, 5)
    fight(club, club.a, "Draw", {1: [3], 2: [3]})
    assert (club.a.fighters[3].injuries, club.b.fighters[3].injuries, club.game.table_dice) == ([], ["Hobbled"], [])


def test_a_face_that_the_die_lacks_is_refused():
    with pytest.raises(Refusal, match="from 1 to 20, not 21"):
        override(Club(), "Dice", "Whoever rolls next", "Any other roll", values=["d20", "21"])


def edited(club, name, old, new):
    return msgspec.toml.decode(table_file(club.scene(), name)[1].replace(old.encode(), new.encode()), type=Table)


def test_a_replaced_table_is_played_by_in_that_campaign_alone_until_restored():
    club, other = club_with_land(), club_with_land()
    club.play(ReplaceTable("scenarios", edited(club, "Scenarios", "Showdown", "Pit Fight")))
    assert b"Pit Fight" in table_file(club.scene(), "scenarios")[1]
    assert [open_battle(each).game.battles[1].scenario for each in (club, other)] == ["Pit Fight", "Showdown"]
    club.answer(ARBITRATOR, "Scenarios", values=[""], ref="HouseTables-")
    assert club.game.tables == {}


@pytest.mark.parametrize(
    ("new", "cause"), [("roll = 30", "No row covers a roll of 17"), ('roll = "16-17"', r"Row 17 \(Showdown\).*row 16")]
)
def test_a_gap_or_an_overlap_is_refused_by_row(new, cause):
    club = Club()
    with pytest.raises(Refusal, match=cause):
        club.play(ReplaceTable("scenarios", edited(club, "Scenarios", "roll = 17", new)))


@pytest.mark.parametrize("name", ["Blades v Ashes", "ashes", "1", "Ashes vs Blades"])
def test_a_battle_is_named_by_its_number_or_its_gangs_in_any_order(name):
    assert battle_meant(open_battle().scene(), name).id == 1


def test_a_postponed_battle_can_be_played_after_all():
    club = open_battle(takeover=True)
    advance(club)
    override(club, "Battle", "Ashes v Blades", "Play it now")
    fight(club, club.a, "Ashes won")
    assert (club.game.cycle, club.territory("Old Ruins 2").holder) == (1, club.a.id)
    advance(club)
    assert (club.game.cycle, club.game.battles) == (2, {})
