"""`check`: read a world file and say what is wrong with it."""

import json
from argparse import Namespace
from dataclasses import asdict

from game.master import world_file


def run(asked: Namespace) -> None:
    commands = world_file.read(asked.file)
    if asked.run:
        from game.host.options import Options
        from game.host.realm import scratch_realm

        with scratch_realm(Options(prompt=asked.file, model="none")):
            pass
    if asked.json:
        print(json.dumps([asdict(command) for command in commands]))
    else:
        creates = sum(command.command == "CREATE" for command in commands)
        print(
            f"{asked.file.name} is well formed: {creates} CREATE and {len(commands) - creates} EXECUTE lines."
        )
