"""Declaring a Takeover, a Skirmish or Develop, in secret."""

from collections.abc import Callable
from functools import partial
from itertools import islice
from typing import ClassVar

from engine.model.actions import ActionKind, Declaration
from engine.model.game import Phase
from engine.model.gang import Gang
from engine.model.names import counted
from engine.model.questions import Act, Default, Option, PickOne, Question, Tone, confirm
from engine.model.story import Card, Kind, Line, Lines
from engine.model.territory import TerritoryKind
from engine.rules.kernel.scene import Scene
from engine.rules.kernel.steps import Decision
from engine.rules.kernel.turn import Turn, gang_lane
from engine.rules.necromunda.gangs.holdings import boon_for
from engine.rules.necromunda.gangs.influences import event_in_force
from engine.rules.necromunda.gangs.sector_map import within_reach
from engine.rules.running.pace.obeying import DECLARED_UNASKED
from engine.rules.underhive.downtime.choice import downtime_name, downtime_options
from engine.rules.underhive.heat import SAFE_HEAT

IDLE = Declaration(ActionKind.DEVELOP, downtime="recover")

Targets = list[tuple[Option, Declaration]]


def _takeovers(scene: Scene, gang: Gang) -> Targets:
    game = scene.game
    rivals = {rival.id for rival in scene.rivals(gang)}
    reach = within_reach(scene, gang) if game.settings.adjacent_takeovers else None
    targets = []
    for territory in game.territories.values():
        option = Option(str(territory.id), territory.name)
        if territory.holder == gang.id:
            option.barred = f"{territory.name} is yours already."
        elif territory.kind is TerritoryKind.HQ:
            option.barred = "An HQ can never be taken over."
        elif territory.holder not in rivals:
            option.barred = f"The holder of {territory.name} is not playing this cycle."
        elif reach is not None and territory.id not in reach:
            option.barred = f"{territory.name} does not border any territory of yours."
        else:
            option.detail = f"{game.gangs[territory.holder].name} · {boon_for(scene, territory, gang).text}"
        option.unlisted = territory.holder == gang.id or territory.kind is TerritoryKind.HQ
        targets.append((option, Declaration(ActionKind.TAKEOVER, territory=territory.id)))
    return sorted(targets, key=lambda target: game.territories[target[1].territory].holder)


def _skirmishes(scene: Scene, gang: Gang) -> Targets:
    rivals = {rival.id for rival in scene.rivals(gang)}
    targets = []
    for other in scene.game.gangs.values():
        barred = "You cannot challenge yourself." if other is gang else f"{other.name} is not playing this cycle."
        option = Option(str(other.id), other.name, detail=f"{other.type} · rating {other.rating:,}")
        option.barred, option.unlisted = "" if other.id in rivals else barred, other is gang
        targets.append((option, Declaration(ActionKind.SKIRMISH, opponent=other.id)))
    return targets


def _developments(scene: Scene, gang: Gang) -> Targets:
    options = downtime_options(scene, gang, bonus=True)
    return [(option, Declaration(ActionKind.DEVELOP, downtime=option.key)) for option in options]


_ACTIONS = {
    ActionKind.TAKEOVER: (_takeovers, "territory", "Fight for a territory. Losing costs 1 reputation."),
    ActionKind.SKIRMISH: (_skirmishes, "opponent", "Fight a rival for 1 reputation."),
    ActionKind.DEVELOP: (_developments, "Downtime action", "An extra Downtime action, with a bonus."),
}


def is_legal(scene: Scene, gang: Gang, declaration: Declaration) -> bool:
    targets = _ACTIONS[declaration.kind][0](scene, gang)
    return any(offered == declaration and not option.barred for option, offered in targets)


def in_words(scene: Scene, declaration: Declaration) -> str:
    game = scene.game
    if declaration.kind is ActionKind.DEVELOP:
        return f"Develop: {downtime_name(scene, declaration.downtime)}"
    if declaration.kind is ActionKind.SKIRMISH:
        opponent = game.gangs.get(declaration.opponent)
        return f"Skirmish against {opponent.name if opponent else 'a gang that has left'}"
    territory = game.territories.get(declaration.territory)
    if territory is None or territory.holder not in game.gangs:
        return "Takeover of a territory that is gone"
    return f"Takeover of {territory.name}, held by {game.gangs[territory.holder].name}"


def action_options(
    scene: Scene, gang: Gang, declare: Callable[[Declaration], None], *, revealed: bool = False
) -> list[Option]:
    """The three actions, each leading to its targets. The last declaration triggers the reveal, so it is confirmed."""

    def confirming(declaration: Declaration) -> Question:
        warning = "You are the last to declare. This reveals every action, and none can then change."
        title = f"{in_words(scene, declaration)}?"
        return confirm(title, [warning], partial(declare, declaration), "Confirm and reveal")

    def targets(kind: ActionKind) -> Question:
        list_targets, noun, stakes = _ACTIONS[kind]
        choices, last = list_targets(scene, gang), not revealed and _is_last(scene, gang)
        for option, declaration in choices:
            if last:
                option.more = partial(confirming, declaration)
            else:
                option.do = partial(declare, declaration)
        lines: Lines = [stakes] if revealed else []  # the usual prompt has just said it
        if all(option.barred for option, _ in choices):
            lines.append(f"There is no {noun} to pick just now.")
        return Question(f"{kind.capitalize()}: which {noun}?", lines, entry=PickOne(noun, [c for c, _ in choices]))

    return [Option(kind, kind.capitalize(), more=partial(targets, kind), tone=Tone.MAIN) for kind in ActionKind]


def _is_last(scene: Scene, gang: Gang) -> bool:
    game = scene.game
    to_come = (each for each in game.order if gang_lane(each) in game.flow.lanes)
    return game.phase is Phase.DECLARATIONS and not gang.secrets.declaration and [*islice(to_come, 2)] == [gang.id]


class Declare(Decision, frozen=True):
    secret: ClassVar[bool] = True

    def stands(self, turn: Turn, gang: Gang) -> bool:
        return turn.game.phase is Phase.DECLARATIONS

    def has_order(self, gang: Gang) -> bool:
        return bool(gang.secrets.standing or gang.away_until)

    def ordered_answer(self, turn: Turn, gang: Gang, question: Question) -> Act | None:
        standing = gang.secrets.standing
        attacks_from_away = standing and gang.away_until and standing.kind is not ActionKind.DEVELOP
        if standing and not attacks_from_away and is_legal(turn, gang, standing):
            return partial(_declare_unasked, turn, gang, standing)
        return partial(_declare_unasked, turn, gang, IDLE) if gang.away_until else None

    def ask(self, turn: Turn, gang: Gang) -> Question | None:
        if not self.stands(turn, gang):
            return None
        declared, last = gang.secrets.declaration, _is_last(turn, gang)

        def declare(declaration: Declaration) -> None:
            turn.topic = Kind.REVEAL
            if declared is None:
                turn.tell(None, "has declared.", lead=gang.name)
            gang.secrets.declaration = declaration
            turn.keep_open(release=True)
            turn.show(self.own_ref())  # a secret is not logged, so the prompt is the player's only receipt

        def choose(declaration: Declaration) -> None:
            declare(declaration)
            turn.outcome.prompt_says_all = not last
            if not (turn.sees_secrets_of(gang) or last):
                receipt = [Line(in_words(turn, declaration)), Line("You will not be shown it again until the reveal.")]
                turn.outcome.reply = Card(Kind.PROMPT, f"Declared for {gang.name}", receipt)

        by_default = "Its declaration stands." if declared else "It Develops with Recover."
        return Question(
            "Your declaration is in" if declared else "Declare your action",
            _situation(turn, gang),
            action_options(turn, gang, choose),
            default=Default(by_default, partial(declare, declared or IDLE)),
        )


def _declare_unasked(turn: Turn, gang: Gang, declaration: Declaration) -> None:
    turn.topic = Kind.REVEAL
    turn.tell(None, "has declared.", lead=gang.name)
    gang.secrets.declaration = declaration
    if DECLARED_UNASKED not in gang.used:  # an undo can have it declare twice
        gang.used.append(DECLARED_UNASKED)
    turn.keep_open(release=True)


def _situation(scene: Scene, gang: Gang) -> Lines:
    if declared := gang.secrets.declaration:
        mine = in_words(scene, declared) if scene.sees_secrets_of(gang) else "Only its own player can see it."
        if scene.sees_secrets_of(gang) and not is_legal(scene, gang, declared):
            return [
                Line(mine, lead="Declared:"),
                "That is no longer possible. Change it, or choose openly at the reveal.",
            ]
        return [Line(mine, lead="Declared:"), "You can change it until the last gang declares."]
    order, facts = scene.game.order, ["It is secret until all are in."]
    if gang.id in order:
        facts.append(f"Initiative: {order.index(gang.id) + 1} of {len(order)}.")
    if unfit := len(gang.fighters) - len(gang.fit_fighters):
        facts.append(f"Unfit: {counted(unfit, 'fighter')}.")
    lines: Lines = [" ".join(facts)]
    lines += (Line(stakes, lead=f"{kind.capitalize()}:") for kind, (_, _, stakes) in _ACTIONS.items())
    if (event := event_in_force(scene)) and event.text:
        lines.append(Line(event.text, lead=f"{event.name}:"))
    if gang.heat > SAFE_HEAT:
        lines.append(Line(f"Lie Low, or be raided for having more than {SAFE_HEAT}.", lead=f"Heat {gang.heat}:"))
    return lines
