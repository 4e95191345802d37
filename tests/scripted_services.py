"""Loopback stand-ins for the two places that models are downloaded from: Hugging Face and an Ollama."""

import hashlib
import json
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class _Service(ThreadingHTTPServer):
    def __init__(self, handler):
        super().__init__(("127.0.0.1", 0), handler)
        self.url = f"http://127.0.0.1:{self.server_port}"

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def head(self, status, **headers):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name.replace("_", "-"), str(value))
        self.end_headers()


class Hub(_Service):
    """It has one repository, and refuses all others. Each connection breaks after its entry in `cuts`."""

    def __init__(self, repo, files):
        super().__init__(_HubHandler)
        self.repo, self.files = repo, files
        self.cuts, self.starts = [], []
        self.takes_ranges, self.garbles = True, False

    def stand_in(self, monkeypatch, folder):
        """For this process."""
        template = self.url + "/{repo_id}/resolve/{revision}/{filename}"
        settings = {"ENDPOINT": self.url, "HUGGINGFACE_CO_URL_TEMPLATE": template}
        for name, value in (settings | {"HF_HUB_OFFLINE": False, "HF_HUB_CACHE": str(folder)}).items():
            monkeypatch.setattr(f"huggingface_hub.constants.{name}", value)
        monkeypatch.setattr("huggingface_hub.hf_api.api.endpoint", self.url)


class _HubHandler(_Handler):
    def do_GET(self):
        hub, body = self.server, self.do_HEAD()
        if "/resolve/" in self.path:
            hub.starts.append(self.start())
            body = body[::-1] if hub.garbles else body[: hub.cuts.pop(0) if hub.cuts else None]
        with suppress(ConnectionError):
            self.wfile.write(body)

    def do_HEAD(self):
        hub = self.server
        listing = [
            {"type": "file", "path": name, "size": len(it), "oid": "0"} for name, it in hub.files.items()
        ]
        whole = (
            json.dumps(listing).encode()
            if "/tree/" in self.path
            else hub.files.get(self.path.split("/")[-1], b"")
        )
        body = whole[self.start() :]
        status = 403 if hub.repo not in self.path or not whole else 206 if self.start() else 200
        self.head(
            status, Content_Length=len(body), ETag=hashlib.sha256(whole).hexdigest(), X_Repo_Commit="a" * 40
        )
        return body

    def start(self):
        asked = self.headers.get("Range", "bytes=0-").removeprefix("bytes=").rstrip("-")
        return int(asked) * self.server.takes_ranges


class Ollama(_Service):
    """It lists, shows and pulls as Ollama's API is documented to, and says that it is awake when asked."""

    SIZE = 900 << 20

    def __init__(self, models=(), pullable=()):
        super().__init__(_OllamaHandler)
        self.models, self.pullable = list(models), pullable
        self.pulled, self.keys = [], set()
        self.may_finish = threading.Event()

    def __exit__(self, *_):
        self.may_finish.set()
        super().__exit__()


class _OllamaHandler(_Handler):
    def do_GET(self):
        self.server.keys.add(self.headers.get("Authorization"))
        self.lines(200, {"models": [{"model": name} for name in self.server.models]})

    def do_POST(self):
        ollama, name = self.server, json.loads(self.rfile.read(int(self.headers["Content-Length"])))["model"]
        if self.path == "/api/pull":
            self.pull(name)
        elif name not in ollama.models:
            self.lines(404, {"error": "model not found"})
        elif self.path == "/api/show":
            self.lines(
                200, {"capabilities": ["embedding" if "embed" in name else "completion"], "model_info": {}}
            )
        else:
            self.lines(200, {"message": {"role": "assistant", "content": '{"awake": true}'}, "done": True})

    def pull(self, name):
        ollama, layer = self.server, {"status": "pulling", "digest": "sha256:a", "total": self.server.SIZE}
        ollama.pulled.append(name)
        if name not in ollama.pullable:
            return self.lines(200, {"status": "pulling manifest"}, {"error": "pull model manifest: 403"})
        self.lines(200, {"status": "pulling manifest"}, layer, layer | {"completed": ollama.SIZE // 4})
        ollama.may_finish.wait(30)
        ollama.models.append(name)
        small = {"status": "pulling", "digest": "sha256:b", "total": 100, "completed": 100}
        return self.lines(None, layer | {"completed": ollama.SIZE}, small, {"status": "success"})

    def lines(self, status, *rows):
        if status:
            self.head(status, Content_Type="application/x-ndjson")
        with suppress(ConnectionError):
            self.wfile.write("".join(f"{json.dumps(row)}\n" for row in rows).encode())
