import re
import signal
import subprocess
import sys

import pytest

from game.host.launching.joining import Seats, host_token_file
from tests.playing import MOONBASE, ROOT, Guest, hosting, until


@pytest.mark.skipif(sys.platform == "win32", reason="It has no such signals.")
def test_serve_prints_its_way_in_takes_a_host_logs_and_stops_cleanly_on_a_signal(tmp_path):
    world = "--world", tmp_path, "--prompt", MOONBASE, "--model", "none", "--port", "0"
    command = [sys.executable, ROOT / "main.py", "serve", *world]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as server:
        try:
            printed = "".join(server.stdout.readline() for _ in range(3))
            url, port = re.search(r"(http://127.0.0.1:(\d+))", printed).groups()
            assert re.search(r"code \d{6}", printed)
            assert host_token_file(port).stat().st_mode & 0o077 == 0
            host = Guest(url, {"token": Seats().join(f"localhost:{port}").token})
            assert host.heard["welcome"][0]["host"]
            assert host.perform(host.action(toolName="warp"), {"to": [9, 9]})["success"]
        finally:
            server.send_signal(signal.SIGTERM)
        log = server.communicate(timeout=30)[1]
    assert server.returncode == 0 and not host_token_file(port).exists()
    assert until(lambda: host.heard["goodbye"]) == ["The host has closed this world."]
    assert "has joined from 127.0.0.1" in log and host.token not in log and "Traceback" not in log
    with hosting(tmp_path) as moon:
        back = moon.join(moon.host_token)
        assert back.rows[back.soul][1:3] == [9, 9]
