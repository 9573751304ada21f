"""A challenge that binds is accepted, and becomes a battle, or is declined, and gives up what it was for."""

from functools import partial

from engine.model.actions import Attack
from engine.model.battle import BattleKind
from engine.model.bends import Bend
from engine.model.challenge import Challenge
from engine.model.game import Phase
from engine.model.gang import Gang
from engine.model.names import listed
from engine.model.questions import Default, Option, PickOne, Question, Tone, confirm
from engine.model.scenarios import Scenarios
from engine.model.story import Kind, Line, Lines
from engine.model.territory import Territory
from engine.rules.dominion.challenges.battles import put_on
from engine.rules.dominion.challenges.rescues import held_captive, keep_safe
from engine.rules.kernel.scene import Scene
from engine.rules.kernel.steps import Decision, kind_of
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.battle.card import announce_battle
from engine.rules.necromunda.battle.scenario import determine_scenario
from engine.rules.necromunda.battle.sides import new_battle
from engine.rules.necromunda.battle.stages import postpone
from engine.rules.necromunda.gangs.holdings import boon_for
from engine.rules.necromunda.gangs.influences import bender
from engine.rules.necromunda.gangs.territories import give_territory, territory_choices

HAS_CHALLENGED = "has challenged"  # these are kept in `Gang.used`, which a new cycle clears
_WAS_CHALLENGED = "was challenged"


def declined_by(opponent: int) -> str:
    return f"declined by {opponent}"


def unanswered(scene: Scene) -> list[Challenge]:
    asked = (decision.pending for decision in scene.game.flow.decisions.values())
    return [Challenge(**each.fields["challenge"]) for each in asked if kind_of(each) is AnswerChallenge]


def unstaked(scene: Scene) -> list[Territory]:
    """Every territory that no battle or bound challenge is for."""
    staked = {battle.territory for battle in scene.game.battles.values() if not battle.over}
    staked |= {challenge.territory for challenge in unanswered(scene)}
    return [territory for territory in scene.game.territories.values() if territory.id not in staked]


def can_be_fought(scene: Scene, challenge: Challenge) -> bool:
    """An override, a correction or a departure can take away what a challenge was for."""
    game = scene.game
    if not game.gangs.keys() >= {challenge.challenger, challenge.opponent}:
        return False
    if not challenge.territory:
        return bool(held_captive(game.gangs[challenge.challenger], challenge.opponent))
    stake = game.territories.get(challenge.territory)
    return stake is not None and stake.holder in (0, challenge.opponent)


def aim_of(scene: Scene, challenge: Challenge) -> str:
    """To follow "challenges Ashes"."""
    if challenge.territory:
        return f"for {scene.game.territories[challenge.territory].name}"
    captives = held_captive(scene.game.gangs[challenge.challenger], challenge.opponent)
    return f"to a Rescue Mission for {listed(captive.name for captive in captives)}"


def bind(turn: Turn, challenge: Challenge, *, news: bool = True) -> None:
    challenger, opponent = turn.game.gangs[challenge.challenger], turn.game.gangs[challenge.opponent]
    turn.tell(challenger, f"challenges {opponent.name} {aim_of(turn, challenge)}.", lead=challenger.name, news=news)
    if not challenge.territory:
        keep_safe(challenger, opponent.id)
    lane = f"challenge {challenger.id}"
    with turn.in_lane(lane):
        turn.open(opponent, AnswerChallenge(challenge, free=_WAS_CHALLENGED in opponent.used), lane=lane)
    for gang, mark in ((challenger, HAS_CHALLENGED), (opponent, _WAS_CHALLENGED)):
        if mark not in gang.used:
            gang.used.append(mark)


class AnswerChallenge(Decision, frozen=True):
    challenge: Challenge
    free: bool = False  # the gang has been challenged already in this cycle

    def stands(self, turn: Turn, gang: Gang) -> bool:
        return can_be_fought(turn, self.challenge)

    def ask(self, turn: Turn, gang: Gang) -> Question | None:
        if not self.stands(turn, gang):
            return None
        challenger, aim = turn.game.gangs[self.challenge.challenger], aim_of(turn, self.challenge)
        lines: Lines = [f"{challenger.name} has a rating of {challenger.rating:,}, and yours is {gang.rating:,}."]
        if stake := turn.game.territories.get(self.challenge.territory):
            lines.append(Line(boon_for(turn, stake, gang).text, lead=f"{stake.name}:"))
            cost = f"If you decline, {challenger.name} takes {stake.name}."
            if self.free:
                cost = "You have been challenged already in this cycle, so declining costs you nothing."
        else:
            cost = "If you decline, they go free."
        accept = partial(self._accept, turn, challenger, gang, stake)
        other_stakes = self._other_stakes(turn, challenger, gang, lines) if stake and not stake.holder else None
        decline = partial(self._decline, turn, challenger, gang)
        sure = partial(confirm, "Decline the challenge?", [cost], decline, "Confirm: decline", Tone.DANGER)
        return Question(
            f"{challenger.name} challenges you {aim}",
            [*lines, cost],
            [Option("accept", "Accept", accept, tone=Tone.MAIN), Option("decline", "Decline", more=sure)],
            other_stakes,
            default=Default(f"It accepts the challenge of {challenger.name} {aim}.", accept),
        )

    def _other_stakes(self, turn: Turn, challenger: Gang, gang: Gang, lines: Lines) -> PickOne | None:
        """The holder of the Wastes picks which unclaimed territory is fought for."""
        source = bender(turn, gang, Bend.PICKS_STAKE)
        if not (source and (others := [each for each in unstaked(turn) if not each.holder])):
            return None
        lines.append(f"You hold {source.name}, so you can accept for another unclaimed territory instead.")
        accept = partial(self._accept, turn, challenger, gang)
        return PickOne("another stake", territory_choices(turn, gang, others, accept))

    def _accept(self, turn: Turn, challenger: Gang, gang: Gang, stake: Territory | None) -> None:
        turn.topic = Kind.BATTLE
        instead = f", but for {stake.name}" if stake and stake.id != self.challenge.territory else ""
        turn.tell(challenger, f"accepts the challenge of {challenger.name}{instead}.", lead=gang.name)
        battle = new_battle(turn, BattleKind.CHALLENGE if stake else BattleKind.RESCUE, [challenger, gang], stake)
        # Its id depends on who answers first, and its dice must not.
        earlier = sum(attack.aggressor == challenger.id for attack in turn.game.attacks)
        battle.dice_name = f"challenge {turn.game.cycle} {challenger.id} {earlier}"
        turn.game.attacks.append(Attack(challenger.id, gang.id, battle.territory))
        if stake:
            determine_scenario(turn, battle)
        else:
            battle.scenario = turn.tables.of(Scenarios).rescue
            battle.captives = [captive.id for captive in held_captive(challenger, gang.id)]
        if turn.game.phase is Phase.CLOSING:
            postpone(turn, battle)
        else:
            put_on(turn, battle)
            announce_battle(turn, battle)

    def _decline(self, turn: Turn, challenger: Gang, gang: Gang) -> None:
        challenger.used.append(declined_by(gang.id))
        stake = turn.game.territories.get(self.challenge.territory)
        with turn.story(Kind.BATTLE, f"{gang.name} declines a challenge") as card:
            turn.tell(challenger, f"will not fight {challenger.name}.", lead=gang.name)
            if stake is None:
                for captive in held_captive(challenger, gang.id):
                    captive.captivity = None
                    turn.tell(challenger, "is free.", lead=captive.name, headline=True)
            elif self.free:
                turn.tell(challenger, f"It had been challenged already, so {stake.name} stays as it was.")
            else:
                give_territory(turn, stake, challenger)
                turn.headline(challenger, f"Took {stake.name}, when {gang.name} would not fight.")
                card.show_map = True
