"""However a roster spells an injury, it is kept once, under the table's name."""

import pytest

from engine.model.refusal import Refusal
from engine.readers.text import read_text
from engine.rules.necromunda.roster_sync.importing import ImportRoster
from tests.club import text_of
from tests.engine.rules.necromunda.roster_sync.test_merging import bring
from tests.engine.rules.necromunda.roster_sync.test_reimporting import champ


@pytest.mark.parametrize(
    "written",
    [
        "\nInjuries: Hand Injury (-1 WS)",
        "\nInjuries: hand injury WS -1, Out Cold",
        "\nInjuries: Hand",
        "\nInjuries: Hnad Injury",
        "\nInjuries: Hand Injruy (-1 WS)",
        " - Hnad Injury",
        "\nInjuries: Hand Injury; Recovery",
        "\nInjuries: injured hand (-1 WS)",
        " - Hand Injury",
        " - Hand Injury (-1 WS)",
        ", injury: Hand Injury -1 WS",
        "\n  - Hand Injury",
    ],
)
def test_a_copied_injury_is_kept_once_and_is_not_gear(club, written):
    bring(club, "Champ - Champion - 150\nGear: Lasgun")
    champ(club).injuries = ["Hand Injury"]
    assert bring(club, f"Champ - Champion - 150{written}") == 0
    assert (champ(club).injuries, len(champ(club).gear), club.a.stash) == (["Hand Injury"], 1, [])


@pytest.mark.parametrize(
    ("words", "injuries", "skills"),
    [("Humiliated", ["Humiliated"], []), ("Dodge", [], ["Dodge"]), ("needs painting", [], [])],
)
def test_words_after_the_cost_take_no_gun_away(club, words, injuries, skills):
    bring(club, "Champ - Champion - 150\nGear: Lasgun")
    assert bring(club, f"Champ - Champion - 150 - {words}") == 0
    assert (champ(club).gear[0].name, champ(club).injuries, champ(club).skills) == ("Lasgun", injuries, skills)


@pytest.mark.parametrize("scars", ["Horrid Scars", "Impressive Scars"])
def test_a_word_that_fits_two_injuries_means_the_one_that_they_have(club, scars):
    champ(club).injuries = [scars, "Old Battle Wound"]
    bring(club, "Champ - Champion - 150\nInjuries: scars, old wound")
    assert champ(club).injuries == [scars, "Old Battle Wound"]


@pytest.mark.parametrize(
    ("written", "meant"),
    [("Humilated", "Humiliated"), ("Eey Injury", "Eye Injury"), ("Haed Injury", "Head Injury"), ("Hobled", "Hobbled")],
)
def test_a_slip_in_a_new_injury_is_put_right(club, written, meant):
    assert bring(club, f"Champ - Champion - 150\nInjuries: {written}") == 0
    assert champ(club).injuries == [meant]


@pytest.mark.parametrize("written", ["\nInjuries: Hend Injury", " - Hend Injury"])
def test_a_slip_that_fits_two_injuries_is_refused(club, written):
    champ(club).injuries = ["Hand Injury"]
    with pytest.raises(Refusal, match="Champ: “Hend Injury” could be Hand Injury or Head Injury"):
        bring(club, f"Champ - Champion - 150{written}")


def test_another_fighters_injuries_have_no_bearing_on_what_a_word_means(club):
    other = next(each for each in club.a.fighters.values() if each is not champ(club))
    other.injuries = ["Impressive Scars"]
    with pytest.raises(Refusal, match="Champ: “Scars” could be Impressive Scars or Horrid Scars"):
        bring(club, "Champ - Champion - 150\nInjuries: Scars")
    champ(club).injuries = ["Horrid Scars"]
    bring(club, "Champ - Champion - 150\nInjuries: Scars")
    assert champ(club).injuries == ["Horrid Scars"]


@pytest.mark.parametrize("written", ["Hnad Injury", "Hand Injury"])
def test_a_slip_that_was_stored_is_put_right_by_the_next_import(club, written):
    champ(club).injuries = ["Hnad Injury"]
    bring(club, f"Champ - Champion - 150\nInjuries: {written}")
    assert champ(club).injuries == ["Hand Injury"]


@pytest.mark.parametrize("written", ["no", "0", "Nil", "No injuries", "None."])
def test_a_no_under_injuries_is_not_an_injury(club, written):
    bring(club, f"Name,Rank,Cost,Injuries\nChamp,Champion,150,{written}")
    assert champ(club).injuries == []


def test_an_injury_that_is_not_on_the_table_is_pointed_out_before_it_is_kept(club):
    club.play(ImportRoster(read_text("Champ - Champion - 150\nInjuries: Ear Injury")), club.a)
    assert "no effect: “Ear Injury” for Champ" in text_of(club.question(club.a, ref="ConfirmImport").card())
    club.answer(club.a, "Confirm import", ref="ConfirmImport")
    assert champ(club).injuries == ["Ear Injury"]
