"""Gathers the licences of all that a build bundles into one folder."""

import json
import platform
import re
import shutil
import sys
import sysconfig
import tomllib
from collections.abc import Iterable, Iterator
from importlib import metadata, resources
from pathlib import Path, PurePath

from shipping.contents import ROOT, Entry

UNKNOWN = "Libraries that shipping/libraries.toml does not know yet"
_NOTICE = re.compile(r"(?i)(?!.*\.pyc?$).*(licen[cs]e|copying|notice|lgpl)")
_LIBRARY = re.compile(r"(?i)(?!(lib)?python|libonnxruntime|onnxruntime)(lib.*\.(so|dylib)|.*\.dll)")
_HEADING = """# Licences

Wishforge's executable bundles the work of others. Each folder here holds one package's licence files,
and `texts` holds the standard text of each licence that is named for the other parts. You may replace a
library that is under the LGPL with your own, in this build or by building Wishforge again.
"""


def gather(bundled: list[Entry], folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    (folder / "python").mkdir(parents=True)
    homes = Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix)
    of_python = next(file for home in homes for file in home.glob("LICENSE*.txt"))
    shutil.copyfile(of_python, folder / "python" / "LICENSE.txt")
    shutil.copyfile(ROOT / "assets" / "CREDITS.md", folder / "CREDITS.md")
    lines = [_HEADING, "## Packages\n", f"- Python {platform.python_version()}: PSF-2.0, in `python`"]
    lines += [_copy_notices(package, folder) for package in _packages(bundled)]
    lines += _other_parts([PurePath(name) for name, _, _ in bundled], folder / "texts")
    (folder / "README.md").write_text("\n".join(lines) + "\n", encoding="utf-8")


def _packages(bundled: list[Entry]) -> Iterable[metadata.Distribution]:
    """Those that own a bundled file, and PyInstaller, whose loader starts the build."""
    names = {Path(source).name for _, source, _ in bundled if source}
    whole_paths = {Path(source).resolve() for _, source, _ in bundled if source}
    found = {name: metadata.distribution(name) for name in ("pyinstaller", "pydantic-monty-runtime")}
    for package in metadata.distributions():
        files = (file for file in package.files or () if file.name in names)
        if any(Path(file.locate()).resolve() in whole_paths for file in files):
            found[package.name] = package
    return sorted(found.values(), key=lambda package: package.name.lower())


def _copy_notices(package: metadata.Distribution, folder: Path) -> str:
    """Returns its line in the list."""
    own = folder / package.name
    for file in package.files or ():
        if _NOTICE.match(file.name):
            (copy := own.joinpath(*(part for part in file.parts[1:] if part != "licenses"))).parent.mkdir(
                parents=True, exist_ok=True
            )
            shutil.copyfile(file.locate(), copy)
        elif file.name.endswith(".cyclonedx.json"):
            own.mkdir(exist_ok=True)
            crates = _crates(json.loads(file.read_text(encoding="utf-8")).get("components", ()))
            (own / "crates.txt").write_text("\n".join(crates) + "\n", encoding="utf-8")
    about = package.metadata.json
    named = str(about.get("license_expression") or about.get("license") or "")
    kind = named.partition("\n")[0][:80] or "its own licence"
    return f"- {package.name} {package.version}: {kind}" + f", in `{package.name}`" * own.exists()


def _crates(components: Iterable[dict[str, object]]) -> Iterator[str]:
    """The Rust libraries that are compiled into a package, from its bill of materials."""
    for crate in components:
        licences = re.findall(r'"(?:expression|id|name)": "(.*?)"', json.dumps(crate.get("licenses", ())))
        yield f"{crate['name']} {crate.get('version', '')}: {', '.join(licences)}. {crate.get('author', '')}"


def _other_parts(paths: list[PurePath], texts: Path) -> Iterator[str]:
    parts = tomllib.loads(Path(__file__).with_name("libraries.toml").read_text(encoding="utf-8"))["parts"]
    texts.mkdir()
    unknown = {path for path in paths if _LIBRARY.match(path.name)}
    yield "\n## Other parts\n"
    for pattern, name, licence, owner, source in parts:
        if files := {path for path in paths if re.search(pattern, path.as_posix())}:
            unknown -= files
            yield f"- {name}. Copyright: {owner}; {source}" + f" `texts/{licence}.txt`" * bool(licence)
            if licence:
                (texts / f"{licence}.txt").write_text(_standard_text(licence), encoding="utf-8")
    if unknown:
        yield f"\n## {UNKNOWN}\n"
        yield from sorted(f"- {path.as_posix()}" for path in unknown)


def _standard_text(licence: str) -> str:
    template = (resources.files("spdx") / "data" / f"{licence}.txt").read_text(encoding="utf-8")
    text = re.sub(r"(?s)<<var;.*?original=(.*?);match=.*?>>", r"\1", template)
    return re.sub(r"<<(begin|end)Optional.*?>>", "", text)
