"""A loopback server that speaks OpenAI's protocol from a script. It proves plumbing, never quality."""

import json
import re
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class HttpError:
    """An answer that is an HTTP error."""

    status: int
    message: str = "scripted failure"
    headers: dict = field(default_factory=dict)


@dataclass
class CutOff:
    """An answer that runs out of tokens or, with `finish=None`, whose stream just ends."""

    text: str
    finish: str | None = "length"


class Calls(list):
    """An answer, to a request that does not stream, made of native tool calls: (name, arguments) pairs."""


class ScriptedModel:
    """`answer` is a function of the request's JSON, or a list of replies to give in order.

    A reply is text, a dict (sent as JSON), an HttpError, a CutOff, or an iterator of pieces of text, which
    may wait between them. `embed` turns one text into a vector, for /v1/embeddings.
    """

    def __init__(self, answer=(), embed=None):
        replies = None if callable(answer) else iter(answer)
        self.answer = answer if replies is None else lambda _: next(replies, HttpError(410, "script ended"))
        self.embed = embed
        self.requests = []
        self.headers = []
        self.hung_up = threading.Event()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.script = self
        self.url = f"http://127.0.0.1:{self._server.server_port}/v1"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_GET(self):
        self._send(200, {"object": "list", "data": [{"id": "scripted", "object": "model"}]})

    def do_POST(self):
        script = self.server.script
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        script.requests.append(request)
        script.headers.append({name.lower(): value for name, value in self.headers.items()})
        try:
            if self.path.endswith("/embeddings"):
                rows = [
                    {"index": i, "embedding": script.embed(text)} for i, text in enumerate(request["input"])
                ]
                self._send(200, {"object": "list", "model": request["model"], "data": rows})
            else:
                self._reply(request, script.answer(request))
        except ConnectionError:
            script.hung_up.set()

    def _reply(self, request, reply):
        if isinstance(reply, HttpError):
            return self._send(reply.status, {"error": {"message": reply.message}}, reply.headers)
        if isinstance(reply, Calls):
            functions = [{"name": name, "arguments": json.dumps(arguments)} for name, arguments in reply]
            calls = [{"id": f"call_{n}", "type": "function", "function": f} for n, f in enumerate(functions)]
            message = {"role": "assistant", "tool_calls": calls}
            return self._send(
                200, {"choices": [{"index": 0, "message": message, "finish_reason": "tool_calls"}]}
            )
        reply, finish = (reply.text, reply.finish) if isinstance(reply, CutOff) else (reply, "stop")
        reply = json.dumps(reply) if isinstance(reply, dict) else reply
        pieces = re.findall(r"\s*\S+|\s+", reply) if isinstance(reply, str) else reply
        head = {"id": "scripted", "created": 0, "model": request["model"]}
        if not request.get("stream"):
            pieces = list(pieces)
            message = {"role": "assistant", "content": "".join(pieces)}
            choices = [{"index": 0, "message": message, "finish_reason": finish}]
            usage = _usage(request, len(pieces))
            return self._send(200, {**head, "object": "chat.completion", "choices": choices, "usage": usage})
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        head["object"] = "chat.completion.chunk"
        count = 0
        for piece in pieces:
            count += 1
            self._event(
                {**head, "choices": [{"index": 0, "delta": {"content": piece}, "finish_reason": None}]}
            )
        if finish:
            self._event({**head, "choices": [{"index": 0, "delta": {}, "finish_reason": finish}]})
            if request.get("stream_options", {}).get("include_usage"):
                self._event({**head, "choices": [], "usage": _usage(request, count)})
            self.wfile.write(b"data: [DONE]\n\n")
        return None

    def _event(self, chunk):
        self.wfile.write(f"data: {json.dumps(chunk)}\n\n".encode())

    def _send(self, status, body, headers=()):
        data = json.dumps(body).encode()
        self.send_response(status)
        for name, value in {
            "Content-Type": "application/json",
            "Content-Length": len(data),
            **dict(headers),
        }.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(data)


def _usage(request, written):
    read = sum(len((message.get("content") or "").split()) for message in request["messages"])
    return {"prompt_tokens": read, "completion_tokens": written, "total_tokens": read + written}
