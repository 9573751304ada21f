"""Changing anything in a gang's books besides the figures that /arbitrator adjust changes."""

from functools import partial

from engine.model.fighter import Item
from engine.model.gang import Gang
from engine.model.limits import MAX_NOTE, MAX_STASH_ENTRIES, clean_name, clean_note, read_number
from engine.model.names import listed, unused_name, with_suffix
from engine.model.questions import Field, Option, PickOne, Question
from engine.model.refusal import Refusal
from engine.model.story import Change, Kind
from engine.model.territory import TerritoryKind
from engine.rules.kernel.reasons import override_option
from engine.rules.kernel.ruleset import ruleset_of
from engine.rules.kernel.scene import Access
from engine.rules.kernel.steps import Menu
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.gangs import books
from engine.rules.necromunda.gangs.alignment import change_alignment
from engine.rules.necromunda.gangs.founding import alignment_clash, check_gang_name, check_gang_type
from engine.rules.necromunda.gangs.holdings import held_by, type_of
from engine.rules.necromunda.gangs.territories import reputation_follows
from engine.rules.necromunda.roster_sync.founding import query_unknown_type
from engine.rules.running.overrides.adjust import adjustable


class GangOverride(Menu, frozen=True):
    access = Access.ARBITRATOR

    def ask(self, turn: Turn) -> Question:
        gangs = [Option(str(g.id), g.name, more=partial(_parts, turn, g)) for g in turn.game.gangs.values()]
        return Question(
            "Change which gang?",
            [f"For {listed(adjustable(turn), 'or')}, use /arbitrator adjust."],
            entry=PickOne("gang", gangs),
        )


def _parts(turn: Turn, gang: Gang) -> Question:
    note = Field("The note", "Owes the Guild a favour.", longest=MAX_NOTE)
    choices = [
        override_option(
            turn,
            "name",
            "Name and type",
            f"{gang.name}: name and type",
            partial(_rename, turn, gang),
            Field("Name", gang.name, gang.name),
            Field("Type", gang.type, gang.type),
        ),
        _realigning(turn, gang),
        *ruleset_of(turn.game).gang_overrides(turn, gang),
        Option("stash", "Stash", more=partial(_stash, turn, gang)),
        _tallies(turn, gang),
        override_option(
            turn,
            "note",
            "Add a note",
            f"A note for {gang.name}",
            lambda text: books.keep_note(turn, gang, clean_note(text), at_table=True),
            note,
        ),
    ]
    return Question(f"Change what about {gang.name}?", entry=PickOne("change", choices))


def _realigning(turn: Turn, gang: Gang) -> Option:
    """A gang whose type fixes its alignment must change both at once."""
    other = gang.alignment.opposite
    clash = alignment_clash(type_of(turn, gang), other)

    def realign(type: str = gang.type) -> None:
        _retype(turn, gang, check_gang_type(turn, type, other))
        change_alignment(turn, gang, other)

    fields = [Field("Its new type", "Venators", hint=clash)] if clash else []
    label, what = f"Make it {other}", f"{gang.name} becomes {other}"
    return override_option(turn, other.name, label, what, realign, *fields, detail=clash)


def _retype(turn: Turn, gang: Gang, type: str) -> None:
    if type != gang.type:
        with turn.story(Kind.OVERRIDE, gang.name) as card, reputation_follows(turn, gang, "A change of House"):
            turn.tell(gang, f"is now {type}, not {gang.type}.", lead=gang.name)
            gang.type = type
            query_unknown_type(turn, gang, card)


def _rename(turn: Turn, gang: Gang, name: str, type: str) -> None:
    old_name, gang.name = gang.name, check_gang_name(turn, name, renaming=gang)
    if gang.name != old_name:
        turn.tell(gang, f"is now called {gang.name}.", lead=old_name)
        _rename_hq(turn, gang, old_name)
    if type != gang.type:
        _retype(turn, gang, check_gang_type(turn, type, gang.alignment))
    for battle in turn.game.battles.values():
        if gang.id in battle.gangs:
            battle.side_of(gang.id).name = gang.name


def _rename_hq(turn: Turn, gang: Gang, old_name: str) -> None:
    """An HQ that is named after its gang follows the gang's new name. One with a name of its own keeps it."""
    home = ruleset_of(turn.game).home
    for hq in held_by(turn, gang):
        others = [other.name for other in turn.game.territories.values() if other is not hq]
        usual, number = with_suffix(old_name, home), hq.name.rpartition(" ")[2]
        named_after_it = hq.name == usual or (number.isdecimal() and hq.name == with_suffix(usual, number))
        if hq.kind is TerritoryKind.HQ and named_after_it:
            hq.name = unused_name(with_suffix(gang.name, home), others)
            turn.tell(gang, f"Its {home} is now {hq.name}.")


def _stash(turn: Turn, gang: Gang) -> Question:
    def add(name: str, count: str, value: str) -> None:
        item = books.item_named(turn, clean_name(name), read_number(count, "The number", least=1))
        item.value = read_number(value, "The value") if value else item.value
        if full := books.stash_is_full(gang, item):
            raise Refusal(full)
        books.stash(gang, item)
        turn.tell(gang, f"To the stash: {item.name} × {item.count}, worth {item.value} each")

    def change(item: Item, count: str, value: str) -> None:
        before, item.value = item.count, read_number(value, "The value")
        books.unstash(gang, item, before - read_number(count, "The number"))
        turn.tell(gang, f"worth {item.value} each.", change=Change("Held", before, item.count), lead=item.name)

    what = f"The stash of {gang.name}"
    new = (
        Field("Item", "Lasgun"),
        Field("How many", "1", "1"),
        Field("Value of one; blank for the list price", "15", required=False),
    )
    held = [
        override_option(
            turn,
            f"{place} {item.name}",
            item.name,
            what,
            partial(change, item),
            Field("How many; 0 removes it", "0", str(item.count)),
            Field("Value of one", str(item.value), str(item.value)),
            detail=f"× {item.count}, worth {item.value} each",
        )
        for place, item in enumerate(gang.stash)
    ]
    options = [override_option(turn, "add", "Add an item", what, add, *new)]
    return Question(
        what,
        [f"{len(held)} of {MAX_STASH_ENTRIES} entries."],
        options,
        PickOne("item to change", held) if held else None,
    )


def _tallies(turn: Turn, gang: Gang) -> Option:
    now = {"Battles fought": gang.battles_fought, "Value not on its roster": gang.sync.unlisted_value}

    def change(*typed: str) -> None:
        new = [read_number(text, label) for text, label in zip(typed, now, strict=True)]
        gang.battles_fought, gang.sync.unlisted_value = new
        for (label, before), after in zip(now.items(), new, strict=True):
            if before != after:
                turn.tell(gang, "", change=Change(label, before, after))

    fields = (Field(label, str(figure), str(figure)) for label, figure in now.items())
    return override_option(turn, "tallies", "Battles fought, unlisted value", f"{gang.name}: tallies", change, *fields)
