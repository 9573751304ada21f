"""/help: what this person can do now."""

from engine.model.game import Phase
from engine.model.story import Card, Kind, Line, Lines, Link
from engine.rules.kernel.ruleset import ruleset_of
from engine.rules.kernel.scene import Scene
from engine.views.prompts import agenda, prompt
from engine.views.waiting import wait_in_words


def _commands(*pairs: tuple[str, str]) -> Lines:
    return [Line(does, lead=command) for command, does in pairs]


_ANYWHERE = _commands(
    ("/rules", "looks up anything by a rough name or a question."),
    ("/roll", "rolls dice, or on a table."),
    ("/table", "counts a battle's rounds, and runs Horrors and other one-off games."),
)
_LOOKING = _commands(
    ("/gang show", "gives a gang's books, and how it stands."),
    ("/map", "shows who holds what."),
    ("/campaign standings", "shows who leads."),
    ("/night plan", "shows the next club night's battles."),
    ("/campaign log", "says what happened."),
    ("/campaign chronicle", "is the story, to keep."),
)
_BEFORE_PLAYING = _commands(("/gang import", "brings in your roster."))
_ABSENCE = _commands(
    ("/gang away", "or /gang orders keeps the others from waiting for you."),
    ("/nudge", "reminds whoever you are waiting for."),
)
_ARBITRATING = _commands(
    ("/night schedule", "says when the club meets."),
    ("/arbitrator advance", "moves on without those who have not answered."),
    ("/arbitrator deadline", "does so by the clock."),
    ("/arbitrator battle", "settles or corrects a battle."),
    ("/arbitrator undo", "takes back a mistake."),
    ("/arbitrator invent", "makes up territories, house rules and more."),
    ("/arbitrator", "has more, to change anything else."),
)
_AFTERWARDS = _commands(
    ("/campaign export", "gives you a file to keep."), ("/campaign create", "opens the next campaign here.")
)


def help_without_campaign(*, in_server: bool, may_create: bool) -> Card:
    about = "I referee a Necromunda campaign. You fight the battles on a table, and I do everything between them."
    card = Card(Kind.CAMPAIGN, "Underhive", [Line(about)])
    if not in_server:
        start = "You are in no campaign. Join one with /gang found in its channel."
    elif may_create:
        start = "There is no campaign in this channel. Open one with /campaign create, and you are its Arbitrator."
    else:
        start = "There is no campaign in this channel. Someone with Manage Channels can use /campaign create."
    card.add("To begin", [start])
    card.add("With or without a campaign", _ANYWHERE)
    return card


def help_card(scene: Scene) -> Card:
    game, gang = scene.game, scene.gang_if_any()
    ended = game.phase is Phase.ENDED
    when = f"Cycle {game.cycle}: {game.phase}" if game.cycle and not ended else game.phase.value
    card = Card(Kind.CAMPAIGN, when, [_situation(scene)], footer=game.name)
    if gang and not ended:
        playing = gang.plays_from <= game.cycle or not game.cycle
        phase = game.phase if playing else Phase.SETUP
        own = _commands(*ruleset_of(game).commands.get(phase, {}).items())
        card.add(f"For {gang.name}", [*(_BEFORE_PLAYING if phase is Phase.SETUP else ()), *own, *_ABSENCE])
    elif not ended:
        unclaimed = any(id not in scene.campaign.seats for id in game.gangs)
        joining = _commands(("/gang found", "enters a new gang."), ("/gang claim", "takes one that has no player."))
        card.add("To join", joining if unclaimed else joining[:1])
    if scene.is_arbitrator:
        card.add(
            "As Arbitrator", _AFTERWARDS if ended else _setting_up(scene) if game.phase is Phase.SETUP else _ARBITRATING
        )
    card.add("To look around", _LOOKING if game.phase is not Phase.SETUP else _LOOKING[:1])
    card.add("At any time", _ANYWHERE)
    if not ended and (gang or scene.is_arbitrator):
        card.links = [Link("My move")]
    return card


def _setting_up(scene: Scene) -> Lines:
    ruleset = ruleset_of(scene.game)
    return _commands(
        ("/campaign settings", "chooses the house rules."),
        ("/campaign start", f"begins {ruleset.opening}, once every gang is founded."),
        *ruleset.setup_commands.items(),
    )


def _situation(scene: Scene) -> Line:
    if scene.game.phase is Phase.ENDED:
        return Line("The campaign is over, and its story is still here to read.")
    if any(not decision.quiet for decision in agenda(scene)):
        return Line(
            f"{prompt(scene).question.title}. Press My move, or type /todo.".replace("?.", "?"), lead="Your move:"
        )
    if scene.game.phase is Phase.SETUP:
        return Line("Gangs are being founded. I send each player a DM whenever it is their move.")
    return Line(f"{wait_in_words(scene)} I send each player a DM whenever it is their move.")
