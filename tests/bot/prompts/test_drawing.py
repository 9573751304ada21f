import pytest

from bot.prompts.control_ids import ControlId, Verb, read_control_id
from bot.prompts.drawing import draw
from bot.prompts.forms import modal
from engine.model.questions import Field, Form, Option, PickOne, PickSome, Question, nothing
from engine.model.story import Card, Kind, Line, Link
from engine.views.prompts import MORE, Prompt
from tests.bot.limits import check_message, check_modal

HERE = ControlId(2**63, 40, "40.1234", ("first",))
WHOLE = HERE._replace(path=())


def options(count):
    return [Option(f"k{number}", f"Choice {number}", nothing) for number in range(count)]


def drawn(question, here=HERE, **prompt):
    [message] = draw(Prompt(question, here.ref, list(here.path), **prompt), here)
    check_message(message.body())
    return message


def controls(message):
    return [control for row in message.components for control in row["components"]]


def pressing(message, start):
    [found] = [control for control in controls(message) if control.get("label", "").startswith(start)]
    return None if found.get("disabled") else read_control_id(found["custom_id"])[1]


def test_an_unlisted_choice_is_left_out_of_its_menu():
    choices = [*options(2), Option("hq", "HQ", barred="Never.", unlisted=True)]
    menu = controls(drawn(Question("Where?", entry=PickOne("place", choices))))[0]
    assert [choice["label"] for choice in menu["options"]] == ["Choice 0", "Choice 1"]


def test_a_control_id_comes_back_from_its_id():
    control = HERE._replace(page=3, sheet=2)
    assert read_control_id(control.id(Verb.ACT)) == (Verb.ACT, control)


@pytest.mark.parametrize("custom_id", ["", "something else", "u|?|1|||||", "u|a|zz|||||"])
def test_a_foreign_id_is_not_read(custom_id):
    assert read_control_id(custom_id) is None


def test_paging_reaches_every_choice_once():
    question, here, seen = Question("Buy", entry=PickOne("ware", options(60))), HERE, []
    while here:
        message = drawn(question, here)
        seen += [choice["label"] for choice in controls(message)[0]["options"]]
        here = pressing(message, "Next")
    assert seen == [f"Choice {number}" for number in range(60)]


def test_a_barred_option_is_disabled_and_says_why():
    message = drawn(Question("Doc", options=[Option("pay", "Pay", nothing, barred="You have 5 credits.")]))
    assert pressing(message, "Pay") is None
    assert "You have 5 credits." in message.embeds[-1]["description"]


def test_too_many_options_for_buttons_become_a_menu_and_back_survives():
    others = [Link(f"Other {number}", f"1.{number}") for number in range(30)]
    message = drawn(Question("Many", options=options(24)), others=others)
    assert len(controls(message)[0]["options"]) == 24
    assert pressing(message, "Back").path == ()


def test_a_long_card_is_read_in_sheets_with_the_question_on_each():
    card = Card(Kind.GANG, "Roster", [Line(f"Fighter {number}. {'x' * 150}") for number in range(100)])
    question = Question("Who?", options=options(2), card=lambda: card)
    here, read = HERE, ""
    while True:
        message = drawn(question, here, news=[Line("n" * 200)] * 40)
        assert message.embeds[-1]["title"] == "Who?"
        read += str(message.embeds)
        if not (here := pressing(message, "Read")).sheet:
            break
    assert all(read.count(f"Fighter {number}.") == 1 for number in range(100))


def test_a_hundred_fighters_are_picked_in_a_form_of_several_menus():
    question = Question("Crew", entry=PickSome("fighters", options(100), print, picked=["k99"]))
    assert read_control_id(controls(drawn(question))[0]["custom_id"])[0] is Verb.FORM
    form = modal(question, "id")
    check_modal(form)
    offered = [choice for part in form["components"] for choice in part["component"]["options"]]
    assert len(offered) == 100
    assert [choice["value"] for choice in offered if choice.get("default")] == ["k99"]


def test_a_form_reopens_with_what_was_typed():
    question = Question("T" * 80, ["At stake."], entry=Form("note", [Field("L" * 60, initial="old")], print))
    form = modal(question, "id", ["typed"])
    check_modal(form)
    assert form["components"][0]["content"] == "At stake."
    assert form["components"][1]["component"]["value"] == "typed"


def test_a_prompt_has_one_more():
    extras = PickOne("something else", options(8)[5:], overflow=True)
    *buttons, more = controls(drawn(Question("Shop", [], options(5), extras), WHOLE, others=[Link(MORE, "Matters-")]))
    assert [each["label"] for each in buttons] == [option.label for option in options(5)]
    assert more["options"][-1]["label"] == "Other business"


def test_a_full_menu_keeps_the_way_back_to_the_move_among_its_buttons():
    message = drawn(Question("Other business", [], options(7)), WHOLE, others=[Link("The Doc", "1.2")], is_menu=True)
    assert pressing(message, "The Doc").ref == "1.2"
