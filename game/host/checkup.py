"""What works on this machine, and how to mend the rest. Nothing here downloads anything or spends a token."""

import os
import platform
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Literal, NamedTuple

import ttc_lib
from game.host import catalogue, models, paths
from game.master.care.budget import is_metered
from game.master.care.waking import Waking
from game.protocol.waking import MasterState
from ttc_lib import Model, ModelError, OpenAIModel, ToolError, ToolManager, open_embedder, open_model
from ttc_lib.downloads import cache_folder
from ttc_lib.models.endpoints import ollama_endpoint
from ttc_lib.models.ollama_api import installed_models
from ttc_lib.models.services import check_listed, survey
from ttc_lib.models.specs import read_spec
from ttc_lib.models.weights import downloaded_models, is_repository
from ttc_lib.retrieval.embedders import MINILM, MiniLM, bundled_minilm

WAKE = 'Open the game and tap "Wake the Game Master", or pass --model.'
LITTLE_ROOM = 0.5  # GB


class Check(NamedTuple):
    """A note is something missing that the game can be played without."""

    name: str
    status: Literal["ok", "note", "fault"]
    detail: str
    fix: str = ""


def check_model(spec: str, tools: ToolManager, *, start: bool) -> tuple[MasterState, Check]:
    """The state that the window would show."""
    try:
        model = open_model(spec, api_key=models.key_for(spec))
        if model is None:
            return MasterState("absent"), Check("model", "note", "There is no Game Master yet.", WAKE)
        if _needs_download(spec):
            missing = f"{model.name} has not been downloaded."
            fix = "The game fetches it when it starts, from where it left off."
            return MasterState("absent", model.name, missing), Check("model", "note", missing, fix)
        if not start:
            unstarted = "It was not started."
            return MasterState("asleep", model.name, unstarted), Check(
                "model", "ok", f"{model.name}. {unstarted}"
            )
        if isinstance(model, OpenAIModel) and is_metered(model):
            _check_listed(model, read_spec(spec).name)
        state = _woken(spec, tools, greets=not is_metered(model))
    except ModelError as error:
        state = MasterState("failing", spec.partition("@http")[0], str(error))
    status: Literal["ok", "note", "fault"] = (
        "fault" if state.state == "failing" else "note" if state.state == "asleep" else "ok"
    )
    return state, Check("model", status, f"{state.model} is {state.state}.", state.detail)


def _needs_download(spec: str) -> bool:
    kind, source, _ = read_spec(spec)
    if kind != "builtin" or source in (there := downloaded_models()):
        return False
    return is_repository(source) and not Path(source).expanduser().exists() if source else not there


def _check_listed(model: OpenAIModel, name: str) -> None:
    with closing(model):
        model.load()
    check_listed(model.endpoint, name)


def _woken(spec: str, tools: ToolManager, *, greets: bool) -> MasterState:
    with closing(Waking(tools)) as waking:
        waking.budget = models.budget()
        waking.wake(spec, key=models.key_for(spec), greets=greets)
        while waking.loading:
            time.sleep(0.05)
        return waking.state()


def check_sandbox(tools: ToolManager) -> Check:
    try:
        tools.add_tool("def double(number: int) -> int:\n    return 2 * number", "Double a number")
        answer = tools.execute_tool("double", {"number": 21})
    except (ToolError, OSError) as error:
        answer = str(error)
    if answer == "42":
        return Check("sandbox", "ok", "A tool was vetted and run.")
    return Check("sandbox", "fault", f"A tool could not be run: {answer}", "Install the game again.")


def check_embedder(model: Model | None) -> Check:
    from huggingface_hub import try_to_load_from_cache

    try:
        embedder = open_embedder("auto", model)
        assert embedder
        files = (try_to_load_from_cache(MINILM, name) for name in ("tokenizer.json", "onnx/model.onnx"))
        fetched = bundled_minilm() or all(isinstance(file, str) for file in files)
        if isinstance(embedder, MiniLM) and not fetched:
            fix = "It is fetched (90 MB) at the first search with a network. Until then, keywords serve."
            return Check("embedder", "note", "MiniLM has not been downloaded.", fix)
        embedder.embed(["a wand"])
    except ToolError as error:
        return Check("embedder", "note", "Tools are found by keywords only.", str(error))
    return Check("embedder", "ok", f"Tools are found by meaning, with {embedder.name}.")


def check_folders() -> Iterator[Check]:
    folders = {
        "worlds": (paths.worlds(), "XDG_DATA_HOME"),
        "settings": (paths.settings(""), "XDG_CONFIG_HOME"),
        "state": (paths.state(""), "XDG_STATE_HOME"),
        "downloads": (cache_folder(""), "TTC_CACHE_DIR"),
    }
    for name, (folder, setting) in folders.items():
        nearest = next(each for each in (folder, *folder.absolute().parents) if os.path.lexists(each))
        try:
            tempfile.TemporaryFile(dir=nearest).close()
        except OSError as error:
            fix = f"Make {nearest} a folder that you can write to, or name another in {setting}."
            yield Check(name, "fault", f"Nothing can be saved in {folder}: {error.strerror}.", fix)
            continue
        free = shutil.disk_usage(nearest).free / catalogue.GB
        detail = f"{folder}, with {free:.1f} GB free."
        yield Check(name, "ok", detail) if free > LITTLE_ROOM else Check(name, "note", detail, "Make room.")


def check_processor(machine: catalogue.Machine) -> Check:
    detail = f"{platform.machine()}, {machine.cores} cores, {machine.memory:.0f} GB of memory."
    if not machine.runs_builtin:
        fix = "Built-in models need AVX2. Use Ollama or another endpoint."
        return Check("processor", "note", f"{detail} It has no AVX2.", fix)
    best = next(known for known in catalogue.KNOWN if machine.suits(known))
    return Check("processor", "ok", f"{detail} It suits {best.title}.")


def check_ollama() -> Check:
    try:
        names = installed_models("completion")
    except ModelError as error:
        return Check("ollama", "note", "The game does not need it.", str(error))
    if not names:
        fix = "The game can have it fetch one, or run: ollama pull qwen2.5-coder:1.5b"
        return Check("ollama", "note", f"It runs at {ollama_endpoint()}, and has no chat model.", fix)
    return Check("ollama", "ok", f"It runs at {ollama_endpoint()}, with {', '.join(names)}.")


def check_sleep(spec: str) -> Iterator[Check]:
    extra = "not installed"
    try:
        ttc_lib.check_sleep("builtin")
        extra = "installed"
        if spec != "none":
            ttc_lib.check_sleep(spec)
        yield Check("sleep", "ok", "The extra is installed, so the Game Master can learn in its sleep.")
    except ModelError as error:
        cannot = f"The extra is {extra}, and the Game Master cannot sleep."
        yield Check("sleep", "note", cannot, " ".join(str(error).split()))
    for choice in catalogue.woken(catalogue.ollamas() or ()):
        chosen = " It is in use." * (choice.model == spec)
        yield Check("woken", "ok", f"{choice.title}. {choice.detail}{chosen}", f"--model '{choice.model}'")


def check_endpoints(spec: str) -> Iterator[Check]:
    """Only those that the user entered are contacted."""
    keys, budget = models.keys(), models.budget()
    for url in dict.fromkeys(read_spec(each).url or "" for each in models.preferences().recent):
        try:
            _, endpoint, names = survey(url, keys.get(url))
            yield Check("endpoint", "ok", f"{endpoint} answers. Chat models: {len(names)}.")
        except ModelError as error:
            yield Check("endpoint", "note", "One that you entered cannot be used.", str(error))
    if os.environ.get("OPENAI_API_KEY") and read_spec(spec).kind != "openai":
        fix = "To spend it, name a model too: set MODEL_NAME, or pass --model openai:NAME."
        yield Check("endpoint", "note", "OPENAI_API_KEY is set, and is not used.", fix)
    meter = f"{budget.spent:,} of {budget.limit:,} tokens for remote models have been used today."
    raise_it = 'Raise it under "The Game Master" in the menu.'
    yield Check("budget", "note", meter, raise_it) if budget.exhausted else Check("budget", "ok", meter)
