"""`tools`: list a world's tools, or show one and try it on the proving ground."""

import json
from argparse import Namespace
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Any

from game.cli.arguments import options
from game.engine.effects import merged, sentence
from game.host.hosting import HostError
from game.host.realm import Realm, scratch_realm
from game.master.proving import SCENES, ProvingGround, Setting, Trial
from ttc_lib import Tool


def run(asked: Namespace) -> None:
    """With no --world it looks at a new world, so that browsing never touches a saved one."""
    wanted = replace(options(asked), model=asked.model or "none")
    with Realm(wanted) if asked.world else scratch_realm(wanted) as realm:
        if asked.tool:
            _try(realm, _named(realm, asked.tool), as_json=asked.json)
        else:
            _list(realm.tools.list_tools(), as_json=asked.json)


def _list(tools: list[Tool], *, as_json: bool) -> None:
    tools = sorted(tools, key=lambda tool: (tool.tags, tool.name))
    if as_json:
        print(json.dumps([_described(tool) for tool in tools]))
        return
    for tool in tools:
        print(f"{' '.join(tool.tags) or tool.how:10} {tool.name:18} {tool.description}")


def _named(realm: Realm, name: str) -> Tool:
    if not name.endswith(".py"):
        return realm.tools.get_tool(name)
    try:
        return realm.tools.vet(Path(name).read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise HostError(f"{name} cannot be read: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise HostError(f"{name} is not UTF-8 text. Save it again with that encoding.") from None


def _try(realm: Realm, tool: Tool, *, as_json: bool) -> None:
    if not tool.source:
        raise HostError(f"{tool.name} is the Game Master's own, and has no source to try.")
    with closing(ProvingGround(realm.tools)) as ground:
        trials = [ground.run(tool, Setting.of(realm.world), scene) for scene in SCENES]
    if as_json:
        print(json.dumps(_described(tool) | {"source": tool.source, "trials": list(map(_reported, trials))}))
    else:
        print(tool.source)
        for report in map(_reported, trials):
            print(f"In {report['scene']}, it {report['ending']}. {report['message']}")
            print("".join(f"  {effect}\n" for effect in report["effects"]), end="")
    if any(trial.outcome.failed for trial in trials):
        raise HostError(f"{tool.name} failed on the proving ground.")


def _described(tool: Tool) -> dict[str, Any]:
    return {field: getattr(tool, field) for field in ("name", "description", "parameters", "tags", "how")}


def _reported(trial: Trial) -> dict[str, Any]:
    ending = "failed" if trial.outcome.failed else "ran" if trial.outcome.success else "was refused"
    effects = [sentence(effect) for effect in merged(trial.effects)]
    return {"scene": trial.scene.name, "ending": ending, "effects": effects} | trial.report()
