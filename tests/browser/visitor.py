"""Someone at the demo's page, who taps only what they can see."""

from random import Random

from playwright.async_api import expect

from bot.demo.seat import Place, is_prompt
from engine.model.campaign import CLOCK

# Every control is under the finger with no scrolling, and so is the message's top unless it is taller than the pane.
_IN_VIEW = """message => {
    const pane = message.closest('.scroller').getBoundingClientRect(), box = message.getBoundingClientRect();
    const reachable = control => {
        const { left, top, width, height } = control.getBoundingClientRect();
        return control.contains(document.elementFromPoint(left + width / 2, top + height / 2));
    };
    const controls = [...message.querySelectorAll('.row > .select, .row > form:not(.menu) > button')];
    return controls.every(reachable) && (box.top >= pane.top - 1 || box.height + 16 > pane.height);
}"""


class Visitor:
    def __init__(self, site, page):
        self.site, self.page, self.chance = site, page, Random(1)

    async def read(self, view):
        async with self.site.visit.turn():
            club = self.site.visit.club
            return await club.bot.referee.read(club.campaign, CLOCK, view)

    async def settle(self):
        await self.page.wait_for_selector("body[aria-busy=false][data-rivals-moving=false]", state="attached")

    async def click(self, control):
        """For a control that reaches the server."""
        async with self.page.expect_response(lambda response: response.request.method == "POST") as answered:
            await control.click()
        assert (response := await answered.value).ok, await response.text()
        await self.settle()

    def live_prompt(self):
        """The bot's latest, according to the simulated Discord and not the page."""
        latest = [dm for dm in self.site.visit.seats["Visitor"].history(Place.DMS) if is_prompt(dm)][-1]
        return self.page.locator(f"#dms [data-id='{latest.id}']")

    async def sees(self, message):
        return await message.evaluate(_IN_VIEW)

    async def tap(self):
        """What someone in a hurry does: the highlighted button, else something from the menu."""
        if await self.page.locator("dialog .modal").count():
            return await self._fill_in(self.page.locator("dialog .modal"))
        prompt = self.live_prompt()
        assert await self.sees(prompt), await prompt.inner_text()
        buttons = prompt.locator(".row > form:not(.menu) > button:enabled")
        if await (main := buttons.and_(prompt.locator(".primary"))).count():
            return await self.click(main.first)
        menu = prompt.locator(".menu", has=self.page.locator("h4", has_text="Choose")).first
        choices = menu.locator(".choice", has_not_text="Not now")
        if not await choices.count():
            return await self.click(buttons.first)
        await prompt.locator(".select").first.click()
        if await (ticks := menu.locator("[data-least]")).count():
            if await ticks.get_attribute("data-least") != "0" and not await ticks.locator(":checked").count():
                await menu.locator(".button").click()
                await expect(self.page.locator("#toast")).to_contain_text("Tick at least")
            await self._tick(ticks, at_least=1)
            return await self.click(menu.locator(".button"))
        return await self.click(choices.nth(self.chance.randrange(await choices.count())))

    async def tap_until(self, button):
        """An event, such as Disease, may ask something first."""
        while not await self.live_prompt().get_by_role("button", name=button).count():
            await self.tap()

    async def _tick(self, ticks, at_least=0):
        for place in range(max(at_least, int(await ticks.get_attribute("data-least")))):
            await ticks.locator("input").nth(place).check()

    async def _fill_in(self, form):
        for ticks in await form.locator("[data-least]:not([data-least='0'])").all():
            for closed in await ticks.locator("summary").all():
                await closed.click()
            await self._tick(ticks)
        while await (control := form.locator("fieldset :invalid").first).count():
            if await control.get_attribute("type") == "radio":
                await control.check()
            elif await control.locator("option").count():
                await control.select_option(index=1)
            else:
                await control.fill((await control.get_attribute("placeholder")).split(" to ")[0] or "1")
        await self.click(form.locator(".primary"))

    async def command(self, place, name, /, **typed):
        box = self.page.locator(f"#{place} .composer")
        await box.locator(".search").fill(f"/{name}")
        await box.locator(".search").press("Enter")
        for option, text in typed.items():
            await box.locator(f"[name={option}]").fill(text)
        async with self.page.expect_response("**/command?*"):
            await box.locator(".send").click()
        await self.settle()
        return self.page.locator(f"#{place} .message:has(.used)").last
