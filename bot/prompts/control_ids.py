"""What a button, menu or form stands for. All of it travels in the custom id, so a restart loses nothing."""

from enum import StrEnum
from typing import NamedTuple

_LONGEST_ID = 100
_FIELDS = 8


class Verb(StrEnum):
    LINK = "l"  # show a prompt in a new private message, leaving this one as it is
    OPEN = "o"  # show a prompt in place of this one
    BACK = "b"
    TURN = "t"  # another page of the same prompt
    ACT = "a"
    PICK_ONE = "p"
    PICK_SOME = "s"
    PICK_NONE = "n"
    KEEP_PICKS = "k"
    FORM = "f"
    SUBMIT = "m"
    SUBMIT_APART = "M"  # a form that a link opened: its answer is a new message
    MORE = "more"  # the menu of buttons for which there was no room; each choice's value is a button's id
    DETAILS = "details"  # its path holds the key of a card's details; with none, it is for a prompt's news
    CARD_SHEET = "cards"
    CAMPAIGN = "c"  # choose the campaign that a command in a DM is for
    RULE = "rule"  # look up the article that was offered
    ROLL = "roll"  # roll on the table that was offered
    # These answer no prompt, and their path holds numbers.
    LOG_OLDER = "older"
    LOG_NEWER = "newer"
    LOG_NEWEST = "newest"
    PREVIEW_UNDO = "preview"
    UNDO = "undo"
    UNDO_ANEW = "anew"
    CONFIRM_DELETION = "ask"
    DELETE = "delete"
    TEMPLATE = "template"


class ControlId(NamedTuple):
    campaign: int
    gang: int = 0
    ref: str = ""
    path: tuple[str, ...] = ()
    page: int = 0  # of a long list of choices
    sheet: int = 0  # of a long text

    def id(self, verb: Verb) -> str:
        path = ",".join(self.path)
        text = f"u|{verb}|{self.campaign:x}|{self.gang or ''}|{self.ref}|{path}|{self.page or ''}|{self.sheet or ''}"
        if len(text) > _LONGEST_ID:
            raise ValueError(f"A path of {len(self.path)} options through {self.ref} is too long for a button")
        return text

    def at(self, *path: str | int) -> "ControlId":
        return ControlId(self.campaign, self.gang, self.ref, tuple(map(str, path)))


def read_control_id(custom_id: str) -> tuple[Verb, ControlId] | None:
    """None for an id that the bot does not make, or no longer makes."""
    parts = custom_id.split("|")
    if len(parts) != _FIELDS or parts[0] != "u":
        return None
    _, verb, campaign, gang, ref, path, page, sheet = parts
    try:
        steps = tuple(path.split(",")) if path else ()
        return Verb(verb), ControlId(int(campaign, 16), int(gang or 0), ref, steps, int(page or 0), int(sheet or 0))
    except ValueError:
        return None
