"""Keeping a crash loop inside Discord's daily allowance of logins, beyond which it resets the token."""

import asyncio
import logging

from discord.http import HTTPClient

log = logging.getLogger(__name__)

_RESERVE = 50  # for the logins that discord.py makes by itself when a session is lost


def pause_before_login(total: int, remaining: int, resets_in: float) -> float:
    """Half of the allowance is free. The rest is spread over the time until it is renewed."""
    return 0 if remaining > total // 2 else resets_in / max(remaining - _RESERVE, 1)


async def wait_to_log_in(http: HTTPClient) -> None:
    """Discord counts the logins, so this works even after a crash, or on a host that has wiped its disk."""
    *_, limit = await http.get_bot_gateway()
    if pause := pause_before_login(limit["total"], limit["remaining"], limit["reset_after"] / 1000):
        log.warning("Only %d of today's logins are left, so I am waiting %d s", limit["remaining"], pause)
        await asyncio.sleep(pause)
