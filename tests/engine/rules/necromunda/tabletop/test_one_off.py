import pytest

from engine.model.refusal import Refusal
from engine.rules.necromunda.battle.tabletop.one_off.starting import read_sides
from tests.club import Club
from tests.tabletop import HOST, VISITOR, offered, one_off_games, play_to, public_card, screen, tap, the_battle

GAMES = "OneOffGames-"


def start(club, gangs="Rats, 1350\nKings, 1700"):
    return club.answer(HOST, "Horror of the Underhive", values=[gangs], ref=GAMES)


@pytest.mark.parametrize(
    ("line", "name", "rating"),
    [
        ("Ash Rats, 1250", "Ash Rats", 1250),
        ("Ash Rats: 1,250", "Ash Rats", 1250),
        ("Ash Rats 1,250", "Ash Rats", 1250),
        ("Ash Rats\t950", "Ash Rats", 950),
        ("Ash Rats (1250)", "Ash Rats", 1250),
        ("Ash Rats, 1.650", "Ash Rats", 1650),
        ("Ash Rats 1.650", "Ash Rats", 1650),
        ("Ash Rats, 1 650", "Ash Rats", 1650),
        ("Ash Rats,1,650", "Ash Rats", 1650),
        ("Ash Rats (1\u202f650 cr)", "Ash Rats", 1650),
        ("Gang 13, 1 650", "Gang 13", 1650),
        ("Gang 13,1650", "Gang 13", 1650),
        ("Gang 13 950", "Gang 13", 950),
        ("Gang 13", "Gang 13", 0),
        ("Gang 13, 900", "Gang 13", 900),
        ("Gang 13 1,200", "Gang 13", 1200),
        ("Rats, Cats and Bats", "Rats, Cats and Bats", 0),
    ],
)
def test_a_side_is_a_name_and_perhaps_a_rating(line, name, rating):
    [side] = read_sides(f"\n{line}\n", 1)
    assert (side.name, side.rating) == (name, rating)


@pytest.mark.parametrize(
    ("gangs", "why"),
    [
        ("Rats", "List 2 to 12"),
        ("Rats\nrats", "listed twice"),
        ("\n".join("abcdefghijklm"), "that has 13"),
        ("Rats 1 650\nKings", "Write “Rats, 1650” or “Rats 1, 650”"),
        ("Gang 13,900\nKings", "Write “Gang, 13900” or “Gang 13, 900”"),
        ("Rats, 1.65\nKings", "could be a fraction"),
    ],
)
def test_bad_lists_are_refused(gangs, why):
    club = one_off_games()
    with pytest.raises(Refusal, match=why):
        start(club, gangs)
    assert not club.game.battles


def test_gateway_needs_every_rating():
    with pytest.raises(Refusal, match="like “Kings, 1250”"):
        one_off_games().answer(
            HOST, "Gateway to Hell", "One gang against the rest", values=["Rats, 900\nKings"], ref=GAMES
        )


def test_only_those_who_join_may_tap():
    club = one_off_games()
    start(club)
    assert offered(club, VISITOR) == ["Join this game"]
    tap(club, VISITOR, "Join this game")
    play_to(club, VISITOR, 2)


def test_a_finished_game_lists_its_rewards_and_leaves_the_state():
    club = one_off_games()
    club.answer(HOST, "Roll one", ref=start(club).show)
    assert the_battle(club).horror.peril == "Peril Secundus"
    club.script("horror_appearance", 4)
    play_to(club, HOST, 2)
    tap(club, HOST, "The Horror", "Wounded by", "Kings", values=["Vex"])
    tap(club, HOST, "The Horror", "Killing wound by", "Kings", values=["vex"])
    club.script("injuries", 6, 6)
    tap(club, HOST, "Out of Action", "Rats")
    tap(club, HOST, "Finish game", "Rats won")
    tap(club, HOST, "Finish game", "Confirm the end")
    assert "Kings: 3 XP for Vex; 1 reputation." in public_card(club)
    assert "Memorable Death" in public_card(club)
    assert not club.game.battles
    assert "That game is over" in screen(club, HOST)


def test_a_channel_holds_ten_games_and_forgets_the_idlest_after_a_day():
    club = one_off_games()
    for _ in range(10):
        start(club)
        club.now += 1
    with pytest.raises(Refusal, match="10 games at once"):
        start(club)
    club.now += 24 * 60 * 60
    start(club)
    assert list(club.game.battles) == list(range(2, 12))
    tap(club, HOST, "Abandon the game", "Confirm")
    assert len(club.game.battles) == 9


def test_a_campaign_holds_no_one_off_game():
    with pytest.raises(Refusal, match="for one-off games"):
        start(Club())


def hurt(*faces, **scripts):
    club = one_off_games()
    start(club)
    play_to(club, HOST, 1)
    club.script("injuries", *faces)
    for purpose, more in scripts.items():
        club.script(purpose.replace("_", " "), *more)
    tap(club, HOST, "Out of Action", "Rats")
    return club


def finish(club, *labels):
    for label in (*labels, "Confirm the end"):
        tap(club, HOST, "Finish game", label)
    return public_card(club)


@pytest.mark.parametrize(
    ("faces", "scripts", "effects"),
    [
        ((1, 1), {"lesson_learned": [3]}, ["Lesson Learned", "Gains 3 XP.", "Convalesces."]),
        ((1, 3), {}, ["Horrid Scars", "Gains Fearsome."]),
        ((4, 5), {}, ["Hand Injury", "Is in Recovery.", "Suffers -1 WS."]),
        ((5, 4, 6, 6, 4, 4, 2, 1, 5, 1), {"multiple_injuries": [2]}, ["Eye Injury", "-1 BS", "Spinal Injury", "-1 S."]),
    ],
)
def test_an_injury_is_rolled_out_and_shows_its_effects(faces, scripts, effects):
    club = hurt(*faces, **scripts)
    assert not club.dice.unused()
    for shown in (screen(club, HOST), finish(club, "Draw")):
        assert [effect for effect in effects if effect not in shown] == []
        assert "Memorable Death" not in shown


@pytest.mark.parametrize(("result", "least"), [("Rats won", 4), ("Draw", 5), ("Kings won", 6)])
def test_a_captive_rolls_to_escape_once_the_result_is_known(result, least):
    assert "Slips away" in finish(hurt(5, 5, escape=[least]), result)
    assert "Is taken captive by Kings" in finish(hurt(5, 5, escape=[least - 1]), result)


def test_the_malstrain_earn_nothing():
    club = one_off_games()
    club.answer(HOST, "The Underhells", "Entry", values=["Rats"], ref=GAMES)
    tap(club, HOST, "Add a Horror", "Roll one")
    club.script("horror_appearance", 4)
    play_to(club, HOST, 2)
    tap(club, HOST, "The Horror", "Wounded by", "Rats", values=["Vex"])
    tap(club, HOST, "The Horror", "Killing wound by", "The Malstrain", "Genestealer")
    card = finish(club, "Rats won", "None")
    assert "1 XP for Vex" in card and card.count("XP") == 1 and "reputation" not in card


def test_a_plain_game_counts_rounds_with_no_supplement():
    club = one_off_games()
    club.answer(HOST, "A plain battle", values=["Rats\nKings"], ref=GAMES)
    play_to(club, HOST, 3)
    battle = the_battle(club)
    assert battle.tracker.round == 3
    assert not (battle.horror or battle.gateway or battle.underhells)
    assert "Finish game" in offered(club, HOST)


@pytest.mark.parametrize(
    ("path", "gangs", "facts"),
    [
        (
            ("Gateway to Hell", "One gang against the rest"),
            "Rats, 900\nKings, 1000",
            ["End phase from round 3", "Strength check", "36″ in round 4", "9″ in round 8", "Black (3″) in round 9"],
        ),
        (("Gateway to Hell", "In reverse"), "Rats\nKings", ["up to round 6", "36″ in round 6, clear in rounds 7–9"]),
        (("The Underhells", "Entry"), "Rats", ["Malstrain Points (MP)", "3 for each Genestealer", "into a deck"]),
    ],
)
def test_a_briefing_says_how_its_supplement_is_played(path, gangs, facts):
    club = one_off_games()
    club.answer(HOST, *path, values=[gangs], ref=GAMES)
    assert [fact for fact in facts if fact not in public_card(club)] == []
