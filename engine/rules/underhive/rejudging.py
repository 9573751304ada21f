"""Judging the latest titles again, on their own figures as every correction since has moved them."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from engine.model.copying import copied
from engine.model.game import Award, Standing
from engine.model.names import listed
from engine.rules.kernel.scene import Scene
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.battle.settlement.ledger import next_taken_in
from engine.rules.necromunda.gangs.holdings import boon_for
from engine.rules.running.corrections.consequences import stake_passes
from engine.rules.running.corrections.difference import Difference
from engine.rules.running.corrections.postings import STAKE, Entry
from engine.rules.running.corrections.rejudging import Figures, Judge, WrongTitle, figures
from engine.rules.underhive.gang_overrides import set_title
from engine.rules.underhive.titles import titles_earned


def _latest_award(scene: Scene) -> Award | None:
    """Titles awarded by 0.1.0 or 0.2.0 kept no figures. The nearest are those with which this cycle opened."""
    game = scene.game
    if game.award is None and game.cycle > 1:
        judged = {id: each for id, each in game.opening.items() if game.gangs[id].plays_from < game.cycle}
        game.award = copied(Award(game.cycle - 1, game.settings, judged, {}))
        game.award.titles = deserved(scene, game.award)
    return game.award


def deserved(scene: Scene, award: Award) -> dict[int, list[str]]:
    """Who earns each title on these figures. Gangs that have since left still count as rivals."""
    any_gang = next(iter(scene.game.gangs.values()))
    gangs = {id: replace(any_gang, id=id, titles=each.titles) for id, each in award.figures.items()}
    game = replace(scene.game, gangs=gangs, settings=award.settings)
    judged = {id: replace(each, reputation=max(1, each.reputation)) for id, each in award.figures.items()}
    earned = titles_earned(Scene(replace(scene.campaign, game=game), scene.actor, scene.now), judged)
    return {id: sorted(titles) for id, titles in earned.items()}


class TitleJudge(Judge):
    def rejudge(
        self, turn: Turn, change: Difference, before: dict[int, Figures], later_credits: Callable[[int, int], int]
    ) -> list[WrongTitle]:
        award, then = _latest_award(turn) if before else None, change.corrected.circumstances
        if award is None or then is None or then.first_titles > award.cycle:
            return []
        was = deserved(turn, award)
        for id, after in figures(turn).items():
            if standing := award.figures.get(id):
                award.figures[id] = replace(
                    standing,
                    wealth=standing.wealth + after.wealth - before[id].wealth - later_credits(id, award.cycle),
                    reputation=standing.reputation + after.reputation - before[id].reputation,
                    battles_fought=standing.battles_fought + after.battles_fought - before[id].battles_fought,
                    resources={
                        name: had + after.resources.get(name, 0) - before[id].resources.get(name, 0)
                        for name, had in standing.resources.items()
                    },
                )
        _move_stake(turn, award, change)
        now = deserved(turn, award)
        changed = {title for id in now for title in set(was[id]) ^ set(now[id])}
        return [wrong for title in sorted(changed) for wrong in _wrongly_held(turn, award, title, now)]


def _move_stake(turn: Turn, award: Award, change: Difference) -> None:
    battle, passes = change.original, stake_passes(change)
    stake = turn.game.territories.get(battle.territory)
    if not (stake and passes and set(passes) <= award.figures.keys() & turn.game.gangs.keys()):
        return
    wrong, rightful = passes
    going_back = award.stakes_moved.get(battle.id) == rightful
    if stake.id not in award.figures[wrong].territories or next_taken_in(turn.game, battle) <= award.cycle:
        return
    if going_back:
        del award.stakes_moved[battle.id]
    elif Entry(battle.sides[0].gang, STAKE) in change.wanted:
        award.stakes_moved[battle.id] = wrong
    else:
        return

    def holding(id: int, *, held: bool) -> Standing:
        standing, worth = award.figures[id], boon_for(turn, stake, turn.game.gangs[id]).reputation
        others = [each for each in standing.territories if each != stake.id]
        territories = sorted([*others, stake.id]) if held else others
        return replace(standing, territories=territories, reputation=standing.reputation + (worth if held else -worth))

    award.figures |= {wrong: holding(wrong, held=False), rightful: holding(rightful, held=True)}


def _wrongly_held(turn: Turn, award: Award, title: str, now: dict[int, list[str]]) -> Iterator[WrongTitle]:
    """A title that an Arbitrator has given or taken by hand is left as they have it, and so is one that they kept."""
    earned = sorted(id for id in now if title in now[id])
    due = award.kept.get(case := f"{title} {earned}", earned)
    gangs = [
        gang
        for id, gang in turn.game.gangs.items()
        if id in now and (title in gang.titles) == (title in award.titles[id]) != (id in due)
    ]

    def put_right() -> None:
        for gang in gangs:
            set_title(turn, gang, title, gang.id in due)
            award.titles[gang.id] = sorted({title}.symmetric_difference(award.titles[gang.id]))

    def keep() -> None:
        award.kept[case] = [id for id, titles in award.titles.items() if title in titles]

    if gangs:
        said = (f"{gang.name} {'missed' if gang.id in due else 'won'} the title {title}" for gang in gangs)
        yield WrongTitle(title, listed(said), put_right, keep)
