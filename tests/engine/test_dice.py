from collections import Counter

import pytest

from engine.model.dice import KeyedDice, Label, outcomes, parse, throw
from engine.model.refusal import Refusal
from tests.club import Club


@pytest.mark.parametrize(
    ("notation", "faces", "modifier", "total", "text"),
    [
        ("D20", [17], 2, 19, "D20 17 + 2 = 19"),
        ("d3", [2], 0, 2, "D3 2"),
        ("D66", [4, 1], 0, 41, "D66 41"),
        ("2D6x10", [3, 4], 0, 70, "2D6 (3+4) × 10 = 70"),
        ("(D3*10) + 30", [2], 0, 50, "D3 2 × 10 + 30 = 50"),
        ("-D3", [3], 0, -3, "− D3 3 = −3"),
        ("30", [], 0, 30, ""),
    ],
)
def test_dice_as_the_game_writes_them(notation, faces, modifier, total, text):
    roll = throw(notation, lambda sides: faces.pop(0), modifier)
    assert (roll.total, roll.text) == (total, text)


@pytest.mark.parametrize(
    "notation", ["", "D", "D0", "0D6", "101D6", "60D6+60D3", "D6x2000000", "(D6+1)x10", "two dice", "D6D6"]
)
def test_what_is_not_a_roll_is_refused(notation):
    with pytest.raises(Refusal):
        parse(notation)


def test_outcomes_count_every_way():
    assert (outcomes("2D6")[7], sum(outcomes("2D6").values())) == (6, 36)
    assert (len(outcomes("D66")), 17 in outcomes("D66")) == (36, False)


def test_keyed_dice_repeat_for_a_label_and_are_even_across_labels():
    dice = KeyedDice(b"key")
    faces = [dice.face(Label("cycle 1", 1, "test", serial), 6) for serial in range(6000)]
    assert faces[:50] == [KeyedDice(b"key").face(Label("cycle 1", 1, "test", serial), 6) for serial in range(50)]
    assert faces[:50] != [KeyedDice(b"other").face(Label("cycle 1", 1, "test", serial), 6) for serial in range(50)]
    assert all(900 < count < 1100 for count in Counter(faces).values())


def test_one_gangs_rolls_do_not_move_anothers():
    def luck_of_b(rolls_by_a):
        club, rolls = Club(), []
        club.do(lambda turn: [turn.roll(club.a, "D100", "loot") for _ in range(rolls_by_a)])
        club.do(lambda turn: rolls.append(turn.roll(club.b, "5D100", "loot")))
        return rolls

    assert luck_of_b(0) == luck_of_b(3)


def test_a_draw_from_sixty_six_things_reaches_the_last():
    club, drawn = Club(), []
    club.script("draw", 33, 2)
    club.do(lambda turn: drawn.extend(turn.draw(None, range(66), 1, "draw")))
    assert drawn == [65]
