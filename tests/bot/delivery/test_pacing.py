import asyncio
from types import SimpleNamespace

from bot.delivery import pacing
from bot.delivery.pacing import Pacer, together
from engine.rules.necromunda.trade.trading_post import TradingPost
from engine.rules.underhive.downtime.choice import ChooseDowntime


def ask_everyone(decision):
    return lambda turn: [turn.open(gang, decision) for gang in turn.game.gangs.values()]


async def test_no_second_holds_more_requests_than_the_limit(monkeypatch):
    slept, clock = [], SimpleNamespace(time=lambda: 100.0)

    async def sleep(seconds):
        slept.append(seconds)

    monkeypatch.setattr(pacing, "asyncio", SimpleNamespace(sleep=sleep, get_running_loop=lambda: clock))
    pacer = Pacer(2)
    for _ in range(5):
        await pacer.wait()
    assert slept == [1.25, 1.25, 2.5]


async def test_someone_slow_or_failing_holds_up_nobody_else():
    third_served = asyncio.Event()

    async def serve(person):
        if person == 1:
            await third_served.wait()
        elif person == 2:
            raise OSError
        else:
            third_served.set()

    [failure] = await asyncio.wait_for(together(serve, [1, 2, 3]), 5)
    assert isinstance(failure, OSError)


async def test_every_new_prompt_goes_before_any_old_one_is_tidied(server):
    players = await server.open_campaign(3)
    await server.arrange(ask_everyone(ChooseDowntime()))
    before = len(server.env.http_requests)
    await server.arrange(ask_everyone(TradingPost()))
    dms = tuple(f"/channels/{player.user.dm_channel.id}/" for player in players)
    methods = [each.method for each in server.env.http_requests[before:] if each.path.startswith(dms)]
    assert methods == ["POST"] * 3 + ["PATCH"] * 3


async def test_when_dms_are_opened_too_fast_the_rest_wait_and_nobody_is_missed(server):
    players = await server.open_campaign(3)
    server.env.inject_error("POST", "/users/@me/channels", status=400, code=40003, times=1)
    await server.arrange(ask_everyone(ChooseDowntime()))
    assert sum(each.path == "/users/@me/channels" for each in server.env.http_requests) == 1
    await server.env.advance_time(30)
    await server.arrange(lambda turn: turn.tell(None, "Any public command hurries the retry."))
    assert [len(player.dms()) for player in players] == [1, 1, 1]
