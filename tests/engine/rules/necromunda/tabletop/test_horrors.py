import pytest

from engine.model.refusal import Refusal
from engine.model.story import Audience
from tests.club import ARBITRATOR
from tests.cycle import agree, fill_in, open_battle, report
from tests.tabletop import offered, play_to, public_card, rate, screen, tap, the_battle, words_of

MENU = "HorrorMenu-1"
HIVER, XENOS = "Possessed Hiver", "Xenos Abomination"
MINORIS, SECUNDUS, EXTREMIS = "Peril Minoris", "Peril Secundus", "Peril Extremis"


def choose(club, *labels, by=ARBITRATOR):
    club.answer(by, "Choose one", *labels, ref=MENU)
    return the_battle(club).horror


def printed(club):
    """The profile on the stat card, as the book's row."""
    rows = screen(club, club.a, ref=MENU).splitlines()
    stats = [stat for row in rows if row.startswith(("M ", "T ", "Ld ")) for stat in row.split(" · ")]
    assert " ".join(stat.split()[0] for stat in stats) == "M WS BS S T W I A Ld Cl Wil Int"
    return " ".join(stat.split()[1] for stat in stats)


def on_the_table(*labels):
    club = open_battle()
    choose(club, *(labels or (MINORIS, HIVER)))
    club.script("horror_appearance", 6)
    play_to(club, club.a, 2)
    return club


@pytest.mark.parametrize(
    ("rating", "peril"), [(700, MINORIS), (1300, MINORIS), (1301, SECUNDUS), (1600, SECUNDUS), (1601, EXTREMIS)]
)
def test_the_lowest_rating_sets_the_class(rating, peril):
    club = open_battle()
    rate(club.a, 2500), rate(club.b, rating)
    club.answer(ARBITRATOR, "Roll one", ref=MENU)
    assert the_battle(club).horror.peril == peril


@pytest.mark.parametrize(("face", "breed"), [(1, HIVER), (3, HIVER), (4, XENOS), (6, XENOS)])
def test_the_type_roll(face, breed):
    club = open_battle()
    club.script("horror_type", face)
    assert choose(club, SECUNDUS, "Roll for it").name == breed


@pytest.mark.parametrize(
    ("peril", "profile", "save", "powers"),
    [
        (MINORIS, "5″ 4+ 4+ 3 3 3 4+ 2 5+ 5+ 6+ 9+", 6, 1),
        (SECUNDUS, "5″ 3+ 4+ 4 4 4 3+ 3 5+ 4+ 5+ 9+", 5, 2),
        (EXTREMIS, "5″ 2+ 3+ 5 5 5 3+ 4 5+ 3+ 4+ 9+", 4, 3),
    ],
)
def test_possessed_hivers(peril, profile, save, powers):
    club = open_battle()
    assert len(choose(club, peril, HIVER).powers) == powers
    assert printed(club) == profile
    card = screen(club, club.a, ref=MENU)
    assert ("Willpower check" in card) == (peril == EXTREMIS)
    for words in (
        f"Save {save}+",
        "Daemonic Talons (Cursed, Melee, Rending)\nRange E · Str S · AP -2 · D 2",
        "Scouring (Blaze, Template)\nRange T · Str 2 · AP -2 · D 1",
        "Bull Charge, Catfall, Dodge, Nerves of Steel, Non-sanctioned Psyker, Rain of Blows, True Grit",
        "Bio-booster, Photo-goggles, Respirator",
        "Levitation (Basic)",
        "Daemonic Speed",
    ):
        assert words in card


@pytest.mark.parametrize(
    ("faces", "powers"),
    [
        ((1, 1, 2, 1, 3), ["Assail (Basic):", "Flame Blast (Basic):", "Freeze Time (Double):"]),
        ((4, 5, 6), ["Weapon Jinx (Simple):", "Terrify (Double):", "Quickening (Basic):"]),
    ],
)
def test_wyrd_powers_are_rolled_without_repeats(faces, powers):
    club = open_battle()
    club.script("wyrd_powers", *faces)
    assert [power.lead for power in choose(club, EXTREMIS, HIVER).powers] == powers


@pytest.mark.parametrize(
    ("peril", "face", "profile", "allowance"),
    [
        (MINORIS, 1, "6″ 3+ 6+ 2 3 3 4+ 2 5+ 6+ 7+ 10+", (1, 1, 2)),
        (MINORIS, 2, "5″ 5+ 6+ 3 4 2 3+ 3 7+ 7+ 7+ 10+", (1, 1, 2)),
        (MINORIS, 3, "3″ 4+ 6+ 3 3 2 5+ 2 5+ 5+ 5+ 4+", (1, 1, 2)),
        (SECUNDUS, 1, "6″ 3+ 6+ 3 3 4 4+ 3 6+ 4+ 7+ 10+", (2, 2, 3)),
        (SECUNDUS, 2, "5″ 4+ 6+ 3 4 3 3+ 3 7+ 5+ 7+ 10+", (2, 2, 3)),
        (SECUNDUS, 3, "4″ 4+ 6+ 4 3 3 4+ 3 5+ 4+ 5+ 4+", (2, 2, 3)),
        (EXTREMIS, 1, "7″ 3+ 6+ 4 4 5 3+ 3 6+ 3+ 6+ 10+", (3, 3, 4)),
        (EXTREMIS, 2, "6″ 4+ 6+ 4 5 4 3+ 4 7+ 4+ 6+ 10+", (3, 3, 4)),
        (EXTREMIS, 3, "5″ 4+ 6+ 5 5 4 4+ 3 5+ 3+ 5+ 10+", (3, 3, 4)),
    ],
)
def test_generated_xenos(peril, face, profile, allowance):
    club = open_battle()
    club.script("xenos profile", face)
    horror = choose(club, peril, XENOS)
    assert printed(club) == profile
    assert tuple(len(set(part)) for part in (horror.weapons, horror.wargear, horror.skills)) == allowance


@pytest.mark.parametrize(
    ("weapon", "line"),
    [
        ("Venomous Bite", "(Melee, Toxin)\nRange E · Str - · AP -2 · D -"),
        ("Razor-sharp Talons", "(Melee, Rending)\nRange E · Str S+1 · AP -1 · D 1"),
        ("Writhing Tentacles", "(Entangle, Melee, Versatile)\nRange E/3″ · Str S · AP -1 · D 1"),
        ("Spearing Spines and Bony Growths", "(Melee)\nRange E/1″ · Str S+1 · AP - · D 2"),
        ("Web Shooter", "(Silent, Template, Web)\nRange T · Str 2 · AP - · D - · Ammo 2+"),
    ],
)
def test_xenos_weapons(weapon, line):
    club = open_battle()
    choose(club, MINORIS, XENOS)
    club.answer(ARBITRATOR, "Weapons", values=[weapon], ref=MENU)
    assert f"{weapon} {line}" in screen(club, club.a, ref=MENU)


def test_a_xenos_is_built_within_its_allowance():
    club = open_battle()
    choose(club, MINORIS, XENOS)
    skills = club.question(ARBITRATOR, "Skills", ref=MENU).entry.choices
    assert {skill.detail for skill in skills} == {"Agility", "Brawn", "Combat", "Ferocity"}
    wargear = [option.label for option in club.question(ARBITRATOR, "Wargear", ref=MENU).entry.choices]
    assert wargear == ["Bio-booster", "Mesh armour", "Photo-goggles", "Respirator"]
    with pytest.raises(Refusal, match="at most 2"):
        club.answer(ARBITRATOR, "Skills", values=["Dodge", "Hurl", "Parry"], ref=MENU)
    club.answer(ARBITRATOR, "Profile", "Profile 3", ref=MENU)
    assert printed(club).startswith("3″ 4+")


def test_the_purestrain_genestealer():
    club = open_battle()
    horror = choose(club, "Purestrain Genestealer")
    assert printed(club) == "6″ 4+ 6+ 4 5 4 3+ 4 7+ 4+ 6+ 10+"
    assert horror.weapons == ["Razor-sharp Talons", "Venomous Bite"]
    assert horror.skills == ["Dodge", "Evade", "Nerves of Steel", "Rain of Blows"]
    assert horror.wargear == ["Bio-booster", "Photo-goggles"]


def test_players_cannot_change_the_arbitrators_horror():
    club = open_battle()
    choose(club, MINORIS, XENOS)
    assert "A Horror stalks Ashes v Blades" in [card.title for card in club.posted()]
    assert offered(club, club.a, ref=MENU) == ["It appears now", "Round tracker"]


def test_a_players_horror_needs_the_opponent_and_again_after_a_change():
    club = open_battle()
    choose(club, MINORIS, XENOS, by=club.a)
    assert XENOS not in public_card(club)
    club.answer(club.b, "Agree", ref="AgreeToHorror")
    assert XENOS in public_card(club)
    club.answer(club.b, "Profile", "Profile 1", ref=MENU)
    club.answer(club.a, "Decline", ref="AgreeToHorror")
    assert the_battle(club).horror is None


@pytest.mark.parametrize(("face", "where"), [(4, "deployment zone"), (5, "centre"), (6, "anywhere")])
def test_it_is_rolled_for_from_round_two_until_it_is_placed(face, where):
    club = open_battle()
    choose(club, MINORIS, HIVER)
    club.script("horror_appearance", 3, face, 6)
    play_to(club, club.a, 2)
    assert "No sign" in screen(club, club.a)
    play_to(club, club.a, 3)
    assert where in screen(club, club.a)
    play_to(club, club.a, 5)
    assert club.dice.unused() == {("horror_appearance", None): [6]}


def test_with_no_room_it_is_rolled_for_again():
    club = on_the_table()
    tap(club, club.a, "The Horror", "No room to place it")
    assert "The Horror" not in offered(club, club.a)
    club.script("horror_appearance", 4)
    play_to(club, club.a, 3)
    assert "The Horror" in offered(club, club.a)


def players_view(club):
    fight = club.question(club.a, ref="Fight")
    prompts = [(screen(club, club.a, ref=ref), offered(club, club.a, ref=ref)) for ref in ("", MENU, "Fight")]
    rolls = [roll for roll in club.history.rolls if not roll.secret]
    return prompts, words_of(fight), club.posted(), club.told(), rolls, club.history.records


def test_a_surprise_leaves_no_trace_until_it_appears():
    plain, club = open_battle(), open_battle()
    assert not club.answer(ARBITRATOR, "Choose a surprise", EXTREMIS, HIVER, ref=MENU).public
    club.script("horror_appearance", 1, 2, 5)
    for each in (plain, club):
        play_to(each, each.a, 3)
    assert players_view(club) == players_view(plain)
    assert HIVER in screen(club, ARBITRATOR, ref=MENU)
    play_to(club, club.a, 4)
    assert f"A {HIVER} appears!" in screen(club, club.b)
    assert "Save 4+" in public_card(club)


def test_a_surprise_that_never_appeared_stays_out_of_the_history():
    club = open_battle()
    club.answer(ARBITRATOR, "Roll a surprise", ref=MENU)
    agree(club, club.a, fill_in(club, club.a, "Draw"))
    assert not any(b"Peril" in bytes(record.body) for record in club.history.records)


def test_an_agreed_horror_replaces_a_surprise_and_only_the_arbitrator_hears():
    club = open_battle()
    club.answer(ARBITRATOR, "Roll a surprise", ref=MENU)
    choose(club, MINORIS, HIVER, by=club.a)
    posts = club.answer(club.b, "Agree", ref="AgreeToHorror").announcements
    assert [post.audience for post in posts if "surprise" in post.card.title] == [Audience.ARBITRATORS]
    assert the_battle(club).surprise is None


def test_the_arbitrator_controls_it_unless_they_are_playing():
    club = on_the_table()
    tap(club, club.a, "The Horror", "Who controls it?")
    assert "The Arbitrator controls" in screen(club, club.a)
    club.campaign.arbitrators = [1]
    club.script("horror control", 4, 4, 2, 5)
    tap(club, club.a, "The Horror", "Who controls it?")
    assert "Blades controls the Horror" in screen(club, club.a)


def test_daemonic_speed_is_a_d3_for_hivers_alone():
    club = on_the_table()
    club.script("daemonic speed", 3)
    tap(club, club.a, "The Horror", "Daemonic Speed")
    assert "3 actions. D3 3" in screen(club, club.a)
    club = on_the_table(MINORIS, XENOS)
    assert "Daemonic Speed" not in offered(club, club.a, "The Horror")


def test_wounds_and_the_kill_reach_the_books_and_the_ledger():
    club = on_the_table()
    for _ in range(2):
        tap(club, club.a, "The Horror", "Wounded by", "Blades", "Grunt")
    tap(club, club.a, "The Horror", "Killing wound by", "Blades", "Kid")
    tap(club, club.a, "Take back")
    tap(club, club.a, "The Horror", "Killing wound by", "Ashes", "Champ")
    before = club.reputation(club.a), club.reputation(club.b)
    battle = fill_in(club, club.a, "Draw")
    agree(club, club.a, battle)
    assert [club.b.fighters[4].xp, club.b.fighters[5].xp, club.a.fighters[2].xp] == [1, 0, 3]
    assert (club.reputation(club.a), club.reputation(club.b)) == (before[0] + 1, before[1])
    assert battle.applied[1].reputation == 1
    assert battle.applied[1].fighters[-1].after.xp == 3
    assert club.a.heat_due == []


def test_the_kill_can_be_reported_without_the_tracker_and_by_one_side_only():
    club = open_battle()
    choose(club, MINORIS, HIVER)
    ticks = ["Ashes: Killed the Horror", "Blades: Killed the Horror", "Blades: Wounded the Horror"]
    battle = fill_in(club, club.a, "Draw", ticks=ticks)
    report(club, club.a, "Kid")
    report(club, club.a, values=[1])
    agree(club, club.a, battle)
    assert (club.a.fighters[5].xp, club.b.fighters[1].xp) == (2, 1)


def test_the_report_does_not_ask_about_a_surprise_or_a_horror_that_was_tracked():
    surprised = open_battle()
    surprised.answer(ARBITRATOR, "Roll a surprise", ref="HorrorMenu-1")
    for club in (surprised, on_the_table()):
        club.campaign.arbitrators.append(1)
        report(club, club.a, "Draw")
        ticks = club.question(club.a, "Report result", ref="Fight").entry.fields[-1].choices
        assert ticks and not any("Horror" in tick.label for tick in ticks)


def test_a_mistaken_forfeit_does_not_lose_what_was_tracked():
    club = on_the_table()
    tap(club, club.a, "The Horror", "Coup de grâce by", "Ashes", "Kid")
    report(club, club.a, "Forfeit", "Blades forfeits")
    report(club, club.a, "Change result", "Draw")
    assert the_battle(club).sides[0].report.killed_horror == [5]
