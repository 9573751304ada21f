"""The parts of Discord's REST API that a bot like ours uses."""

import asyncio
import json
import time
from typing import NamedTuple

from aiohttp import web

from tests.loopback.gateway import gateway_url
from tests.loopback.world import APPLICATION, BOT_USER, Rejected, member_payload, user_payload

PREFIX = "/api/v10"
TOKEN = "loopback.stand-in.token"


class Request(NamedTuple):
    at: float  # time.monotonic()
    line: str  # such as "POST /channels/1/messages"
    status: int  # 0 when the response was lost


class Rest:
    def __init__(self, world, calls, faults):
        self.requests: list[Request] = []
        self._world, self._calls, self._faults = world, calls, faults

    def routes(self):
        messages, webhook = "/channels/{channel}/messages", "/webhooks/{application}/{token}"
        handlers = [
            ("POST", "/interactions/{interaction}/{token}/callback", self._respond),
            ("POST", webhook, self._follow_up),
            ("PATCH", webhook + "/messages/@original", self._edit_original),
            ("GET", "/users/@me", self._me),
            ("GET", "/gateway/bot", self._allowance),
            ("GET", "/guilds/{guild}/members/{user}", self._member),
            ("GET", "/oauth2/applications/@me", self._application),
            ("GET", "/applications/{application}/commands", self._commands),
            ("PUT", "/applications/{application}/commands", self._sync),
            ("POST", "/users/@me/channels", self._open_dm),
            ("GET", "/channels/{channel}", self._get_channel),
            ("GET", messages, self._history),
            ("POST", messages, self._post),
            ("PUT", messages + "/pins/{message}", self._pin),
            ("DELETE", messages + "/pins/{message}", self._unpin),
            ("GET", messages + "/{message}", self._get),
            ("PATCH", messages + "/{message}", self._edit),
            ("DELETE", messages + "/{message}", self._delete),
        ]
        return [web.route(method, PREFIX + path, self._served(handler)) for method, path, handler in handlers]

    def _served(self, handler):
        def carry_out(request, body, files):
            try:
                if "token" not in request.match_info and request.headers.get("Authorization") != f"Bot {TOKEN}":
                    raise Rejected(401, 0, "401: Unauthorized")
                return _json(handler(request, body, files))
            except Rejected as error:
                return _json({"code": error.code, "message": str(error)}, error.status)

        async def serve(request):
            line = f"{request.method} {request.path.removeprefix(PREFIX)}"
            try:
                body, files = await _read(request)
            except ConnectionError:  # the bot was killed in mid-request
                return web.Response(status=400)
            fault = self._faults.take(line, body)
            response = carry_out(request, body, files) if fault is None or fault.carried_out else web.Response()
            if fault and fault.late:
                fault.land = lambda: carry_out(request, body, files)
            if fault and fault.status:
                response = _failure(fault)
            self.requests.append(Request(time.monotonic(), line, 0 if fault and fault.lost else response.status))
            if fault:
                fault.struck.set()
                await asyncio.sleep(fault.delay)
                if fault.lost and request.transport:
                    request.transport.abort()
            return response

        return serve

    def _call(self, request):
        if call := self._calls.get(request.match_info["token"]):
            return call
        raise Rejected(404, 10062, "Unknown interaction")

    def _channel(self, request):
        return self._world.reach(int(request.match_info["channel"]))

    def _respond(self, request, body, files):
        response = self._call(request).respond(body, files)
        return response if request.query.get("with_response") in ("1", "true") else None

    def _follow_up(self, request, body, files):
        return self._call(request).follow_up(body, files)

    def _edit_original(self, request, body, files):
        return self._call(request).edit_original(body, files)

    def _me(self, *_):
        return BOT_USER

    def _allowance(self, *_):
        limit = {"total": 1_000, "remaining": self._world.logins_left, "reset_after": 43_200_000, "max_concurrency": 1}
        return {"url": gateway_url(self._world.url), "shards": 1, "session_start_limit": limit}

    def _member(self, request, *_):
        user = int(request.match_info["user"])
        if user in self._world.departed:
            raise Rejected(404, 10007, "Unknown Member")
        return member_payload(user_payload(user, "Someone"), 0)

    def _application(self, *_):
        own = {"id": str(APPLICATION), "name": "Underhive", "description": "", "icon": None, "verify_key": ""}
        return own | {"bot_public": True, "bot_require_code_grant": False, "owner": BOT_USER, "flags": 0}

    def _commands(self, *_):
        return self._world.commands

    def _sync(self, request, body, files):
        added = {"application_id": str(APPLICATION), "version": "1"}
        self._world.commands = [command | added | {"id": str(self._world.new_id())} for command in body]
        return self._world.commands

    def _open_dm(self, request, body, files):
        return self._world.dm(int(body["recipient_id"])).payload()

    def _get_channel(self, request, *_):
        return self._channel(request).payload()

    def _history(self, request, *_):
        channel, query = self._channel(request), request.query
        if "read_message_history" in channel.denied:
            return []  # Discord gives no error for this
        after, before, limit = int(query.get("after", 0)), int(query.get("before", 2**63)), int(query.get("limit", 50))
        found = [message for number, message in channel.messages.items() if after < number < before]
        return (found[:limit] if "after" in query else found[-limit:])[::-1]

    def _post(self, request, body, files):
        return self._world.post(self._channel(request), body, files)

    def _get(self, request, *_):
        return self._channel(request).message(int(request.match_info["message"]))

    def _edit(self, request, body, files):
        if files:
            self._channel(request).require("attach_files")
        return self._world.edit(self._get(request), self._channel(request).permitted(body), files)

    def _delete(self, request, *_):
        del self._channel(request).messages[int(self._get(request)["id"])]

    def _pin(self, request, *_):
        self._world.pin(self._channel(request), int(request.match_info["message"]))

    def _unpin(self, request, *_):
        self._channel(request).require("pin_messages")
        self._get(request)["pinned"] = False


async def _read(request):
    if request.content_type != "multipart/form-data":
        return json.loads(await request.read() or b"{}"), []
    form = await request.post()
    files = [(part.filename, part.file.read()) for part in form.values() if isinstance(part, web.FileField)]
    return json.loads(form["payload_json"]), files


def _json(data, status=200, headers=None):
    """discord.py takes a body for JSON only when its type names no charset."""
    if data is None:
        return web.Response(status=204)
    return web.Response(body=json.dumps(data).encode(), status=status, content_type="application/json", headers=headers)


def _failure(fault):
    if fault.status == 429:  # without Via, discord.py takes it for a ban
        body = {"message": "You are being rate limited.", "retry_after": fault.retry_after, "global": False}
        body["code"] = fault.code
        return _json(body, 429, {"Via": "1.1 google", "Retry-After": str(fault.retry_after)})
    body = {"code": fault.code, "message": "A fault that the test asked for"}
    return _json(body | {"errors": fault.errors} if fault.errors else body, fault.status)
