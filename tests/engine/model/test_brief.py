import pytest

from engine.model.brief import in_brief
from engine.model.dice import throw
from engine.model.story import Change, Line


def test_lines_are_joined_across_the_entries_that_are_summed():
    lines = []
    for place, reputation in (("Slums", 1), ("Wastes", 2)):
        gain = Change("Reputation", reputation, reputation + 1)
        lines += [Line(f"takes {place}.", lead="Ashes"), Line(place, change=gain)]
    assert in_brief(lines) == [Line("takes Slums, Wastes.", lead="Ashes"), Line("", change=Change("Reputation", 1, 3))]


def test_one_thing_said_of_several_fighters_is_said_once():
    lines = [Line("is out of Recovery.", lead=name) for name in ("Pike", "Jinx")] + [Line("is dead.", lead="Hob")]
    assert [line.in_words for line in in_brief(lines)] == ["Pike and Jinx are out of Recovery.", "Hob is dead."]


@pytest.mark.parametrize(
    ("notation", "text"),
    [("-2D3", "− 2D3 (2+2) = −4"), ("D6-3", "D6 2 − 3 = −1"), ("2D6+D6+1", "2D6 (2+2) + D6 (2) + 1 = 7")],
)
def test_a_sum_of_dice_reads_as_it_is_worked_out(notation, text):
    assert throw(notation, lambda _: 2).text == text
