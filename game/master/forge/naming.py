"""A name and a look for a wished artifact."""

import json
import re
from typing import Any

from game.master.lines import one_line
from game.master.names import bare
from game.master.prompting import Messages, Texts, conversation, object_schema

SCHEMA = object_schema(emoji={"type": "string", "maxLength": 8}, name={"type": "string", "maxLength": 40})


def question(texts: Texts, wish: str) -> Messages:
    shown = ((each, answer(*named)) for each, named in texts.names.items())
    return conversation(texts.filled("name"), shown, wish)


def answer(emoji: str, name: str) -> str:
    return json.dumps({"emoji": emoji, "name": name}, ensure_ascii=False)


def read(said: dict[str, Any], wish: str, pictures: dict[str, str]) -> tuple[str, str]:
    """The name and the emoji. A wish that starts with a pictured word keeps that picture."""
    name = bare(one_line(said.get("name")))
    pictured = next(
        (emoji for word, emoji in pictures.items() if f"{wish} ".lower().startswith(f"{word} ")), ""
    )
    emoji = re.sub(r"[\x00-\u200c\ud800-\udfff]", "", said.get("emoji", ""))
    return name or wish[:40], pictured or emoji or "✨"
