"""Asking for what a roster left out and the rules need: the Leader, ranks, and the Leader's Cool."""

from functools import partial

from engine.model.fighter import Fighter, Rank
from engine.model.gang import Gang
from engine.model.names import fold, listed
from engine.model.questions import Default, Option, PickOne, Question, Tone
from engine.rules.kernel.steps import Decision
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.gangs.fighters import fighter_option, picked
from engine.rules.necromunda.gangs.holdings import type_of
from engine.rules.necromunda.roster_sync.settling import take_off_roster

_USUAL_COOL = 6
_MOST_DISOWNED = 20
_COOLS = range(3, 11)


def ask_about_unknowns(turn: Turn, gang: Gang) -> None:
    """Open whichever of these questions is needed. None holds anybody up."""
    gang.sync.unranked = [id for id in gang.sync.unranked if id in gang.fighters]
    has_standard_cool = bool(type_of(turn, gang).leader_cool)
    for decision, quiet in ((WhoLeads(), False), (WhichRank(), False), (LeadersCool(), has_standard_cool)):
        asked = any(open_.pending.gang == gang.id for open_ in turn.open_decisions(type(decision)))
        if not asked and decision.ask(turn, gang):
            turn.open(gang, decision, quiet=quiet)


def set_rank(turn: Turn, gang: Gang, fighter: Fighter, rank: Rank) -> None:
    """A gang has one Leader, so naming one makes any other a Champion."""
    for other in gang.fighters.values():
        if rank is Rank.LEADER and other.rank is Rank.LEADER and other is not fighter:
            set_rank(turn, gang, other, Rank.CHAMPION)
    fighter.rank = rank
    gang.sync.unranked = [id for id in gang.sync.unranked if id != fighter.id]
    turn.tell(gang, f"ranks as {rank.label}.", lead=fighter.name)


def _rank_all(turn: Turn, gang: Gang, fighters: list[Fighter], rank: Rank) -> None:
    for fighter in fighters:
        set_rank(turn, gang, fighter, rank)
    ask_about_unknowns(turn, gang)


def _disown(turn: Turn, gang: Gang, misread: Fighter) -> None:
    gang.sync.not_fighters = [*gang.sync.not_fighters, fold(misread.name)][-_MOST_DISOWNED:]
    if gang.memory.mark:
        gang.memory.mark.fighters.pop(misread.id, None)
    take_off_roster(turn, gang, misread)
    ask_about_unknowns(turn, gang)


class WhoLeads(Decision, frozen=True):
    def ask(self, turn: Turn, gang: Gang) -> Question | None:
        leaders = [fighter for fighter in gang.fighters.values() if fighter.rank is Rank.LEADER]
        candidates = leaders or [fighter for fighter in gang.fighters.values() if fighter.member]
        if len(leaders) == 1 or not candidates or f"succession {gang.id}" in turn.game.flow.lanes:
            return None
        choices = [fighter_option(one, partial(_rank_all, turn, gang, [one], Rank.LEADER)) for one in candidates]
        dearest = max(candidates, key=lambda one: one.cost)
        why = "names more than one. The others become Champions" if leaders else "does not say"
        return Question(
            "Who is your Leader?",
            [f"A gang has one Leader, and your roster {why}."],
            entry=PickOne("fighter", choices),
            default=Default(f"{dearest.name} is the Leader.", partial(_rank_all, turn, gang, [dearest], Rank.LEADER)),
        )


class WhichRank(Decision, frozen=True):
    def ask(self, turn: Turn, gang: Gang) -> Question | None:
        unranked = picked(gang, gang.sync.unranked)
        if not unranked:
            return None
        first = unranked[0]
        alike = [fighter for fighter in unranked if fighter.type == first.type] if first.type else [first]
        ranks = (rank for rank in Rank if rank is not Rank.LEADER)
        choices = [Option(rank.name, rank.label, partial(_rank_all, turn, gang, alike, rank)) for rank in ranks]
        all_gangers = partial(_rank_all, turn, gang, unranked, Rank.GANGER)
        options = [Option("rest", f"All {len(unranked)} left are Gangers", all_gangers)] * (len(unranked) > len(alike))
        if len(alike) == 1 and not first.unfit:
            options.append(Option("misread", "Not a fighter", partial(_disown, turn, gang, first)))
        names = listed(fighter.name for fighter in alike)
        return Question(
            f"What rank is {first.type or first.name}?",
            [f"I cannot tell the rank of {names}. It matters for crews and XP. Until you say, it is Ganger."],
            options,
            PickOne("rank", choices),
            default=Default("Its fighters of unknown rank are Gangers.", all_gangers),
        )


class LeadersCool(Decision, frozen=True):
    def ask(self, turn: Turn, gang: Gang) -> Question | None:
        leader = gang.leader
        if leader is None or "Cl" in leader.profile:
            return None

        def set_cool(cool: int) -> None:
            leader.profile["Cl"] = cool
            turn.tell(gang, f"has Cool {cool}+.", lead=leader.name)

        kind = type_of(turn, gang)
        usual = kind.leader_cool or _USUAL_COOL
        standard = f" Until you say, I use {usual}+, the standard for {kind.name}." if kind.leader_cool else ""
        return Question(
            f"What is {leader.name}'s Cool?",
            [f"Some rolls test your Leader's Cool (Cl), and your roster does not give it.{standard}"],
            [
                Option(str(cool), f"{cool}+", partial(set_cool, cool), tone=Tone.MAIN if cool == usual else Tone.PLAIN)
                for cool in _COOLS
            ],
            default=Default(f"{leader.name} has Cool {usual}+.", partial(set_cool, usual)),
        )
