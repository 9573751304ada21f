import random

import msgspec
import pytest

from engine.model.campaign import Actor
from engine.model.refusal import Refusal
from engine.model.story import Kind
from engine.store import journal
from engine.store.schema import Do as Write
from tests.club import ARBITRATOR, NOW, Club, Do
from tests.engine.store.host import pay


def record(key, body):
    return lambda turn: (turn.record("battle", key, body), turn.tell(None, "Recorded"))


async def records(host, campaign=None, **filters):
    found = await host.referee.history.records(campaign or host.id, **filters)
    return [(each.key, msgspec.json.decode(each.body)) for each in found]


async def test_the_log_neither_shows_nor_counts_secrets(host):
    def secretly(turn):
        turn.tell(turn.game.gangs[2], "Secret", turn.roll(turn.game.gangs[2], "D6", "traps", secret=True), secret=True)

    await host.do(secretly)
    await host.do(lambda turn: (secretly(turn), pay(5)(turn), turn.roll(None, "D20", "event")))
    entry, _ = await host.referee.history.log(host.id)
    assert (entry.number, entry.actor, entry.at, entry.cycle) == (2, "Arbitrator", NOW, 1)
    assert [line.text for line in entry.lines] == ["Paid 5"]
    assert [roll.purpose for roll in entry.rolls] == ["event"]
    assert await host.referee.history.log(host.id, gang=2) == []
    assert await host.referee.history.last_entry(host.id) == 2


async def test_filters_and_pages(host):
    def trade(turn):
        turn.game.cycle, turn.topic = 2, Kind.TRADE
        pay(3)(turn)
        pay(4, gang=2)(turn)

    for act in (pay(1), pay(2, gang=2), trade):
        await host.do(act)
    assert await host.told(gang=1) == ["Paid 1", "Paid 3"]
    assert await host.told(cycle=1) == ["Paid 1", "Paid 2"]
    assert await host.told(kind=Kind.TRADE) == ["Paid 3", "Paid 4"]
    assert await host.told(gang=2, kind=Kind.WRAP_UP) == ["Paid 2"]
    assert await host.told(limit=1) == ["Paid 3", "Paid 4"]
    assert await host.told(limit=1, before=4) == ["Paid 2"]
    assert await host.told(after=2, before=4) == ["Paid 2"]


async def test_the_latest_record_wins_until_it_is_undone(host):
    for key, body in (("9", "wrong"), ("10", "other"), ("9", "right")):
        await host.do(record(key, body))
    assert await records(host) == [("9", "right"), ("10", "other")]
    assert await records(host, kind="battle", keys={"10"}) == [("10", "other")]
    assert await records(host, kind="standings") == []
    await host.undo(2)
    assert await records(host) == [("9", "wrong")]


async def test_an_undo_replaces_only_the_game_and_can_be_undone(host):
    await host.do(pay(1))
    await host.do(lambda turn: (pay(2)(turn), turn.campaign.seats.update({1: 51})))
    await host.undo(2)
    assert await host.read(lambda scene: (scene.game.gangs[1].credits, scene.campaign.seats[1])) == (101, 51)
    assert await host.told() == ["Paid 1", "Back to 2"]
    every = await host.referee.history.log(host.id, undone=True)
    assert [(entry.restores, entry.undone) for entry in every[:3]] == [(2, False), (0, True), (0, False)]
    await host.undo(3)
    assert await host.credits() == 103
    assert await host.told() == ["Paid 1", "Paid 2", "Back to 3"]


async def test_undo_is_refused_to_players_and_beyond_the_log(host):
    await host.do(pay(1))
    with pytest.raises(Refusal, match="Arbitrator"):
        await host.undo(1, by=Actor(1, "Player"))
    for entry in (0, 3, 2**70):
        with pytest.raises(Refusal, match=f"no entry {entry}"):
            await host.undo(entry)

    def refuse(turn):
        raise Refusal("Not after all.")

    since = await host.referee.history.since(host.id, 1)
    with pytest.raises(Refusal, match="after all"):
        await host.referee.restore(host.id, ARBITRATOR, since, lambda *_: Do(refuse), None, lambda *_: None)
    assert await host.credits() == 101


async def test_any_mix_of_play_undo_and_restart_matches_a_plain_model(host, monkeypatch):
    monkeypatch.setattr(journal, "SNAPSHOT_EVERY", 5)
    chance = random.Random(1)

    async def game():
        return await host.read(lambda scene: msgspec.json.encode(scene.game))

    def reorder(turn):
        turn.game.gangs = dict(chance.sample(list(turn.game.gangs.items()), 3))

    games, logs = {1: await game()}, {1: []}
    for number in range(2, 50):
        if chance.random() < 0.2:
            await host.restart()
        if chance.random() < 0.3:
            back = chance.randrange(1, number)
            await host.undo(back)
            assert await game() == games[back]
            logs[number] = [*logs[back], f"Back to {back}"]
        else:
            await host.do(reorder)
            await host.do(pay(number, chance.randint(1, 3)))
            logs[number] = [*logs[number - 1], f"Paid {number}"]
        games[number] = await game()
        assert await host.told() == logs[number]
    for number, expected in games.items():
        assert msgspec.json.encode(await host.referee.history.game_after(host.id, number)) == expected


async def test_the_log_survives_more_undos_than_sql_allows_conditions(host):
    await host.do(pay(1))
    undos = [(Write.UNDO, {"campaign": host.id, "revision": n + 2, "restores": n}) for n in range(10, 3310, 3)]
    await host.referee.database.commit(undos)
    assert await host.told() == ["Paid 1"]


async def test_an_import_brings_its_log_and_records(host):
    await host.do(pay(1))
    await host.do(record("1", "won"))
    history, campaign = host.referee.history, Club().campaign
    campaign.channel = 21
    log = (await history.log(host.id, limit=None))[::-1]
    arrival = Do(lambda turn: turn.tell(None, "Imported"))
    host.id = await host.referee.adopt(campaign, ARBITRATOR, arrival, 5, log, await history.records(host.id))
    await host.restart()
    await host.do(pay(2))
    await host.undo(4)
    assert await host.told() == ["Paid 1", "Recorded", "Imported", "Back to 4"]
    assert await records(host) == [("1", "won")]
    assert await host.read(lambda scene: scene.campaign.id) == host.id
    with pytest.raises(Refusal, match="before this campaign was imported"):
        await host.undo(3)
