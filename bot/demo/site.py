"""The demo's web server. It listens on loopback, and answers only its own page."""

import asyncio
import webbrowser
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from secrets import randbits

import simcord
from aiohttp import web

from bot.demo.drawing import FONT, STATIC
from bot.demo.seat import Filled, Place, Seat
from bot.demo.slash import catalogue
from bot.demo.starts import STARTS, Start, club_at
from bot.demo.visit import Visit
from bot.serving import stop_on_signal
from engine.model.refusal import Refusal

_LOOPBACK = "127.0.0.1"
_LARGEST_REQUEST = 10 * 2**20  # as Discord's limit on an upload
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; style-src-attr 'unsafe-inline'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


@web.middleware
async def _guard(
    request: web.Request, handler: Callable[[web.Request], Awaitable[web.StreamResponse]]
) -> web.StreamResponse:
    """Another site can make a browser call this port, or point a name of its own at it."""
    _, port = request.get_extra_info("sockname", ("", 0))
    ours = [f"{name}:{port}".removesuffix(":80") for name in (_LOOPBACK, "localhost")]
    host = request.headers.get("Host")
    if host not in ours or request.headers.get("Origin", f"http://{host}") != f"http://{host}":
        raise web.HTTPForbidden(text="The demo answers only its own page.")
    try:
        response = await handler(request)
    except (Refusal, simcord.SetupError) as refusal:
        response = web.Response(status=web.HTTPConflict.status_code, text=str(refusal))
    response.headers.update(_HEADERS)
    return response


class Site:
    visit: Visit

    def __init__(self, seed: int | None) -> None:
        self._seed = seed
        self._next = asyncio.Queue[Start | None]()
        self._open = asyncio.Event()
        self.url = ""
        self.app = web.Application(middlewares=[_guard], client_max_size=_LARGEST_REQUEST)
        self.app.add_routes(
            [
                web.get("/", self._page),
                web.get("/state", self._state),
                web.get("/commands", self._commands),
                web.get("/files/{key}", self._file),
                web.get("/static/font.ttf", self._font),
                web.static("/static", STATIC),
                web.post("/{place:channel|dms}/{deed:use|submit|command}", self._interact),
                web.post("/{place:channel|dms}/suggest", self._suggest),
                web.post("/cancel", self._cancel),
                web.post("/skip", self._skip),
                web.post("/start", self._start),
            ]
        )

    @asynccontextmanager
    async def hosting(self, start: Start) -> AsyncIterator[None]:
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._host(start))
            try:
                await self._open.wait()
                yield
            finally:
                self._next.put_nowait(None)

    async def _host(self, start: Start | None) -> None:
        """simcord must be left by the task that entered it, so one task opens every club."""
        while start:
            async with club_at(start, self._seed) as club:
                self.visit = Visit(club, start, randbits(32))
                self._open.set()
                try:
                    start = await self._next.get()
                finally:
                    await self.visit.end()

    async def _seat(self, request: web.Request) -> tuple[Visit, Seat]:
        await self._open.wait()
        seats = self.visit.seats
        return self.visit, seats.get(request.query.get("as", ""), seats[self.visit.club.visitor.name])

    async def _page(self, request: web.Request) -> web.Response:
        visit, seat = await self._seat(request)
        async with visit.turn():
            visit.watch(seat)
            pinned = [each.url for message in visit.club.channel.pinned_messages() for each in message.attachments]
            page = await visit.artist.fill(
                "page.html",
                visit=visit,
                viewer=seat.member,
                gang=await visit.club.gang_of(seat.member),
                starts=STARTS,
                map=await visit.artist.file(pinned[0]) if pinned else None,
            )
        return web.Response(text=page, content_type="text/html")

    async def _state(self, request: web.Request) -> web.Response:
        """Held back until there is something newer than the version that the page has."""
        visit, _ = await self._seat(request)
        if (version := request.query.get("after", "")).isdecimal():
            await visit.change_from(int(version))
        visit, seat = await self._seat(request)
        async with visit.turn():
            return web.json_response(await visit.seen_from(seat))

    async def _commands(self, request: web.Request) -> web.Response:
        visit, _ = await self._seat(request)
        return web.json_response(catalogue(visit.club))

    async def _font(self, _: web.Request) -> web.FileResponse:
        return web.FileResponse(FONT)

    async def _file(self, request: web.Request) -> web.Response:
        if (file := self.visit.artist.files.get(request.path)) is None:
            raise web.HTTPNotFound
        # Anything but a picture is downloaded, so that no upload can run as part of this site.
        return web.Response(body=file.data, content_type=file.picture_type or "application/octet-stream")

    async def _interact(self, request: web.Request) -> web.Response:
        (visit, seat), filled = await self._seat(request), await _filled(request)
        place, query = Place(request.match_info["place"]), request.query
        async with visit.turn():
            match request.match_info["deed"]:
                case "use":
                    result = await seat.use(place, query.get("message", ""), query.get("control", ""), filled)
                case "submit":
                    place = seat.form[0] if seat.form else place
                    result = await seat.submit(filled)
                case _:
                    typing = seat.typing(place, query.get("command", ""))
                    result = await typing.send({name: sent[0] for name, sent in filled.items()})
            answer = visit.answered(seat, place, result)
            return web.json_response(await visit.seen_from(seat) | {"answer": {"place": place, "id": answer}})

    async def _suggest(self, request: web.Request) -> web.Response:
        (visit, seat), filled = await self._seat(request), await _filled(request)
        async with visit.turn():
            typing = seat.typing(Place(request.match_info["place"]), request.query.get("command", ""))
            typed = {name: sent[0] for name, sent in filled.items()}
            return web.json_response(await typing.suggest(request.query.get("option", ""), typed))

    async def _cancel(self, request: web.Request) -> web.Response:
        visit, seat = await self._seat(request)
        async with visit.turn():
            seat.form = None
            visit.stir()
            return web.json_response(await visit.seen_from(seat))

    async def _skip(self, request: web.Request) -> web.Response:
        visit, seat = await self._seat(request)
        async with visit.turn():
            await visit.club.skip_ahead()
            visit.stir()
            return web.json_response(await visit.seen_from(seat))

    async def _start(self, request: web.Request) -> web.Response:
        start = next((each for each in STARTS if each.name == request.query.get("name")), None)
        if start is None:
            raise Refusal("The demo has no such start.")
        if self._open.is_set():
            self._open.clear()
            self._next.put_nowait(start)
        visit, seat = await self._seat(request)
        async with visit.turn():
            return web.json_response(await visit.seen_from(seat))


async def _filled(request: web.Request) -> Filled:
    filled: Filled = {}
    for name, sent in (await request.post()).items():
        if isinstance(sent, web.FileField):
            with sent.file:
                filled.setdefault(name, []).append((sent.filename, sent.file.read()))
        elif isinstance(sent, str):
            filled.setdefault(name, []).append(sent)
    return filled


@asynccontextmanager
async def serving(port: int = 0, start: Start = STARTS[0], seed: int | None = None) -> AsyncIterator[Site]:
    site = Site(seed)
    runner = web.AppRunner(site.app, access_log=None, shutdown_timeout=0.1)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, _LOOPBACK, port).start()
        except OSError as error:
            raise Refusal(f"The demo cannot listen on port {port}. Leave out --port to take any free one.") from error
        site.url = f"http://{_LOOPBACK}:{runner.addresses[0][1]}/"
        async with site.hosting(start):
            yield site
    finally:
        await runner.cleanup()


async def run_demo(port: int, *, browser: bool) -> None:
    stop = stop_on_signal()
    print("Playing the first cycles…", flush=True)
    async with serving(port) as site:
        print(f"The demo is at {site.url}\nPress Ctrl+C to end it.", flush=True)
        if browser:
            asyncio.get_running_loop().run_in_executor(None, webbrowser.open, site.url)
        await stop.wait()
