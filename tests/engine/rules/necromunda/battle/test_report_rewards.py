import pytest

from engine.model.questions import Tone
from tests.cycle import fill_in, open_battle


@pytest.mark.parametrize(("scenario", "main"), [("Shootout", "Add the extras"), ("Tunnel Skirmish", "Use these")])
def test_the_main_button_never_skips_a_reward_that_depends_on_the_table(scenario, main):
    club = open_battle()
    club.game.battles[1].scenario = scenario
    fill_in(club, club.a, "Ashes won")
    while not (asked := club.question(club.a, "Report result", ref="Fight")).title.startswith("Rewards"):
        club.answer(club.a, "Report result", asked.options[0].label, ref="Fight")
    assert [option.label for option in asked.options if option.tone is Tone.MAIN] == [main]
