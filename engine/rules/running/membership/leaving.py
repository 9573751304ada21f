"""A gang leaves: its territory goes back in the deck, captives go free both ways, and its battles are void."""

from functools import partial

from engine.model.battle import Stage
from engine.model.game import Phase
from engine.model.gang import Gang
from engine.model.names import counted
from engine.model.questions import Option, Question, Tone, confirm
from engine.model.story import Kind, Lines
from engine.rules.kernel.ruleset import ruleset_of
from engine.rules.kernel.scene import Scene
from engine.rules.kernel.steps import Menu
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.battle.stages import void
from engine.rules.necromunda.gangs.holdings import held_by
from engine.rules.necromunda.gangs.sector_map import lay_out
from engine.rules.necromunda.gangs.territories import remove_territory
from engine.rules.necromunda.post_battle.captives import captives_of, set_free
from engine.rules.running.membership.seats import unseat


def remove_gang(turn: Turn, gang: Gang) -> None:
    """Its seat is kept, so that an undo gives the gang back to its player. Its steps and decisions lapse."""
    game = turn.game
    turn.tell(gang, "leaves the campaign.", lead=gang.name)
    for battle in list(game.battles.values()):
        # An agreed report is already going into the other side's books.
        if gang.id in battle.gangs and not battle.over and battle.stage is not Stage.SETTLING:
            turn.tell(None, "Void.", lead=f"{battle.kind}: {battle.title}.")
            void(turn, battle)
    for captive in captives_of(turn, gang):
        set_free(turn, gang, captive)
    for fighter in gang.fighters.values():
        if fighter.captivity and (captor := game.gangs.get(fighter.captivity.captor)):
            turn.tell(captor, f"goes free from {captor.name}.", lead=fighter.name)
    _give_up_territory(turn, gang)
    game.order = [id for id in game.order if id != gang.id]
    game.attacks = [attack for attack in game.attacks if gang.id not in (attack.aggressor, attack.defender)]
    game.table_dice = [entered for entered in game.table_dice if entered.gang != gang.id]
    game.opening.pop(gang.id, None)
    del game.gangs[gang.id]
    lay_out(turn)
    turn.show("")


def _give_up_territory(turn: Turn, gang: Gang) -> None:
    unwanted = ruleset_of(turn.game).leaving(turn, gang)
    lost = [*held_by(turn, gang), *unwanted]
    for territory in lost:
        territory.holder = 0
        remove_territory(turn, territory)
    if lost:
        turn.tell(None, f"The sector loses {counted(len(lost), 'territory', 'territories')}.")


def what_goes_with(scene: Scene, gang: Gang) -> Lines:
    battles = [each.title for each in scene.game.battles.values() if gang.id in each.gangs and not each.over]
    return [
        f"{gang.name} is taken out of the campaign, with its fighters and its books.",
        "Its territory goes back in the deck, and captives go free both ways."
        if scene.game.phase is not Phase.SETUP
        else "",
        f"These battles are void: {', '.join(battles)}." if battles else "",
    ]


class LeaveCampaign(Menu, frozen=True):
    def ask(self, turn: Turn) -> Question:
        gang = turn.acting_gang()

        def leave() -> None:
            with turn.story(Kind.GANG, f"{gang.name} leaves the sector") as card:
                turn.tell(None, f"withdraws {gang.name}.", lead=turn.actor.name)
                remove_gang(turn, gang)
                card.show_map = bool(turn.game.territories)

        def step_down() -> None:
            with turn.story(Kind.GANG, f"{gang.name} needs a player"):
                unseat(turn, gang)

        stays = ["You can no longer see its secrets or act for it. Someone else can take it on with /gang claim."]
        sure = partial(confirm, f"Give up {gang.name}?", [*stays], step_down, "Confirm: give it up", Tone.DANGER)
        options = [Option(f"leave{gang.id}", "Confirm leaving", leave, tone=Tone.DANGER)]
        if gang.id in turn.campaign.seats:
            options.append(Option("pass", "Leave the gang for another player", more=sure))
        lines = [*what_goes_with(turn, gang), "For a holiday, use /gang away instead."]
        return Question(f"Leave the campaign with {gang.name}?", lines, options)
