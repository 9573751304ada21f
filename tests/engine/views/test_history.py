import msgspec

from engine.model.battle import Stage
from engine.model.fighter import Departed
from engine.model.gang import Alignment, Gang
from engine.model.history import BATTLE, Fallen
from engine.model.story import Line
from engine.views.history import Measure, history, trends
from tests.bot.pictures.campaigns import cycle_record, mapped, played, record, takeover


def test_trends_run_from_the_draft_to_the_present():
    club = mapped(2, each=3)
    club.game.cycle = 0
    records = [cycle_record(club)]
    club.game.cycle, club.a.credits = 1, 130
    club.game.territories[4].holder = 1
    [first, _] = trends(club.scene(), records).gangs
    assert first.cycles == (0, 1)
    assert first.values(Measure.WEALTH) == (670, 700)
    assert first.values(Measure.TERRITORY) == (3, 4)


def test_a_recorded_cycle_is_not_told_twice():
    club = mapped(2)
    records = played(club, 2)
    assert [(c.cycle, c.finished) for c in history(club.scene(), records).chapters][-2:] == [(2, True), (3, False)]
    club.game.cycle = 2
    assert [chapter.cycle for chapter in history(club.scene(), records).chapters] == [0, 1, 2]


def test_a_leaver_stays_in_the_story_and_a_joiner_starts_late():
    club = mapped(2)
    records = played(club, 1)
    del club.game.gangs[2]
    club.game.gangs[3] = Gang(3, "Latecomers", "Orlock", Alignment.OUTLAW)
    told = history(club.scene(), records)
    assert [gang.name for gang in told.gangs.values()] == ["Ashes", "Blades", "Latecomers"]
    assert {trend.gang.id: trend.cycles for trend in told.trends.gangs} == {1: (0, 1, 2), 3: (2,)}


def test_the_cycle_in_progress_has_its_battles_and_its_dead():
    club = mapped(2)
    club.a.memory.departed = [Departed(7, "Marl", "Shot", 1), Departed(8, "Retired", "Left", 1, dead=False)]
    fought, void = (takeover(club, 1, club.game.territories[stake], "Ours now.") for stake in (4, 6))
    void.stage = Stage.VOID
    [chapter] = history(club.scene(), [record(BATTLE, battle.id, battle) for battle in (fought, void)]).chapters
    [battle] = chapter.battles
    assert battle.changed_hands
    assert [(side.name, side.won) for side in battle.sides] == [("Ashes", True), ("Blades", False)]
    assert chapter.fallen == [Fallen(1, "Marl", "Shot", 7)]


def test_no_secret_reaches_the_history():
    club = mapped(2)
    club.a.secrets.tactics = ["HIDDEN card"]
    club.a.news = [Line("HIDDEN news", secret=True)]
    battle = takeover(club, 1, club.game.territories[4])
    battle.aftermath = [Line("HIDDEN trap", gang=1, secret=True), Line("In the open")]
    battle.sides[0].prepared = [Line("HIDDEN hand", secret=True)]
    everything = msgspec.json.encode(history(club.scene(club.a), [record(BATTLE, 1, battle)]))
    assert b"In the open" in everything
    assert b"HIDDEN" not in everything


def test_the_cycle_in_progress_is_plotted_only_once_it_differs():
    club = mapped(2)
    records = played(club, 2)
    still = trends(club.scene(), records)
    club.b.credits += 5
    moved = trends(club.scene(), records)
    assert [(t.gangs[0].cycles, t.up_to_now) for t in (still, moved)] == [((0, 1, 2), False), ((0, 1, 2, 3), True)]
