"""A real Socket.IO server on loopback that says what a test tells it to, and a launcher for it."""

import asyncio
import threading
import time

import msgspec
import socketio
from aiohttp import web

from game.client.launcher import SavedWorld, Ticket
from game.protocol import VERSION, Feed, Result, State, Welcome
from game.protocol.waking import MasterState
from tests.client import samples


class ScriptedWorld:
    def __init__(self):
        self.welcome = Welcome(VERSION, host=False)
        self.refusal = None
        self.actions = samples.ACTIONS
        self.answers = {"words": samples.WORDS}
        self.results = {}
        self.auths, self.performed, self.commands, self.remembered, self.launches = [], [], [], [], []
        self.saved = [SavedWorld("Lea", 0.0)]
        self.failure = None
        self._began = time.monotonic()
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self._call(self._listen())

    def now(self):
        return 100 + time.monotonic() - self._began

    def emit(self, event, message):
        self._call(self._server.emit(event, msgspec.to_builtins(message)))

    def change(self, motions=(), **fields):
        self.emit("gameStateUpdate", State(self.now(), list(motions), **fields))

    def feed(self, name, data):
        self.emit("feed", Feed(name, data))

    def hang_up(self):
        self._call(self._server.disconnect(self._sid))

    def close(self):
        self._call(self._shut())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    # The launcher

    def worlds(self):
        return self.saved

    def discover(self):
        return []

    def host(self, name):
        return self._ticket("host", name)

    def create(self, theme=None):
        return self._ticket("create")

    def join(self, address):
        return self._ticket("join", address)

    def fault(self):
        return self.failure

    def stop(self):
        self.launches.append(("stop",))

    def _ticket(self, *launch):
        self.launches.append(launch)
        return Ticket(self.url, "first", self.remembered.append)

    # The server

    def _call(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result(10)

    async def _listen(self):
        self._server = server = socketio.AsyncServer(async_mode="aiohttp")
        server.on("connect", self._connect)
        server.on("requestState", self._introduce)
        server.on("performAction", self._perform)
        server.on("command", self._command)
        app = web.Application()
        server.attach(app)
        self._runner = web.AppRunner(app, shutdown_timeout=0.05)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}"

    async def _shut(self):
        await self._runner.cleanup()
        tasks = asyncio.all_tasks() - {asyncio.current_task()}
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _connect(self, sid, _environ, auth):
        self._sid = sid
        self.auths.append(auth)
        if self.refusal:
            raise socketio.exceptions.ConnectionRefusedError(self.refusal)

    async def _introduce(self, sid):
        for event, message in {
            "welcome": self.welcome,
            "assignSoulId": samples.ME.id,
            "resumeToken": "resume",
            "feed": Feed("master", MasterState("ready", "a model")),
            "availableActions": self.actions,
            "gameStateUpdate": samples.full_state(self.now()),
        }.items():
            await self._server.emit(event, msgspec.to_builtins(message), to=sid)

    async def _perform(self, _sid, data):
        self.performed.append((data["artifactId"], data.get("args", {})))
        return msgspec.to_builtins(self.results.get(data["artifactId"], Result(True, "", None)))

    async def _command(self, _sid, data):
        self.commands.append((data["name"], data.get("args", {})))
        return msgspec.to_builtins(Result(True, "", None, data=self.answers.get(data["name"])))
