"""Logging which fields of a request Discord rejected. Its messages may quote a value, so only its codes are kept."""

import logging
from collections.abc import Iterator
from http import HTTPStatus

import aiohttp

log = logging.getLogger(__name__)

_MOST_FIELDS = 10


def logging_rejections() -> aiohttp.TraceConfig:
    """For the client's session, so that it sees every 400, even one that the caller goes on to work around."""
    trace = aiohttp.TraceConfig()
    trace.on_request_end.append(_log_if_rejected)
    return trace


async def rejection_in(response: aiohttp.ClientResponse) -> str:
    """Such as "error 50035: embeds.0.title BASE_TYPE_MAX_LENGTH"."""
    try:
        body = await response.json()
    except (aiohttp.ClientError, ValueError):
        body = None
    if not isinstance(body, dict):
        return "no error code"
    fields = ", ".join(list(_fields(body.get("errors")))[:_MOST_FIELDS])
    return f"error {body.get('code', 0)}{': ' if fields else ''}{fields}"


async def _log_if_rejected(_session: object, _context: object, request: aiohttp.TraceRequestEndParams) -> None:
    if request.response.status == HTTPStatus.BAD_REQUEST:
        resource = "".join(request.url.parts[3:4])  # after /api/v10; the rest may hold an interaction's token
        log.warning("Discord rejected a %s to /%s (%s)", request.method, resource, await rejection_in(request.response))


def _fields(errors: object, path: tuple[str, ...] = ()) -> Iterator[str]:
    for key, inner in errors.items() if isinstance(errors, dict) else ():
        if key == "_errors":
            yield from (f"{'.'.join(path) or 'body'} {error.get('code')}" for error in inner)
        else:
            yield from _fields(inner, (*path, key))
