"""One of every kind of message that the bot sends, from a cycle of a scripted campaign."""

import asyncio
from collections.abc import Container, Iterator
from itertools import chain

from bot.delivery.posting import call
from bot.embeds.message import Attachment, Message
from bot.pictures.files import draw_chart, draw_map, write_chronicle
from bot.prompts.drawing import card_messages, control_id_of, draw
from engine.autoplay.simulation import ARBITRATOR, Simulation
from engine.model.questions import Form, Number, PickOne, PickSome, Question
from engine.model.sector_snapshot import sector
from engine.model.story import Record
from engine.readers.workbook import write_template
from engine.rules.kernel.scene import Scene
from engine.transfer.document import PublicCampaign
from engine.transfer.exporting import write
from engine.transfer.public import public_game
from engine.views.board import board
from engine.views.history import history, trends
from engine.views.prompts import prompt

BOARD = "The board, with its map"

_NO_CAMPAIGN = 0  # so that no button acts on a real one


async def samples(mention: int) -> dict[str, Message]:
    """The messages to try, by name. The "Your move" ping mentions this user."""
    simulation, records, found = Simulation(gangs=4, seed=1), list[Record](), dict[str, Message]()
    for outcome in chain(simulation.set_up(), simulation.play_until(1)):
        records += outcome.records
        for announcement in outcome.announcements:
            name = f"A card ({announcement.card.kind}){', with a map' if announcement.sector else ''}"
            if name not in found:
                found[name] = card_messages(announcement.card, _NO_CAMPAIGN)[-1]
                if announcement.sector:
                    found[name].illustrate(await draw_map(announcement.sector))
        for name, message in _prompts(simulation, found):
            found[name] = message
    scene = Scene(simulation.campaign, ARBITRATOR, simulation.now)
    found[BOARD] = card_messages(board(scene), _NO_CAMPAIGN)[0]
    found[BOARD].attachments = [await draw_map(sector(scene.game))]
    exported = write(PublicCampaign(scene.campaign.gangs_founded, public_game(scene.game)), [], [])
    files = {
        "The chart of standings": await draw_chart(trends(scene, records)),
        "The chronicle": await write_chronicle(history(scene, records)),
        "An export": Attachment(exported.name, exported.body),
        "The roster template": Attachment("roster-template.xlsx", await asyncio.to_thread(write_template)),
    }
    found["A call to play, with a mention"] = call(_NO_CAMPAIGN, [mention])
    return dict(sorted(found.items())) | {name: Message(attachments=[file]) for name, file in files.items()}


def _prompts(simulation: Simulation, found: Container[str]) -> Iterator[tuple[str, Message]]:
    """The kinds not yet found. Some come up only behind a button."""
    for decision in simulation.campaign.game.flow.decisions.values():
        scene = Scene(simulation.campaign, simulation.player_of(decision.pending.gang), simulation.now)
        first = prompt(scene, decision.id)
        further = (each for each in first.question.options if each.more and not each.barred)
        for shown in (first, *(prompt(scene, decision.id, [each.token]) for each in further)):
            if (name := f"A prompt with {_controls(shown.question)}") not in found:
                yield name, draw(shown, control_id_of(scene, shown)._replace(campaign=_NO_CAMPAIGN))[-1]


def _controls(question: Question) -> str:
    match question.entry:
        case PickSome(choices=choices, most=most) if min(most, sum(not each.barred for each in choices)) > 1:
            return "a menu of several choices"
        case PickOne() | PickSome():
            return "a menu"
        case Form() | Number():
            return "a form"
    return "buttons"
