import argparse
import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from bot.demo import demo_campaign
from engine.rules.running import creation
from tests.manual.reference import PAGE, reference

_SEED = 1
_CYCLES = 3


async def regenerate(folder, *, pictures):
    async with demo_campaign(folder, _SEED, _CYCLES if pictures else 0) as demo:
        PAGE.write_text(reference(demo.env.bot.tree), "utf-8")
        if pictures:
            from tests.manual.screenshots import take_screenshots  # only this needs Playwright

            await take_screenshots(demo)


parser = argparse.ArgumentParser("python -m tests.manual", description="Write docs/commands.md and docs/images/.")
parser.add_argument("--pictures", action=argparse.BooleanOptionalAction, default=True, help="they need Chromium")
pictures = parser.parse_args().pictures
# A fixed dice key, so that the same campaign is played each time.
with TemporaryDirectory() as folder, patch.object(creation, "secrets", token_bytes=lambda size: b"k" * size):
    asyncio.run(regenerate(Path(folder), pictures=pictures))
