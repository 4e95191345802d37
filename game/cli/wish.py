"""`wish`: one wish, for the host's soul. Its artifact waits there to be taken."""

import json
import sys
import time
from argparse import Namespace
from collections.abc import Mapping
from typing import Any

from tqdm import tqdm

from game.cli.arguments import options
from game.engine.controls import SCHEMAS
from game.engine.effects import sentence
from game.engine.records import Entity
from game.host.errors import HostError
from game.host.realm import Realm, scratch_realm
from game.master.forge.forge import Forged
from game.master.well import charms
from game.server.gate import HOST_KEY


def run(asked: Namespace) -> None:
    text, longest = (
        " ".join(asked.text.encode(errors="replace").decode().split()),
        SCHEMAS["Wish"]["maxLength"],
    )
    if not 0 < len(text) <= longest:
        raise HostError(f"A wish has from 1 to {longest} characters, and this has {len(text):,}.")
    chosen = options(asked)
    # A world that is made only to try one wish must not become the one that Continue opens.
    if passing := chosen.is_unnamed_and_new:
        print("This new world is not kept. To keep it, give --world DIR.", file=sys.stderr)
    with scratch_realm(chosen) if passing else Realm(chosen) as realm:
        _wait_for_model(realm)
        report = _grant(realm, text)
    if asked.json:
        print(json.dumps(report))
    elif report["granted"]:
        artifact = report["artifact"]
        print(f"{artifact['emoji']} {artifact['name']} ({report['how']})")
        lines = filter(None, [artifact["when"], *artifact["effects"]])
        print(*(f"  {line}" for line in lines), "", report["source"], sep="\n")
    else:
        print(f"Not granted: {report['reason']}")


def _wait_for_model(realm: Realm) -> None:
    waking = realm.master.waking
    with tqdm(total=1, disable=None, leave=False, bar_format="{desc} {percentage:3.0f}% {bar}") as bar:
        while (state := waking.state(busy=False)).state == "loading":
            bar.n = state.progress or 0
            bar.set_description(state.detail)
            time.sleep(0.05)
    if state.state == "failing":
        raise HostError(state.detail)


def _grant(realm: Realm, text: str) -> dict[str, Any]:
    world, answers = realm.world, dict[int, Forged | str]()
    realm.master.wishes.on_answer.append(lambda request, answer: answers.update({request.number: answer}))
    request, gift = realm.master.wishes.ask(realm.engine.join(HOST_KEY), text, direct=True), ""
    while waiting := world.requests.get(str(request.number)):
        gift = waiting.answer
        realm.master.step()
        realm.keeper.step()
        if realm.keeper.paused:
            raise HostError(f"The wish waits in the world, which cannot be saved: {realm.keeper.paused}.")
        time.sleep(0.01)
    answer = answers[request.number]
    if isinstance(answer, str):
        return {"granted": False, "reason": answer}
    return {
        "granted": True,
        "how": answer.proof.how,
        "artifact": _described(world.held(gift)[0], realm.engine.spoken),
        "source": answer.tool.source,
        "trial": answer.trial.report(),
    }


def _described(artifact: Entity, spoken: Mapping[str, str]) -> dict[str, Any]:
    binding = artifact.binding
    assert binding and binding.proof
    return {
        "id": artifact.id,
        "name": artifact.name,
        "emoji": artifact.look.emoji,
        "tool": binding.tool,
        "effects": [sentence(effect, spoken) for effect in binding.proof.effects],
        "when": charms.when(binding),
        "cooldown": binding.cooldown,
        "cost": binding.cost,
    }
