"""The reveal: every declaration becomes an action in initiative order, and scenarios are rolled where they can be."""

from functools import partial

from engine.model.actions import Action, ActionKind, Attack, Declaration
from engine.model.battle import Battle, BattleKind, Stage
from engine.model.game import Phase
from engine.model.gang import Gang
from engine.model.names import with_article
from engine.model.questions import Default, Question
from engine.model.story import Card, Kind, Line, Lines
from engine.rules.kernel.steps import Decision, Step
from engine.rules.kernel.turn import Turn, gang_lane
from engine.rules.necromunda.battle.scenario import determine_scenario
from engine.rules.necromunda.battle.sides import new_battle
from engine.rules.underhive.actions.declaration import IDLE, action_options, in_words, is_legal
from engine.rules.underhive.actions.postponed import resume


class Reveal(Step, frozen=True):
    def run(self, turn: Turn) -> None:
        game = turn.game
        game.phase, turn.topic = Phase.ACTIONS, Kind.REVEAL
        game.ratings = {gang.id: gang.rating for gang in game.gangs.values()}
        card = Card(Kind.REVEAL, f"Cycle {game.cycle}: the reveal", show_map=True)
        postponed = [battle for battle in game.battles.values() if battle.stage is Stage.POSTPONED]
        card.add("Postponed, and first to be played", [_resume(turn, battle) for battle in postponed])
        lines: Lines = []
        for place, gang in enumerate((game.gangs[id] for id in game.order if id in game.gangs), 1):
            if declaration := gang.secrets.declaration:
                lines += _reveal(turn, gang, declaration, f"{place}. {gang.name}:")
        for gang in game.gangs.values():
            gang.secrets.declaration = None
        card.add("In initiative order", lines)
        turn.announce(card)


def _resume(turn: Turn, battle: Battle) -> Line:
    resume(turn, battle, len(turn.game.actions))
    if battle.declared:
        _warn_defender(turn, battle)
    return Line(" · ".join(filter(None, (battle.kind, battle.stake, battle.scenario))), lead=f"{battle.title}:")


def _reveal(turn: Turn, gang: Gang, declaration: Declaration, lead: str) -> Lines:
    if not is_legal(turn, gang, declaration):
        with turn.in_lane(gang_lane(gang.id)):
            turn.then_for(gang, Redeclare())
        return [
            turn.tell(
                gang, f"{in_words(turn, declaration)}. That is no longer possible, so it chooses again.", lead=lead
            )
        ]
    lines: Lines = [turn.tell(gang, in_words(turn, declaration), lead=lead)]
    if battle := _schedule(turn, gang, declaration):
        if battle.scenario:
            lines.append(Line(f"↳ {battle.scenario}", battle.scenario_lines[-1].roll))
        else:
            lines.append("↳ Scenario to follow")
    return lines


def _schedule(turn: Turn, gang: Gang, declaration: Declaration) -> Battle | None:
    """Put an action in its place: after postponed battles, and after those of gangs with better initiative."""
    game = turn.game
    slower = game.order[game.order.index(gang.id) + 1 :]
    newly_revealed = (n for n, action in enumerate(game.actions) if action.gang in slower and not resumed(turn, action))
    place = next(newly_revealed, len(game.actions))
    action = Action(gang.id, declaration)
    game.actions.insert(place, action)
    if declaration.kind is ActionKind.DEVELOP:
        return None
    territory = game.territories.get(declaration.territory)
    defender = game.gangs[territory.holder if territory else declaration.opponent]
    battle = new_battle(turn, BattleKind.TAKEOVER if territory else BattleKind.SKIRMISH, [gang, defender], territory)
    action.battle = battle.id
    game.attacks.append(Attack(gang.id, defender.id, declaration.territory))
    # An earlier claim on the same territory leaves the Defender uncertain.
    if not (territory and any(earlier.declaration.territory == territory.id for earlier in game.actions[:place])):
        determine_scenario(turn, battle)
    _warn_defender(turn, battle)
    return battle


def _warn_defender(turn: Turn, battle: Battle) -> None:
    attacker, defender = battle.sides
    aim = f"for {battle.stake}" if battle.stake else f"in {with_article(battle.kind)}"
    scenario = f"Scenario: {battle.scenario}." if battle.scenario else "The scenario is to follow."
    turn.tell(turn.game.gangs[defender.gang], f"attacks {defender.name} {aim}. {scenario}", lead=attacker.name)


def resumed(turn: Turn, action: Action) -> bool:
    battle = turn.game.battles.get(action.battle)
    return battle is not None and battle.cycle < turn.game.cycle


class Redeclare(Decision, frozen=True):
    """An override made the declared target illegal, so the gang chooses again in the open."""

    def ask(self, turn: Turn, gang: Gang) -> Question:
        def declare(declaration: Declaration) -> None:
            with turn.story(Kind.REVEAL, f"{gang.name} chooses again"):
                turn.tell(gang, in_words(turn, declaration), lead=f"{gang.name}:")
                _schedule(turn, gang, declaration)

        lines: Lines = ["What you declared is no longer possible. This choice is final, and everyone will see it."]
        return Question(
            "Choose another action",
            lines,
            action_options(turn, gang, declare, revealed=True),
            default=Default("It Develops with Recover.", partial(declare, IDLE)),
        )
