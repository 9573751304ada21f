"""A player picks or draws their crew. Nobody has to."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from engine.model.battle import Battle, Side, Stage
from engine.model.bends import Bend
from engine.model.crew import Crew, Places
from engine.model.fighter import Fighter
from engine.model.fighter_cards import CardSheet
from engine.model.gang import Gang
from engine.model.names import counted, listed
from engine.model.questions import Number, Option, PickOne, PickSome, Question, Tone, confirm
from engine.model.refusal import Refusal, Stale
from engine.model.scenarios import Scenarios
from engine.model.story import Kind, Line, Lines
from engine.rules.kernel.scene import Scene
from engine.rules.kernel.steps import Menu, MenuRole
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.battle.card import announce_battle
from engine.rules.necromunda.battle.crews.briefing import crew_lines, crew_value, hired_guns
from engine.rules.necromunda.battle.crews.dealing import form_crew, places_of, reserves, roll_places, set_aside
from engine.rules.necromunda.battle.crews.rules import crew_rule
from engine.rules.necromunda.battle.crews.secrecy import crew_seen, hand_in, is_in, publish, reveal
from engine.rules.necromunda.battle.preparation import secret_briefing
from engine.rules.necromunda.battle.sides import battle_named_by, event_bend, gang_sides
from engine.rules.necromunda.battle.tactics import tactics_options
from engine.rules.necromunda.fighter_cards import card_sheet
from engine.rules.necromunda.gangs.fielding import fit_to_fight, is_psyker, unattached, with_their_beasts
from engine.rules.necromunda.gangs.fighters import fighter_option, picked


def why_no_crews(scene: Scene, battle: Battle) -> str:
    if battle.stage is not Stage.OPEN or battle.played:
        return "Crews are picked once a battle is ready to play, and before it is reported."
    if battle.scenario == scene.tables.of(Scenarios).free_choice:
        return "The scenario must be chosen first."
    return ""


def crew_options(turn: Turn, battle: Battle, gang: Gang) -> list[Option]:
    if why_no_crews(turn, battle):
        return []
    return [Option("crew", "Crew", more=Muster(turn, battle, battle.side_of(gang.id), gang).question)]


class CrewMenu(Menu, frozen=True):
    role = MenuRole.CREW

    def ask(self, turn: Turn) -> Question:
        battle, gang = battle_named_by(turn, self.subject), turn.acting_gang()
        if gang.id not in battle.gangs:
            raise Refusal("Only the gangs in a battle have crews in it.")
        if why := why_no_crews(turn, battle):
            raise Stale(why)
        return Muster(turn, battle, battle.side_of(gang.id), gang).question()


def _choice(fighter: Fighter) -> Option:
    psyker = ", psyker" if is_psyker(fighter) else ""
    return fighter_option(fighter, detail=f"{fighter.type or fighter.rank.label}, {fighter.cost} credits{psyker}")


@dataclass
class Muster:
    turn: Turn
    battle: Battle
    side: Side
    gang: Gang

    def question(self) -> Question:
        question = self._review() if is_in(self.battle, self.gang) else self._begin()
        rule = crew_rule(self.turn, self.battle, self.side)
        question.lines.insert(0, Line(f"{rule.in_words}.", lead=f"{self.battle.scenario}, as {self.side.role}:"))
        return question

    def _asking(self, lines: Lines, *options: Option, entry: PickSome | Number | None = None) -> Question:
        return Question(f"Your crew for {self.battle.title}", lines, list(options), entry)

    def _act(self, change: Callable[..., object], *given: object) -> Callable[..., None]:
        def act(*values: object) -> None:
            self.turn.topic = Kind.BATTLE
            change(*given, *values)
            if self.turn.outcome.public:
                announce_battle(self.turn, self.battle)
            self.turn.show(MenuRole.CREW.ref(self.battle.id))

        return act

    def _begin(self) -> Question:
        turn, battle, gang = self.turn, self.battle, self.gang
        rule, places = crew_rule(turn, battle, self.side), places_of(turn, battle, self.side, gang)
        if places is None and (rule.chosen or not gang.fighters):
            roll = Option("roll", "Roll for numbers", self._act(roll_places, turn, battle), tone=Tone.MAIN)
            return self._asking(["The dice come first."], roll)
        lines: Lines = [*(places.lines if places else []), "It stays secret until every crew is in."]
        if not gang.fighters:
            state = self._act(lambda value: hand_in(turn, battle, gang, Crew(stated_value=value)))
            lines.append("I have no roster, so make up the crew yourself and tell me its value, without hired guns.")
            return self._asking(lines, entry=Number("Crew value", state, least=1))
        if places and places.chosen and fit_to_fight(gang):
            return self._choosing(places, lines)
        options = [Option("deal", "Draw my crew", self._act(self._hand_in, [], []), tone=Tone.MAIN)]
        if rule.may_excuse and (choices := list(map(_choice, fit_to_fight(gang)))):
            lines.append("You can first excuse anyone from sentry duty. They still come as reinforcements.")
            excusing = PickSome("fighter", choices, self._act(self._hand_in, []))
            options.append(Option("excuse", "Excuse some", more=partial(Question, "Who is excused?", entry=excusing)))
        return self._asking(lines, *options)

    def _choosing(self, places: Places, lines: Lines) -> Question:
        fit = fit_to_fight(self.gang)
        most = min(places.chosen, len(fit))
        choose = self._act(lambda keys: self._hand_in(keys, []))
        entry = PickSome("fighter", list(map(_choice, fit)), choose, most if places.dealt else 1, most)
        rest = f" I then deal {places.dealt} from the rest, and that is final." if places.dealt else ""
        lines.insert(0, f"Pick {'' if places.dealt else 'up to '}{counted(most, 'fighter')}.{rest}")
        if most < len(fit):
            return self._asking(lines, entry=entry)
        everyone = Option("all", "Everyone", partial(choose, [str(fighter.id) for fighter in fit]), tone=Tone.MAIN)
        return self._asking(lines, everyone, entry=entry)

    def _hand_in(self, chosen: list[str], excused: list[str]) -> None:
        turn, battle, gang = self.turn, self.battle, self.gang
        if not is_in(battle, gang):
            roll_places(turn, battle)
        places = places_of(turn, battle, self.side, gang) or Places()
        hand_in(turn, battle, gang, form_crew(turn, battle, gang, places, picked(gang, chosen), picked(gang, excused)))

    def _review(self) -> Question:
        turn, battle, gang = self.turn, self.battle, self.gang
        crew = crew_seen(turn, battle, gang)
        question = self._asking(crew_lines(turn, battle, gang, crew) if crew else ["Only its player can see it yet."])
        for side, rival in gang_sides(turn, battle):
            if side.crew and rival is not gang:
                question.lines += [f"{rival.name}:", *crew_lines(turn, battle, rival, side.crew)]
        question.lines += secret_briefing(turn, battle, gang)
        if crew and not (battle.tracker.round and self.side.crew):
            question.options += [*self._psyker_options(crew, question.lines), *self._on_top_options(crew)]
        if self.side.crew is None:
            awaited = listed(each.name for _, each in gang_sides(turn, battle) if not is_in(battle, each))
            question.lines.append(f"It stays secret while I wait for {awaited or 'you to reveal it'}.")
            question.options += self._secret_options(crew)
        question.options += tactics_options(turn, battle, gang)
        question.sheet = partial(self._sheet, crew) if crew and crew.fighters else None
        return question

    def _sheet(self, crew: Crew) -> CardSheet:
        battle, side, gang = self.battle, self.side, self.gang
        groups = {"Starting crew": picked(gang, crew.fighters)}
        if crew_rule(self.turn, battle, side).reinforcements:
            groups["Reinforcements"] = with_their_beasts(gang, reserves(gang, crew))
        summary = [battle.title, f"{battle.scenario}, as {side.role}", f"Crew value {crew_value(side, gang, crew):,}"]
        summary += (f"With {gun.name}" for gun in hired_guns(side))
        return card_sheet(self.turn, gang.name, summary, groups)

    def _secret_options(self, crew: Crew | None) -> list[Option]:
        """A crew with a random part cannot be made again, or a player could try the dice."""
        turn, battle, gang = self.turn, self.battle, self.gang
        options, places = [], places_of(turn, battle, self.side, gang)
        if places and places.chosen and not places.dealt and fit_to_fight(gang):
            options.append(Option("again", "Pick again", more=partial(self._choosing, places, [])))
        if crew or gang.id not in turn.campaign.seats:
            why: Lines = ["For when your opponent is not using the bot for theirs. Everyone will see your crew."]
            showing = partial(confirm, "Reveal your crew?", why, self._act(reveal, turn, battle, gang))
            options.append(Option("reveal", "Reveal it now", more=showing))
        return options

    def _amend(self, crew: Crew, change: Callable[..., object], *given: object) -> Callable[..., None]:
        def amend(*values: object) -> None:
            change(*given, *values)
            if self.side.crew:
                publish(self.turn, self.battle, self.side, self.gang, crew)

        return self._act(amend)

    def _psyker_options(self, crew: Crew, lines: Lines) -> list[Option]:
        """A roster may not show who is a psyker, so the player says."""
        turn, battle, gang = self.turn, self.battle, self.gang
        if not event_bend(turn, battle, Bend.PSYKER_REDRAW):
            return []
        waiting = reserves(gang, crew) if crew_rule(turn, battle, self.side).reinforcements else []
        drawn = [*picked(gang, crew.dealt), *waiting]
        if known := [fighter.name for fighter in drawn if is_psyker(fighter)]:
            lines.append(f"Fielding a psyker brings Heat this cycle. You can set aside {listed(known)}.")
        choices = list(map(_choice, drawn))
        for choice, fighter in zip(choices, drawn, strict=True):
            choice.do = self._amend(crew, set_aside, turn, battle, gang, crew, fighter)
        rule: Lines = ["They miss this battle, and anyone dealt is replaced. Your opponent is told who."]
        who = partial(Question, "Who is the psyker?", rule, entry=PickOne("fighter", choices))
        return [Option("psyker", "Set a psyker aside", more=who)] if choices else []

    def _on_top_options(self, crew: Crew) -> list[Option]:
        extras = unattached(self.gang)

        def bring(keys: list[str]) -> None:
            optional = [fighter.id for fighter in extras]
            crew.fighters = [*(id for id in crew.fighters if id not in optional), *map(int, keys)]

        coming = [str(fighter.id) for fighter in extras if fighter.id in crew.fighters]
        entry = PickSome("fighter", list(map(_choice, extras)), self._amend(crew, bring), least=0, picked=coming)
        rule: Lines = ["These take no place in the crew. A beast comes only with its owner."]
        who = partial(Question, "Who comes on top?", rule, entry=entry)
        return [Option("extras", "Who comes on top", more=who)] if extras else []
