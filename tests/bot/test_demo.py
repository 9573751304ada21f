"""The demo's server and drawing. tests/browser plays the page itself."""

import re
from datetime import UTC, datetime
from io import BytesIO

import aiohttp
import discord
import pytest
from PIL import Image

from bot.demo.club import empty_club
from bot.demo.markup import Markdown
from bot.demo.site import serving
from bot.demo.starts import EMPTY, STARTS, play_the_past
from bot.demo.visit import Visit
from bot.embeds.escaping import INVISIBLE, escape
from engine.model.campaign import CLOCK
from engine.model.refusal import Refusal
from tests.bot.server import text_of

NOW = datetime(2026, 1, 1, tzinfo=UTC)
MARKDOWN = Markdown({7: "<Mara>"}.get, lambda: NOW)


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("**a** __b__ *c* `<d>`", "<strong>a</strong> <u>b</u> <em>c</em> <code>&lt;d&gt;</code>"),
        ("<@7>", '<span class="mention">@&lt;Mara&gt;</span>'),
        (f"<t:{NOW.timestamp() + 3 * 86_400:.0f}:R>", "<time>in 3 days</time>"),
        (f"<t:{NOW.timestamp():.0f}:F>", "<time>Thursday, 1 January 2026 00:00</time>"),
        ("-# small", 'class="subtext"'),
        ("> said\nnot said", 'said\n</div><div class="plain"'),
        ("```\n<b>```", "<pre>&lt;b&gt;</pre>"),
        ("<img src=x>", "&lt;img src=x&gt;"),
        ("[a](mailto:b)", "<a>a</a>"),
    ],
)
def test_markdown_is_drawn_as_discord_draws_it(text, html):
    assert html in MARKDOWN.blocks(text)


@pytest.mark.parametrize("text", ["<b>a</b> &amp;", "**a** _b_ `c`", "# a", "1. a", "[a](https://b.c)", "<@7>"])
def test_what_the_bot_escaped_reads_as_it_was_typed(text):
    html = MARKDOWN.blocks(escape(text))
    assert re.findall(r"<(\w+)", html) == ["div"]
    assert html.striptags().replace(INVISIBLE, "") == text


@pytest.fixture
async def site(monkeypatch):
    monkeypatch.setattr(Visit, "thinking_seconds", 0)
    async with serving(start=EMPTY) as site, aiohttp.ClientSession(site.url) as site.browser:
        yield site


async def post(site, path, data=None, **query):
    async with site.browser.post(path, params=query, data=data) as response:
        return await response.json() if response.ok else await response.text()


async def test_it_answers_only_its_own_page(site):
    own = site.url.rstrip("/")
    for headers, status in [
        ({"Origin": own}, 200),
        ({"Host": "elsewhere.invalid"}, 403),
        ({"Origin": "http://elsewhere.invalid"}, 403),
        ({"Origin": "null"}, 403),
    ]:
        for method, path in (("GET", "/"), ("GET", "/static/page.js"), ("POST", "/cancel")):
            async with site.browser.request(method, path, headers=headers) as response:
                assert response.status == status, (headers, path)
    with pytest.raises(Refusal, match="cannot listen on port"):
        async with serving(int(own.rpartition(":")[2])):
            pass


async def test_from_an_empty_server_rivals_join_and_a_private_reply_stays_private(site):
    assert "no command /nothing" in await post(site, "/channel/command", command="nothing")
    assert "choose one of: True, False" in await post(site, "/channel/command", {"share": "maybe"}, command="map")
    state = await post(site, "/channel/command", {"name": "<i>Sump</i>"}, command="campaign create")
    [answer] = [each["html"] for each in state["places"]["channel"] if each["id"] == state["answer"]["id"]]
    assert "Sump" in answer and "<i>" not in answer
    while state["rivalsMoving"]:
        async with site.browser.get("/state", params={"after": state["version"]}) as response:
            state = await response.json()
    assert await site.visit.club.bot.referee.read(1, CLOCK, lambda scene: len(scene.game.gangs)) == 4
    assert len(await post(site, "/channel/suggest", {"gang": ""}, command="arbitrator seat", option="gang")) == 4
    theirs = await post(site, "/cancel", **{"as": "Mara"})
    assert theirs["places"]["channel"] and answer not in [each["html"] for each in theirs["places"]["channel"]]


async def test_every_part_of_a_message_and_a_form_is_drawn_and_comes_back(site):
    club, picture, submitted = site.visit.club, BytesIO(), []
    Image.new("RGB", (4, 2)).save(picture, "PNG")
    picture.seek(0)
    embed = discord.Embed(title="Title", colour=0x123456).add_field(name="Field", value="Value")
    embed.set_author(name="<Author>", icon_url="attachment://a.png").set_thumbnail(url="attachment://a.png")
    embed.set_footer(text="Footer").set_image(url="https://elsewhere.invalid/b.png")
    radio, ticks = discord.ui.RadioGroup(custom_id="radio"), discord.ui.CheckboxGroup(custom_id="ticks", max_values=2)
    for group in (radio, ticks):
        group.add_option(label="A")
        group.add_option(label="B")
    parts = [radio, ticks, discord.ui.Checkbox(custom_id="tick"), discord.ui.FileUpload(custom_id="file")]

    class Form(discord.ui.Modal, title="Form"):
        async def on_submit(self, interaction):
            submitted.extend([radio.value, ticks.values, parts[2].value, await parts[3].values[0].read()])
            await interaction.response.send_message("Thanks")

    form, button = Form(), discord.ui.Button(label="Open", custom_id="open")
    for part in parts:
        form.add_item(discord.ui.Label(text=part.custom_id, component=part))
    button.callback = lambda interaction: interaction.response.send_modal(form)
    club.bot.on_click = lambda _: club.bot.wait_until_ready()  # these controls are not the campaign's
    async with site.visit.turn():
        files = [discord.File(picture, "a.png"), discord.File(BytesIO(b"<html>"), "c.html")]
        view = discord.ui.View(timeout=None).add_item(button)
        sent = await club.bot.get_channel(club.channel.id).send(embed=embed, files=files, view=view)

    state = await post(site, "/channel/use", message=sent.id, control="open")
    html = state["places"]["channel"][0]["html"]
    assert all(part in html for part in ("#123456", "Title", "Field", "Value", "&lt;Author&gt;", "Footer"))
    assert re.findall(r'<img class="(\w+)"', html) == ["thumbnail", "icon"] and "elsewhere" not in html
    async with site.browser.get(re.search(r'class="file" href="(.+?)"', html)[1]) as download:
        assert (download.content_type, await download.read()) == ("application/octet-stream", b"<html>")
    assert re.findall(r'<input type="(\w+)"', state["form"]) == [*["radio"] * 2, *["checkbox"] * 3, "file"]
    filled = aiohttp.FormData([("radio", "B"), ("ticks", "A"), ("ticks", "B")])
    filled.add_field("file", b"roster", filename="roster.txt")
    assert not (await post(site, "/channel/submit", filled))["form"]
    assert submitted == ["B", ["A", "B"], False, b"roster"]


async def test_the_past_reads_like_a_clubs_and_leaves_no_battle_over(fixed_dice):
    async with empty_club(seed=2) as club:
        await play_the_past(club, cycles=1)
        past = "\n".join(map(text_of, club.channel.history()))
        battles, names = await club.bot.referee.read(1, CLOCK, battles_and_names)
    accounts = re.findall("“(.+)”", past)
    assert len(set(accounts)) == len(accounts) >= 3
    assert not re.search("postpone|You opens", past)
    assert not [name for name in names if name.startswith("New ")]
    assert battles == 0


def battles_and_names(scene):
    return len(scene.game.battles), [one.name for gang in scene.game.gangs.values() for one in gang.fighters.values()]


async def test_the_demo_offers_a_dominion_campaign_that_waits_for_the_visitors_challenge(fixed_dice):
    assert "A Dominion Campaign under way" in [start.name for start in STARTS]
    async with empty_club(seed=2) as club:
        await play_the_past(club, cycles=0, ruleset="Dominion")
        assert "Issue a challenge" in text_of(club.visitor.user.dm_channel.history()[-1])
