"""A new campaign."""

import secrets

from engine.model.campaign import Actor, Campaign
from engine.model.game import DEFAULT_RULESET, Game
from engine.model.limits import clean_name
from engine.model.story import Card, Kind, Line, Link
from engine.rules.kernel.ruleset import ruleset_of, rulesets
from engine.rules.kernel.scene import Access
from engine.rules.kernel.steps import Command, MenuRole
from engine.rules.kernel.turn import Turn


def new_game(name: str, ruleset: str = DEFAULT_RULESET) -> Game:
    return Game(name, rulesets()[ruleset].new_settings(), ruleset=ruleset)


def new_campaign(
    id: int, guild: int, channel: int, creator: Actor, name: str, ruleset: str = DEFAULT_RULESET
) -> Campaign:
    """Its first command is `Welcome`."""
    game = new_game(clean_name(name, "A campaign's name"), ruleset)
    return Campaign(id, guild, channel, secrets.token_bytes(32), game, arbitrators=[creator.user])


class Welcome(Command, frozen=True):
    access = Access.ARBITRATOR

    def run(self, turn: Turn) -> None:
        opening = turn.tell(None, "opens the campaign, and is its Arbitrator.", lead=turn.actor.name)
        card = Card(Kind.CAMPAIGN, turn.game.name, [opening])
        order = ""
        if ruleset_of(turn.game).offers("club_night_order"):
            order = " If you play several battles on one evening, switch on club-night order."
        card.add(
            "Getting started",
            [
                Line("Each player types /gang found, with a roster file or pasted list.", lead="1. Found gangs."),
                Line(f"The Arbitrator looks over the settings.{order}", lead="2. Choose house rules."),
                Line(
                    f"The Arbitrator types /campaign start, and {ruleset_of(turn.game).opening} begins.",
                    lead="3. Start.",
                ),
            ],
        )
        card.add("From then on", ["I send each player a DM whenever it is their move. /todo shows the same here."])
        card.links = [Link("Settings", MenuRole.SETTINGS.ref()), Link("My move")]
        turn.announce(card)
