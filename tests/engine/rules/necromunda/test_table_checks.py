import msgspec
import pytest

from engine.model import tables
from engine.model.tables import Table, Tables
from engine.rules.necromunda.tables.checks import check_shipped_data, table_faults


def table(*rows, die="D6"):
    return msgspec.convert({"name": "House table", "die": die, "rows": [{"name": "Find"} | row for row in rows]}, Table)


def faults(*rows, die="D6", id="smuggled"):
    return table_faults(Tables({}), id, table(*rows, die=die))


def test_the_shipped_data_is_sound():
    check_shipped_data()


def test_a_fault_in_shipped_data_is_reported_with_its_file(monkeypatch):
    broken = table({"roll": "1-5", "effects": [{"do": "item", "name": "Lazgun"}]})
    monkeypatch.setitem(tables.shipped_tables(), "esoteric", broken)
    with pytest.raises(ValueError, match=r"esoteric.toml: No row covers a roll of 6.\n.*“Lazgun” is not in items"):
        check_shipped_data()


def test_a_campaigns_own_table_may_name_any_item_and_reach_past_its_die():
    assert faults({"roll": "1-6", "effects": [{"do": "item", "name": "Lucky Spoon"}]}, {"roll": "7+"}) == []


def test_gaps_and_overlaps_are_named():
    assert faults({"roll": "1-3"}, {"roll": "3-4"}, {"roll": 6}) == [
        "No row covers a roll of 5.",
        "Row 2 (Find): a roll of 3 is in row 1 too.",
    ]


def test_a_d66_has_no_gap_between_16_and_21():
    assert faults({"roll": "11-16"}, {"roll": "21-66"}, die="D66") == []


@pytest.mark.parametrize("roll", ["", "one", "4-2", "1-2-3", "+"])
def test_a_bad_range(roll):
    [fault] = faults({"roll": roll})
    assert fault.startswith(f"Row 1 (Find): “{roll}” is not a roll")


@pytest.mark.parametrize("die", ["six", "7", "D1000000", "100D100", "D6x1000"])
def test_bad_dice(die):
    [fault] = faults({"roll": "1+"}, die=die)
    assert fault.startswith("The table's dice")


def test_no_rows():
    assert "from 1 to 200 rows" in faults()[0]


@pytest.mark.parametrize(
    ("effect", "words"),
    [
        ({"do": "credits", "amount": "lots"}, "“lots” is not a dice roll"),
        ({"do": "credits", "amount": "D6x1000000"}, "between -1,000,000 and 1,000,000"),
        ({"do": "item", "name": "Axe", "count": 0}, "between 1 and 100"),
        ({"do": "item", "name": " "}, "needs a name"),
        ({"do": "roll", "table": "loot"}, "no table called “loot”"),
        ({"do": "roll", "table": "traps", "times": 101}, "between 0 and 100"),
        ({"do": "roll", "table": "traps", "reroll": ["low"]}, "“low” is not a range"),
        ({"do": "rule", "name": "Jackpot"}, "no rule called “Jackpot”"),
        ({"do": "rule", "name": "HeatCheck"}, "no rule called “HeatCheck”"),
        ({"do": "recruit", "rank": "leader"}, "cannot be recruited"),
        ({"do": "either", "choices": []}, "from 1 to 25 choices"),
        ({"do": "say", "text": "a" * 2001}, "2,000 characters"),
        ({"do": "fighters", "pick": "each", "then": [{"do": "stat", "stat": "Luck", "better": 1}]}, "called “Luck”"),
        ({"do": "roll", "table": "smuggled", "times": 10}, "more than 5,000 effects"),
    ],
)
def test_a_bad_effect_is_reported_by_row(effect, words):
    [fault] = faults({"roll": "1-5"}, {"roll": 6, "effects": [effect]})
    assert fault.startswith("Row 2 (Find): ")
    assert words in fault


def test_the_other_parts_of_a_row_are_checked_too():
    row = {"roll": "1-6", "each_round": "fog", "prices": {"Axe": -1}, "bends": {"heat_percent": -5}}
    assert len(faults(row | {"wrap_up": [{"do": "heat", "amount": "D"}]}, id="events")) == 4


def test_a_table_that_is_only_too_much_when_another_calls_it_for_every_fighter():
    row = {"roll": "1-6", "effects": [{"do": "roll", "table": "traps", "times": 100}]}
    assert "Cawdor Favours leads to this table" in faults(row, id="ordeal")[0]


def test_a_table_that_multiplies_itself_through_a_rule():
    row = {"roll": "1-6", "name": "Decent Loot", "effects": [{"do": "rule", "name": "AbandonedFacility"}] * 10}
    assert "more than 5,000 effects" in faults(row, id="explore")[0]
