"""Whatever the rules ask or announce in a scripted campaign can be drawn within Discord's limits and ours."""

import re

from bot.prompts.control_ids import Verb
from bot.prompts.drawing import card_messages, control_id_of, draw
from bot.prompts.forms import modal
from engine.autoplay.simulation import Simulation
from engine.rules.kernel.scene import Scene
from engine.views.prompts import prompt
from tests.bot.limits import check_message, check_modal

DEEPEST = 4
BLEMISH = re.compile(r"(?<![\d,])([\d,]+) → \1(?![\d,])|\b[Aa] (?!Uni)[AEIOU][a-z]|\dD\d+ \d+\+\d+ \+|Keep it\b")


def check_wording(message):
    assert not BLEMISH.search(str(message.body())), message.body()


def check_prompt(scene, ref, path=()):
    shown = prompt(scene, ref, path)
    here = control_id_of(scene, shown)._replace(campaign=10**9)
    for message in draw(shown, here):
        check_message(message.body())
        labels = [control["label"] for row in message.components for control in row["components"] if "label" in control]
        assert len(labels) == len(set(labels)), f"Two buttons with one name: {labels}"
        check_wording(message)
    if form := modal(shown.question, here.id(Verb.SUBMIT)):
        check_modal(form)
    further = [option for option in shown.question.every_option() if option.more and not option.barred]
    for option in further[:3] + further[3:][-2:] if len(path) < DEEPEST else ():
        check_prompt(scene, ref, (*path, option.token))


def test_a_scripted_campaign_fits_discord():
    simulation, seen = Simulation(gangs=5, seed=3), set()
    for outcome in (outcome for part in (simulation.set_up(), simulation.play_until(4)) for outcome in part):
        for announcement in outcome.announcements:
            for message in card_messages(announcement.card, 1):
                check_message(message.body())
                check_wording(message)
        game = simulation.campaign.game
        for decision in game.flow.decisions.values():
            if (decision.pending.kind, game.cycle) not in seen:
                seen.add((decision.pending.kind, game.cycle))
                check_prompt(Scene(simulation.campaign, simulation.player_of(decision.pending.gang), 0), decision.id)
    assert {"Declare", "Fight", "ConfirmReport", "TradingPost"} <= {kind for kind, _ in seen}
