"""A person's next move, or any prompt that they may open, drawn from the present state."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from engine.model.flow import OpenDecision
from engine.model.game import Phase
from engine.model.gang import Gang
from engine.model.questions import Question, follow
from engine.model.refusal import Stale
from engine.model.story import Line, Link
from engine.rules.kernel.answers import locate
from engine.rules.kernel.lanes import ask
from engine.rules.kernel.privacy import knows_of
from engine.rules.kernel.scene import Scene
from engine.rules.kernel.steps import Decision, kind_of
from engine.rules.kernel.turn import Turn, looking
from engine.rules.necromunda.battle.tabletop.one_off.starting import OneOffGames
from engine.rules.running.gang_matters import GangMatters
from engine.rules.running.imported_campaign import UnclaimedGangs
from engine.rules.running.pace.reminders import deadline_lines
from engine.views.waiting import wait_in_words

MORE = "More…"


@dataclass(slots=True)
class Prompt:
    """Valid only until the campaign next changes. Show it; never call what its options do."""

    question: Question
    ref: str = ""  # empty when there is nothing to decide
    path: list[str] = field(default_factory=list)
    gang: int = 0  # whose prompt it is; 0 for the Arbitrators', or anyone's
    heading: str = ""  # campaign, cycle and gang
    news: list[Line] = field(default_factory=list)
    others: list[Link] = field(default_factory=list)  # what else they could open
    is_menu: bool = False  # nobody is being asked


def decisions_of(scene: Scene, owner: int) -> list[OpenDecision]:
    """A gang's open decisions (0: the Arbitrators'), most pressing first."""
    owned = [decision for decision in scene.game.flow.decisions.values() if decision.pending.gang == owner]
    return sorted(owned, key=lambda decision: (decision.quiet, _can_wait(decision), bool(decision.lane)))


def _can_wait(decision: OpenDecision) -> bool:
    """A rival's proposal comes before what holds the cycle up, but an afterthought comes after it."""
    kind = kind_of(decision.pending)
    return issubclass(kind, Decision) and kind.afterthought


def agenda(scene: Scene) -> list[OpenDecision]:
    """Every open decision that is this person's to answer, most pressing first."""
    gang = scene.gang_if_any()
    own = [decision for decision in decisions_of(scene, gang.id) if knows_of(scene, decision)] if gang else []
    in_person = gang is None or scene.sees_secrets_of(gang)
    if scene.is_arbitrator and in_person:
        seats = scene.campaign.seats
        # Rulings, and then the moves of gangs that have no player.
        unseated = [decision for decision in scene.game.flow.decisions.values() if decision.pending.gang not in seats]
        own += sorted(unseated, key=lambda decision: bool(decision.pending.gang))
    return sorted(own, key=lambda decision: decision.quiet)


def prompt(scene: Scene, ref: str = "", path: Sequence[str] = ()) -> Prompt:
    """The prompt that `ref` and `path` lead to or, with no ref, this person's next move."""
    turn = looking(scene)
    waiting = agenda(scene)
    gang = scene.gang_if_any()
    if scene.campaign.one_off:
        ref = ref or OneOffGames().ref
    in_main_menu = False
    if ref := ref or next((decision.id for decision in waiting if _comes_up_by_itself(decision)), ""):
        located = locate(turn, ref)
        question, tokens = follow(located.question, path)
        if not isinstance(question, Question):
            raise Stale("That choice has changed.")
        if located.decision and not path:
            question.lines += deadline_lines(scene, located.decision, question)
        if located.decision:
            question.title = _titled(scene, located.decision, question)
        shown = Prompt(
            question, located.ref, tokens, located.gang.id if located.gang else 0, is_menu=bool(located.menu)
        )
        gang = located.gang or gang
        in_main_menu = located.menu is not None and not located.menu.subject
    else:
        shown = Prompt(_nothing_to_decide(scene, gang), gang=gang.id if gang else 0)
    game = scene.game
    heading = (game.name, f"Cycle {game.cycle}" if game.cycle else "", gang.name if gang else "")
    if not path or (gang and not scene.sees_secrets_of(gang)):  # part of the way through, players know where they are
        shown.heading = " · ".join(filter(None, heading))
    if not path:
        if gang and shown.gang:
            shown.news = news_of(scene, gang)
        if gang and not in_main_menu:  # they are under "More…", but someone with nothing to do is offered the latest
            afterthoughts = [other for other in waiting if other.quiet and _can_wait(other)]
            waiting = [other for other in waiting if other not in (afterthoughts if shown.ref else afterthoughts[:-1])]
        shown.others = _links_to(turn, [other for other in waiting if other.id != shown.ref])
        if gang and not in_main_menu and game.phase is not Phase.ENDED:
            shown.others.append(Link(MORE, GangMatters().ref))
        elif not (gang or shown.ref) and _can_claim(scene):
            shown.others.append(Link("Claim a gang", UnclaimedGangs().ref))
    return shown


def _links_to(turn: Turn, decisions: list[OpenDecision]) -> list[Link]:
    """No two alike. Two battles with one rival go by their cards' titles, and anything else is numbered."""
    asked = [(each, question) for each in decisions if (question := _enough_for_a_link(turn, each))]
    titles = [_titled(turn, each, question) for each, question in asked]
    links, used = [], Counter[str]()
    for (each, question), title in zip(asked, titles, strict=True):
        label = question.card().title if question.card and titles.count(title) > 1 else title
        used[label] += 1
        links.append(Link(label if used[label] == 1 else f"{label} ({used[label]})", each.id))
    return links


def _enough_for_a_link(turn: Turn, decision: OpenDecision) -> Question | None:
    kind = kind_of(decision.pending)
    label = kind.link_label if issubclass(kind, Decision) else ""
    return Question(label) if label else ask(turn, decision.pending)


def news_of(scene: Scene, gang: Gang) -> list[Line]:
    return [line for line in gang.news if not line.secret or scene.sees_secrets_of(gang)]


def _comes_up_by_itself(decision: OpenDecision) -> bool:
    """Whether to show a decision unasked. One put aside waits behind a link, unless it is a changeable secret."""
    kind = kind_of(decision.pending)
    return bool(decision.lane) or not (decision.quiet and issubclass(kind, Decision) and not kind.secret)


def _titled(scene: Scene, decision: OpenDecision, question: Question) -> str:
    """An Arbitrator may have several gangs' moves to make, all alike."""
    gang = scene.game.gangs.get(decision.pending.gang)
    unclear = gang and not scene.sees_secrets_of(gang) and gang.name not in question.title
    return f"{gang.name}: {question.title}" if gang and unclear else question.title


def _can_claim(scene: Scene) -> bool:
    return scene.game.phase is not Phase.ENDED and not scene.game.gangs.keys() <= scene.campaign.seats.keys()


def _nothing_to_decide(scene: Scene, gang: Gang | None) -> Question:
    phase = scene.game.phase
    if phase is Phase.ENDED:
        return Question("The campaign has ended", ["See how it finished with /campaign standings."])
    if gang is None and not scene.is_arbitrator:
        return Question(
            "You have no gang here",
            [
                "If yours is here already, take it with /gang claim." if _can_claim(scene) else "",
                "Found one with /gang found.",
            ],
        )
    if phase is Phase.SETUP:
        return Question("Nothing to decide yet", ["The Arbitrator starts the campaign once every gang is founded."])
    return Question("Nothing to decide", [wait_in_words(scene)])
