import pytest

from engine.model.story import Kind
from engine.rules.necromunda.gangs.books import add_credits, add_reputation
from engine.views.log import Filter, log_card, page
from tests.club import Club, text_of
from tests.cycle import begin_cycle, club_with_land, declare_all, finish_cycle
from tests.journalled import Journalled, referee_at

NAMES = {1: "Ashes", 2: "Blades"}


@pytest.fixture
async def kept(tmp_path):
    async with referee_at(tmp_path) as referee:
        yield await Journalled.of(referee, Club())


def texts(shown):
    return [line.text for piece in shown.pieces for line in piece.entry.lines]


async def test_paging_either_way_shows_every_line_once(kept):
    sizes = [1] * 120 + [50, 3, 17]
    for entry, size in enumerate(sizes):
        kept.table.do(lambda turn, entry=entry, size=size: [turn.tell(None, f"{entry}.{n}") for n in range(size)])
    await kept.sync()
    history, expected = kept.referee.history, [f"{e}.{n}" for e in reversed(range(len(sizes))) for n in range(sizes[e])]
    pages = [await page(history, kept.id, Filter(), None)]
    while pages[-1].has_older:
        pages.append(await page(history, kept.id, Filter(), pages[-1].pieces[-1].place))
    assert [text for shown in pages for text in texts(shown)] == expected
    assert max(len(texts(shown)) for shown in pages) <= 24
    shown, seen = pages[-1], set(texts(pages[-1]))
    while shown.has_newer:
        shown = await page(history, kept.id, Filter(), shown.pieces[0].place, newer=True)
        seen.update(texts(shown))
    assert seen == set(expected) and shown == pages[0]


async def test_it_says_where_the_credits_went_and_whose_they_were(kept):
    def day(turn):
        a, b = turn.game.gangs.values()
        add_credits(turn, a, -30, "Bought a lasgun")
        add_reputation(turn, a, 1, "Fame")
        add_credits(turn, b, 10, "Income")
        turn.tell(a, "A secret offer", secret=True)

    kept.table.do(day)
    kept.table.do(lambda turn: add_credits(turn, turn.game.gangs[1], 5, "A mistake"))
    await kept.undo()

    async def text(wanted):
        return text_of(log_card("Test", NAMES, wanted, await page(kept.referee.history, kept.id, wanted, None)))

    own = await text(Filter(1, topic="credits"))
    assert "Bought a lasgun" in own and "#3 · UNDONE" in own and "#2 · Cycle 1" in own
    assert "Fame" not in own and "Income" not in own
    everything = await text(Filter())
    assert "Ashes: Bought a lasgun" in everything and "Blades: Income" in everything and "secret" not in everything
    assert "Income" not in await text(Filter(topic="override")) and "Taken back" in await text(Filter(topic="override"))
    assert "Nothing in the log matches" in await text(Filter(cycle=2))


async def test_the_move_that_ends_a_cycle_is_filed_under_both(tmp_path):
    async with referee_at(tmp_path) as referee:
        club = club_with_land()
        kept = await Journalled.of(referee, club)
        begin_cycle(club)
        declare_all(club)
        finish_cycle(club)
        last, ended = await kept.sync(), club.game.cycle - 1

        async def card(wanted):
            return log_card("Test", NAMES, wanted, await page(referee.history, kept.id, wanted, None))

        assert "Warmonger" in text_of(await card(Filter(cycle=ended, topic=Kind.TITLES)))
        assert "Nothing in the log matches" in text_of(await card(Filter(cycle=ended + 1, topic=Kind.TITLES)))
        assert all(f"Cycle {ended} " in each.heading for each in (await card(Filter(topic=Kind.TITLES))).sections)
        for cycle in (ended, ended + 1):
            assert (await card(Filter(cycle=cycle))).sections[0].heading.startswith(f"#{last} · Cycle {cycle} ")
