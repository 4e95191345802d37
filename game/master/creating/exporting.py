"""A made world as a world file, with the model's tools beside it."""

from pathlib import Path

from game.master.creating.book import Book, Chapter
from game.master.world_file import WorldFileError, line_of

FILE = "world.txt"


def export(book: Book, folder: Path) -> Path:
    """Write the world as it was made, before anyone played in it. Returns the world file."""
    if not book.chapters:
        raise WorldFileError("The Game Master did not make this world. Make one with --theme.")
    if not book.finished:
        raise WorldFileError("This world is still being made.")
    lines = [f"# {book.theme}, as the Game Master made it.", f"# seed: {book.seed}"]
    for chapter in book.chapters:
        lines += ["", _heading(chapter), *map(line_of, chapter.commands)] if chapter.commands else []
    try:
        check_free(folder)
        folder.mkdir(parents=True, exist_ok=True)
        for source in (source for chapter in book.chapters for source in chapter.sources):
            (folder / "tools" / source.how).mkdir(parents=True, exist_ok=True)
            (folder / "tools" / source.how / f"{source.name}.py").write_text(source.text, encoding="utf-8")
        (folder / FILE).write_text("\n".join(lines) + "\n", encoding="utf-8")
    except OSError as error:
        raise WorldFileError(f"{folder} cannot be written: {error.strerror}.") from None
    return folder / FILE


def check_free(folder: Path) -> None:
    if folder.is_file() or (folder / FILE).exists() or (folder / "tools").exists():
        raise WorldFileError(f"{folder} is taken, and nothing in it is overwritten. Name a new folder.")


def _heading(chapter: Chapter) -> str:
    name = f": {chapter.design['name']}" if chapter.design.get("name") else ""
    maker = f"designed by {chapter.model}" if chapter.model else "ready-made"
    return f"# {chapter.kind.title()}{name} ({maker})"
