from engine.model.story import Audience, Card, Kind
from engine.store.memo import GLOBAL
from engine.store.outbox import Destination
from tests.engine.store.host import announce

CHANNEL = Destination(Audience.CHANNEL)


async def pending(host, destination=CHANNEL):
    posts = await host.referee.outbox.pending(host.id, destination)
    return [(post.serial, post.announcement.card.title, post.maybe_sent) for post in posts]


async def test_each_destination_counts_only_its_own(host):
    await host.do(announce("One"))
    await host.do(lambda turn: turn.write_to(turn.game.gangs[2], Card(Kind.GANG, "Psst")))
    await host.do(announce("Two"))
    assert await pending(host) == [(1, "One", False), (2, "Two", False)]
    assert await pending(host, Destination(Audience.GANG, 2)) == [(1, "Psst", False)]
    assert await pending(host, Destination(Audience.ARBITRATORS)) == []


async def test_after_a_restart_what_was_not_done_may_have_been_sent(host):
    await host.do(announce("One"))
    await host.do(announce("Two"))
    [first] = await host.referee.outbox.pending(host.id, CHANNEL, limit=1)
    await host.referee.outbox.done(first, {"card": b"123"})
    await host.restart()
    assert host.referee.outbox.backlog() == [host.id]
    await host.do(announce("Three"))
    assert await pending(host) == [(2, "Two", True), (3, "Three", False)]
    assert await host.referee.memo.get(host.id, "card") == b"123"


async def test_serials_go_on_after_an_empty_outbox_a_restart_and_an_undo(host):
    await host.do(announce("One"))
    await host.referee.outbox.done(*await host.referee.outbox.pending(host.id, CHANNEL))
    await host.restart()
    assert host.referee.outbox.backlog() == []
    await host.undo(1)
    await host.do(announce("Two"))
    assert await pending(host) == [(2, "Two", False)]


async def test_a_backlog_longer_than_memory_holds_comes_out_in_order(host):
    await host.do(lambda turn: [announce(str(n))(turn) for n in range(70)])
    titles = []
    while posts := await host.referee.outbox.pending(host.id, CHANNEL):
        titles += [post.announcement.card.title for post in posts]
        await host.referee.outbox.done(posts[-1])
    assert titles == [str(n) for n in range(70)]
    assert await host.sql("SELECT * FROM outbox") == []


async def test_memos(host):
    await host.referee.memo.set(GLOBAL, "commands", b"hash")
    for key, value in (("board", b"1"), ("board", b"2"), ("prompt", b"3"), ("prompt", None)):
        await host.referee.memo.set(host.id, key, value)
    for _ in range(2):
        get = host.referee.memo.get
        assert [await get(host.id, key) for key in ("board", "prompt", "commands")] == [b"2", None, None]
        assert await get(GLOBAL, "commands") == b"hash"
        await host.restart()


async def test_a_command_is_synced_to_disk_after_a_note_that_was_not(host):
    writing = host.referee.database._writer._connection

    async def synced():
        if host.address.file:
            return list(await writing._driver.execute_fetchall("PRAGMA synchronous")) == [(2,)]
        return (await writing._connection.exec_driver_sql("SHOW synchronous_commit")).scalar() == "on"

    assert await synced()
    await host.referee.memo.set(host.id, "board", b"1")
    await host.do(announce("One"))
    assert await synced()
