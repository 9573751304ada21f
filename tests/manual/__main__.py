import argparse
import asyncio
from unittest.mock import patch

from bot.demo.club import empty_club
from engine.rules.running import creation
from tests.manual.reference import PAGE, reference


async def regenerate(*, pictures):
    async with empty_club() as club:
        PAGE.write_text(reference(club.bot.tree), "utf-8")
    if pictures:
        from tests.manual.screenshots import take_screenshots  # only this needs Playwright

        await take_screenshots()


parser = argparse.ArgumentParser("python -m tests.manual", description="Write docs/commands.md and docs/images/.")
parser.add_argument("--pictures", action=argparse.BooleanOptionalAction, default=True, help="they need Chromium")
# A fixed dice key, so that the same campaign is played each time.
with patch.object(creation, "secrets", token_bytes=lambda size: b"k" * size):
    asyncio.run(regenerate(pictures=parser.parse_args().pictures))
