"""/nudge: anyone in the campaign can have those who hold it up reminded, within a limit."""

from functools import partial

from engine.model.names import listed
from engine.model.pace import HOUR
from engine.model.questions import Option, Question, Tone
from engine.model.reach import Poke
from engine.model.story import Card, Kind, Line, Lines, Link
from engine.rules.kernel.scene import Access, Scene
from engine.rules.kernel.steps import Command, Menu
from engine.rules.kernel.turn import Turn
from engine.rules.running.reach.ways import WayToReach, require_member

HOURS_BETWEEN_NUDGES = 12


def _awaited(scene: Scene) -> list[int]:
    """Those whom reminders chase, apart from the actor. A battle that waits for its night brings no reminder."""
    own = {scene.campaign.gang_of(scene.actor.user) or None, 0 if scene.is_arbitrator else None}
    return [owner for owner in scene.campaign.pace.nudges if owner not in own]


def _next_nudge(scene: Scene, owner: int) -> int:
    poke = scene.campaign.reach.pokes.get(owner)
    return poke.at + HOURS_BETWEEN_NUDGES * HOUR if poke else 0


def _due(scene: Scene) -> list[int]:
    return [owner for owner in _awaited(scene) if _next_nudge(scene, owner) <= scene.now]


def _names(scene: Scene, owners: list[int]) -> str:
    return listed(scene.game.gangs[owner].name if owner else "the Arbitrator" for owner in owners)


def _spared(scene: Scene) -> list[Line]:
    """Why the others are left alone."""
    if not (awaited := _awaited(scene)):
        return [Line("Nobody else owes a move just now.")]
    if not (resting := [owner for owner in awaited if _next_nudge(scene, owner) > scene.now]):
        return []
    soonest = min(_next_nudge(scene, owner) for owner in resting)
    return [Line(f"{_names(scene, resting)}. Try again after", lead="Already nudged:", time=soonest)]


class NudgeThem(Command, frozen=True):
    access = Access.ANYONE

    def run(self, turn: Turn) -> None:
        require_member(turn)
        campaign, due, spared = turn.campaign, _due(turn), _spared(turn)
        for owner in due:
            wait, earlier = campaign.pace.nudges[owner].wait, campaign.reach.pokes.get(owner)
            campaign.reach.pokes[owner] = Poke(
                turn.now, wait, earlier.count + 1 if earlier and earlier.wait == wait else 1
            )
            said = Line("asks you to make your move. The campaign is waiting for it.", lead=turn.actor.name)
            links = [Link("My move"), Link("DMs or mentions", WayToReach().ref)]
            turn.write_to(turn.game.gangs.get(owner), Card(Kind.PROMPT, "A nudge", [said], [], turn.game.name, links))
        title = f"Nudged {_names(turn, due)}" if due else "Nobody to nudge"
        turn.outcome.reply = Card(Kind.CAMPAIGN, title, spared)
        turn.show("")


class NudgeMenu(Menu, frozen=True):
    access = Access.ANYONE

    def ask(self, turn: Turn) -> Question:
        require_member(turn)
        if not (due := _due(turn)):
            return Question("Nobody to nudge", [*_spared(turn)])
        lines: Lines = [
            f"I remind {_names(turn, due)}, and say that you asked.",
            f"Nobody is nudged more than once in {HOURS_BETWEEN_NUDGES} hours.",
            *_spared(turn),
        ]
        return Question(
            "Send a nudge?", lines, [Option("nudge", "Confirm", partial(NudgeThem().run, turn), tone=Tone.MAIN)]
        )
