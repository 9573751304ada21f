"""Tries the Underhive that this Python has installed: python -m tests.faults.installed run|demo

Run it beside a copy of tests/ alone, so that nothing can come from the checkout.
"""

import asyncio
import re
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import aiohttp

from tests.faults.club import Club
from tests.loopback.process import BotProcess
from tests.loopback.server import Discord

_UNDERHIVE = Path(sys.executable).with_name("underhive")


async def run(folder):
    async with Discord() as discord, BotProcess(discord, folder) as bot:
        await bot.start()
        club = await Club(discord).open(start=True)
        await discord.until(lambda: club.channel.pins and club.channel.pins[0]["attachments"])
        for words in (("doctor", "--alive"), ("backup",)):
            command = await asyncio.create_subprocess_exec(_UNDERHIVE, *words, cwd=folder, env=bot.environment)
            assert await command.wait() == 0
        assert await bot.terminate() == 0
        assert " ERROR " not in bot.log, bot.log


async def demo(folder):
    process = await asyncio.create_subprocess_exec(
        _UNDERHIVE, "demo", "--no-browser", cwd=folder, stdout=asyncio.subprocess.PIPE
    )
    try:
        await process.stdout.readuntil(b"The demo is at ")
        url = (await process.stdout.readline()).decode().strip()
        assert re.match(r"http://(127\.0\.0\.1|localhost):", url)
        async with aiohttp.ClientSession(url, raise_for_status=True) as browser:
            page = await (await browser.get("/")).text()
            needed = re.findall(r'(?:src|href)="(/(?:static|files)/.+?)"', page)
            assert "/static/page.js" in needed
            for path in (*needed, "/static/font.ttf"):
                assert await (await browser.get(path)).read()
            state = await (await browser.get("/state")).json()
            assert state["places"]["dms"][-1]["prompt"]
    finally:
        process.terminate()
    assert await process.wait() == 0


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        asyncio.run(asyncio.wait_for({"run": run, "demo": demo}[sys.argv[1]](Path(scratch)), 120))
    print(f"underhive {sys.argv[1]} works")
