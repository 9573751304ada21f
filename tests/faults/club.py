"""People who know only what Discord shows them, and play a campaign as fast as they can."""

import asyncio
import re
from contextlib import suppress
from random import Random

from discord import ButtonStyle

from bot.embeds.cards import WARNING_COLOUR
from tests.loopback.calls import Unanswered, controls_of, text_of
from tests.loopback.people import Person

GANGS = {"Ashes": "Orlock", "Blades": "Escher", "Cinders": "Goliath", "Dregs": "Van Saar"}
GANGS |= {"Embers": "Cawdor", "Flints": "Delaque", "Grit": "Orlock", "Husks": "Escher"}

_ROSTER = "Boss, Leader, 200\nChamp, Champion, 150\nGunner, Ganger, 100\nGrunt, Ganger, 80\nKid, Juve, 40"
_IDLE = ("Nothing to decide", "Your declaration is in")
_NO_MORE_DMS = "By a mention in the channel"  # never chosen, since the witness looks for every card in the DMs


def refused(call):
    return any(embed.get("color") == WARNING_COLOUR for message in call.messages for embed in message["embeds"])


def title(message):
    return message["embeds"][-1].get("title", "")


def said(channel):
    return "\n".join(map(text_of, channel.messages.values()))


class Club:
    """One campaign, in a server of its own."""

    def __init__(self, discord, gangs=2, seed=0):
        self.discord = discord
        self.channel = discord.world.add_channel()
        self.arbitrator = Person(discord, "Arbitrator", self.channel, manages=True)
        self.players = [Person(discord, f"{gang} player", self.channel) for gang in list(GANGS)[:gangs]]
        self.carried_out = []  # clicks whose answer said that they were
        self.chance = Random(seed)

    async def open(self, *, start=False):
        await self.discord.invite_bot(self.channel.guild)
        await self.arbitrator.command("campaign create", name="Sump City")
        for player, (gang, kind) in zip(self.players, GANGS.items(), strict=False):
            founded = await player.command("gang found", name=gang, type=kind, alignment="Outlaw")
            if start:
                pasted = await player.submit(await player.click(founded.message, "Paste"), _ROSTER)
                if any(control.get("label", "").startswith("Confirm") for control in controls_of(pasted.message)):
                    await player.click(pasted.message, "Confirm")
        if start:
            await self.start()
        return self

    async def start(self):
        assert not refused(await self.arbitrator.command("campaign start", deal_at_random=True))

    async def adjust(self, reason, **how):
        """Gives the first gang one credit, with an announcement that holds the reason."""
        options = {"gang": "Ashes", "stat": "credits", "amount": 1, "reason": reason}
        return await self.arbitrator.command("arbitrator adjust", **options, **how)

    async def credits(self):
        shown = await self.players[0].command("gang show")
        return int(re.search(r"Credits\W*([\d,]+)", shown.text)[1].replace(",", ""))

    async def settled(self):
        await self.discord.until(lambda: self.channel.pins)
        await self.adjust("Settled")
        await self.shows("Settled")
        await asyncio.sleep(0.3)  # for the board's edit
        return self

    async def shows(self, text, seconds=20):
        await self.discord.until(lambda: text in said(self.channel), seconds)

    async def told(self, text):
        await self.discord.until(lambda: text in said(self.arbitrator.dm))

    @property
    def cycle(self):
        return int(re.search(r"Cycle (\d+)", text_of(self.channel.pins[-1]))[1])

    async def play(self, pause=0.3):
        """Until cancelled."""
        async with asyncio.TaskGroup() as everyone:
            for person in (self.arbitrator, *self.players):
                everyone.create_task(self._play_as(person, pause))

    async def _play_as(self, person, pause):
        while True:
            with suppress(Unanswered):
                live = [message for message in person.dm.messages.values() if controls_of(message)]
                by_dm = live and self.chance.random() < 0.3
                screen = live[-1] if by_dm else (await person.command("todo")).message
                for _ in range(12):
                    await asyncio.sleep(self.chance.uniform(0, pause))
                    if title(screen).startswith(_IDLE) or not (screen := await self.tap(person, screen)):
                        break
            await asyncio.sleep(self.chance.uniform(pause, 3 * pause))

    async def tap(self, person, screen):
        """The highlighted button, else something from the menu, else any button."""
        controls = [control for control in controls_of(screen) if control.get("label") != _NO_MORE_DMS]
        main = [control for control in controls if control.get("style") == ButtonStyle.primary.value]
        menus = [control for control in controls if "options" in control]
        if not controls:
            return None
        control, values = self.chance.choice(main or menus or controls), None
        if title(screen) == "Declare your action":
            control = self.chance.choice(controls[:3])
        if "options" in control:
            offered = [option["value"] for option in control["options"]]
            values = self.chance.sample(offered, max(1, control.get("min_values", 1)))
        call = await person.use(screen, control, values)
        if call.modal:
            boxes = [part["component"] for part in call.modal["components"] if "component" in part]
            call = await person.submit(call, *map(_typed, boxes))
        elif control["custom_id"].startswith("u|a|") and not refused(call):
            self.carried_out.append(call)
        return call.messages[-1]


def _typed(box):
    if "options" in box:
        return [box["options"][0]["value"]]
    return box.get("value") or box.get("placeholder", "1").split(" to ")[0]
