"""Plays the demo in Chromium, on a phone and on a desktop."""

from contextlib import asynccontextmanager
from functools import partial

import pytest
from playwright.async_api import expect

from bot.demo.site import serving
from bot.demo.starts import EMPTY, UNDER_WAY, play_the_past
from bot.demo.visit import Visit
from engine.model.game import DEFAULT_RULESET
from tests.bot.conftest import fixed_dice  # noqa: F401
from tests.browser.visitor import Visitor
from tests.manual.camera import PHONE, chromium

DESKTOP = {"width": 1280, "height": 800}
_MOST_TAPS = 80

pytestmark = pytest.mark.usefixtures("fixed_dice")


@pytest.fixture(autouse=True)
def quick_rivals(monkeypatch):
    monkeypatch.setattr(Visit, "thinking_seconds", 0)


@asynccontextmanager
async def visiting(screen, ruleset=DEFAULT_RULESET):
    first_cycle = UNDER_WAY._replace(arrange=partial(play_the_past, cycles=0, ruleset=ruleset))
    async with serving(start=first_cycle, seed=1) as site, chromium() as browser:
        page, faults = await browser.new_page(viewport=screen, reduced_motion="reduce"), []
        page.set_default_timeout(15_000)
        page.on("pageerror", faults.append)
        page.on("console", lambda said: said.type == "error" and faults.append(said.text))
        page.on("request", lambda request: request.url.startswith(site.url) or faults.append(request.url))
        await page.goto(site.url)
        await (visitor := Visitor(site, page)).settle()
        yield visitor
        assert not faults


@pytest.mark.parametrize(
    ("screen", "ruleset"),
    [(PHONE, DEFAULT_RULESET), (DESKTOP, DEFAULT_RULESET), (PHONE, "Dominion")],
    ids=["phone", "desktop", "Dominion on a phone"],
)
async def test_the_live_prompt_is_in_view_after_every_tap_of_a_cycle(screen, ruleset):
    async with visiting(screen, ruleset) as visitor:
        page = visitor.page
        await expect(page.locator("#dms .welcome img" if screen is PHONE else "#channel img").last).to_be_in_viewport()
        for _ in range(_MOST_TAPS):
            await visitor.tap()
            if await visitor.read(lambda scene: scene.game.cycle) == 2:
                break
        else:
            pytest.fail(f"The cycle never ended:\n{await visitor.live_prompt().inner_text()}")
        assert await visitor.sees(visitor.live_prompt())
        assert await visitor.read(lambda scene: scene.game.gangs[1].battles_fought)
        assert await page.evaluate("document.documentElement.scrollWidth") == screen["width"]

        if screen is PHONE:
            unread = page.locator("[data-tab=channel] .unread")
            assert int(await unread.inner_text()) > 1
            await unread.click()
            await expect(unread).to_be_empty()
        scroller = page.locator("#channel .scroller")
        await scroller.evaluate("it => new Promise(done => { it.onscrollend = done; it.scrollTop = 300; })")
        await page.reload()
        await visitor.settle()
        await expect(scroller).to_have_js_property("scrollTop", 300)


async def test_commands_menus_a_rivals_eyes_skipping_ahead_and_starting_again():
    async with visiting(DESKTOP) as visitor:
        page = visitor.page
        await visitor.tap_until("Skirmish")
        box = page.locator("#channel .composer")
        await box.locator(".search").press_sequentially("/rules eye injury")
        await expect(box.locator(".typed input").first).to_have_value("eye injury")
        await page.keyboard.press("Escape")
        await box.locator(".search").press("d")
        await box.get_by_role("option", name="/declare skirmish").click()
        await expect(box.get_by_role("option", name="Venom Queens")).to_be_visible()
        await page.keyboard.press("s")
        await expect(box.get_by_role("option").first).to_contain_text("Slag Hammers")
        await page.keyboard.press("Escape")

        for _ in range(2):
            await visitor.click(visitor.live_prompt().get_by_role("button", name="Skirmish"))
            await visitor.live_prompt().locator(".select").click()
            await visitor.click(page.locator(".menu:popover-open .choice", has_text="Venom Queens"))
            await expect(visitor.live_prompt()).to_contain_text("Venom Queens")
            while await (back := visitor.live_prompt().get_by_role("button", name="Back")).count():
                await visitor.click(back)

        mine = await visitor.command("channel", "gang show")
        await expect(mine).to_contain_text("Only you can see this")
        await expect(mine).to_be_in_viewport(ratio=0.5)
        await page.get_by_role("button", name="As Visitor").click()
        await page.get_by_role("link", name="Mara").click()
        await expect(page.locator("#dms .messages")).to_contain_text("Your declaration is in")
        await expect(page.locator("#channel .private")).to_have_count(0)
        await page.get_by_role("link", name="Back to your own eyes").click()
        await expect(page.locator("#channel .private")).to_have_count(1)
        await visitor.settle()

        for _ in range(4):
            if await visitor.read(lambda scene: scene.game.phase) == "Declarations":
                await visitor.click(page.locator("#skip"))
                await expect(page.locator("#dms article").last).to_be_in_viewport(ratio=0.9)
        await expect(page.locator("#channel")).to_contain_text("A deadline has passed")
        await expect(page.locator("#channel article").last).to_be_in_viewport()
        assert await visitor.sees(visitor.live_prompt())

        await page.get_by_role("button", name="Restart").click()
        async with page.expect_navigation():
            await page.get_by_role("button", name=EMPTY.name).click()
        await visitor.settle()
        await expect(page.locator(".message")).to_have_count(0)
        await expect(await visitor.command("channel", "campaign create", name="Sump")).to_contain_text("Sump is open")
        await expect(page.locator("#channel")).to_contain_text("Slag Hammers")
