"""What goes into the executable: what the game needs to run, whatever else is installed beside it."""

import re
import shutil
import subprocess
import sys
import tomllib
from importlib import metadata
from pathlib import Path, PurePath

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from pydantic_monty._binary import find_monty_binary

from game.client.art import scripts
from ttc_lib.downloads import ProgressBar, fetch
from ttc_lib.retrieval.embedders import MINILM

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]

Entry = tuple[str, str, str]
"""PyInstaller's: the path in the build, the path on this machine, and the kind."""

# Dependencies ask for these, for features that the game does not use.
UNUSED_PACKAGES = {
    *("bcrypt", "build", "grpcio", "kubernetes", "pypika", "typer", "uvicorn"),  # Chroma as a server
    *("opentelemetry-exporter-otlp-proto-grpc", "protobuf", "flatbuffers"),
    *("fsspec", "hf-xet"),  # ttc_lib.downloads fetches over plain HTTP
    *("click", "pygments", "rich"),  # the command lines of httpx and the hub
    *("emoji-data-python", "requests", "tzdata", "websocket-client"),
}
UNUSED_MODULES = [
    *("curses", "readline", "tkinter", "pydoc_data", "lib2to3", "distutils", "test"),
    *("opentelemetry.exporter", "opentelemetry.proto"),
    *("chromadb.test", "chromadb.server", "numpy.f2py", "numpy.distutils", "numpy.testing"),
    *("onnxruntime.quantization", "onnxruntime.tools", "onnxruntime.transformers"),
    *("pygame.camera", "pygame.docs", "pygame.examples", "pygame.midi", "pygame.tests"),
    *("ttc_lib.mcp_server", "ttc_lib.sleeping.torch_side"),
]
_UNUSED_FILES = re.compile(
    r"onnxruntime/capi/(lib)?onnxruntime\.|libonnxruntime\."  # for C programs: the Python module has its own
    r"|lib(stdc\+\+|gcc_s|z)\.so"  # every Linux has them, and its graphics drivers may need its newer ones
    r"|pygame_gui/data/translations/(?!.*\.en\.json)"
    r"|.*\.(pyi|pyx|pxd|c|h)$|.*/py\.typed$|.*\.dist-info/(?!METADATA|entry_points)"
)
_OWN = ("game", "ttc_lib")
_STRIPPED_FROM = 300_000  # bytes


def own_modules() -> list[str]:
    files = [file.relative_to(ROOT) for package in _OWN for file in (ROOT / package).rglob("*.py")]
    names = (".".join(file.with_suffix("").parts).removesuffix(".__init__") for file in files)
    return sorted(name for name in names if not name.startswith(tuple(UNUSED_MODULES)))


def unneeded_modules() -> list[str]:
    """All that is installed and that the game does not depend on, such as torch and the test tools."""
    needed = _needed_packages()
    return UNUSED_MODULES + [
        module
        for module, packages in metadata.packages_distributions().items()
        if module not in _OWN and needed.isdisjoint(map(canonicalize_name, packages))
    ]


def _needed_packages() -> set[str]:
    seen: set[tuple[str, str]] = set()
    waiting = [(text, "") for text in PROJECT["dependencies"]]
    while waiting:
        text, asked_by_extra = waiting.pop()
        need = Requirement(text)
        name = canonicalize_name(need.name)
        if name in UNUSED_PACKAGES or (need.marker and not need.marker.evaluate({"extra": asked_by_extra})):
            continue
        for extra in {"", *need.extras}:
            if (name, extra) not in seen:
                seen.add((name, extra))
                waiting += [(each, extra) for each in metadata.requires(name) or ()]
    return {name for name, _ in seen}


def embedder(workshop: Path) -> Path:
    """A folder with MiniLM in 8 bits, which finds tools as well as the whole one (docs/figures.md)."""
    (folder := workshop / "embedder").mkdir(parents=True, exist_ok=True)
    for name, source in ("tokenizer.json", "tokenizer.json"), ("model.onnx", "onnx/model_quantized.onnx"):
        shutil.copyfile(fetch(MINILM, source, ProgressBar()), folder / name)
    return folder


def sandbox(workshop: Path) -> Path:
    """Monty's worker. Windows would give it a console window of its own, so there it is marked windowed."""
    worker = Path(find_monty_binary())
    if worker.suffix != ".exe":
        return worker
    import pefile

    program = pefile.PE(data=worker.read_bytes(), fast_load=True)
    program.OPTIONAL_HEADER.Subsystem = pefile.SUBSYSTEM_TYPE["IMAGE_SUBSYSTEM_WINDOWS_GUI"]
    program.write(str(workshop / worker.name))
    return workshop / worker.name


def used(entries: list[Entry]) -> list[Entry]:
    fonts = {each.file.format(weight) for each in scripts._SCRIPTS for weight in ("Bold", "Regular")}

    def is_used(path: PurePath) -> bool:
        if re.match(r"NotoSans\w", path.name):  # that of one script
            return path.name in fonts
        return path.parts[0] == "assets" or not _UNUSED_FILES.match(path.as_posix())

    return [entry for entry in entries if is_used(PurePath(entry[0]))]


def stripped(binaries: list[Entry], workshop: Path) -> list[Entry]:
    """Without their debugging symbols, which only Linux keeps inside them."""

    def strip(name: str, source: str, kind: str) -> Entry:
        # What a wheel keeps in its .libs has been through patchelf, after which strip may ruin it.
        if kind == "SYMLINK" or ".libs/" in name or Path(source).stat().st_size < _STRIPPED_FROM:
            return name, source, kind
        (copy := workshop / "stripped" / name).parent.mkdir(parents=True, exist_ok=True)
        subprocess.run(["strip", "--strip-unneeded", "-o", copy, source], check=True)
        return name, str(copy), kind

    return [strip(*entry) for entry in binaries] if sys.platform == "linux" else binaries
