"""The manual's pictures: the demo's page as it opens, and some of its messages at phone width."""

import subprocess
from copy import copy
from io import BytesIO

from PIL import Image

from bot.demo.club import actor_of
from bot.demo.seat import Place
from bot.demo.site import serving
from engine.rules.underhive.actions.declaration import Declare
from engine.views.prompts import decisions_of
from tests.bot.server import text_of
from tests.manual.camera import camera, chromium, save, side_by_side
from tests.manual.reference import DOCS

IMAGES = DOCS / "images"

_SEED = 1
_DESKTOP = {"width": 1200, "height": 800}
_BATTLE_CHARACTERS = 640  # about a phone's screen


def _telling_battle(history):
    """The fullest battle's card that fits a screen, alone, and for choice a Takeover that was won."""
    cards = []
    for message in history:
        for embed in (each for each in message.embeds if each.title and " v " in each.title):
            cards.append(card := copy(message))
            card.embeds = [embed]
            card.components = message.components if embed is message.embeds[-1] else []
            card.attachments = [each for each in message.attachments if each.filename in repr(embed.to_dict())]

    def merit(card):
        text = text_of(card)
        return len(text) <= _BATTLE_CHARACTERS, "falls to" in text, -abs(len(text) - _BATTLE_CHARACTERS)

    return max(cards, key=merit)


def _may_declare(scene):
    """An event may ask the visitor something first."""
    return any(each.pending.kind == Declare.__name__ for each in decisions_of(scene, 1))


async def _night_plan(club):
    """The visitor is the last to declare, so this reveals the cycle's battles."""
    await club.visitor.slash(club.channel, "night schedule", when="thursdays 7pm", tables=2)
    await club.bot.play_for(club.campaign, list(map(actor_of, club.people)), lambda scene: bool(scene.game.battles))
    await club.bot.delivery.finish()
    return (await club.visitor.slash(club.channel, "night plan", share=True)).response.message


def _has_emoji():
    return bool(subprocess.check_output(["fc-list", f":charset={ord('⏳'):x}"]))


async def take_screenshots():
    if not _has_emoji():
        raise SystemExit("The pictures need an emoji font, such as Debian's fonts-noto-color-emoji.")
    async with serving(seed=_SEED) as site:
        club = site.visit.club
        async with site.visit.turn():
            await club.bot.play_for(club.campaign, [actor_of(club.visitor)], _may_declare)
            await club.bot.delivery.finish()
            messages = {
                "declare": site.visit.seats[club.visitor.name].history(Place.DMS)[-1],
                "battle": _telling_battle(club.channel.history()),
                "board": club.channel.pinned_messages()[0],
            }
        async with chromium() as browser:
            page = await browser.new_page(viewport=_DESKTOP, device_scale_factor=1.5)
            await page.goto(site.url)
            await page.wait_for_selector("body[data-rivals-moving=false]")
            save(
                Image.open(BytesIO(await page.screenshot(animations="disabled"))).convert("RGB"),
                IMAGES / "campaign.png",
            )
        async with site.visit.turn(), camera(club.env, club.people) as lens:
            messages["gang"] = (await club.visitor.slash(club.channel, "gang show")).response.message
            messages["night"] = await _night_plan(club)
            for name, message in messages.items():
                save(side_by_side(await lens.take([message])), IMAGES / f"{name}.png")
