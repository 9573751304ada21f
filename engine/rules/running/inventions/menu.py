"""/arbitrator invent: a form makes a draft that only Arbitrators see, and its preview puts it in play."""

from functools import partial

from msgspec.structs import replace

from engine.model.effects import Effect
from engine.model.game import Phase
from engine.model.gang import Gang
from engine.model.inventions import (
    HouseRule,
    InventedEvent,
    InventedItem,
    InventedResource,
    InventedScenario,
    InventedTerritory,
    Invention,
)
from engine.model.names import fold
from engine.model.questions import Form, Option, PickOne, Question, Tone, confirm
from engine.model.refusal import Refusal
from engine.model.story import Line, Lines
from engine.rules.kernel.ruleset import ruleset_of
from engine.rules.kernel.scene import Access, Scene
from engine.rules.kernel.steps import Menu
from engine.rules.kernel.turn import Turn
from engine.rules.running.inventions.checks import has_room_for_scenarios
from engine.rules.running.inventions.effect_menu import effect_menu
from engine.rules.running.inventions.forms import Part, forms_of, name_part
from engine.rules.running.inventions.publishing import (
    check,
    forget,
    is_on_the_map,
    keep_draft,
    publish,
    put_on_the_map,
    stays_secret,
)
from engine.rules.running.inventions.terms import noun_of, terms_of
from engine.rules.running.inventions.wording import described

MAX_DRAFTS = 10
_MADE = "made"


class Invent(Menu, frozen=True):
    access = Access.ARBITRATOR

    def ask(self, turn: Turn) -> Question:
        terms = terms_of(turn.game)
        timing = "Now, later or on the event table" if terms.rolls_events else "Something that befalls gangs for a time"
        blanks: list[tuple[Invention, str]] = [
            (InventedTerritory(name=""), "Its own income, reputation and boons"),
            (InventedEvent(name="", first_cycle=turn.game.cycle + 1), timing),
            (HouseRule(name=""), "Text on battle cards, or an effect at a moment"),
            (InventedResource(name=""), f"A counter such as Scrap{', and its title' if terms.awards_titles else ''}"),
            (InventedItem(name=""), "For sale at the Trading Post"),
            (
                InventedScenario(name="", rolled=has_room_for_scenarios(turn.game)),
                "Crews, rewards and a place on the table",
            ),
        ]
        kinds = [
            Option(fold(blank.noun), _kind(turn, blank), more=partial(_main_form, turn, blank), detail=detail)
            for blank, detail in blanks
        ]
        made = [Option(_MADE, "Change or retire one", more=partial(_listing, turn))] if _everything(turn) else []
        lines: Lines = ["You see a preview first. The players see nothing until you put it in play."]
        return Question("Invent something", lines, made, PickOne("kind of invention", kinds))


def _kind(scene: Scene, it: Invention) -> str:
    return noun_of(scene.game, it).capitalize()


def _everything(scene: Scene) -> dict[str, Invention]:
    """The latest version of each, by folded name."""
    workshop = scene.campaign.workshop
    versions = (*workshop.secrets.made, *scene.game.inventions.made, *workshop.drafts.made)
    return {fold(each.name): each for each in versions}


def _settled(scene: Scene, name: str) -> Invention | None:
    """The version that is in play, or waits in secret."""
    return scene.game.inventions.named(name) or scene.campaign.workshop.secrets.named(name)


def _state(scene: Scene, it: Invention) -> str:
    if scene.campaign.workshop.drafts.named(it.name):
        return "changed, but not yet saved" if _settled(scene, it.name) else "a draft"
    if not scene.game.inventions.named(it.name):
        return "secret"
    return "retired" if it.retired else "in play"


def _entry(turn: Turn, it: Invention) -> Option:
    detail = f"{_kind(turn, it)}, {_state(turn, it)}"
    return Option(fold(it.name), it.name, more=partial(_preview, turn, it), detail=detail)


def _listing(turn: Turn) -> Question:
    entries = [_entry(turn, it) for _, it in sorted(_everything(turn).items())]
    return Question("Your inventions", entry=PickOne("invention", entries))


def _show(turn: Turn, it: Invention) -> None:
    turn.show_within(_MADE, _entry(turn, it).token)


def _redraft(turn: Turn, was: Invention, it: Invention) -> None:
    others = _everything(turn)
    if fold(it.name) != fold(was.name) and (other := others.get(fold(it.name))):
        raise Refusal(f"The {noun_of(turn.game, other)} {other.name} has that name. Change it, or choose another name.")
    if len(turn.campaign.workshop.drafts.without(was.name).made) >= MAX_DRAFTS:
        raise Refusal(f"You can have {MAX_DRAFTS} drafts at most. Put one in play, or discard it.")
    check(turn, it)
    keep_draft(turn, was.name, None if it == _settled(turn, it.name) else it)
    _show(turn, it)


def _form(turn: Turn, it: Invention, parts: list[Part]) -> Question:
    def submit(values: list[str]) -> None:
        changes = {key: new for part, value in zip(parts, values, strict=True) for key, new in part.read(value).items()}
        _redraft(turn, it, replace(it, **changes))

    title = it.name or f"A new {noun_of(turn.game, it)}"
    return Question(title, entry=Form("Fill it in", [part.field for part in parts], submit))


def _main_form(turn: Turn, it: Invention) -> Question:
    naming = [] if it.name and _settled(turn, it.name) else [name_part(it)]
    return _form(turn, it, [*naming, *forms_of(turn, it).main])


_FURTHER: dict[type[Invention], str] = {
    InventedTerritory: "Boons",
    InventedEvent: "Story, gangs and more",
    HouseRule: "Story and boons",
    InventedResource: "Each cycle",
    InventedItem: "When it is used",
    InventedScenario: "Story, table and more",
}


def _preview(turn: Turn, it: Invention) -> Question:
    def add(effects: tuple[Effect, ...]) -> None:
        _redraft(turn, it, replace(it, effects=(*it.effects, *effects)))

    def put_in_play(version: Invention) -> None:
        publish(turn, version)
        _show(turn, version)

    lines: Lines = [Line(f"{_state(turn, it)}.", lead=f"{_kind(turn, it)},"), *described(turn, it)]
    if it.retired:
        back = Option("back", "Bring it back", partial(put_in_play, replace(it, retired=False)))
        return Question(it.name, lines, [back])
    options = [
        Option("change", "Change", more=partial(_main_form, turn, it)),
        Option("further", _FURTHER[type(it)], more=lambda: _form(turn, it, forms_of(turn, it).further)),
        Option("effect", "Add an effect", more=partial(effect_menu, turn, it, add)),
    ]
    if turn.campaign.workshop.drafts.named(it.name):
        label = "Keep it secret" if stays_secret(turn, it) else "Save" if _settled(turn, it.name) else "Put it in play"
        options.insert(0, Option("play", label, partial(put_in_play, it), tone=Tone.MAIN))
        options.append(Option("discard", "Discard", partial(keep_draft, turn, it.name, None), tone=Tone.DANGER))
    else:
        known = turn.game.inventions.named(it.name)
        retire = partial(put_in_play, replace(it, retired=True)) if known else partial(forget, turn, it.name)
        said = "What it has done so far stays, and you can bring it back." if known else "Nobody will hear of it."
        ask = partial(confirm, f"Retire {it.name}?", [said], retire, "Retire it", Tone.DANGER)
        options.append(Option("retire", "Retire", more=ask, tone=Tone.DANGER))
    return Question(it.name, [*lines, _advice(turn, it)], options, _takers(turn, it))


def _takers(turn: Turn, it: Invention) -> PickOne | None:
    def give(place: InventedTerritory, gang: Gang | None) -> None:
        put_on_the_map(turn, place, gang)
        _show(turn, place)

    if not (isinstance(it, InventedTerritory) and it in turn.game.inventions.made) or is_on_the_map(turn, it):
        return None
    gangs = [Option(str(gang.id), gang.name, partial(give, it, gang)) for gang in turn.playing()]
    if turn.game.cycle and ruleset_of(turn.game).can_leave_unclaimed(turn):
        gangs.insert(0, Option("nobody", "Nobody", partial(give, it, None), detail="Gangs can challenge for it"))
    return PickOne("gang to give it to", gangs) if gangs and turn.game.cycle else None


def _advice(scene: Scene, it: Invention) -> str:
    """What the Arbitrator needs to know, and the players do not."""
    game, old = scene.game, scene.game.inventions.named(it.name)
    if isinstance(it, InventedTerritory) and game.phase is Phase.SETUP:
        return "At the start, it is drawn ahead of the game's own territories."
    if isinstance(it, InventedTerritory) and not is_on_the_map(scene, it):
        giving = "" if old or not game.cycle else "Once it is in play, you can also give it to a gang."
        return f"{terms_of(game).finding} {giving}".strip()
    if stays_secret(scene, it):
        return "Only Arbitrators know of it until it begins."
    if isinstance(it, InventedEvent) and it.runs_in(game.cycle):
        begun = isinstance(old, InventedEvent) and old.runs_in(game.cycle)
        return "It has struck in this cycle already." if begun else "It strikes as soon as you put it in play."
    return ""
