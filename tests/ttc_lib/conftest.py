import os
import shutil
import socket
import subprocess
import time
import urllib.request
from contextlib import ExitStack, contextmanager

import pytest

from tests.scripted_model import ScriptedModel
from ttc_lib import OpenAIModel

SETTINGS = ("WISHFORGE_MODEL", "MODEL_NAME", "CHROMA_URL", "OPENAI_", "OLLAMA_")


@pytest.fixture(scope="session")
def cache_dir(tmp_path_factory):
    return tmp_path_factory.mktemp("cache")


@pytest.fixture(autouse=True)
def no_settings_of_the_user(monkeypatch, cache_dir, nobody):
    for name in [name for name in os.environ if name.startswith(SETTINGS)]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("TTC_CACHE_DIR", str(cache_dir))
    monkeypatch.setenv("OLLAMA_HOST", nobody)


@pytest.fixture(scope="session")
def nobody():
    """A loopback URL that refuses connections: the port is ours, and we do not listen on it."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{held.getsockname()[1]}"


@pytest.fixture
def script(tools):
    """Give `tools` a scripted model, and return its server."""
    with ExitStack() as opened:

        def start(answer):
            server = opened.enter_context(ScriptedModel(answer))
            tools.model = opened.enter_context(OpenAIModel("scripted", base_url=server.url))
            return server

        yield start


@pytest.fixture(scope="session")
def serve():
    """Run a real server on a free loopback port, which its command and settings name as {port}."""

    @contextmanager
    def running(command, health, **settings):
        assert shutil.which(command[0]), f"{command[0]} must be on PATH for the slow tests"
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            port = probe.getsockname()[1]
        environment = os.environ | {name: str(value).format(port=port) for name, value in settings.items()}
        arguments = [str(part).format(port=port) for part in command]
        process = subprocess.Popen(
            arguments, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.STDOUT
        )
        try:
            wait_for(f"http://127.0.0.1:{port}{health}", process)
            yield f"http://127.0.0.1:{port}"
        finally:
            process.terminate()
            process.wait()

    return running


def wait_for(url, process):
    while process.poll() is None:
        try:
            return urllib.request.urlopen(url, timeout=5).close()
        except OSError:
            time.sleep(0.1)
    pytest.fail(f"{process.args} ended before it served")
