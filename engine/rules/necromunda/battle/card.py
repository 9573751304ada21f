"""The battle card: everything that the players need at the table, and afterwards what came of it."""

from msgspec.structs import replace

from engine.model.battle import Battle, BattleKind, Side, Stage
from engine.model.gang import Fortification, Gang
from engine.model.names import counted, listed
from engine.model.scenarios import Scenarios
from engine.model.story import Card, Kind, Line, Lines, Link, as_lines
from engine.rules.kernel.ruleset import ruleset_of
from engine.rules.kernel.scene import Scene
from engine.rules.kernel.steps import MenuRole
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.battle.crews.briefing import public_crew_lines
from engine.rules.necromunda.battle.crews.rules import crew_rule_in_words
from engine.rules.necromunda.battle.details.common import details_of
from engine.rules.necromunda.battle.house_rules import rules_for_the_table
from engine.rules.necromunda.battle.result_card import has_result_card, result_card, story_of
from engine.rules.necromunda.battle.running_order import waiting_for
from engine.rules.necromunda.battle.sides import BEFORE_THE_REPORT, captives_in, event_over, gang_sides, scenario_of
from engine.rules.necromunda.battle.supplements.gate import add_gateway_briefing, crew_line
from engine.rules.necromunda.battle.supplements.horror_card import horror_card, known_horror
from engine.rules.necromunda.battle.supplements.situation import lately, round_in_words, standing
from engine.rules.necromunda.battle.supplements.underhells_briefing import add_underhells_briefing, underhells_side
from engine.rules.necromunda.gangs.fielding import fit_to_fight
from engine.rules.necromunda.gangs.fighters import picked
from engine.rules.necromunda.gangs.influences import own_influences

TRAP_MARKERS = 12
REAL_TRAPS = 6

_STATUS = {
    Stage.OPEN: "Ready to play. Either player reports the result.",
    Stage.DISPUTED: "The report is disputed, and with the Arbitrator.",
    Stage.SETTLING: "Counting the cost.",
    Stage.VOID: "Void. Nothing changes hands.",
}


_ONE_OFF_STATUS = {Stage.OPEN: "A one-off game. Open the round tracker to join it.", Stage.VOID: "Abandoned."}


def tracker_ref(battle: Battle) -> str:
    return MenuRole.ROUND_TRACKER.ref(battle.id)


def announce_battle(turn: Turn, battle: Battle) -> None:
    """Post the card, or edit it if it is up already."""
    card = battle_card(turn, battle)
    if has_result_card(battle):
        card = result_card(turn, battle, card)
    if battle.stage is Stage.POSTPONED:
        card.sections = []  # the briefing will be out of date by the time that it is played
    if not (battle.over or turn.campaign.one_off):
        card.links = [Link("Open battle", MenuRole.BATTLE.ref(battle.id))]
    if battle.stage is Stage.OPEN:
        card.links += [Link("Crew", MenuRole.CREW.ref(battle.id))] if battle.gangs and not battle.played else []
        card.links.append(Link("Round tracker", tracker_ref(battle)))
    card.footer = f"Cycle {battle.cycle}" if battle.cycle else ""
    turn.announce(card, key=f"battle {battle.id} {battle.cycle}")


def battle_card(turn: Turn, battle: Battle) -> Card:
    card = Card(Kind.BATTLE, f"{battle.kind}: {battle.title}", as_lines(_headlines(turn, battle)))
    if battle.stage in BEFORE_THE_REPORT:
        _add_briefing(turn, battle, card)
    elif battle.stage in (Stage.REPORTED, Stage.DISPUTED):
        _add_report(turn, battle, card)
    else:
        _add_aftermath(battle, card)
    return card


def battle_in_short(turn: Turn, battle: Battle) -> Card:
    """For the prompt of a battle that is ready to play. The channel has said so, and has the whole briefing."""
    lines = as_lines([*_headlines(turn, battle)[1:], _crews(turn, battle)])
    return Card(Kind.BATTLE, f"{battle.kind}: {battle.title}", [replace(line, roll="") for line in lines])


def report_card(turn: Turn, battle: Battle) -> Card:
    """For whoever is to send a report, or to confirm it."""
    card = Card(Kind.BATTLE, f"{battle.kind}: {battle.title}", [Line("", lead=result_in_words(battle))])
    _add_report(turn, battle, card)
    return card


def result_in_words(battle: Battle) -> str:
    if battle.result is None:
        return "No result yet."
    winners = [battle.sides[place].name for place in battle.result.winners]
    if not winners:
        return "A draw."
    return f"Won by {listed(winners)}{', by forfeit' if battle.result.forfeit else ''}."


def _headlines(scene: Scene, battle: Battle) -> Lines:
    scenario = scenario_of(scene, battle)
    status = _STATUS | {Stage.POSTPONED: f"Postponed. {ruleset_of(scene.game).postponed}"}
    lines: Lines = [(_ONE_OFF_STATUS if scene.campaign.one_off else status).get(battle.stage, "")]
    if battle.stage is Stage.QUEUED:
        lines = [f"Waiting for {waiting_for(scene, battle)}."]
    if battle.stage is Stage.OPEN and battle.gangs and (battle.gateway or battle.underhells):
        lines = ["Ready to play. The round tracker rolls its dice and keeps count."]
    if battle.stage is Stage.REPORTED:
        awaited = listed(battle.side_of(gang).name for gang in battle.unconfirmed)
        lines.append(f"Reported. Waiting for {awaited} to confirm.")
    if battle.dispute and battle.stage is Stage.DISPUTED:
        lines.append(Line(battle.dispute, lead="Objection:"))
    if battle.stage not in (*BEFORE_THE_REPORT, Stage.VOID):
        lines.append(Line(result_in_words(battle), lead="Result:"))
    if battle.stake:
        lines.append(Line(battle.stake, lead="At stake:"))
    elif battle.kind is BattleKind.SKIRMISH and battle.stage in BEFORE_THE_REPORT:
        lines.append(Line("1 reputation", lead="At stake:"))
    if not battle.over and (captives := captives_in(scene, battle)):
        lines.append(Line(listed(fighter.name for fighter in captives), lead="Captives:"))
    if battle.scenario not in ("", battle.kind):
        roll = battle.scenario_lines[-1].roll if battle.scenario_lines else ""
        said = f"{scenario.name} ({scenario.book})" if scenario.book else scenario.name
        if battle.scenario_lines and battle.scenario == scene.tables.of(Scenarios).free_choice:
            said = battle.scenario_lines[-1].text  # which says whose choice it is
        lines.append(Line(said, roll, lead="Scenario:"))
    return lines


def _crews(scene: Scene, battle: Battle) -> Line | str:
    crews = crew_rule_in_words(scene, battle)
    return Line(crews, lead="Crews:") if crews else ""


def _add_briefing(scene: Scene, battle: Battle, card: Card) -> None:
    card.lines += as_lines([_crews(scene, battle)])
    for place, side in enumerate(battle.sides):
        gang = scene.game.gangs.get(side.gang)
        lines: Lines = [f"Rating {side.rating:,}" if side.rating else "", *side.prepared]
        lines = _side_briefing(scene, battle, side, gang) if gang else lines
        if battle.gateway:
            lines.append(crew_line(scene, battle, battle.gateway, place))
        if battle.underhells:
            lines += underhells_side(battle.underhells, place)
        card.add(side.name if battle.underhells else f"{side.role}: {side.name}", lines)
    if battle.gateway:
        add_gateway_briefing(battle.gateway, card)
    if battle.underhells:
        add_underhells_briefing(battle.underhells, card)
    _add_rules_in_force(scene, battle, card)
    if horror := known_horror(battle):
        stats = horror_card(horror)
        card.add(f"Horror: {stats.title}", [*stats.lines, "Its full card is in the round tracker."])
    if battle.tracker.round:
        card.add(round_in_words(battle), [*standing(scene, battle), *lately(battle)] or ["Under way."])


def _add_rules_in_force(scene: Scene, battle: Battle, card: Card) -> None:
    table: Lines = []
    if (event := event_over(scene, battle)) and event.at_table:
        table.append(Line(event.at_table, lead=f"{event.name}:"))
    table += [*rules_for_the_table(scene, battle), *battle.prepared, *battle.hivers]
    if battle.gangs and not (battle.gateway or battle.underhells):
        banned = listed(scene.tables.of(Scenarios).banned_tactics)
        tactics = (
            "Two cards each, whatever the ratings: both choose, or else both draw. The weaker crew adds one at random "
            f"for each full 100 credits of difference. A scenario's own rule comes first. Banned: {banned}."
        )
        table.append(Line(tactics, lead="Tactics:"))
    card.add("Rules in force", table)


def _side_briefing(scene: Scene, battle: Battle, side: Side, gang: Gang) -> Lines:
    lines: Lines = [f"Rating {gang.rating:,}" + (f", {len(fit_to_fight(gang))} fit to fight" if gang.fighters else "")]
    if unfit := [f"{fighter.name} ({fighter.unfit})" for fighter in gang.fighters.values() if fighter.unfit]:
        lines.append(Line(", ".join(unfit), lead="Unfit:"))
    if sick := [fighter.name for fighter in gang.fit_fighters if fighter.diseased]:
        lines.append(Line(f"{listed(sick)} (−1 Strength and Toughness)", lead="Diseased:"))
    if side.hired:
        lines.append(Line(", ".join(f"{gun.name} (+{gun.value} crew value)" for gun in side.hired), lead="Hired:"))
    helps = dict.fromkeys((source.name, source.at_table) for source in own_influences(scene, gang) if source.at_table)
    lines += (Line(text, lead=f"{name}:") for name, text in helps)
    lines += (Line(note.text, lead="Note:") for note in gang.notes if note.at_table)
    fortification = fortification_in(battle, gang)
    if fortification is not Fortification.NONE:
        lines.append(Line("Sets up the terrain or, if you do that together, adds barricades.", lead="Fortified:"))
    if fortification is Fortification.TRAPPED:
        traps = (
            f"Before deployment it places {TRAP_MARKERS} numbered 25mm markers, 6″ apart and 4″ from any edge. "
            f"{REAL_TRAPS} are real, and go off once when anyone moves within 3″. D6: 1-3 Frag, 4-5 Gas, 6 Melta; "
            "it may make any of them Frag."
        )
        lines.append(Line(traps, lead="Traps:"))
    if gang.inspired:
        lines.append(Line("May re-roll each failed Cool and Bottle check once.", lead="Inspirational Speech:"))
    return [*lines, *side.prepared, *public_crew_lines(scene, battle, side, gang)]


def fortification_in(battle: Battle, gang: Gang) -> Fortification:
    """The fortification in force. It counts only for the Defender of a Takeover."""
    defends = battle.kind is BattleKind.TAKEOVER and battle.sides[1].gang == gang.id
    return gang.fortification if defends else Fortification.NONE


def _add_report(turn: Turn, battle: Battle, card: Card) -> None:
    if battle.result and battle.result.forfeit:
        return
    sides = list(gang_sides(turn, battle))
    asked = ruleset_of(turn.game).illegal_gear and not battle.underhells
    if sides and asked and not any(side.report.illegal_gear for side, _ in sides):
        card.lines.append(Line("No illegal gear."))
    for side, gang in sides:
        report = side.report
        dice = {casualty.fighter: casualty.d66 for casualty in report.casualties or []}
        fallen = [f"{f.name} (D66 {dice[f.id]})" if dice[f.id] else f.name for f in picked(gang, dice)]
        illegal = listed(report.illegal_items) if report.illegal_items else counted(report.illegal_gear or 0, "item")
        lines: Lines = [
            Line(", ".join(fallen) or "nobody", lead="Out of Action:"),
            Line(illegal, lead="Illegal gear:") if report.illegal_gear else "",
        ]
        if report.freed is not None:
            lines.insert(0, Line(listed(fighter.name for fighter in picked(gang, report.freed)), lead="Freed:"))
        details = (detail for detail in details_of(turn, battle, gang) if detail.answered)
        card.add(side.name, [*lines, *(Line(detail.describe(), lead=f"{detail.label}:") for detail in details)])


def _add_aftermath(battle: Battle, card: Card) -> None:
    for side in battle.sides:
        own = [line for line in battle.aftermath if side.gang and line.gang == side.gang]
        card.add(side.name, [*own, story_of(side)])
    card.add("Afterwards", [line for line in battle.aftermath if not line.gang])
