"""Issuing a challenge, in the open. Nobody waits for their place in the order: it only settles a contested stake."""

from functools import partial

from engine.model.battle import Stage
from engine.model.challenge import Challenge
from engine.model.game import Phase
from engine.model.gang import Gang
from engine.model.names import listed
from engine.model.questions import Default, Option, PickOne, Question, confirm, nothing
from engine.model.refusal import Refusal
from engine.model.story import Card, Kind, Line, Lines, Link
from engine.rules.dominion.challenges.answering import (
    HAS_CHALLENGED,
    aim_of,
    bind,
    can_be_fought,
    declined_by,
    unanswered,
)
from engine.rules.dominion.challenges.battles import resume_carried_over
from engine.rules.dominion.challenges.rescues import held_captive, note_choice, rescuable, rescue_is_on
from engine.rules.dominion.challenges.stakes import Stakes
from engine.rules.kernel.scene import Scene
from engine.rules.kernel.steps import Decision, Menu, Step
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.gangs.holdings import boon_for

RESCUE = "Rescue Mission"


def cannot_challenge(scene: Scene, gang: Gang) -> str:
    game = scene.game
    if game.phase is Phase.SETUP or gang.plays_from > game.cycle:
        return f"{gang.name} can challenge once its first cycle has begun."
    if game.phase not in (Phase.CHALLENGES, Phase.BATTLES):
        return "There are no challenges until the next cycle that has battles."
    if gang.away_until:
        return f"{gang.name} is away. Come back first, with /gang away."
    if HAS_CHALLENGED not in gang.used:
        return ""
    battles = (each for each in game.battles.values() if each.holds_the_cycle and each.stage is not Stage.POSTPONED)
    to_fight = any(gang.id in battle.gangs and not battle.over for battle in battles)
    if to_fight or any(gang.id in (each.challenger, each.opponent) for each in unanswered(scene)):
        return "You can challenge again once you have no battle outstanding."
    return ""


def _cannot_rescue(scene: Scene, gang: Gang, captor: Gang) -> str:
    if not held_captive(gang, captor.id):
        return f"{captor.name} holds none of your fighters captive."
    return f"That {RESCUE} is on already." if rescue_is_on(scene, gang.id, captor.id) else ""


def _cannot_meet(scene: Scene, gang: Gang, rival: Gang, stakes: Stakes) -> str:
    if rival is gang:
        return "You cannot challenge yourself."
    if rival.away_until or rival.plays_from > scene.game.cycle:
        return f"{rival.name} is not playing this cycle."
    if declined_by(rival.id) in gang.used:
        return f"{rival.name} has declined a challenge of yours in this cycle."
    if not stakes.any_against(rival) and _cannot_rescue(scene, gang, rival):
        return f"{rival.name} has no territory that can be staked."
    return ""


def _issue(turn: Turn, gang: Gang, challenge: Challenge) -> None:
    turn.topic = Kind.BATTLE
    note_choice(turn, gang, rescuing_from=0 if challenge.territory else challenge.opponent)
    turn.show("")
    if turn.game.phase is Phase.CHALLENGES:
        turn.game.challenges[gang.id] = challenge
        opponent = turn.game.gangs[challenge.opponent]
        turn.tell(gang, f"calls out {opponent.name} {aim_of(turn, challenge)}.", lead=gang.name)
    else:
        with turn.story(Kind.BATTLE, f"{gang.name} issues a challenge"):
            bind(turn, challenge)


def _which_stake(turn: Turn, gang: Gang, rival: Gang, stakes: Stakes) -> Question:
    """A challenge can be changed until they all bind, so only one that binds at once is confirmed."""
    final = not any(each.pending.gang != gang.id for each in turn.open_decisions(IssueChallenge, again=False))

    def option(territory: int, label: str, detail: str = "", barred: str = "") -> Option:
        challenge = Challenge(gang.id, rival.id, territory)
        issue = partial(_issue, turn, gang, challenge)

        def sure() -> Question:
            title = f"Challenge {rival.name} {aim_of(turn, challenge)}?"
            return confirm(title, ["It binds at once, and cannot be changed."], issue)

        do, more = (None, sure) if final else (issue, None)
        return Option(str(territory), label, do, more, detail, barred=barred, unlisted=bool(barred))

    named = {each.territory: each.challenger for each in turn.game.challenges.values() if each.challenger != gang.id}
    captives = listed(captive.name for captive in held_captive(gang, rival.id))
    choices = [option(0, RESCUE, captives, _cannot_rescue(turn, gang, rival))]
    for territory in turn.game.territories.values():
        rival_claim = turn.game.gangs.get(named.get(territory.id, 0))
        detail = f"{f'Named by {rival_claim.name} · ' if rival_claim else ''}{boon_for(turn, territory, gang).text}"
        choices.append(option(territory.id, territory.name, detail, stakes.barred(territory, rival)))
    lines: Lines = ["The winner takes or keeps the stake. After a draw it stays as it was."]
    return Question(f"Challenge {rival.name} for what?", lines, entry=PickOne("territory", choices))


def _whom(turn: Turn, gang: Gang) -> Question:
    game, stakes = turn.game, Stakes(turn)
    choices = [
        Option(
            str(rival.id),
            rival.name,
            more=partial(_which_stake, turn, gang, rival, stakes),
            detail=f"{rival.type} · rating {rival.rating:,}",
            barred=_cannot_meet(turn, gang, rival, stakes),
            unlisted=rival is gang,
        )
        for rival in game.gangs.values()
    ]
    lines: Lines = [f"Pick an opponent, and then {'an unclaimed' if stakes.pool else 'their'} territory to fight for."]
    if all(choice.barred for choice in choices):
        lines = ["No gang can be challenged just now."]
    if game.phase is Phase.CHALLENGES and gang.id in game.order:
        place = f"{game.order.index(gang.id) + 1} of {len(game.order)}"
        lines.append(Line(f"{place}. If two name one territory, the earlier gets it.", lead="Your place:"))
    if (own := game.challenges.get(gang.id)) and can_be_fought(turn, own):
        said = f"{game.gangs[own.opponent].name} {aim_of(turn, own)}. You can change it until all are in."
        lines.append(Line(said, lead="You have called out"))
    if captives := [fighter.name for fighter in rescuable(turn, gang)]:
        lines.append(f"Challenge the captor of {listed(captives)} to a {RESCUE}, or they can be sold after this cycle.")
    return Question("Issue a challenge", lines, entry=PickOne("opponent", choices))


class IssueChallenge(Decision, frozen=True):
    again: bool  # its first choice of stake was lost

    def stands(self, turn: Turn, gang: Gang) -> bool:
        return not (gang.id in turn.game.challenges or HAS_CHALLENGED in gang.used or cannot_challenge(turn, gang))

    def ask(self, turn: Turn, gang: Gang) -> Question | None:
        if not self.stands(turn, gang):
            return None

        def hold_back() -> None:
            note_choice(turn, gang)
            turn.tell(gang, "issues no challenge for now.", lead=gang.name)

        question = _whom(turn, gang)
        if self.again:
            question.title = "Name another stake"
        question.options = [Option("pass", "No challenge for now", hold_back)]
        question.default = Default("It issues no challenge for now, and can until the cycle ends.", nothing)
        return question


class ChallengeMenu(Menu, frozen=True):
    def ask(self, turn: Turn) -> Question:
        gang = turn.acting_gang()
        if barred := cannot_challenge(turn, gang):
            raise Refusal(barred)
        return _whom(turn, gang)


def _fell_through(scene: Scene, challenge: Challenge) -> str:
    game = scene.game
    if not can_be_fought(scene, challenge):
        return "What it challenged for is gone."
    gang, rival, stakes = game.gangs[challenge.challenger], game.gangs[challenge.opponent], Stakes(scene)
    stake = game.territories.get(challenge.territory)
    return (stakes.barred(stake, rival) if stake else "") or _cannot_meet(scene, gang, rival, stakes)


class BindChallenges(Step, frozen=True):
    def run(self, turn: Turn) -> None:
        game = turn.game
        issued, game.challenges, game.phase = game.challenges, {}, Phase.BATTLES
        with turn.story(Kind.BATTLE, f"Cycle {game.cycle}: the challenges") as card:
            resume_carried_over(turn)
            for gang in (game.gangs[id] for id in game.order if id in issued and id in game.gangs):
                if gang.away_until:
                    continue
                if why := _fell_through(turn, issued[gang.id]):
                    turn.tell(gang, f"must name another stake. {why}", lead=gang.name)
                    with turn.in_lane(f"second choice {gang.id}"):
                        turn.then_for(gang, IssueChallenge(again=True))
                else:
                    bind(turn, issued[gang.id], news=False)
            if not card.lines:
                turn.tell(None, "None was issued. Any gang can still use /challenge.")
            card.links = [Link("My move")]


def on_the_board(scene: Scene, card: Card) -> None:
    """The challenges that have yet to become battles."""
    gangs = scene.game.gangs
    waiting = [each for each in (*scene.game.challenges.values(), *unanswered(scene)) if can_be_fought(scene, each)]
    card.add(
        "Challenges",
        [
            Line(aim_of(scene, each), lead=f"{gangs[each.challenger].name} v {gangs[each.opponent].name}")
            for each in waiting
        ],
    )
