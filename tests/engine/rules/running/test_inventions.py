"""What an Arbitrator invents is checked, previewed, and then played by the ordinary rules."""

import msgspec
import pytest

from engine.model import effects as fx
from engine.model.bends import Bend
from engine.model.fighter import Item
from engine.model.game import Game, Phase
from engine.model.gang import Alignment
from engine.model.inventions import HouseRule, InventedEvent, InventedTerritory, Inventions
from engine.model.refusal import Refusal
from engine.model.story import Audience, as_lines
from engine.rules.kernel.turn import looking
from engine.rules.necromunda.battle.card import battle_card
from engine.rules.necromunda.battle.crews.rules import crew_rule_in_words
from engine.rules.necromunda.battle.scenario import rollable
from engine.rules.necromunda.gangs.influences import bend_total
from engine.rules.necromunda.gangs.territories import draw_for_houses, fresh_deck
from engine.rules.necromunda.gangs.wares import all_wares, ware_named
from engine.rules.necromunda.trade.equipping import equip
from engine.rules.necromunda.trade.offers import Offers
from engine.rules.running.inventions.checks import check_inventions
from engine.rules.running.inventions.shorthand import read_effects, written
from engine.rules.running.overrides.adjust import Adjust
from engine.rules.running.starting import StartCampaign
from engine.rules.underhive.raid import HeatCheck
from engine.transfer.exporting import export
from engine.transfer.importing import bring_up
from engine.transfer.public import public_game
from engine.views.board import board
from engine.views.history import history
from engine.views.rulebook.lookup import look_up, topics_like
from tests.club import ARBITRATOR, Club, text_of
from tests.cycle import begin_cycle, club_with_land, declare_all, fight, finish_cycle, open_battle
from tests.engine.rules.running.corrections.test_corrections import books, confirm, edit, reopen
from tests.engine.rules.underhive.downtime.test_explore import exploring
from tests.inventing import MADE, REF, change, fill, invent, preview, retire
from tests.journalled import Journalled, referee_at

LOSER = "After each battle, the loser"


def words(question):
    return "\n".join(line.in_words for line in as_lines(question.lines))


def test_a_draft_is_previewed_and_tells_the_players_nothing():
    club = Club()
    outcome = fill(club, "Territory", name="Weeping Cistern", gets="d6 × 10 credits and -1 rep", reputation="2")
    assert not outcome.public and club.game.inventions == Inventions()
    shown = words(preview(club, "Weeping Cistern"))
    assert "In each Wrap-Up, its holder gets: +D6x10 credits; -1 reputation" in shown
    assert "While held: +2 reputation" in shown


@pytest.mark.parametrize(
    ("answers", "cause"),
    [
        ({"get": "2D credits"}, "“2D” is not a dice roll"),
        ({"get": "lots of credits"}, "Write an amount"),
        ({"get": "1 Scrap"}, "no resource called “Scrap”"),
        ({"get": "2 Lasgun"}, "“item: Lasgun x2”"),
        ({"get": "D3 XP"}, "Say which fighter"),
        ({"get": "item: Lasgnu"}, "Did you mean Lasgun"),
        ({"get": "roll: Random Events"}, "no table for a gang"),
        ({"get": "999999 credits"}, "between -10,000 and 10,000"),
        ({"get": "1 credits\n" * 21}, "20 effects at most"),
        ({"get": "each fighter: injury\n" * 20}, "more than 5,000 effects"),
        ({"get": "random fighter: dies", "when": LOSER}, "so that a correction can"),
        ({"get": ""}, "Give it an effect"),
    ],
)
def test_an_impossible_effect_is_refused_with_its_cause(answers, cause):
    with pytest.raises(Refusal, match=cause):
        fill(Club(), "House rule", **{"name": "Toll", "when": "As each cycle begins, every gang", **answers})


def test_shorthand_reads_back_as_it_is_written():
    club = Club()
    invent(club, "Resource", "Meat")
    lines = "-D3 Meat\nitem: Lasgun x2\nroll: Scavenge\nrecruit: Juve\ngear: D6x10\nnote: Wet\nD3 chosen fighters: dies"
    assert written(club.scene(), read_effects(club.scene(), lines)) == lines


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("D6×10 creds and 1 rep a cycle", "D6x10 credits\n1 reputation"),
        ("–D3x10 credits, lose 1 Heat", "-D3x10 credits\n-1 Heat"),
        ("item: Lasgun and 5 credits; random fighter: 1 XP", "item: Lasgun x1\n5 credits\nrandom fighter: 1 XP"),
        ("5 credits, note: Wet, 2 feet deep", "5 credits\nnote: Wet, 2 feet deep"),
    ],
)
def test_effects_are_read_as_people_type_them(text, meant):
    scene = Club().scene()
    assert written(scene, read_effects(scene, text)) == meant


@pytest.mark.parametrize(
    "made",
    [
        InventedEvent(name="Echo", effects=(fx.RollOn("events"),)),
        InventedEvent(name="Plague", effects=(fx.Special("Disease"),)),
        InventedTerritory(name="Old Ruins"),
        InventedTerritory(name="Pit", boons=("flight",)),
        HouseRule(name="Tithe", when="cycle", only="Pope", effects=(fx.Credits(1),)),
    ],
)
def test_inventions_from_a_file_pass_the_same_checks(made):
    read = msgspec.toml.decode(msgspec.toml.encode(Inventions((made,))), type=Inventions)
    with pytest.raises(Refusal, match=f"^{made.name}: "):
        check_inventions(Game("Elsewhere"), read)


def test_a_territory_invented_before_the_start_is_drafted_and_pays():
    club = Club(cycle=0, phase=Phase.SETUP)
    invent(club, "Territory", "Pump House", gets="25 credits\n1 reputation", further={"boons": "+1 to Seek rolls"})
    club.play(StartCampaign(deal_at_random=True))
    [place] = [each for each in club.game.territories.values() if each.name == "Pump House"]
    assert place.id in club.game.map.places
    with pytest.raises(Refusal, match="on the map"):
        retire(club, "Pump House")
    finish_cycle(club)
    paid = [line for line in club.history.lines if line.text == "Pump House" and line.gang == place.holder]
    assert {(each.change.stat, each.change.after - each.change.before) for each in paid} == {
        ("Credits", 25),
        ("Reputation", 1),
    }


def test_a_territory_is_found_by_exploring():
    club = Club()
    club.give_hqs()
    given_up, club.game.deck = club.hold(club.a, "old_ruins"), ["tunnels"]
    invent(club, "Territory", "Pump House", reputation="3")
    before = club.reputation(club.a)
    exploring(16, club=club, territory=[2]).answer(club.a, "Old Ruins")
    assert (given_up.name, club.reputation(club.a), club.game.deck) == (
        "Pump House",
        before + 3,
        ["tunnels", "old_ruins"],
    )


def test_a_staked_territory_pays_its_winner_once():
    club = club_with_land()
    invent(club, "Resource", "Scrap")
    begin_cycle(club)
    invent(club, "Territory", "Pump House", gets="2 Scrap", table="Slippery.")
    club.answer(ARBITRATOR, MADE, "Pump House", "Blades", ref=REF)
    declare_all(club, ("Takeover", "Pump House"))
    assert "Pump House: Slippery." in text_of(battle_card(looking(club.scene()), club.game.battles[1]))
    fight(club, club.a, "Ashes won")
    finish_cycle(club)
    assert (club.a.resources, club.b.resources) == ({"Scrap": 2}, {})


def test_a_late_joiner_draws_an_invented_territory_no_sooner_than_any_other():
    club = club_with_land()
    begin_cycle(club)
    invent(club, "Territory", "Pump House")
    club.script("territory", 1)
    drawn = []
    club.do(lambda turn: drawn.extend(draw_for_houses(turn, [], 1)))
    assert drawn == fresh_deck(club.scene())[:1] != ["invented pumphouse"]


def test_a_retired_territory_is_never_drawn():
    club = Club()
    club.game.deck = ["old_ruins"]
    invent(club, "Territory", "Pump House")
    assert len(club.game.deck) == 2
    retire(club, "Pump House")
    assert club.game.deck == ["old_ruins"] and fresh_deck(club.scene()) == fresh_deck(Club().scene())


def test_a_secret_event_is_nowhere_until_it_takes_the_place_of_the_rolled_one():
    club = club_with_land()
    before = msgspec.json.encode(public_game(club.game))
    ticks = ["Keep it secret until it begins", "It takes the place of the rolled event"]
    invent(club, "Event", "Cave-in", gets="-30 credits", tick=ticks, further={"gangs": "Blades"})
    assert not club.history.public and msgspec.json.encode(public_game(club.game)) == before
    for gang in club.game.gangs.values():
        gang.event_vote = True
    begin_cycle(club)
    assert (club.a.credits, club.b.credits, club.game.event) == (100, 70, "")
    assert "In force: Cave-in" in text_of(board(club.scene()))


def test_an_event_begun_now_strikes_once_however_it_is_changed():
    club = club_with_land()
    begin_cycle(club, event=17)
    invent(club, "Event", "Tremor", gets="-10 credits", begins="Now, in cycle 1")
    assert (club.a.credits, club.game.event) == (90, "Caravan")
    change(club, "Tremor", gets="-20 credits", tick="It takes the place of the rolled event")
    assert (club.a.credits, club.game.event) == (90, "")


def test_an_event_can_be_a_new_row_of_the_table():
    club = club_with_land()
    invent(club, "Event", "Windfall", gets="15 credits", begins="When it is rolled: add it to the event table")
    assert "a roll of 21 on Random Events, which is a D21 table" in club.told()
    begin_cycle(club, event=21)
    assert (club.game.event, club.a.credits) == ("Windfall", 115)


def test_a_limited_house_rule_pays_only_the_underdog_and_only_after_a_raid():
    club = Club(gangs=3)
    invent(club, "House rule", "Pity", when="After each raid, the raided gang", get="7 credits", only="Underdog")
    club.a.titles, club.c.titles, club.a.heat, club.b.heat = ["Underdog"], ["Underdog"], 20, 20
    club.do(lambda turn: turn.then(HeatCheck()))
    assert [gang.credits for gang in club.game.gangs.values()] == [57, 50, 100]


def test_a_scenario_is_rolled_briefed_and_paid_with_the_house_rules():
    club = club_with_land()
    invent(club, "House rule", "Low Roof", table="No jumping.")
    answers = {"crews": "6, D3+4 random", "credits": "40, 5, 0", "table": "Hold the pump."}
    invent(club, "Scenario", "Pump House", further={"winner": "item: Lasgun"}, **answers)
    open_battle(club, scenario=21)
    [battle] = club.game.battles.values()
    assert crew_rule_in_words(club.scene(), battle) == "Attacker 6 chosen; Defender D3+4 at random"
    card = text_of(battle_card(looking(club.scene()), battle))
    assert "Low Roof: No jumping." in card and "Pump House: Hold the pump." in card
    with pytest.raises(Refusal, match="once that is over"):
        retire(club, "Pump House")
    fight(club, club.a, "Ashes won")
    assert [(each.credits, each.stash) for each in battle.applied.values()] == [(40, {"Lasgun": 1}), (5, {})]


def test_a_scenario_with_no_place_on_the_table_can_be_chosen():
    club = club_with_land()
    invent(club, "Scenario", "Pump House", further={"place": "None: it can only be chosen"})
    assert club.scene().tables["scenarios"].die == "D20" and "Pump House" in rollable(looking(club.scene()))


def test_an_item_is_listed_until_it_is_retired():
    club = Club()
    invent(club, "Item", "Sump Charm", price="35", availability="Illegal 9")
    ware = ware_named(club.scene(), "sump charm")
    assert (ware.cost, ware.availability) == (35, "Illegal (9)") and ware in all_wares(club.scene())
    retire(club, "Sump Charm")
    assert ware_named(club.scene(), "Sump Charm") is None


def test_a_resource_is_adjusted_and_traded_and_cannot_be_retired_while_in_use():
    club = Club()
    invent(club, "Resource", "Meat")
    club.play(Adjust("Ashes", "Meat", 5))
    with pytest.raises(Refusal, match="only 5 Meat"):
        club.answer(club.a, "Blades", values=["", "6 meat", "10", ""], ref=Offers().ref)
    club.answer(club.a, "Blades", values=["", "2 meat", "10", ""], ref=Offers().ref)
    club.answer(club.b, "Accept")
    assert (club.a.resources, club.b.resources, club.a.credits) == ({"Meat": 3}, {"Meat": 2}, 110)
    invent(club, "Territory", "Larder")
    club.answer(ARBITRATOR, MADE, "Larder", "Add an effect", "Meat", values=["D3"], ref=REF)
    club.answer(ARBITRATOR, MADE, "Larder", "Save", ref=REF)
    with pytest.raises(Refusal, match="The territory Larder depends on that"):
        retire(club, "Meat")


def test_a_correction_pays_by_the_house_rules_that_the_battle_was_fought_under():
    club = club_with_land()
    invent(club, "Resource", "Scrap", title="Scrap King")
    invent(club, "House rule", "Hard Lessons", when=LOSER, get="30 credits, 2 Scrap")
    fight(open_battle(club), club.a, "Ashes won")
    finish_cycle(club)
    assert "Scrap King" in club.b.titles
    change(club, "Hard Lessons", get="500 credits")
    invent(club, "House rule", "Spoils", when="After each battle, the winner", get="900 credits")
    before, credits = books(club), (club.a.credits, club.b.credits)

    def correct(result):
        reopen(club)
        edit(club, "Change result", result)
        confirm(club, club.question(ARBITRATOR, "Preview").options[-1].label)

    correct("Blades won")
    assert (club.a.credits - credits[0], club.b.credits - credits[1]) == (30, -30)
    assert (club.a.resources, club.b.resources) == ({"Scrap": 2}, {})
    assert "Scrap King" in club.a.titles and "Scrap King" not in club.b.titles
    correct("Ashes won")
    assert books(club) == before


async def test_an_undo_hides_a_secret_event_again_and_an_export_keeps_only_the_others(tmp_path):
    async with referee_at(tmp_path) as referee:
        club = club_with_land()
        begin_cycle(club)
        kept = await Journalled.of(referee, club)
        invent(club, "Resource", "Scrap")
        invent(club, "Territory", "Pump House", gets="1 Scrap")
        club.answer(ARBITRATOR, MADE, "Pump House", "Ashes", ref=REF)
        entry = await kept.sync()
        invent(club, "Event", "Cave-in", gets="3 Scrap", tick="Keep it secret until it begins")
        assert await kept.sync() == entry
        finish_cycle(club)
        assert club.a.resources == {"Scrap": 4}
        await kept.sync()
        await kept.undo(entry)
        assert club.a.resources == {} and "Cave-in" not in text_of(board(club.scene()))
        copy = await bring_up(
            referee, (await export(referee, kept.id, ARBITRATOR)).body, guild=1, channel=1, actor=ARBITRATOR
        )
        imported = await referee.read(copy, ARBITRATOR, lambda scene: scene.campaign)
        assert [each.name for each in imported.game.inventions.made] == ["Scrap", "Pump House"]
        assert b"Cave-in" not in msgspec.msgpack.encode(imported)
        finish_cycle(club)
        assert club.a.resources == {"Scrap": 4}


def test_the_rules_and_the_chronicle_show_what_is_in_play_and_no_secret():
    club = club_with_land()
    invent(club, "Territory", "Pump House", gets="25 credits", story="It still hums.")
    invent(club, "Event", "Cave-in", tick="Keep it secret until it begins")
    assert text_of(look_up(club.scene(club.a), "pump house").card).count("+25 credits") == 1
    assert "Cave-in" not in topics_like(club.scene(club.a), "Cave-in")
    told = history(club.scene(club.a), []).inventions
    assert list(told) == ["Pump House (territory)"] and told["Pump House (territory)"][0].text == "It still hums."


def test_a_secret_event_whose_resource_was_undone_stays_hidden_and_the_arbitrator_is_told():
    club = club_with_land()
    invent(club, "Resource", "Scrap")
    invent(club, "Event", "Cave-in", gets="3 Scrap", tick="Keep it secret until it begins")
    club.game.inventions = Inventions()
    invent(club, "Resource", "Meat")
    begin_cycle(club)
    [warning] = [each for each in club.history.announcements if "Cave-in" in text_of(each.card)]
    assert warning.audience is Audience.ARBITRATORS and "no resource called “Scrap”" in text_of(warning.card)


def test_an_item_with_effects_is_used_up_and_a_boon_bends_the_rules():
    club = Club()
    invent(club, "Item", "Bottled Nerve", further={"taker": "2 XP"})
    invent(club, "House rule", "Fences", only="Outlaw", further={"boons": "+1 to Seek rolls"})
    club.b.alignment = Alignment.OUTLAW
    assert [bend_total(club.scene(), gang, Bend.SEEK_BONUS) for gang in (club.a, club.b)] == [0, 1]
    club.do(lambda turn: equip(turn, club.a, club.a.leader, Item("Bottled Nerve")))
    assert (club.a.leader.xp, club.a.leader.gear) == (2, [])


def test_a_finished_battle_keeps_its_scenario_its_titles_and_a_rule_since_retired():
    club = club_with_land()
    invent(club, "Scenario", "Pump House", credits="40, 5, 0", table="Hold it.", further={"winner": "item: Lasgun"})
    invent(club, "House rule", "Pity", when=LOSER, get="7 credits", only="Underdog")
    open_battle(club, scenario=21).a.titles = ["Underdog"]
    battle = fight(club, club.a, "Ashes won")
    change(club, "Pump House", credits="900, 800, 0", table="Drop it.")
    invent(club, "House rule", "Low Roof", table="No jumping.")
    card = text_of(battle_card(looking(club.scene()), battle))
    assert "Drop it." not in card and "No jumping." not in card
    finish_cycle(club)
    retire(club, "Pump House")
    retire(club, "Pity")
    club.a.titles, credits = [], (club.a.credits, club.b.credits)
    reopen(club)
    edit(club, "Change result", "Blades won")
    edit(club, "Use these")
    confirm(club, club.question(ARBITRATOR, "Preview").options[-1].label)
    assert (club.a.credits - credits[0], club.b.credits - credits[1]) == (5 + 7 - 40, 40 - 5)
    assert (club.a.stash, [item.name for item in club.b.stash]) == ([], ["Lasgun"])
