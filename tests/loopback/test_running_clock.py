"""DMs, reminders and deadlines, with the real process woken by its own timer."""

import re
import time

from engine.model.pace import DAY
from tests.faults.club import Club, said
from tests.loopback.calls import controls_of, text_of
from tests.loopback.hurried import AHEAD, HURRIED_RUN
from tests.loopback.process import BotProcess
from tests.loopback.server import Discord


def set_clock(folder, ahead):
    (folder / "next").write_text(str(ahead))
    (folder / "next").replace(folder / AHEAD)


async def test_a_silent_player_is_prompted_reminded_warned_and_then_given_the_default(tmp_path):
    set_clock(tmp_path, 0)
    async with Discord() as discord, BotProcess(discord, tmp_path, HURRIED_RUN) as bot:
        club = Club(discord, gangs=3)
        prompt, silent, closed = club.players
        closed.close_dms()
        await bot.start()
        await club.open()
        await club.arbitrator.command("arbitrator deadline", part="Declarations", when="5 days")
        await club.start()

        def declaring(player):
            asked = [each for each in player.dm.messages.values() if "Declare your action" in text_of(each)]
            return asked and controls_of(asked[-1]) and asked[-1]

        async def wind_on_to(instant, words, channel):
            """To just before it, so that nothing but the bot's timer can be what sends the words."""
            wound_at = time.monotonic()
            set_clock(tmp_path, instant - 0.5 - time.time())
            await prompt.command("campaign status")
            await discord.until(lambda: words in said(channel))
            assert time.monotonic() - wound_at >= 0.45, f"“{words}” came early"

        await discord.until(lambda: declaring(prompt) and declaring(silent))
        await club.shows(f"<@{closed.id}>")
        due = int(re.search(r"<t:(\d+)", text_of(declaring(silent)))[1])
        await prompt.command("declare develop", action="Clock In", in_dm=True)

        pings = said(club.channel).count(f"<@{closed.id}>")
        await wind_on_to(due - 3 * DAY, "The campaign is waiting for you", silent.dm)
        await discord.until(lambda: said(club.channel).count(f"<@{closed.id}>") > pings)
        await wind_on_to(due - DAY, "A deadline is near", silent.dm)
        await wind_on_to(due, "A deadline has passed", club.channel)

        assert "safe defaults for Blades and Cinders" in said(club.channel)
        assert said(silent.dm).count("The campaign is waiting for you") == 1
        assert "waiting for you" not in said(prompt.dm) and not closed.dm.messages
        assert await bot.terminate() == 0 and "Traceback" not in bot.log
