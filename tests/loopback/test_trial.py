"""`underhive doctor --discord`"""

import asyncio

import pytest
from discord.http import Route
from typer.testing import CliRunner

from bot import cli
from bot.trial import requests
from bot.trial.samples import BOARD, samples
from tests.bot.limits import check_message
from tests.loopback.faults import EDITS
from tests.loopback.rest import PREFIX, TOKEN
from tests.loopback.server import Discord


@pytest.fixture(scope="module")
def drawn():
    return asyncio.run(samples(1))


@pytest.fixture
async def discord(monkeypatch, drawn):
    async def drawn_once(_):
        return drawn

    async with Discord() as made:
        monkeypatch.setattr(Route, "BASE", made.world.url + PREFIX)
        monkeypatch.setattr(requests, "samples", drawn_once)
        made.world.notices_of_pins = True
        yield made


async def problems(channel, token=TOKEN):
    found = []
    await requests.try_discord(token, channel, lambda passed, words: passed or found.append(words))
    return found


def test_the_samples_have_every_kind_of_control_and_file_and_reach_no_campaign(drawn):
    controls = [each for message in drawn.values() for row in message.components for each in row["components"]]
    assert {each.get("max_values", 0) > 1 if "options" in each else "button" for each in controls} == {
        *(True, False, "button")
    }
    assert {each["custom_id"].split("|")[2] for each in controls} == {"0"}
    kinds = {file.name.rpartition(".")[2] for message in drawn.values() for file in message.attachments}
    assert kinds == {"jpg", "html", "json", "xlsx"}
    assert any("image" in embed for message in drawn.values() for embed in message.embeds)
    for message in drawn.values():
        check_message(message.body())


async def test_the_command_tries_everything_without_the_gateway_and_leaves_nothing(
    discord, drawn, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
    channel = discord.world.add_channel()
    doctor = await asyncio.to_thread(CliRunner().invoke, cli.app, ["doctor", "--discord", str(channel.id)])
    assert doctor.exit_code == 0, doctor.output
    assert all(f"{name}: sent, edited" in doctor.output for name in drawn)
    assert any(request.line.startswith("PUT") and "/pins/" in request.line for request in discord.requests)
    assert not channel.messages and not discord.gateway.logins and TOKEN not in doctor.output


async def test_it_lists_what_was_refused_and_goes_on(discord, drawn):
    channel = discord.world.add_channel()
    channel.denied = {"pin_messages", "read_message_history"}
    fields = {"embeds": {"0": {"title": {"_errors": [{"code": "BASE_TYPE_MAX_LENGTH", "message": "Too long"}]}}}}
    discord.faults.reject(EDITS, fields, holding=drawn["A card (reveal), with a map"].embeds[0]["title"][:7])
    edit, history, pin = await problems(channel.id)
    assert "editing it" in edit and "50035: embeds.0.title BASE_TYPE_MAX_LENGTH" in edit
    assert "Read Message History" in history and pin.startswith("Pinning the board: refused with 403 (error 50013)")
    assert not channel.messages


async def test_it_hides_no_refusal_that_delivery_would_work_around(discord, drawn):
    channel = discord.world.add_channel()
    for denied, affected in (("attach_files", "attachments"), ("embed_links", "embeds")):
        channel.denied = {denied}
        refused = {words.partition(", sending it")[0] for words in await problems(channel.id)}
        assert BOARD in refused and refused == {name for name, each in drawn.items() if getattr(each, affected)}
        assert not channel.messages


async def test_it_stops_at_once_where_nothing_could_work(discord):
    channel = discord.world.add_channel()
    channel.denied = {"send_messages"}
    for where, token, words in (
        (channel.id, "another.bots.token", "did not accept DISCORD_TOKEN"),
        (7, TOKEN, "no channel with that id"),
        (discord.world.dm(1).id, TOKEN, "not a server's text channel"),
        (channel.id, TOKEN, "Check the bot's permissions"),
    ):
        [problem] = await problems(where, token)
        assert words in problem
