from bot.embeds.cutting import cut_to_fit
from bot.prompts.drawing import card_messages
from engine.views.board import board
from tests.club import text_of
from tests.club_nights import meeting, skirmishes
from tests.cycle import begin_cycle, club_with_land, declare_all


def test_the_board_of_forty_long_names_stays_one_message_with_its_buttons_and_every_section():
    begin_cycle(club := club_with_land(40), scripted_order=False)
    declare_all(club, *skirmishes("Blades", *["Ashes"] * 39))
    assert cut_to_fit(small := board(meeting(2).scene()), "/campaign status") is small
    for gang in club.game.gangs.values():
        gang.name = f"{gang.id}".ljust(64, "*")
    whole = board(club.scene())
    assert len(card_messages(whole, 1)) > 1
    [message] = card_messages(cut := cut_to_fit(whole, "/campaign status"), 1)
    assert message.components and "…and more, in /campaign status." in text_of(cut)
    assert [section.heading for section in cut.sections] == [section.heading for section in whole.sections]
