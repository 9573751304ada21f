from tests.loopback.calls import text_of
from tests.loopback.faults import CALLBACKS, POSTS
from tests.loopback.people import Person
from tests.loopback.process import BotProcess
from tests.loopback.server import Discord
from tests.loopback.world import EPHEMERAL


async def test_the_real_process_answers_and_delivers_through_a_rate_limit_and_a_gateway_drop(tmp_path):
    async with Discord() as discord, BotProcess(discord, tmp_path) as bot:
        channel = discord.world.add_channel()
        ann = Person(discord, "Ann", channel, manages=True)
        limit = discord.faults.rate_limit(POSTS)
        await bot.start()

        await ann.command("campaign create", name="Sector Seven")
        [board] = await discord.until(lambda: channel.pins)
        assert "Sector Seven" in text_of(board)
        assert limit.hits == 1

        await discord.gateway.drop()
        assert "Sector Seven" in (await ann.command("campaign status")).text
        assert (discord.gateway.logins, discord.gateway.resumes) == (1, 1)

        quoting = {"data": {"content": {"_errors": [{"code": "BASE_TYPE_BAD", "message": 'Not "a secret"'}]}}}
        discord.faults.reject(CALLBACKS, quoting)
        assert "went wrong" in (await ann.command("campaign status")).text
        assert "POST to /interactions (error 50035: data.content BASE_TYPE_BAD)" in bot.log
        assert "a secret" not in bot.log and "token-" not in bot.log

        exported = await ann.command("campaign export")
        assert exported.deferred and exported.message["attachments"] and exported.message["flags"] == EPHEMERAL

        assert await bot.terminate() == 0
        assert "Traceback" not in bot.log
