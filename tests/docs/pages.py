"""The README and the manual, read as Markdown."""

import re
import shlex
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[2]
LAUNCHERS = (["wishforge"], ["wishforge.exe"], ["run.sh"], ["python", "main.py"])


@dataclass(frozen=True)
class Page:
    path: Path

    @cached_property
    def tokens(self):
        return MarkdownIt().enable("table").parse(self.path.read_text(encoding="utf-8"))

    @property
    def spans(self):
        return [span for token in self.tokens for span in token.children or ()]

    @property
    def code(self):
        """All that stands between backticks."""
        return [span.content for span in self.spans if span.type == "code_inline"]

    @property
    def bold(self):
        spans = [span for span in self.spans if span.type != "text" or span.content]
        return [spans[at + 1].content for at, span in enumerate(spans) if span.type == "strong_open"]

    @property
    def links(self):
        written = [span.attrs[key] for span in self.spans for key in ("href", "src") if key in span.attrs]
        html = "".join(token.content for token in self.tokens if token.type == "html_block")
        return written + re.findall(r'src="(.*?)"', html)

    @property
    def anchors(self):
        """As GitHub makes them."""
        headings = [
            self.tokens[at + 1] for at, token in enumerate(self.tokens) if token.type == "heading_open"
        ]
        return {re.sub(r"[^\w -]", "", each.content.lower()).replace(" ", "-") for each in headings}

    @property
    def languages(self):
        return {token.info for token in self.tokens if token.type == "fence"}

    def blocks(self, *languages):
        return [token.content for token in self.tokens if token.type == "fence" and token.info in languages]


PAGES = {path.name: Page(path) for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]}


def commands(block):
    """Each line of a shell's block as its words, with the program by its bare name."""
    lines = (shlex.split(line, comments=True) for line in block.replace("\\", "/").splitlines())
    return [[Path(words[0]).name, *words[1:]] for words in lines if words]


def game_arguments(words):
    """What a command hands to the game, or None if it runs something else."""
    return next((words[len(start) :] for start in LAUNCHERS if words[: len(start)] == start), None)
