"""Have a real model make a world on each theme, and report what it made and how the worlds differ.

python -m bench.worlds --model builtin:HuggingFaceTB/SmolLM2-1.7B-Instruct FOLDER [THEME ...]

A world that is in FOLDER already is finished or just reported, so a run may be interrupted.
"""

import argparse
import itertools
import json
import time
from collections import Counter
from pathlib import Path

from game.cli.make import finish
from game.host.options import Options
from game.host.realm import Realm, scratch_realm
from game.master.creating.book import UNASKED, Book
from game.master.creating.exporting import FILE, export
from game.master.creating.site import ground_of, growth_of

THEMES = "Candy Kingdom", "Frozen North", "Alien Planet"


def make(theme: str, folder: Path, model: str, seed: int) -> Book:
    file = folder / "cost.json"
    cost = Counter(json.loads(file.read_text(encoding="utf-8")) if file.exists() else {})
    with Realm(Options(folder / "world", seed=seed, model=model, theme=theme)) as realm:
        while realm.master.waking.loading:
            time.sleep(0.1)
        started, used = time.monotonic(), realm.tools.model
        try:
            finish(realm, lambda made: print(f"{time.monotonic() - started:4.0f} s", made.name, flush=True))
        finally:
            cost.update(seconds=round(time.monotonic() - started), requests=used.calls if used else 0, runs=1)
            file.write_text(json.dumps(cost), encoding="utf-8")
        export(realm.master.creator.book, folder / "file")
        return realm.master.creator.book


def parts(book: Book) -> dict[str, set[object]]:
    """What things are, apart from their names."""
    lands, creatures, treasures = (book.designs(kind) for kind in ("land", "creature", "treasure"))
    return {
        "terrains": {name(land) for land in lands for name in (ground_of, growth_of)},
        "creatures": {(each["looks_like"], each["color"], each["also"]) for each in creatures},
        "artifacts": {
            tuple(value for key, value in each.items() if key not in ("name", "said")) for each in treasures
        },
        "artifacts' powers": {(each.get("power"), each.get("gift"), each.get("wish")) for each in treasures},
        "names": {each["name"] for each in (*lands, *creatures, *treasures)},
    }


def report(book: Book, folder: Path) -> None:
    own = [chapter for chapter in book.chapters if chapter.kind not in UNASKED]
    tools = Counter(made.how for chapter in own for made in chapter.made if made.kind == "tool")
    with scratch_realm(Options(prompt=folder / "file" / FILE, model="none")) as again:
        labels = Counter(tool.how for tool in again.tools.list_tools())
    print(f"\n{book.theme}: {(folder / 'cost.json').read_text(encoding='utf-8')}")
    print(f"  designs by the model: {sum(bool(chapter.model) for chapter in own)} of {len(own)}")
    print(f"  its own tools: {dict(tools)}; all tools, made again from the file: {dict(labels)}")
    for chapter in own[1:]:
        tried = [f"{made.name}: {made.how}" for made in chapter.made if made.kind == "tool"]
        print(f"  {chapter.kind}: {' | '.join(filter(None, [*chapter.design.values(), *tried]))}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("themes", nargs="*", default=THEMES)
    parser.add_argument("--model", required=True)
    parser.add_argument("--seed", type=int, default=1)
    asked, books = parser.parse_args(), []
    for theme in asked.themes:
        if ((folder := asked.folder / theme) / "file").exists():
            with Realm(Options(folder / "world", model="none")) as realm:
                books.append(realm.master.creator.book)
        else:
            books.append(make(theme, folder, asked.model, asked.seed))
        report(books[-1], folder)
    for one, other in itertools.combinations(books, 2):
        shared = (
            f"{len(all_ & parts(other)[kind])} of {len(all_)} {kind}" for kind, all_ in parts(one).items()
        )
        print(f"{one.theme} shares with {other.theme}: {', '.join(shared)}")


if __name__ == "__main__":
    main()
