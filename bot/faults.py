"""Logging a fault without giving away a secret."""

import logging
import traceback
from typing import Any

import discord

log = logging.getLogger(__name__)


def log_fault(error: BaseException, doing: str) -> None:
    log.error("%s while %s\n%s", kind_of_fault(error), doing, _frames(error))


def log_unhandled_fault(_loop: object, context: dict[str, Any]) -> None:
    """For the event loop, whose own report would quote the exception."""
    if error := context.get("exception"):
        log_fault(error, "working in the background")
    else:
        log.error("%s", context["message"])


class DiscreetFormatter(logging.Formatter):
    """Keeps exceptions' messages out of what the libraries log, too."""

    def formatException(self, ei: Any) -> str:
        return f"{kind_of_fault(ei[1])}\n{_frames(ei[1])}" if ei[1] else ""


def kind_of_fault(error: BaseException) -> str:
    """An exception's message may quote the state or a token, so only its kind and the code's lines are logged."""
    code = f" {error.status} (error {error.code})" if isinstance(error, discord.HTTPException) else ""
    return f"{type(error).__name__}{code}"


def _frames(error: BaseException) -> str:
    return "".join(traceback.format_tb(error.__traceback__))
