"""`tools`: read a world's codex, or show one tool and try it on the proving ground."""

import json
from argparse import Namespace
from collections.abc import Mapping
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Any

from msgspec.structs import asdict

from game.cli.arguments import options
from game.engine.effects import merged, sentence
from game.host.errors import HostError
from game.host.realm import Realm, scratch_realm
from game.master.codex import Codex, artifacts_of
from game.master.genesis import read_source
from game.master.proving import SCENES, ProvingGround, Setting, Trial
from game.protocol.codex import Article, Browsing
from ttc_lib import Tool


def run(asked: Namespace) -> None:
    """With no --world it looks at a new world, so that browsing never touches a saved one."""
    wanted = replace(options(asked), model=asked.model or "none")
    with Realm(wanted) if asked.world else scratch_realm(wanted) as realm:
        if asked.tool:
            _try(realm, _named(realm, asked.tool), as_json=asked.json)
        else:
            _list(realm, Browsing(order=asked.order, find=asked.find), as_json=asked.json)


def _list(realm: Realm, asked: Browsing, *, as_json: bool) -> None:
    entries = Codex(realm.tools).find(asked)
    if as_json:
        tools = {tool.name: tool for tool in realm.tools.list_tools()}
        print(json.dumps([asdict(entry) | _described(tools[entry.name]) for entry in entries]))
        return
    for entry in entries:
        head = f"{entry.name:22} v{entry.version:<2} {entry.how:10} {entry.uses:7,} uses"
        print(
            f"{head}  {' '.join(entry.description.split())}" + f" (for {entry.wisher})" * bool(entry.wisher)
        )


def _named(realm: Realm, name: str) -> Tool:
    return realm.tools.vet(read_source(Path(name))) if name.endswith(".py") else realm.tools.get_tool(name)


def _try(realm: Realm, tool: Tool, *, as_json: bool) -> None:
    if not tool.source:
        raise HostError(f"{tool.name} is the Game Master's own, and has no source to try.")
    with closing(ProvingGround(realm.tools)) as ground:
        trials = [ground.run(tool, Setting.of(realm.world), scene) for scene in SCENES]
    reports, stored = [_reported(trial, realm.engine.spoken) for trial in trials], tool.version > 0
    article = Codex(realm.tools).article(tool.name, artifacts_of(realm.world, tool.name)) if stored else None
    if as_json:
        known = _facts(article) if article else {}
        tried = {"source": tool.source, "trials": reports}
        print(json.dumps(known | _described(tool) | tried))
    else:
        print(tool.source)
        if article:
            _print(article)
        for report in reports:
            print(f"In {report['scene']}, it {report['ending']}. {report['message']}")
            print("".join(f"  {effect}\n" for effect in report["effects"]), end="")
    if any(trial.outcome.failed for trial in trials):
        raise HostError(f"{tool.name} failed on the proving ground.")


def _facts(article: Article) -> dict[str, Any]:
    return asdict(article.entry) | {
        "versions": list(map(asdict, article.versions)),
        "artifacts": article.artifacts,
    }


def _print(article: Article) -> None:
    entry = article.entry
    rows = {
        "Versions": ", ".join(f"{edition.version} ({edition.how})" for edition in article.versions),
        "Made": entry.day,
        "Wished for by": entry.wisher,
        "Uses": f"{entry.uses:,}, of which {entry.failures:,} failed",
        "Artifacts": "; ".join(article.artifacts),
    }
    print("".join(f"{name}: {fact}\n" for name, fact in rows.items() if fact))


def _described(tool: Tool) -> dict[str, Any]:
    return {field: getattr(tool, field) for field in ("name", "description", "parameters", "tags", "how")}


def _reported(trial: Trial, spoken: Mapping[str, str]) -> dict[str, Any]:
    ending = "failed" if trial.outcome.failed else "ran" if trial.outcome.success else "was refused"
    effects = [sentence(effect, spoken) for effect in merged(trial.effects)]
    return {"scene": trial.scene.name, "ending": ending, "effects": effects} | trial.report()
