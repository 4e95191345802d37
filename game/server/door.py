"""The listening socket, and what is answered over plain HTTP."""

import asyncio
import ipaddress
import socket
from collections.abc import Callable
from typing import Any

import msgspec
from aiohttp import web
from aiohttp.typedefs import Handler
from token_bucket import Limiter, MemoryStorage

from game.protocol.friends import Greeting, Hello
from game.server import limits
from game.server.wire import Wire

LOOPBACK, EVERYWHERE = "127.0.0.1", "0.0.0.0"


class Door:
    def __init__(
        self, wire: Wire, health: Callable[[], dict[str, Any]], hello: Callable[[Greeting, str], Hello]
    ) -> None:
        self.address, self.port = LOOPBACK, 0
        self._wire, self._health, self._hello = wire, health, hello
        self._requests = Limiter(limits.REQUESTS_A_SECOND, limits.REQUESTS_AT_ONCE, MemoryStorage())
        self._polls = Limiter(limits.POLLS_A_SECOND, limits.POLLS_AT_ONCE, MemoryStorage())
        self._listening: asyncio.Server | None = None
        app = web.Application(middlewares=[self._guard], client_max_size=limits.MESSAGE_BYTES)
        app.router.add_get("/health", self._tell_health)
        app.router.add_post("/hello", self._say_hello)
        wire.attach(app)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.5, keepalive_timeout=30)

    async def open(self, address: str, port: int) -> None:
        """Listen there, and no longer where it did. Connections last. On OSError, nothing has changed."""
        if self._runner.server is None:
            await self._runner.setup()
        was_listening = self.shut()
        try:
            await self._listen(address, port)
        except OSError:
            if was_listening:
                await self._listen(self.address, self.port)
            raise

    def shut(self) -> bool:
        listening, self._listening = self._listening, None
        if listening:
            listening.close()
        return listening is not None

    async def close(self) -> None:
        self.shut()
        await self._runner.cleanup()

    async def _listen(self, address: str, port: int) -> None:
        assert self._runner.server
        loop = asyncio.get_running_loop()
        self._listening = await loop.create_server(self._runner.server, address, port, backlog=1024)
        self.address, self.port = address, self._listening.sockets[0].getsockname()[1]

    @web.middleware
    async def _guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        """A browser says whose page is asking, and by DNS rebinding can only send that page's own Host."""
        if not _names_this_machine(request):
            raise web.HTTPForbidden(text="Join by this machine's address or name.")
        foreign = request.headers.get("Origin", own := f"http://{request.host}") != own
        if foreign or request.headers.get("Sec-Fetch-Site", "none") != "none":
            raise web.HTTPForbidden(text="Web pages cannot join.")
        if request.remote is None:
            raise web.HTTPBadRequest
        if not (limits.is_this_machine(request.remote) or self._may_ask(request, request.remote)):
            raise web.HTTPTooManyRequests(
                text="Too many requests have come from this address. Wait a moment."
            )
        return await handler(request)

    def _may_ask(self, request: web.Request, address: str) -> bool:
        """One who plays by long polling makes a request for each message, so has a larger allowance."""
        if request.path.startswith("/socket.io") and request.query.get("sid") in self._wire.lines:
            size = min(request.content_length or 0, limits.UNREAD_BYTES)
            return self._polls.consume(address, 1 + size // limits.POLL_BYTES)
        return self._requests.consume(address)

    async def _tell_health(self, request: web.Request) -> web.Response:
        return web.json_response(self._health())

    async def _say_hello(self, request: web.Request) -> web.Response:
        own = "{}:{}".format(*request.get_extra_info("sockname", ("", 0)))
        try:
            greeting = msgspec.json.decode(await request.read(), type=Greeting)
        except (msgspec.MsgspecError, UnicodeError, RecursionError) as error:
            raise web.HTTPBadRequest(text=f"That is not a greeting: {error}") from None
        return web.json_response(body=msgspec.json.encode(self._hello(greeting, own)))


def _names_this_machine(request: web.Request) -> bool:
    own = socket.gethostname().lower().removesuffix(".local")
    try:
        name = request.url.host or ""
        return name in ("localhost", own, f"{own}.local") or bool(ipaddress.ip_address(name))
    except ValueError:
        return False
