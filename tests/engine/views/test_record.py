"""The chronicle agrees with the books, however they came to stand as they do."""

import json
import lzma

import pytest

from bot.pictures.chronicle import chronicle_page
from engine.autoplay.simulation import ARBITRATOR as ORGANISER
from engine.model.history import CYCLE
from engine.model.settings import UnderdogRule
from engine.model.story import Record
from engine.rules.necromunda.gangs.fighters import remove_fighter
from engine.rules.necromunda.gangs.territories import give_territory
from engine.rules.running.ending import end_campaign
from engine.rules.running.membership.leaving import remove_gang
from engine.rules.running.standings import digest, record_cycle
from engine.transfer.importing import prepare
from engine.views.history import Measure, history
from tests.club import ARBITRATOR, text_of
from tests.cycle import club_with_land, declare_all, fight, finish_cycle, open_battle
from tests.engine.rules.running.corrections.test_corrections import casualty, confirm, edit, reopen
from tests.engine.rules.running.corrections.test_fighters_fates import retype_injury
from tests.engine.store.releasing import RELEASES, open_referee


def drafted():
    club = club_with_land()
    club.do(record_cycle)
    return club


def told(club):
    latest = {(record.kind, record.key): record for record in club.history.records}
    return history(club.scene(), list(latest.values()))


def test_it_names_the_winner_and_does_not_count_the_cycle_that_nobody_played():
    club = open_battle(drafted(), takeover=True)
    fight(club, club.a, "Ashes won")
    finish_cycle(club)
    assert not told(club).verdict
    club.a.credits += 7
    club.do(end_campaign)
    story = told(club)
    assert (story.cycles_played, [chapter.cycle for chapter in story.chapters]) == (1, [0, 1])
    ashes = story.trends.gangs[0]
    assert (ashes.cycles, ashes.values(Measure.WEALTH)[-1]) == ((0, 1), club.a.wealth)
    assert story.standings[1].wealth == club.a.wealth
    page = chronicle_page(story).decode()
    assert "Victory goes to Ashes" in page and "<b>1</b> cycle<" in page and "Cycle 2" not in page


def test_a_last_cycle_with_a_battle_counts():
    club = open_battle(drafted())
    fight(club, club.a, "Ashes won")
    club.do(end_campaign)
    assert told(club).cycles_played == 1


def test_a_death_in_an_unplayed_cycle_is_still_told():
    club = open_battle(drafted())
    club.do(lambda turn: remove_fighter(turn, club.a, club.a.fighters[3], "is killed"))
    club.do(end_campaign)
    story = told(club)
    assert (story.cycles_played, [dead.name for dead in story.chapters[-1].fallen]) == (0, ["Gunner"])


def overturn(club, result):
    reopen(club)
    edit(club, "Change result", result)
    confirm(club, club.question(ARBITRATOR, "Preview").options[-1].label)  # reversing whatever followed


def quiet_cycle(club):
    declare_all(club)
    finish_cycle(club)


def holders(story):
    return [
        next(site.holder for site in each.sector.sites if site.name == "Old Ruins 2") for each in story.chapters[1:]
    ]


def test_the_maps_figures_and_digest_follow_a_correction_and_its_reversal():
    wrong, right = (open_battle(drafted(), takeover=True) for _ in range(2))
    for club, result in ((wrong, "Ashes won"), (right, "Blades won")):
        club.a.earned_reputation = 3
        fight(club, club.a, result)
        finish_cycle(club)
        quiet_cycle(club)
    as_played = told(wrong).chapters[:-1]
    overturn(wrong, "Blades won")
    story = told(wrong)
    assert holders(story) == [2, 2, 2]
    assert [story.chapters[1].headlines[gang][0] for gang in (1, 2)] == [
        "Lost to Blades (Takeover).",
        "Beat Ashes (Takeover).",
    ]
    for corrected, true in zip(story.chapters[:-1], told(right).chapters, strict=False):
        for gang in (1, 2):
            figures = [
                (s.territories, s.reputation, s.battles_fought)
                for s in (corrected.standings[gang], true.standings[gang])
            ]
            assert figures[0] == figures[1]
    assert "Freeholder" not in story.chapters[2].standings[1].titles
    assert [story.chapters[2].standings[gang.id].wealth for gang in (wrong.a, wrong.b)] == [
        wrong.a.wealth,
        wrong.b.wealth,
    ]
    overturn(wrong, "Ashes won")
    assert [(c.sector, c.standings, c.headlines) for c in told(wrong).chapters[:-1]] == [
        (c.sector, c.standings, c.headlines) for c in as_played
    ]


def test_a_correction_leaves_the_maps_alone_from_when_the_territory_moved_on():
    club = open_battle(drafted(), takeover=True)
    fight(club, club.a, "Blades won")
    finish_cycle(club)
    club.do(lambda turn: give_territory(turn, club.territory("Old Ruins 2"), club.a))
    quiet_cycle(club)
    overturn(club, "Ashes won")
    assert holders(told(club))[:2] == [1, 1]
    overturn(club, "Blades won")
    assert holders(told(club))[:2] == [2, 1]


def test_the_digest_tells_a_battle_as_it_was_corrected():
    club = open_battle(drafted())
    casualty(club, "66", result="Ashes won")
    assert "Beat Blades (Skirmish). Gunner" in text_of(digest(club.scene()).details)
    reopen(club)
    club.answer(ARBITRATOR, "Make it void")
    confirm(club)
    said = text_of(digest(club.scene()).details)
    assert "Skirmish" not in said and said.count("Gunner") == said.count("Gunner is back")


def test_a_result_that_0_2_0_kept_among_the_headlines_gives_way_to_the_battles_own():
    club = open_battle(drafted())
    fight(club, club.a, "Blades won")
    club.a.headlines = ["Beat Blades (Skirmish).", "Lay low."]
    assert told(club).chapters[1].headlines[1] == ["Lost to Blades (Skirmish).", "Lay low."]


@pytest.mark.parametrize("recorded_by_0_2_0", [False, True])
def test_a_fighter_who_is_brought_back_is_no_longer_among_the_fallen(recorded_by_0_2_0):
    club = open_battle(drafted())
    fight(club, club.a, "Draw")
    club.do(lambda turn: [remove_fighter(turn, club.a, club.a.fighters[id], "is killed") for id in (3, 4)])
    finish_cycle(club)
    if recorded_by_0_2_0:
        body = json.loads(bytes([record for record in club.history.records if record.kind == CYCLE][-1].body))
        for dead in body["fallen"]:
            del dead["fighter"]
        club.history.records.append(Record(CYCLE, "1", json.dumps(body).encode()))
    club.answer(ARBITRATOR, "Ashes", "Gunner", ref="FighterOverride-", values=["Gunner", "Ganger", "100", "0", ""])
    chapter = told(club).chapters[1]
    assert [dead.name for dead in chapter.fallen] == ["Grunt"]
    assert [text for text in chapter.headlines[1] if "killed" in text] == ["Grunt is killed."]


@pytest.mark.parametrize("rolls", [(15, 66), (66, 15), (15, 66, 15), (66, 15, 66)])
def test_a_corrected_death_belongs_to_its_battles_cycle_even_once_the_gang_has_left(rolls):
    club = open_battle(drafted())
    casualty(club, rolls[0])
    finish_cycle(club)
    for d66 in rolls[1:]:
        retype_injury(club, d66)
    for _ in range(2):
        fallen = [(each.cycle, dead.name) for each in told(club).chapters for dead in each.fallen]
        assert fallen == ([(1, "Gunner")] if rolls[-1] == 66 else [])
        club.do(lambda turn: 1 in turn.game.gangs and remove_gang(turn, club.a))


def test_the_dead_stay_fallen_once_their_gang_has_forgotten_them():
    club = open_battle(drafted())
    fight(club, club.a, "Draw")
    club.do(lambda turn: remove_fighter(turn, club.a, club.a.fighters[3], "is killed"))
    finish_cycle(club)
    club.a.memory.departed = []
    assert [dead.name for dead in told(club).chapters[1].fallen] == ["Gunner"]


@pytest.mark.parametrize("release", ["0.1.0", "0.2.0"])
async def test_a_stored_campaign_keeps_its_underdog_rule(release, tmp_path):
    exported = prepare(lzma.decompress((RELEASES / f"{release}.json.xz").read_bytes()), 1, 1, ORGANISER)
    rules = {exported.campaign.game.settings.underdog}
    (file := tmp_path / "kept.db").write_bytes(lzma.decompress((RELEASES / f"{release}.db.xz").read_bytes()))
    referee = await open_referee(file)
    try:
        for campaign in referee.campaigns_of(ORGANISER.user):
            rules.add(await referee.read(campaign, ORGANISER, lambda scene: scene.game.settings.underdog))
            rules.add((await referee.history.game_after(campaign, 1)).settings.underdog)
    finally:
        await referee.close()
    assert rules == {UnderdogRule.ANYONE_BEHIND_RICHEST}
