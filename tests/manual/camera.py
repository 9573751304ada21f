"""Photographs any simcord channel or DM at phone width, as the demo's page draws it.

In any async test or script, `await photograph(env, channel.history(viewer=member), "channel.png")` saves those messages
as one tall picture, and `await photograph(env, member.user.dm_channel.history(), "dms.png")` does so for DMs. Any list
of messages will do, such as `[screen.message]`, and a modal's payload may be among them. Pass `people=[member, …]` to
have mentions named, and `height=1400` to cut a long picture into columns side by side. With the `server` fixture,
`env` is `server.env`. For several pictures, open `camera(env)` once and `save` what its `take` gives.
"""

import shutil
from contextlib import asynccontextmanager
from io import BytesIO
from urllib.parse import urlsplit

from PIL import Image
from playwright.async_api import async_playwright

from bot.demo.drawing import FONT, STATIC, Artist

PHONE = {"width": 390, "height": 720}
_SHARPNESS = 1.5
_MARGIN = 12
_OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-first-run",
    "--disable-quic",
]
_SHEET = '<!doctype html><meta charset="utf-8"><link rel="stylesheet" href="/static/messages.css"><main>{}</main>'


@asynccontextmanager
async def chromium():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if program is None:
        raise SystemExit("This needs Chromium on the PATH.")
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=program, args=_OFFLINE)
        try:
            yield browser
        finally:
            await browser.close()


class Camera:
    def __init__(self, page, artist):
        self._page, self._artist, self._sheet = page, artist, ""

    async def take(self, shown):
        messages = await self._artist.messages([each for each in shown if not isinstance(each, dict)])
        forms = [await self._artist.form(each) for each in shown if isinstance(each, dict)]
        self._sheet = _SHEET.format("".join([*messages, *forms]))
        await self._page.goto("http://camera.invalid/")
        await self._page.evaluate("document.fonts.ready")
        return Image.open(BytesIO(await self._page.locator("main").screenshot())).convert("RGB")

    async def answer(self, route):
        """Every request is answered from here, so none leaves the browser."""
        path = urlsplit(route.request.url).path
        if file := self._artist.files.get(path):
            await route.fulfill(body=file.data, content_type=file.picture_type)
        elif path.startswith("/static/"):
            await route.fulfill(path=FONT if path.endswith(".ttf") else STATIC / path.removeprefix("/static/"))
        else:
            await route.fulfill(body=self._sheet, content_type="text/html")


@asynccontextmanager
async def camera(env, people=()):
    async with chromium() as browser:
        page = await browser.new_page(viewport=PHONE, device_scale_factor=_SHARPNESS)
        made = Camera(page, Artist(env, list(people), {}))
        await page.route("**/*", made.answer)
        yield made


async def photograph(env, shown, path, people=(), height=None):
    async with camera(env, people) as lens:
        picture = await lens.take(shown)
    step = int(height * _SHARPNESS) if height else picture.height
    tops = range(0, picture.height, step)
    save(side_by_side(*(picture.crop((0, top, picture.width, min(top + step, picture.height))) for top in tops)), path)


def side_by_side(*pictures):
    size = sum(picture.width for picture in pictures), max(picture.height for picture in pictures) + 2 * _MARGIN
    sheet, left = Image.new("RGB", size, "#313338"), 0
    for picture in pictures:
        sheet.paste(picture, (left, _MARGIN))
        left += picture.width
    return sheet


def save(picture, path):
    picture.quantize(256, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE).save(path, optimize=True)
