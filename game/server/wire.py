"""python-socketio, and the little that it lacks: limits that answer, and one encoding for many guests."""

import asyncio
import logging
import re
import struct
import time
from collections.abc import Awaitable, Callable
from functools import cached_property
from typing import Any

import socketio
from aiohttp import WSMsgType, web
from engineio import packet
from engineio.async_drivers.aiohttp import WebSocket

from game.protocol import ToServer
from game.server import limits

_MESSAGE = re.compile(r"4\d")
_ACTION = re.compile(rf'42\d*\["{ToServer.PERFORM}"')
_CONTROLS = ("1", "2probe", "3", "5")  # Engine.IO's close, probe, pong and upgrade
_UNREADABLE = "49"  # a message of no known type
_ACK_ID = re.compile(r"2(\d{1,15})\[")

log = logging.getLogger(__name__)
log.setLevel(logging.ERROR)  # or every packet is logged


class Parcel:
    """A Socket.IO packet, encoded once however many are sent it."""

    def __init__(self, text: bytes) -> None:
        self._text = text
        self.frame = _frame(b"4" + text)

    @cached_property
    def packet(self) -> packet.Packet:
        return packet.Packet(packet.MESSAGE, self._text.decode())


class Line:
    """One Engine.IO session, whether or not a guest has been let in on it."""

    def __init__(self, socket: Any, address: str) -> None:
        self.socket, self.address = socket, address
        self.transport: asyncio.Transport | None = None  # once it is a WebSocket
        self.joining: asyncio.Future[None] | None = None
        self._read_at = 0.0

    def send(self, parcel: Parcel) -> None:
        """Nothing is awaited, so one slow guest delays nobody."""
        queue = self.socket.queue
        # Waking the session's writer costs several times the write. It is skipped unless it holds something.
        if self.transport and self.socket.upgraded and not queue._unfinished_tasks:
            if not self.transport.is_closing():
                self.transport.write(parcel.frame)
        else:
            queue.put_nowait(parcel.packet)

    async def wait_to_read(self, size: int) -> None:
        """Decoding a long message takes milliseconds, and comes before any other limit."""
        while (left := self._read_at - time.monotonic()) > 0:
            await asyncio.sleep(left)
        if size > limits.LONG_BYTES:
            self._read_at = time.monotonic() + min(size, limits.MESSAGE_BYTES) / limits.BYTES_A_SECOND

    @property
    def hopelessly_behind(self) -> bool:
        if self.transport and self.socket.upgraded and not self.transport.is_closing():
            return self.transport.get_write_buffer_size() > limits.BACKLOG_BYTES
        return bool(self.socket.queue.qsize() > limits.BACKLOG_PACKETS)

    async def close(self, *, at_once: bool = False) -> None:
        await self.socket.close(wait=False, abort=at_once)
        if self.transport:  # a client that no longer reads would hold it open
            asyncio.get_running_loop().call_later(0 if at_once else 1, self.transport.abort)


class Wire(socketio.AsyncServer):  # type: ignore[misc]
    def __init__(
        self,
        hear: Callable[[Line, int | None, list[Any]], Awaitable[None]],
        refuse: Callable[[Line, int | None, str], Awaitable[None]],
    ) -> None:
        """Both are given the id of the ack, if one was asked for: `hear` with an event, `refuse` with why."""
        super().__init__(
            async_mode="aiohttp",
            async_handlers=False,
            max_http_buffer_size=limits.UNREAD_BYTES,
            ping_interval=limits.PING_EVERY,
            ping_timeout=limits.PING_PATIENCE,
            http_compression=False,
            logger=log,
            engineio_logger=log.getChild("engineio"),
        )
        self.eio._async = self.eio._async | {"websocket": lambda *given: _WebSocket(self, *given)}
        self.lines: dict[str, Line] = {}
        self._hear, self._refuse = hear, refuse

    def line_of(self, sid: str) -> Line | None:
        return self.lines.get(self.manager.eio_sid_from_sid(sid, "/"))

    async def _handle_eio_connect(self, eio_sid: str, environ: dict[str, Any]) -> str | None:
        address = environ["aiohttp.request"].remote
        if sum(line.address == address for line in self.lines.values()) >= limits.lines_from(address):
            return "Too many connections have come from this address."
        self.lines[eio_sid] = Line(self.eio.sockets[eio_sid], address)
        asyncio.get_running_loop().call_later(limits.LOITERING, self._turn_out_stranger, eio_sid)
        await super()._handle_eio_connect(eio_sid, environ)
        return None

    def _turn_out_stranger(self, eio_sid: str) -> None:
        if (line := self.lines.get(eio_sid)) and not self.manager.sid_from_eio_sid(eio_sid, "/"):
            self.start_background_task(line.close)

    async def _handle_eio_disconnect(self, eio_sid: str, reason: str) -> None:
        await super()._handle_eio_disconnect(eio_sid, reason)
        self.lines.pop(eio_sid, None)

    async def _handle_eio_message(self, eio_sid: str, data: Any) -> None:
        if (line := self.lines.get(eio_sid)) is None:
            return
        line.socket.schedule_ping()  # as good as a pong, which on a busy server may be far behind it
        await line.wait_to_read(len(data) if isinstance(data, str | bytes) else limits.MESSAGE_BYTES)
        if line.joining and not line.joining.done():
            await asyncio.shield(line.joining)
        why = "That is not a Socket.IO event. Send a name, and JSON."
        try:
            if len(data) > limits.MESSAGE_BYTES:
                why = f"A message may have {limits.MESSAGE_BYTES:,} bytes."
            elif data[:1] != "2":
                await asyncio.sleep(limits.PAUSE)  # a client has few of these to send
                await super()._handle_eio_message(eio_sid, data)
                return
            elif isinstance((event := self.packet_class(encoded_packet=data)).data, list) and event.data:
                why = ""
        except (ValueError, TypeError, LookupError, RecursionError):
            pass
        if why:
            asked = isinstance(data, str) and _ACK_ID.match(data)
            await self._refuse(line, int(asked[1]) if asked else None, why)
        else:
            await self._hear(line, event.id, event.data)

    async def _handle_connect(self, eio_sid: str, namespace: str, data: Any) -> None:
        """Apart from the line's reader, which must go on hearing pongs while a crowd queues to come in."""
        joining = self.start_background_task(super()._handle_connect, eio_sid, namespace, data)
        self.lines[eio_sid].joining = joining

    async def _handle_event(self, eio_sid: str, namespace: str, id: int | None, data: Any) -> None:
        """Only an event with binary attachments comes this way."""
        await self._refuse(self.lines[eio_sid], id, "A message may hold only JSON, and no bytes.")


class _WebSocket(WebSocket):  # type: ignore[misc]
    """Without compression, which would be worked out anew for each guest."""

    def __init__(self, wire: Wire, handler: Any, server: Any) -> None:
        super().__init__(handler, server)
        self._wire, self._sid = wire, handler.__self__.sid
        self._line = wire.lines.get(self._sid)

    async def __call__(self, environ: dict[str, Any]) -> web.WebSocketResponse:
        request = environ["aiohttp.request"]
        self._sock = web.WebSocketResponse(
            timeout=1, autoping=False, compress=False, max_msg_size=limits.UNREAD_BYTES
        )
        await self._sock.prepare(request)
        self._transport = request.transport
        if self._line:
            self._line.transport = request.transport
        await self.handler(self)
        return self._sock

    async def send(self, message: str) -> None:
        if not self._transport.is_closing():
            self._transport.write(_frame(message.encode()))

    async def wait(self) -> str | bytes:
        # Engine.IO starts a task and a timer for each message that it is given, which is more than an
        # action costs. So it is given one only now and then, to show it that the line is alive.
        until = time.monotonic() + limits.PING_EVERY * bool(self._line and self._line.socket.upgraded)
        while True:
            kind, data, _ = await self._sock.receive()
            if kind is WSMsgType.TEXT and _ACTION.match(data) and time.monotonic() < until:
                await self._wire._handle_eio_message(self._sid, data[1:])
                await asyncio.sleep(0)
                continue
            if kind is WSMsgType.TEXT and _MESSAGE.match(data):
                return str(data)
            await asyncio.sleep(limits.PAUSE)
            if kind is WSMsgType.TEXT:
                return data if data in _CONTROLS else _UNREADABLE
            if kind is WSMsgType.BINARY:
                return bytes(data)
            if kind is WSMsgType.PING:
                await self._sock.pong(data)
            elif kind is not WSMsgType.PONG:
                raise OSError("The connection has ended.")


def _frame(text: bytes) -> bytes:
    """As a whole WebSocket text message from a server (RFC 6455, 5.2)."""
    if (size := len(text)) < 126:
        return struct.pack("!BB", 0x81, size) + text
    if size < 1 << 16:
        return struct.pack("!BBH", 0x81, 126, size) + text
    return struct.pack("!BBQ", 0x81, 127, size) + text
